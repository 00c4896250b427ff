// Package film draws a display's sim.Light as a PNG, or a run of them as
// an animated GIF.
package film

import (
	"time"

	"tetris/internal/led/sim"
	"tetris/internal/picture"
)

// FrameTime is how often a GIF should be given the light. It is the shortest
// frame that browsers play at its true length.
const FrameTime = 20 * sim.Millisecond

// SavePNG writes a picture of a display.
func SavePNG(path string, l *sim.Light) error {
	return picture.SavePNG(path, newRenderer(l).image)
}

// GIF is an animation of one display, being written.
type GIF struct {
	out      *picture.GIF
	renderer *renderer
}

// NewGIF starts an animation. End it with Close or Abort.
func NewGIF(path string) (*GIF, error) {
	out, err := picture.NewGIF(path)
	if err != nil {
		return nil, err
	}
	return &GIF{out: out}, nil
}

// Add shows the light from a time on. It keeps no hold on l.
func (g *GIF) Add(at sim.Time, l *sim.Light) error {
	if g.renderer == nil || !g.renderer.suits(l) {
		g.renderer = newRenderer(l)
	} else if !g.renderer.update(l) {
		return nil
	}
	return g.out.Add(time.Duration(at), g.renderer.image)
}

// Close ends the last frame at a time, and puts the file in place.
func (g *GIF) Close(end sim.Time) error { return g.out.Close(time.Duration(end)) }

// Abort throws the animation away. After Close it does nothing.
func (g *GIF) Abort() { g.out.Abort() }
