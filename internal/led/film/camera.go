package film

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"tetris/internal/led/sim"
)

// Sizes in the image's pixels.
const (
	pixelScale = 4
	margin     = 14
	rim        = 4
	groupGap   = 10
)

var (
	boardColour = color.RGBA{14, 15, 18, 255}
	bezelColour = color.RGBA{44, 47, 54, 255}
	rimColour   = color.RGBA{70, 74, 84, 255}
)

// camera keeps the image of a display, and repaints only the dots that change.
type camera struct {
	image *image.RGBA
	seen  sim.Light
	// pitch is the side of a dot's square.
	pitch int
	lens  *lens
}

func newCamera(l *sim.Light) *camera {
	c := &camera{seen: *l, pitch: pixelScale}
	c.seen.Dots = slices.Clone(l.Dots)
	if l.Emitter == sim.LEDs {
		c.pitch, c.lens = ledPitch, newLens()
	}
	face := c.square(0, 0).Union(c.square(l.Cols-1, l.Rows-1))
	c.image = image.NewRGBA(face.Inset(-margin))
	c.fill(c.image.Rect, bezelColour)
	c.fill(c.image.Rect.Inset(rim), boardColour)
	if l.Emitter == sim.Pixels {
		c.fill(c.image.Rect, rimColour)
		c.fill(c.image.Rect.Inset(1), bezelColour)
		c.fill(face.Inset(-rim), boardColour)
	}
	if l.Group > 0 {
		c.ruleGroups(l)
	}
	for i, dot := range l.Dots {
		c.paint(i%l.Cols, i/l.Cols, dot)
	}
	return c
}

// ruleGroups draws a line in each gap between groups, wherever it has a dot on both sides.
func (c *camera) ruleGroups(l *sim.Light) {
	const middle = groupGap / 2
	for y := range l.Rows {
		for x := range l.Cols {
			if !l.Has(x, y) {
				continue
			}
			s := c.square(x, y).Inset(-middle)
			if x > 0 && x%l.Group == 0 && l.Has(x-1, y) {
				c.fill(image.Rect(s.Min.X-1, s.Min.Y, s.Min.X+1, s.Max.Y), rimColour)
			}
			if y > 0 && y%l.Group == 0 && l.Has(x, y-1) {
				c.fill(image.Rect(s.Min.X, s.Min.Y-1, s.Max.X, s.Min.Y+1), rimColour)
			}
		}
	}
}

// frames reports whether l is a display like the one that the camera was set up for.
func (c *camera) frames(l *sim.Light) bool {
	return l.Emitter == c.seen.Emitter && l.Cols == c.seen.Cols && l.Rows == c.seen.Rows
}

// update brings the image up to date, and reports whether the light had changed.
func (c *camera) update(l *sim.Light) (changed bool) {
	for i, dot := range l.Dots {
		if dot != c.seen.Dots[i] {
			c.seen.Dots[i], changed = dot, true
			c.paint(i%l.Cols, i/l.Cols, dot)
		}
	}
	return changed
}

func (c *camera) square(x, y int) image.Rectangle {
	corner := image.Pt(margin+x*c.pitch, margin+y*c.pitch)
	if group := c.seen.Group; group > 0 {
		corner = corner.Add(image.Pt(x/group, y/group).Mul(groupGap))
	}
	return image.Rectangle{corner, corner.Add(image.Pt(c.pitch, c.pitch))}
}

func (c *camera) paint(x, y int, dot sim.RGB) {
	switch {
	case !c.seen.Has(x, y):
	case c.lens != nil:
		c.lens.paint(c.image, c.square(x, y).Min, dot)
	default:
		c.fill(c.square(x, y), color.RGBA{dot.R, dot.G, dot.B, 255})
	}
}

func (c *camera) fill(area image.Rectangle, colour color.RGBA) {
	draw.Draw(c.image, area, image.NewUniform(colour), image.Point{}, draw.Src)
}
