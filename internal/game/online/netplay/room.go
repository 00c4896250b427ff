package netplay

import (
	"slices"
	"time"

	"tetris/internal/game/mode"
)

const roomIsFull, matchIsOn = "Every seat is taken.", "Wait for the match to end."

// room is people and bots, and the matches or the contests that they play one after another. This file
// has who is in it, leader.go what its leader can do, and room_match.go and room_contest.go the games.
type room struct {
	hall *Hall
	name string
	plan Plan
	// members are in the order in which they entered.
	members []*member
	bots    []*seatedBot
	// changed is set until its members have been told.
	changed bool
	// opener and starter are the IDs of the person who opened it, and of whoever last began a count.
	opener, starter string
	door            door
	// countEnds is when the next game starts, whoever is ready, or never.
	countEnds time.Duration

	// referee runs the latest match, whose clock was 0 at the time began.
	referee *referee
	began   time.Duration
	// tallies are where each of that match's seats counts its wins.
	tallies []*int
	// champion is the name of whoever has won the series, until the next one starts.
	champion string

	// contest is the latest contest, unless there has been a match since.
	contest *roomContest
}

type seatedBot struct{ number, level, wins int }

func newRoom(h *Hall, name string) *room {
	return &room{hall: h, name: name, plan: firstPlan, countEnds: never, door: newDoor()}
}

func (r *room) playing() bool { return r.inMatch() || r.contest.goesOn() }

func (r *room) change() { r.changed, r.hall.changed = true, true }

func (r *room) seated() []*member {
	return slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return m.stance == Watching })
}

func (r *room) isFull() bool { return len(r.seated())+len(r.bots) >= r.plan.Game.Seats() }

// seatedTwin returns the other window through which a member's person has a seat, or nil.
func (r *room) seatedTwin(m *member) *member {
	return first(r.members, func(other *member) bool { return other.isTwinOf(m) && other.stance != Watching })
}

// awaits reports whether the room keeps a place for someone. A connection can be dead without the
// server's knowing, so a game that goes on always counts.
func (r *room) awaits(id string) bool {
	return r.contest.isPlaying(id) && !r.door.removed[id] || slices.ContainsFunc(r.members, func(m *member) bool {
		return m.ID == id && !m.projector && (m.peer == nil || m.seat != NoSeat && r.referee.plays(m.seat))
	})
}

// enter gives a seat only to whoever opens the room, and to someone who comes back to their own.
func (r *room) enter(now time.Duration, m *member, watch bool) (refusal string) {
	if m.ID != r.opener && !r.door.admit(m) {
		return "You cannot enter that room. Its leader has removed you, or someone at your address."
	}
	watch = watch || m.projector
	m.place = place{room: r, stance: Watching, onlyWatches: watch, seat: NoSeat, follows: r.inMatch()}
	if len(r.members) == 0 && r.opener == "" && !watch {
		m.stance = Seated
	}
	if r.opener == "" && (!m.projector || !m.isGuest()) {
		r.opener = m.ID
	}
	r.members = append(r.members, m)
	r.change()
	if !watch {
		r.takeBackPlace(now, m)
	}
	return ""
}

// takeBackPlace gives a window what its person has lost with a connection, or has left in a contest.
func (r *room) takeBackPlace(now time.Duration, m *member) {
	for _, old := range slices.Clone(r.members) {
		if old.isTwinOf(m) && old.peer == nil && !old.projector {
			if old.stance != Watching {
				r.moveSeat(now, old, m)
			}
			r.hall.remove(now, old)
		}
	}
	if e := r.contest.entrantOf(m.ID); e != nil && e.window == nil && r.seatedTwin(m) == nil {
		e.moveTo(m)
		if r.contest.isPlaying(m.ID) && !r.isFull() {
			m.stance = Seated
		}
	}
}

// moveSeat passes a seat, with its game, from one of a person's windows to another.
func (r *room) moveSeat(now time.Duration, from, to *member) {
	r.letGo(now, from)
	to.stance, to.wins, to.seat, to.follows, to.informed = from.stance, from.wins, from.seat, from.follows, false
	from.stance, from.wins, from.seat, from.follows = Watching, 0, NoSeat, r.inMatch()
	if to.seat != NoSeat {
		r.tallies[to.seat] = &to.wins
	}
	if e := r.contest.entrantOf(from.ID); e != nil {
		e.moveTo(to)
	}
	from.send(Message{Notice: "You now play in another window."})
}

// letGo has the referee run a member's field, if it has one, until a window takes it again.
func (r *room) letGo(now time.Duration, m *member) {
	if m.seat != NoSeat {
		r.referee.takeOverField(r.clock(now), m.seat)
	}
	if e := r.contest.entrantIn(m); e != nil {
		e.takeOverField(r.contest.clock(now), 0)
	}
	m.informed, m.sawStandings = false, false
	if m.stance == Ready {
		m.stance = Seated
	}
	r.change()
}

// leave forfeits a match. A game of a contest goes on by itself, as its player may come back.
func (r *room) leave(now time.Duration, m *member) {
	r.forfeit(m, "you left the room")
	if e := r.contest.entrantIn(m); e != nil {
		r.letGo(now, m)
		e.window = nil
	}
	m.place = place{}
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	r.change()
}

// disconnect keeps the place of a member whose connection has gone. If its person has come back
// already, before the loss was noticed, their new window gets it.
func (r *room) disconnect(now time.Duration, m *member) {
	r.letGo(now, m)
	heir := first(r.members, func(other *member) bool { return other.isTwinOf(m) && other.peer != nil && !other.onlyWatches })
	if heir != nil && m.stance != Watching {
		r.moveSeat(now, m, heir)
	}
}

func (r *room) setStance(now time.Duration, m *member, stance Stance) (refusal string) {
	sitsDown := m.stance == Watching && stance != Watching
	switch twin := r.seatedTwin(m); {
	case stance != Watching && stance != Seated && stance != Ready || m.projector:
		return "There is no such stance."
	case sitsDown && twin != nil:
		r.moveSeat(now, twin, m)
		return ""
	case m.seat != NoSeat && r.inMatch() || r.contest.entrantIn(m) != nil && r.contest.isPlaying(m.ID):
		return matchIsOn
	case sitsDown && r.isFull():
		return roomIsFull
	case sitsDown && slices.ContainsFunc(r.seated(), func(other *member) bool { return other.credential() == m.credential() }):
		return "Your key has a seat here already, under another name."
	case sitsDown:
		r.takeBackPlace(now, m)
	}
	m.stance = stance
	r.change()
	return ""
}

func (r *room) unready() {
	for _, m := range r.seated() {
		m.stance = Seated
	}
}

// players returns the people who would play if a game started now.
func (r *room) players() []*member {
	return slices.DeleteFunc(r.seated(), func(m *member) bool { return m.peer == nil && r.plan.Game != Contest })
}

func (r *room) canStart() bool {
	people := len(r.players())
	return !r.playing() && people > 0 && people+len(r.bots) >= r.plan.Game.FewestSeats()
}

// isReady reports whether a match can start by itself. A contest waits for its leader, since more may come.
func (r *room) isReady() bool {
	return r.plan.Game != Contest && !slices.ContainsFunc(r.seated(), func(m *member) bool { return m.stance != Ready })
}

func (r *room) start(now time.Duration) {
	r.referee, r.tallies, r.contest = nil, nil, nil
	for _, m := range r.members {
		m.seat, m.follows, m.informed, m.sawStandings = NoSeat, r.plan.Game != Contest, false, false
	}
	if r.plan.Game == Contest {
		r.contest = startContest(now, r)
	} else {
		r.startMatch(now)
	}
	r.unready()
}

func (r *room) acceptMoves(now time.Duration, m *member, moves *Moves) {
	if e := r.contest.entrantIn(m); e != nil {
		e.accept(r.contest.clock(now), 0, moves)
	} else if m.seat != NoSeat {
		r.referee.accept(r.clock(now), m.seat, moves)
	}
}

// advance is one tick.
func (r *room) advance(now time.Duration) {
	if now >= r.countEnds || r.changed && r.isReady() && r.canStart() {
		r.countEnds = never
		r.change()
		if r.canStart() {
			r.start(now)
		}
	}
	if r.contest != nil {
		r.contest.advance(now)
	} else if r.referee != nil {
		r.advanceMatch(now)
	}
	if r.changed {
		r.changed = false
		r.announce(now)
	}
}

// view is the room as a spectator sees it. A projector is not shown, nor is a second window.
func (r *room) view() RoomView {
	v := RoomView{Name: r.name, Plan: r.plan, You: NoSeat, Playing: r.playing(), Champion: r.champion, Removed: r.door.people}
	var game mode.Game
	shown := map[string]bool{}
	for _, m := range r.seated() {
		v.Seats, game.Seats, shown[m.ID] = append(v.Seats, m.view()), append(game.Seats, mode.Seat{Name: m.Name}), true
	}
	for _, m := range r.members {
		if !shown[m.ID] && !m.projector {
			v.Spectators, shown[m.ID] = append(v.Spectators, m.view()), true
		}
	}
	for _, b := range r.bots {
		game.Seats = append(game.Seats, mode.Seat{Bot: b.level})
	}
	for _, b := range r.bots {
		v.Seats = append(v.Seats, PersonView{Number: b.number, Name: game.SeatName(len(v.Seats)), Bot: b.level, Ready: true, Wins: b.wins})
	}
	return v
}

func (r *room) announce(now time.Duration) {
	common, leader, seat := r.view(), r.leader(), 0
	if leader != nil {
		common.Leader = leader.Name
	}
	if r.countEnds != never {
		common.StartsIn = max(Millis((r.countEnds - now).Milliseconds()), 1)
	}
	for _, m := range r.members {
		v := common
		v.Leads = leader != nil && m.ID == leader.ID && !m.projector
		if m.stance != Watching {
			v.You = seat
			seat++
		} else {
			v.Elsewhere = r.seatedTwin(m) != nil
		}
		m.send(Message{Room: &v})
	}
}

func (r *room) listing() Listing {
	v := r.view()
	l := Listing{Name: v.Name, Game: v.Plan.Game, Spectators: len(v.Spectators), Playing: v.Playing}
	l.Plus = v.Plan.Plus && v.Plan.Game != Contest
	for _, seat := range v.Seats {
		l.Players = append(l.Players, seat.Name)
	}
	return l
}
