package screen

import (
	"time"

	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// shortestFrame keeps a fast game from drawing more than anyone can see.
const shortestFrame = 15 * time.Millisecond

// speeds are in quarters of real time.
var speeds = [...]struct {
	quarters play.Time
	name     string
}{{1, "1/4"}, {2, "1/2"}, {4, "x1"}, {8, "x2"}, {16, "x4"}, {32, "x8"}, {64, "x16"}}

const normalSpeed = 2

// dial is the clock of a game that is only watched, and so can run at any speed.
type dial struct {
	speed  int
	paused bool
	// The game was at from when the outside clock read since.
	from       play.Time
	since, now time.Duration
}

func newDial(now time.Duration) dial { return dial{speed: normalSpeed, since: now, now: now} }

// set notes where the game is now. It must follow any change of speed or pause.
func (d *dial) set(t play.Time) { d.from, d.since = t, d.now }

// target is the game time that is due, in whole milliseconds.
func (d *dial) target() play.Time {
	return (d.from + play.TimeOf(d.now-d.since)*speeds[d.speed].quarters/4).Floor()
}

// when returns the outside time at which the game reaches t.
func (d *dial) when(t play.Time) time.Duration {
	if d.paused || t == play.Never {
		return tui.Never
	}
	return max(d.since+((t-d.from)*4/speeds[d.speed].quarters).Duration(), d.now+shortestFrame)
}

// turn handles the keys for pause and speed.
func (d *dial) turn(code tui.Code) {
	switch code {
	case tui.Space, 's', 'p':
		d.paused = !d.paused
	case tui.Up, '+', '=':
		d.speed = min(d.speed+1, len(speeds)-1)
	case tui.Down, '-':
		d.speed = max(d.speed-1, 0)
	}
}

func (d *dial) label() string {
	if d.paused {
		return "paused"
	}
	return speeds[d.speed].name
}

// Pause implements tui.Scene.
func (d *dial) Pause(time.Duration) { d.paused = true }
