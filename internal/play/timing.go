package play

import "math"

// Time is game time in microseconds. It starts at 0 and stands still in a pause.
type Time int64

// Units of Time, and the deadline of a game in which nothing is due.
const (
	Millisecond Time = 1000
	Second           = 1000 * Millisecond
	Never       Time = math.MaxInt64
)

// ByLevel holds a duration for each level from 1. The last holds from there on.
type ByLevel []Time

// At returns the duration for a level.
func (b ByLevel) At(level int) Time { return b[min(level, len(b))-1] }

// Timing is the timed half of a rule set.
type Timing struct {
	// Gravity is the time that a piece takes to fall one row.
	Gravity ByLevel
}
