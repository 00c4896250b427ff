package film

import (
	"image"
	"image/draw"
	"slices"

	"tetris/internal/led/sim"
)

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
	case 1: // which saves copying each frame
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
