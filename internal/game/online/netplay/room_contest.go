package netplay

import (
	"context"
	"slices"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// These count a room's ticks. Each window has its turn on a different tick, so that a hundred
// of them do not all draw at once.
const (
	playersTurn    = 10
	spectatorsTurn = 4
	// rankingTurn is longer, as a hundred rows for each of a hundred windows is most of a contest's traffic.
	rankingTurn = 20
)

// roomContest is a solo game for each player, each with a referee of its own. Nobody is sent another's
// moves, so the cost grows only with the number of players. Methods that say so take a nil receiver,
// for a room that has no contest.
type roomContest struct {
	room     *room
	began    time.Duration
	entrants []*entrant
	// results is as of the latest ranking, which has put the entrants in the order of its standings.
	results contest.Results
	// rows and wells are what is sent. They are replaced and never changed, as messages share them.
	rows  []contest.Standing
	wells []Well
	// edition counts the changes to rows.
	edition int
	ticks   int
	// saving is set while the disk is busy with it, and saveAt is when the standings so far are next kept.
	saving bool
	saveAt time.Duration
	// final is set once the last results have been kept, and so may be shown.
	final bool
}

// entrant is one player's game.
type entrant struct {
	Person
	*referee
	header replay.Header
	// window is where they play, or nil if they have left.
	window *member
	// turn is the number of its latest window, so that the window is woken once for its game and the standings.
	turn int
}

// startContest draws the seed, which until now has not existed.
func startContest(now time.Duration, r *room) *roomContest {
	o, m := r.hall.options, r.plan.mode()
	game, date := mode.Game{Mode: m}, o.Today()
	game.Setup.Seed = o.Seed()
	c := &roomContest{room: r, began: now, results: contest.Results{
		Name: contest.NameOf(date, o.NewID()), Room: r.name, Mode: m.Name, Rank: m.Rank, Date: date, Length: r.plan.Length(), Ending: contest.Unfinished,
	}}
	for _, player := range r.players() {
		e := &entrant{Person: player.Person, window: player, turn: player.number}
		e.header = replay.Header{ID: o.NewID(), Name: player.Name, Date: date, Game: game.WithHandling(player.handling)}
		e.referee = newReferee(e.header, nil)
		e.limit, e.newLease = Millis(r.plan.Length().Milliseconds()), r.hall.newNumber
		e.tell = func(_ int, message Message) { e.send(message) }
		c.entrants = append(c.entrants, e)
	}
	c.rank()
	return c
}

// goesOn reports whether the final results are still to come. It takes nil.
func (c *roomContest) goesOn() bool { return c != nil && !c.final }

// entrantOf returns the game of a person, or nil. It takes nil.
func (c *roomContest) entrantOf(id string) *entrant {
	if c == nil {
		return nil
	}
	return first(c.entrants, func(e *entrant) bool { return e.ID == id })
}

// entrantIn returns the game that is in a window, or nil. It takes nil.
func (c *roomContest) entrantIn(m *member) *entrant {
	if c == nil {
		return nil
	}
	return first(c.entrants, func(e *entrant) bool { return e.window == m })
}

// isPlaying reports whether a person's game goes on. It takes nil.
func (c *roomContest) isPlaying(id string) bool {
	e := c.entrantOf(id)
	return e != nil && e.plays(0)
}

// clock runs on past the contest's length, while the last moves arrive.
func (c *roomContest) clock(now time.Duration) play.Time {
	return min(play.TimeOf(now-c.began).Floor(), play.TimeOf(c.results.Length)+2*maxSilence)
}

func (e *entrant) send(message Message) {
	if e.window != nil {
		e.window.send(message)
	}
}

func (e *entrant) moveTo(m *member) {
	e.window, e.turn, m.informed, m.sawStandings = m, m.number, false, false
}

// advance runs the game if its player does not, and tells its window what is due.
func (e *entrant) advance(clock play.Time, hasTurn bool) {
	w := e.window
	isNew := w != nil && w.peer != nil && !w.informed
	if e.outcome == nil && (hasTurn || isNew || !e.plays(0) || e.seats[0].back) {
		progress := e.referee.advance(clock)
		if w != nil && w.informed {
			e.report(progress, w.send)
		}
	}
	if isNew {
		e.catchUp(clock, Start{Limit: e.limit}, w.send)
		w.informed = true
	}
	e.grantLeases(clock)
}

func (e *entrant) standing() contest.Standing {
	p := e.fields[0].Player()
	s := contest.Standing{
		ID: e.header.ID, Name: e.Name, Guest: e.isGuest(), Status: contest.Playing,
		Score: p.Game.Score, Lines: p.Game.Lines, ToGo: p.ToGo(), PlayedMS: int(millisOf(p.Now().Ceil())),
	}
	switch {
	case p.Outcome == play.Finished:
		s.Status = contest.Finished
	case p.Ended():
		s.Status = contest.ToppedOut
	case e.stopped:
		s.Status = contest.Stopped
	case !e.plays(0):
		s.Status = contest.TimeUp
	case e.window == nil || e.window.peer == nil:
		s.Status = contest.Away
	}
	return s
}

// rank brings the standings up to date. Until the end, the rows that are sent leave out what no screen shows.
func (c *roomContest) rank() {
	standings, games := make([]contest.Standing, len(c.entrants)), make(map[string]*entrant, len(c.entrants))
	for i, e := range c.entrants {
		standings[i], games[e.header.ID] = e.standing(), e
	}
	contest.Rank(c.results.Rank, standings)
	rows := slices.Clone(standings)
	for i, row := range standings {
		c.entrants[i] = games[row.ID]
		if c.results.Ending == contest.Unfinished && row.Status != contest.Finished {
			rows[i].ID, rows[i].PlayedMS = "", 0
		}
	}
	if !slices.Equal(rows, c.rows) {
		c.edition++
	}
	c.results.Standings, c.rows = standings, rows
	c.pictureWells()
}

// pictureWells takes the best games that go on, or at the end the best of all.
func (c *roomContest) pictureWells() {
	c.wells = nil
	for i, e := range c.entrants {
		if len(c.wells) < maxWells && (c.rows[i].Status.GoesOn() || c.results.Ending != contest.Unfinished) {
			c.wells = append(c.wells, Well{i, cellsOf(e.fields[0].Player())})
		}
	}
}

// advance is one tick.
func (c *roomContest) advance(now time.Duration) {
	c.ticks++
	clock := c.clock(now)
	for _, e := range c.entrants {
		e.advance(clock, (c.ticks+e.turn)%playersTurn == 0)
	}
	switch {
	case c.results.Ending != contest.Unfinished:
	case !slices.ContainsFunc(c.entrants, func(e *entrant) bool { return e.outcome == nil }):
		c.end(contest.Complete)
	default:
		if c.ticks%rankingTurn == 0 {
			c.rank()
		} else if c.ticks%spectatorsTurn == 0 {
			c.pictureWells()
		}
		if !c.saving && now >= c.saveAt {
			c.saveAt = now + saveEvery
			c.save(contest.Record{Results: c.results})
		}
	}
	for _, m := range c.room.members {
		c.sendStandings(now, m)
	}
}

func (c *roomContest) sendStandings(now time.Duration, m *member) {
	// From the end until the results are kept, nothing is sent.
	if m.peer == nil || c.results.Ending != contest.Unfinished && (m.sawStandings || !c.final) {
		return
	}
	turn := spectatorsTurn
	isPlaying := slices.ContainsFunc(c.entrants, func(e *entrant) bool { return e.credential() == m.credential() && e.plays(0) })
	if isPlaying {
		turn = playersTurn
	}
	if m.sawStandings && (c.ticks+m.number)%turn != 0 {
		return
	}
	r := &c.results
	s := &Standings{Contest: r.Name, Mode: r.Mode, Rank: r.Rank, Final: c.final, You: NoSeat}
	if !m.sawStandings || m.edition != c.edition {
		s.Rows, m.edition = c.rows, c.edition
	}
	if r.Ending == contest.Unfinished {
		s.Left = Millis(max(c.began+r.Length-now, 0).Milliseconds())
	}
	if e := c.entrantOf(m.ID); e != nil {
		s.You, s.Here = slices.Index(c.entrants, e), e.window == m
	}
	if !isPlaying {
		s.Wells = c.wells
	}
	m.sawStandings = true
	m.send(Message{Standings: s})
}

// endEarly ends every game at the last move that has arrived.
func (c *roomContest) endEarly(now time.Duration) {
	if c.results.Ending != contest.Unfinished {
		return
	}
	for _, e := range c.entrants {
		if e.plays(0) {
			e.cutShort()
		}
		e.advance(c.clock(now), true)
	}
	c.end(contest.EndedEarly)
}

func (c *roomContest) end(ending contest.Ending) {
	c.results.Ending = ending
	c.rank()
	record := contest.Record{Results: c.results}
	for _, e := range c.entrants {
		record.Games = append(record.Games, contest.Game{Player: e.ID, Header: e.header, Text: e.finish()})
	}
	c.room.hall.options.Log.Info("contest", "room", c.room.name, "name", record.Name, "players", len(c.entrants), "ending", ending)
	c.save(record)
}

// save keeps a record in the background. Nobody sees final results before they are on the disk, so
// that no kill can take back what has been shown.
func (c *roomContest) save(record contest.Record) {
	storage := c.room.hall.options.Storage
	c.saving = true
	c.room.hall.inBackground(func(context.Context) func() {
		err := storage.SaveContest(record)
		return func() {
			c.saving = false
			if record.Ending != contest.Unfinished {
				c.publish(err == nil)
			}
		}
	})
}

func (c *roomContest) publish(saved bool) {
	c.final = true
	c.room.change()
	for _, m := range c.room.members {
		m.sawStandings = false
		if !saved {
			m.send(Message{Notice: "The results could not be saved. Copy them from this screen."})
		}
	}
}
