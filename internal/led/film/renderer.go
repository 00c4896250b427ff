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
	pixelScale     = 4
	characterScale = 6
	margin         = 14
	rim            = 4
	groupGap       = 10
)

var (
	boardColour = color.RGBA{14, 15, 18, 255}
	bezelColour = color.RGBA{44, 47, 54, 255}
	rimColour   = color.RGBA{70, 74, 84, 255}
)

// renderer keeps the image of a display, and repaints only the dots that change.
type renderer struct {
	image *image.RGBA
	drawn sim.Light
	// pitch is the side of a dot's square, or the width of a segment's bar.
	pitch int
	// origin is where the first dot starts.
	origin image.Point
	sprite *ledSprite
}

func newRenderer(l *sim.Light) *renderer {
	r := &renderer{drawn: *l, pitch: usualPitch(l), origin: image.Pt(margin, margin)}
	r.drawn.Dots = slices.Clone(l.Dots)
	if l.Emitter == sim.LEDs {
		r.sprite = newLEDSprite(r.pitch)
	}
	area := r.glass()
	r.image = image.NewRGBA(area.Inset(-margin))
	r.fill(r.image.Rect, bezelColour)
	r.fill(r.image.Rect.Inset(rim), boardColour)
	if l.Emitter == sim.Pixels || l.Emitter == sim.Characters {
		r.fill(r.image.Rect, rimColour)
		r.fill(r.image.Rect.Inset(1), bezelColour)
		r.fill(area.Inset(-rim), boardColour)
	}
	r.ruleGroups()
	r.paintAll()
	return r
}

// glass is the area of all the dots. A character LCD has a border as wide as a pixel.
func (r *renderer) glass() image.Rectangle {
	area := r.square(0, 0).Union(r.square(r.drawn.Cols-1, r.drawn.Rows-1))
	if r.drawn.Emitter == sim.Characters {
		return area.Inset(-r.pitch)
	}
	return area
}

func (r *renderer) paintAll() {
	r.paintBacklight()
	for i, dot := range r.drawn.Dots {
		r.paint(i%r.drawn.Cols, i/r.drawn.Cols, dot)
	}
}

// paintBacklight paints the gaps between a character LCD's pixels, which let more of the backlight through.
func (r *renderer) paintBacklight() {
	if l := &r.drawn; l.Emitter == sim.Characters {
		lighten := func(level uint8) uint8 { return uint8(min(int(level)*9/8, 255)) }
		r.fill(r.glass(), color.RGBA{lighten(l.Background.R), lighten(l.Background.G), lighten(l.Background.B), 255})
	}
}

// usualPitch is a display's pitch in a PNG.
func usualPitch(l *sim.Light) int {
	const longestSmallScreen = 200
	switch {
	case l.Emitter == sim.LEDs:
		return ledPitch
	case l.Emitter == sim.Characters:
		return characterScale
	case l.Emitter == sim.Segments:
		return barWidth
	case max(l.Cols, l.Rows) > longestSmallScreen:
		return pixelScale / 2
	}
	return pixelScale
}

// gap is the room between two groups of LEDs.
func (r *renderer) gap() int { return groupGap * r.pitch / ledPitch }

// ruleGroups draws a line in each gap between groups, wherever it has a dot on both sides.
func (r *renderer) ruleGroups() {
	l, middle := &r.drawn, r.gap()/2
	if l.Group == 0 {
		return
	}
	for y := range l.Rows {
		for x := range l.Cols {
			if !l.Has(x, y) {
				continue
			}
			s := r.square(x, y).Inset(-middle)
			if x > 0 && x%l.Group == 0 && l.Has(x-1, y) {
				r.fill(image.Rect(s.Min.X-1, s.Min.Y, s.Min.X+1, s.Max.Y), rimColour)
			}
			if y > 0 && y%l.Group == 0 && l.Has(x, y-1) {
				r.fill(image.Rect(s.Min.X, s.Min.Y-1, s.Max.X, s.Min.Y+1), rimColour)
			}
		}
	}
}

// suits reports whether l is a display like the one that the renderer was set up for.
func (r *renderer) suits(l *sim.Light) bool {
	return l.Emitter == r.drawn.Emitter && l.Cols == r.drawn.Cols && l.Rows == r.drawn.Rows
}

// update brings the image up to date, and reports whether the light had changed.
func (r *renderer) update(l *sim.Light) (changed bool) {
	if l.Background != r.drawn.Background {
		r.drawn.Background, changed = l.Background, true
		r.paintAll()
	}
	for i, dot := range l.Dots {
		if dot != r.drawn.Dots[i] {
			r.drawn.Dots[i], changed = dot, true
			r.paint(i%l.Cols, i/l.Cols, dot)
		}
	}
	return changed
}

func (r *renderer) square(x, y int) image.Rectangle {
	if r.drawn.Emitter == sim.Segments {
		return r.segmentArea(x, y).Add(r.origin)
	}
	corner := r.origin.Add(image.Pt(x, y).Mul(r.pitch))
	if r.drawn.Emitter == sim.Characters {
		corner = corner.Add(image.Pt(x/sim.CellCols+1, y/sim.CellRows+1).Mul(r.pitch))
	}
	if group := r.drawn.Group; group > 0 {
		corner = corner.Add(image.Pt(x/group, y/group).Mul(r.gap()))
	}
	return image.Rectangle{corner, corner.Add(image.Pt(r.pitch, r.pitch))}
}

func (r *renderer) paint(x, y int, dot sim.RGB) {
	switch {
	case !r.drawn.Has(x, y):
	case r.drawn.Emitter == sim.Segments:
		r.paintSegment(x, y, dot)
	case r.drawn.Emitter == sim.Characters:
		pixel := r.square(x, y)
		gap := (r.pitch + 1) / characterScale
		pixel.Max = pixel.Max.Sub(image.Pt(gap, gap))
		r.fill(pixel, color.RGBA{dot.R, dot.G, dot.B, 255})
	case r.sprite != nil:
		r.sprite.paint(r.image, r.square(x, y).Min, dot)
	default:
		r.fill(r.square(x, y), color.RGBA{dot.R, dot.G, dot.B, 255})
	}
}

func (r *renderer) fill(area image.Rectangle, colour color.RGBA) {
	draw.Draw(r.image, area, image.NewUniform(colour), image.Point{}, draw.Src)
}

// The shape of a digit, in the pixels of a PNG.
const (
	barWidth  = 10
	barLength = 36
	pointRoom = 26
	lineGap   = 24
)

// Where each of a digit's columns and rows of dots starts, and where the next digit does.
var (
	segmentLefts = [sim.DigitCols + 1]int{
		0, barWidth, barWidth + barLength/2, barWidth + barLength, 2*barWidth + barLength, 2*barWidth + barLength + pointRoom,
	}
	segmentTops = [sim.DigitRows + 2]int{
		0, barWidth, barWidth + barLength, 2*barWidth + barLength, 2 * (barWidth + barLength),
		3*barWidth + 2*barLength, 3*barWidth + 2*barLength + lineGap,
	}
)

// segmentArea returns the pixels that belong to a dot of a seven-segment display.
func (r *renderer) segmentArea(x, y int) image.Rectangle {
	edge := func(starts []int, i int) int {
		dots := len(starts) - 1
		return i/dots*(starts[dots]*r.pitch/barWidth) + starts[i%dots]*r.pitch/barWidth
	}
	return image.Rect(edge(segmentLefts[:], x), edge(segmentTops[:], y), edge(segmentLefts[:], x+1), edge(segmentTops[:], y+1))
}

// paintSegment draws the whole of the segment that a dot belongs to.
func (r *renderer) paintSegment(x, y int, dot sim.RGB) {
	area, colour := r.square(x, y), shade(dot, dieRadius, 0)
	switch x % sim.DigitCols {
	case 1: // a horizontal bar takes two dots
		r.paintBar(area.Union(r.square(x+1, y)), colour)
	case 2:
	case sim.DigitCols - 1:
		area.Min.X += r.pitch / 3
		area.Max.X = area.Min.X + r.pitch
		if sim.IsColonDot(x, y) {
			area = image.Rect(0, 0, r.pitch, r.pitch).Add(area.Min).Add(image.Pt(r.pitch/2, (area.Dy()-r.pitch)/2))
		}
		r.fill(area.Inset(r.pitch/barWidth), colour)
	default:
		r.paintBar(area, colour)
	}
}

// paintBar draws a bar whose ends come to points, which nearly meet those of its neighbours.
func (r *renderer) paintBar(area image.Rectangle, colour color.RGBA) {
	for i := range r.pitch {
		reach := min(i, r.pitch-1-i) - max(r.pitch/barWidth, 1)
		if area.Dx() > area.Dy() {
			r.fill(image.Rect(area.Min.X-reach, area.Min.Y+i, area.Max.X+reach, area.Min.Y+i+1), colour)
		} else {
			r.fill(image.Rect(area.Min.X+i, area.Min.Y-reach, area.Min.X+i+1, area.Max.Y+reach), colour)
		}
	}
}
