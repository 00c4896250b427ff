// Package film draws the sim.Light of some displays as a PNG, as an animated GIF, or at any size for a terminal.
package film

import (
	"image"
	"image/draw"
	"slices"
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

// Add adds a frame that is shown from a time onwards. It keeps no reference to the lights.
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

// stack keeps the image of some displays, centred one below another.
type stack struct {
	image     *image.RGBA
	renderers []*renderer
	places    []image.Rectangle
}

func newStack(lights []*sim.Light) *stack {
	s := new(stack)
	var size image.Point
	for _, l := range lights {
		r := newRenderer(l)
		s.renderers = append(s.renderers, r)
		size = image.Pt(max(size.X, r.image.Rect.Dx()), size.Y+r.image.Rect.Dy())
	}
	switch len(lights) {
	case 0: // an image must have some size
		size = image.Pt(2*margin, 2*margin)
	case 1: // sharing the image saves copying each frame
		s.image = s.renderers[0].image
		return s
	}
	s.image = image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(s.image, s.image.Rect, image.NewUniform(bezelColour), image.Point{}, draw.Src)
	top := 0
	for _, r := range s.renderers {
		s.places = append(s.places, r.image.Rect.Add(image.Pt((size.X-r.image.Rect.Dx())/2, top)))
		top += r.image.Rect.Dy()
	}
	s.compose()
	return s
}

func (s *stack) compose() {
	for i, place := range s.places {
		draw.Draw(s.image, place, s.renderers[i].image, image.Point{}, draw.Src)
	}
}

// suits reports whether the displays are like those that the stack was set up for.
func (s *stack) suits(lights []*sim.Light) bool {
	return slices.EqualFunc(s.renderers, lights, (*renderer).suits)
}

// update brings the image up to date, and reports whether any light had changed.
func (s *stack) update(lights []*sim.Light) (changed bool) {
	for i, r := range s.renderers {
		changed = r.update(lights[i]) || changed
	}
	if changed {
		s.compose()
	}
	return changed
}
