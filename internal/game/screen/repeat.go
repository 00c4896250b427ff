package screen

import (
	"time"

	"tetris/internal/tui"
)

// No finger taps this fast, and a script that sends its keys at once is faster.
const fastestRepeat, slowestRepeat = 10 * time.Millisecond, 70 * time.Millisecond

// RepeatDetector finds the taps that a terminal makes for a key that is held.
type RepeatDetector struct {
	last   tui.Code
	lastAt time.Duration
	// repeats counts those in a row, up to the latest key.
	repeats int
}

// Note takes every key that is struck, since any other ends a repeat. Once a key
// has repeated twice, a slow link may deliver several of its taps at once.
func (r *RepeatDetector) Note(now time.Duration, k tui.Key) {
	gap := now - r.lastAt
	if k.Phase == tui.Tap && k.Code == r.last && gap <= slowestRepeat && (gap >= fastestRepeat || r.repeats > 1) {
		r.repeats++
	} else {
		r.repeats = 0
	}
	r.last, r.lastAt = k.Code, now
}

// Repeating reports whether the latest key was such a tap.
func (r *RepeatDetector) Repeating() bool { return r.repeats > 0 }
