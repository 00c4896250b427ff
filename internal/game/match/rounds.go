package match

import (
	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// interval is how long the end of a round stays on the screen.
const interval = 2500 * play.Millisecond

// Rounds is how a match of two stands. With one player it stays at its zero value.
type Rounds struct {
	Wins [2]int
	// Began is when this round did. The players' own clocks count from there.
	Began play.Time
	// Decided is set from a top-out until the next round, and Winner is then a seat.
	Decided bool
	Winner  int

	now, nextAt play.Time
	earlier     [2]Total
	// earlierStats and earlierPlay are the first seat's. Each round's play counts up
	// to its last lock.
	earlierStats play.Stats
	earlierPlay  play.Time
}

// Total is what one player has done in all rounds.
type Total struct{ Score, Lines, Pieces, Attack, Sent int }

// Total adds up a seat's rounds.
func (s *State) Total(seat int) Total {
	t, p := s.Rounds.earlier[seat], &s.Players[seat]
	score := t.Score + min(p.Game.Score, engine.MaxScore-t.Score)
	return Total{score, t.Lines + p.Game.Lines, t.Pieces + p.Stats.Pieces, t.Attack + p.Stats.Attack, t.Sent + p.Stats.Sent}
}

// Stats adds up the first seat's rounds.
func (s *State) Stats() play.Stats { return s.Rounds.earlierStats.Plus(s.Player().Stats) }

// PiecesPerSecond is the first seat's pace over all rounds.
func (s *State) PiecesPerSecond() float64 {
	played := s.Rounds.earlierPlay + s.Player().Last.At
	if played == 0 {
		return 0
	}
	return float64(s.Total(0).Pieces) * float64(play.Second) / float64(played)
}

// nextInRound returns the earliest deadline and whose it is. The first seat wins a
// tie, so that the order never depends on how time is sliced.
func (s *State) nextInRound() (due play.Time, seat int) {
	switch {
	case s.Ended():
		return play.Never, 0
	case s.Rounds.Decided:
		return s.Rounds.nextAt, 0
	}
	if s.Players[1].Deadline() < s.Players[0].Deadline() {
		seat = 1
	}
	if due = s.Players[seat].Deadline(); due != play.Never {
		due += s.Rounds.Began
	}
	return due, seat
}

func (s *State) advanceRounds(t play.Time) {
	r := &s.Rounds
	for due, seat := s.nextInRound(); due <= t && due != play.Never; due, seat = s.nextInRound() {
		if r.now = due; r.Decided {
			s.nextRound()
		} else {
			s.Players[seat].Advance(due - r.Began)
			s.referee(seat)
		}
	}
	if s.Ended() {
		return
	}
	if r.now = max(r.now, t); !r.Decided {
		s.Players[0].Advance(t - r.Began)
		s.Players[1].Advance(t - r.Began)
	}
}

// referee passes on what a player has just sent, and ends the round if it topped out.
func (s *State) referee(seat int) {
	if s.solo() {
		return
	}
	r, player, other := &s.Rounds, &s.Players[seat], &s.Players[1-seat]
	other.Receive(player.Send())
	if player.Ended() {
		other.Halt(r.now - r.Began)
		r.Decided, r.Winner, r.nextAt = true, 1-seat, r.now.Ceil()+interval
		r.Wins[r.Winner]++
	}
}

func (s *State) nextRound() {
	r := &s.Rounds
	r.earlier = [2]Total{s.Total(0), s.Total(1)}
	r.earlierStats, r.earlierPlay = s.Stats(), r.earlierPlay+s.Player().Last.At
	r.Began, r.Decided = r.now, false
	seed := engine.Random(s.Player().Config().Setup.Seed)
	s.deal(seed.Next())
}
