package playing

import (
	"time"

	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// No finger taps this fast, and a script that sends its keys at once is faster.
const fastestRepeat, slowestRepeat = 10 * time.Millisecond, 70 * time.Millisecond

// repeatDetector finds the taps that a terminal makes for a key that is held.
type repeatDetector struct {
	last   tui.Code
	lastAt time.Duration
	// repeats counts those in a row, up to the latest key.
	repeats int
	// pushed counts the pieces before the one on which a soft drop was first struck.
	pushed int
}

// note takes every key that is struck, since any other ends a repeat. Once a key
// has repeated twice, a slow link may deliver several of its taps at once.
func (r *repeatDetector) note(now time.Duration, k tui.Key) {
	gap := now - r.lastAt
	if k.Phase == tui.Tap && k.Code == r.last && gap <= slowestRepeat && (gap >= fastestRepeat || r.repeats > 1) {
		r.repeats++
	} else {
		r.repeats = 0
	}
	r.last, r.lastAt = k.Code, now
}

// meantForLastPiece reports whether a piece has only just locked by itself.
func meantForLastPiece(p *play.Player, guard play.Time) bool {
	return p.Stats.Pieces > 0 && !p.Last.Dropped && p.Now() < p.Last.At+guard
}

// isSlip reports whether a seat's drop was not meant for the piece in play.
func (s *Screen) isSlip(seat int) bool {
	return s.repeat.repeats > 0 || meantForLastPiece(&s.session.Match.Seats[seat].Player, s.host.Settings().DropGuard)
}

// isStalePush reports whether a tap of soft drop is the terminal repeating one that was
// held on an earlier piece, under rules that want it pressed afresh.
func (s *Screen) isStalePush(seat int) bool {
	p := &s.session.Match.Seats[seat].Player
	if s.repeat.repeats == 0 {
		s.repeat.pushed = p.Stats.Pieces
	}
	return p.Config().Timing.Keys == play.ConsoleKeys && s.repeat.pushed != p.Stats.Pieces
}
