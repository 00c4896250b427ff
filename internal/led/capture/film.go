package capture

import (
	"tetris/internal/led/chip"
	"tetris/internal/led/film"
	"tetris/internal/led/sim"
)

// LongestPause is the most that a GIF waits while nothing happens on the wires.
const LongestPause = 10 * sim.Second

// Filming plays a capture while it records a GIF.
type Filming struct {
	capture *Capture
	gif     *film.GIF
	// frame is the time of the next frame, and quiet that from which the light
	// cannot change unless a wire does.
	frame, quiet sim.Time
	// skipped is the time that has been cut out of pauses.
	skipped sim.Time
}

// Film starts a GIF at the capture's first time stamp.
func (c *Capture) Film(gif *film.GIF) *Filming {
	return &Filming{capture: c, gif: gif, frame: c.Start(), quiet: c.Start()}
}

// PlayUntil is the capture's, with frames taken on the way.
func (f *Filming) PlayUntil(t sim.Time) error {
	c := f.capture
	for f.frame < t {
		if next, more := c.Next(); more && next < f.frame {
			f.quiet = f.frame + chip.Persistence
		}
		if err := c.playBefore(f.frame); err != nil {
			return err
		}
		next, more := c.Next()
		if !more && t == End && next <= f.frame {
			break
		}
		c.board.AdvanceTo(f.frame)
		if err := f.gif.Add(f.frame-f.skipped, c.Light()); err != nil {
			return err
		}
		pause := film.FrameTime
		if f.frame >= f.quiet {
			if !more && t != End {
				next = t
			}
			pause = max(pause, (min(next, t)-f.frame)/film.FrameTime*film.FrameTime)
		}
		f.frame += pause
		f.skipped += max(pause-LongestPause, 0)
	}
	f.quiet = f.frame + chip.Persistence
	return c.PlayUntil(t)
}

// Close ends the GIF on the light as it is now.
func (f *Filming) Close() error {
	at := f.frame - f.skipped
	if err := f.gif.Add(at, f.capture.Light()); err != nil {
		return err
	}
	return f.gif.Close(at + film.FrameTime)
}
