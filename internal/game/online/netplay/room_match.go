package netplay

import (
	"slices"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

func (r *room) inMatch() bool { return r.referee != nil && r.referee.outcome == nil }

// clock is the time in the room's match.
func (r *room) clock(now time.Duration) play.Time {
	return min(play.TimeOf(now-r.began).Floor(), maxMatchTime)
}

func (r *room) startMatch(now time.Duration) {
	if r.champion != "" {
		r.clearWins()
	}
	game := mode.Game{Mode: r.plan.mode(), Linked: true}
	for _, m := range r.players() {
		m.seat = len(game.Seats)
		game.Seats, r.tallies = append(game.Seats, mode.Seat{Name: m.Name, Handling: m.handling}), append(r.tallies, &m.wins)
	}
	for _, b := range r.bots {
		game.Seats, r.tallies = append(game.Seats, mode.Seat{Bot: b.level, Handling: play.DefaultHandling}), append(r.tallies, &b.wins)
	}
	o := r.hall.options
	game.Setup.Seed = o.Seed()
	r.referee, r.began = newReferee(replay.Header{ID: o.NewID(), Date: o.Today(), Game: game}, o.Go), now+Countdown.Duration()
	r.referee.tell, r.referee.newLease = r.tell, r.hall.newNumber
}

func (r *room) clearWins() {
	r.champion = ""
	for _, m := range r.members {
		m.wins = 0
	}
	for _, b := range r.bots {
		b.wins = 0
	}
}

func (r *room) tell(seat int, message Message) {
	for _, m := range r.members {
		if m.seat == seat {
			m.send(message)
		}
	}
}

// forfeit takes a member out of the match, if it is in one.
func (r *room) forfeit(m *member, why string) {
	if m.seat != NoSeat {
		r.referee.forfeit(m.seat, why)
		r.tallies[m.seat], m.seat = new(int), NoSeat
	}
}

func (r *room) advanceMatch(now time.Duration) {
	clock := r.clock(now)
	if r.inMatch() {
		progress := r.referee.advance(clock)
		for _, m := range r.members {
			if m.informed {
				r.referee.report(progress, m.send)
			}
		}
		if !r.inMatch() {
			r.endMatch(now)
		}
	}
	for _, m := range r.members {
		if m.follows && !m.informed && m.peer != nil {
			// Two windows of one person would write to one file.
			noReplay := m.projector || m.seat == NoSeat && slices.ContainsFunc(r.members, m.isTwinOf)
			r.referee.catchUp(clock, Start{Seat: m.seat, NoReplay: noReplay}, m.send)
			m.informed = true
		}
	}
	r.referee.grantLeases(clock)
}

// endMatch counts the win. A series that is not decided goes on by itself.
func (r *room) endMatch(now time.Duration) {
	name := ""
	if winner := r.referee.outcome.Winner; winner != NoSeat {
		name = r.referee.merged.Game.SeatName(winner)
		*r.tallies[winner]++
		if r.plan.FirstTo > 0 && *r.tallies[winner] >= r.plan.FirstTo {
			r.champion = name
		}
	}
	if r.plan.FirstTo > 0 && r.champion == "" {
		r.countEnds = now + seriesCount
	}
	r.change()
	r.hall.options.Log.Info("match", "room", r.name, "game", r.plan.Game, "seats", len(r.tallies), "winner", name)
}
