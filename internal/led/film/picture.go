package film

import (
	"image"
	"math"
	"slices"

	"tetris/internal/led/sim"
)

// pictureMargin is the least bezel around a Picture's dots, in pixels.
const pictureMargin = rim + 1

// Size is one of the sizes at which a display can be drawn.
type Size struct {
	// Point is the least room that the picture needs.
	image.Point
	// IsEnlarged is set above the size that a PNG has, and IsCramped where the display is hard to read.
	IsEnlarged, IsCramped bool
	// pitch is as in a renderer. It is zero if the dots are plain squares, stretched to fill the room.
	pitch int
}

// pitchRange gives the largest pitch, the smallest that is easy to read, and the smallest at which a dot has a shape.
func pitchRange(e sim.Emitter) (largest, legible, smallest int) {
	switch e {
	case sim.LEDs:
		return 128, 8, 4
	case sim.Characters:
		return 24, 2, 1
	case sim.Segments:
		return 48, 4, 2
	}
	return 32, 1, 1
}

// Sizes lists the sizes for a display, largest first. A screen's pixels are whole multiples of the
// picture's, except where the next multiple down would be less than two thirds of the size.
func Sizes(l *sim.Light) (sizes []Size) {
	largest, legible, smallest := pitchRange(l.Emitter)
	margins := image.Pt(2*pictureMargin, 2*pictureMargin)
	addStretched := func(from, to float64) {
		const step = 0.98
		for scale := from; scale >= to; scale *= step {
			glass := image.Pt(int(math.Ceil(float64(l.Cols)*scale)), int(math.Ceil(float64(l.Rows)*scale)))
			sizes = append(sizes, Size{Point: glass.Add(margins), IsEnlarged: scale > float64(usualPitch(l)), IsCramped: scale < float64(legible)})
		}
	}
	for pitch := largest; pitch >= smallest; pitch-- {
		if l.Emitter != sim.Pixels {
			r := renderer{drawn: *l, pitch: pitch}
			sizes = append(sizes, Size{r.glass().Size().Add(margins), pitch > usualPitch(l), pitch < legible, pitch})
			continue
		}
		if pitch == 1 {
			addStretched(1.97, 1.5)
		}
		addStretched(float64(pitch), float64(pitch))
	}
	const shortestSide = 8
	addStretched(0.99*float64(smallest), shortestSide/float64(max(l.Cols, l.Rows)))
	return sizes
}

// Picture draws a display at some size as a PNG shows it, piece by piece. It implements tui.Picture.
type Picture struct {
	light  func() *sim.Light
	bounds image.Rectangle
	// glass is the area of all the dots.
	glass    image.Rectangle
	renderer renderer
	// stretcher is nil unless the dots are plain squares.
	stretcher *stretcher
}

// NewPicture puts a display in the middle of some room, and fills the rest with its bezel. The size
// is one that Sizes gave for the display's light.
func NewPicture(light func() *sim.Light, size Size, room image.Point) *Picture {
	l := light()
	p := &Picture{light: light, bounds: image.Rectangle{Max: room}, renderer: renderer{drawn: *l, pitch: size.pitch}}
	p.renderer.drawn.Dots = slices.Clone(l.Dots)
	p.glass = image.Rectangle{Max: size.Point}.Inset(pictureMargin).Add(room.Sub(size.Point).Div(2))
	if size.pitch == 0 {
		p.stretcher = newStretcher(l, p.glass)
		return p
	}
	p.renderer.origin = p.glass.Min.Sub(p.renderer.glass().Min)
	if l.Emitter == sim.LEDs {
		p.renderer.sprite = newLEDSprite(size.pitch)
	}
	return p
}

// Update implements tui.Picture.
func (p *Picture) Update(changed func(image.Rectangle)) {
	l, drawn := p.light(), &p.renderer.drawn
	if l.Background != drawn.Background {
		drawn.Background = l.Background
		changed(p.bounds)
	}
	for y := range l.Rows {
		row, old := l.Dots[y*l.Cols:][:l.Cols], drawn.Dots[y*l.Cols:][:l.Cols]
		for x := 0; x < len(row); x++ {
			first := x
			for x < len(row) && row[x] != old[x] {
				old[x] = row[x]
				x++
			}
			if x > first {
				changed(p.reach(first, y).Union(p.reach(x-1, y)))
			}
		}
	}
}

// reach is the area that a dot can affect.
func (p *Picture) reach(x, y int) image.Rectangle {
	r := &p.renderer
	switch {
	case p.stretcher != nil:
		return p.stretcher.reach(x, y)
	case r.drawn.Emitter == sim.Segments: // a bar may take two dots, and its points stick out
		return r.square(x, y).Union(r.square(x+1, y)).Inset(-r.pitch)
	}
	return r.square(x, y)
}

// Paint implements tui.Picture.
func (p *Picture) Paint(part *image.RGBA) {
	r := &p.renderer
	r.image = part
	r.fill(p.bounds, rimColour)
	r.fill(p.bounds.Inset(1), bezelColour)
	r.fill(p.glass.Inset(-rim/2), boardColour)
	if p.stretcher != nil {
		p.stretcher.paint(part, &r.drawn)
		return
	}
	r.ruleGroups()
	r.paintBacklight()
	for y := range r.drawn.Rows {
		if row := p.reach(0, y); row.Max.Y <= part.Rect.Min.Y || row.Min.Y >= part.Rect.Max.Y {
			continue
		}
		for x := range r.drawn.Cols {
			if p.reach(x, y).Overlaps(part.Rect) {
				r.paint(x, y, r.drawn.At(x, y))
			}
		}
	}
}
