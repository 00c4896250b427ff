package match

import (
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// Source is where a seat's actions come from: a keyboard, a bot or a recording.
type Source interface {
	// Due returns when the seat next acts, at a whole millisecond, or play.Never.
	// It is asked after every change to the game. Until the action is ready, the
	// game waits at that time, so that it is the same on a slow machine as on a fast one.
	Due(s *State, seat int) (at play.Time, ready bool)
	// Next returns the action that is due, with its value. Play adds the time and the seat.
	Next(s *State, seat int) replay.Event
}

// Queue is a Source that is told its actions, as a keyboard or a recording does.
type Queue struct{ waiting []replay.Event }

// Push adds an action that is no earlier than those before it.
func (q *Queue) Push(e replay.Event) { q.waiting = append(q.waiting, e) }

// Due implements Source.
func (q *Queue) Due(s *State, _ int) (play.Time, bool) {
	if len(q.waiting) == 0 {
		return play.Never, true
	}
	return max(q.waiting[0].At, s.Millis()), true
}

// Next implements Source.
func (q *Queue) Next(*State, int) replay.Event {
	e := q.waiting[0]
	q.waiting = q.waiting[1:]
	return e
}

// Sources has a Source for each seat.
type Sources []Source

// Queues returns an empty Queue for each seat of a game.
func Queues(s *State) Sources {
	sources := make(Sources, len(s.Seats))
	for i := range sources {
		sources[i] = new(Queue)
	}
	return sources
}

// Play runs the game to t, passing each action to apply. It returns how far it got,
// which is less than t while a source that is due is not ready.
func (sources Sources) Play(s *State, t play.Time, apply func(replay.Event)) (reached play.Time) {
	for !s.Ended() {
		due, seat, ready := sources.earliest(s)
		switch deadline := s.Deadline(); {
		case min(due, deadline) > t:
			s.Advance(t)
			return t
		case deadline <= due:
			s.Advance(deadline)
		case !ready:
			s.Advance(due)
			return due
		default:
			s.Advance(due)
			e := sources[seat].Next(s, seat)
			e.At, e.Seat = due, uint8(seat)
			apply(e)
		}
	}
	return t
}

// earliest finds the next source to act. The first seat wins a tie.
func (sources Sources) earliest(s *State) (due play.Time, seat int, ready bool) {
	due = play.Never
	for i, source := range sources {
		if at, isReady := source.Due(s, i); at < due {
			due, seat, ready = at, i, isReady
		}
	}
	return due, seat, ready
}

// Deadline is when Play next has something to do. A source that is not ready sets
// none: it has its own way to say when it is.
func (sources Sources) Deadline(s *State) play.Time {
	if due, _, ready := sources.earliest(s); ready && !s.Ended() {
		return min(due, s.Deadline())
	}
	return s.Deadline()
}
