// Package film draws the sim.Light of some displays as a PNG, or a run of them as
// an animated GIF.
package film

import (
	"image"
	"time"

	"tetris/internal/led/sim"
	"tetris/internal/picture"
)

// FrameTime is how often a GIF should be given the light. It is the shortest
// frame that browsers play at its true length.
const FrameTime = 20 * sim.Millisecond

// SavePNG writes a picture of displays, one below another.
func SavePNG(path string, lights ...*sim.Light) error {
	return picture.SavePNG(path, Image(lights...))
}

// Image is the picture that SavePNG writes.
func Image(lights ...*sim.Light) *image.RGBA { return newStack(lights).image }

// GIF is an animation of displays, being written.
type GIF struct {
	out   *picture.GIF
	stack *stack
}

// NewGIF starts an animation. End it with Close or Abort.
func NewGIF(path string) (*GIF, error) {
	out, err := picture.NewGIF(path)
	if err != nil {
		return nil, err
	}
	return &GIF{out: out}, nil
}

// Add shows the light from a time on. It keeps no hold on it.
func (g *GIF) Add(at sim.Time, lights ...*sim.Light) error {
	if g.stack == nil || !g.stack.suits(lights) {
		g.stack = newStack(lights)
	} else if !g.stack.update(lights) {
		return nil
	}
	return g.out.Add(time.Duration(at), g.stack.image)
}

// Close ends the last frame at a time, and puts the file in place.
func (g *GIF) Close(end sim.Time) error { return g.out.Close(time.Duration(end)) }

// Abort throws the animation away. After Close it does nothing.
func (g *GIF) Abort() { g.out.Abort() }
