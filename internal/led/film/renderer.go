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
	// pitch is the side of a dot's square.
	pitch  int
	sprite *ledSprite
}

func newRenderer(l *sim.Light) *renderer {
	r := &renderer{drawn: *l, pitch: pixelScaleOf(l)}
	r.drawn.Dots = slices.Clone(l.Dots)
	if l.Emitter == sim.LEDs {
		r.pitch, r.sprite = ledPitch, newLEDSprite()
	}
	if l.Emitter == sim.Characters {
		r.pitch = characterScale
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
	if l.Group > 0 {
		r.ruleGroups(l)
	}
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

// paintAll paints every dot, and on a character LCD the gaps between them, which let more of the backlight through.
func (r *renderer) paintAll() {
	l := &r.drawn
	if l.Emitter == sim.Characters {
		lighten := func(level uint8) uint8 { return uint8(min(int(level)*9/8, 255)) }
		r.fill(r.glass(), color.RGBA{lighten(l.Background.R), lighten(l.Background.G), lighten(l.Background.B), 255})
	}
	for i, dot := range l.Dots {
		r.paint(i%l.Cols, i/l.Cols, dot)
	}
}

// pixelScaleOf is the side of the square for one of a screen's pixels.
func pixelScaleOf(l *sim.Light) int {
	const longestSmallScreen = 200
	if max(l.Cols, l.Rows) > longestSmallScreen {
		return pixelScale / 2
	}
	return pixelScale
}

// ruleGroups draws a line in each gap between groups, wherever it has a dot on both sides.
func (r *renderer) ruleGroups(l *sim.Light) {
	const middle = groupGap / 2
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
		return segmentArea(x, y).Add(image.Pt(margin, margin))
	}
	corner := image.Pt(margin+x*r.pitch, margin+y*r.pitch)
	if r.drawn.Emitter == sim.Characters {
		corner = corner.Add(image.Pt(x/sim.CellCols+1, y/sim.CellRows+1).Mul(r.pitch))
	}
	if group := r.drawn.Group; group > 0 {
		corner = corner.Add(image.Pt(x/group, y/group).Mul(groupGap))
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
		pixel.Max = pixel.Max.Sub(image.Pt(1, 1))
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

// The shape of a digit, in pixels.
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
func segmentArea(x, y int) image.Rectangle {
	edge := func(starts []int, i int) int {
		dots := len(starts) - 1
		return i/dots*starts[dots] + starts[i%dots]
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
		area.Min.X += barWidth / 3
		area.Max.X = area.Min.X + barWidth
		if sim.IsColonDot(x, y) {
			area = image.Rect(0, 0, barWidth, barWidth).Add(area.Min).Add(image.Pt(barWidth/2, (barLength-barWidth)/2))
		}
		r.fill(area.Inset(1), colour)
	default:
		r.paintBar(area, colour)
	}
}

// paintBar draws a bar whose ends come to points, which nearly meet those of its neighbours.
func (r *renderer) paintBar(area image.Rectangle, colour color.RGBA) {
	for i := range barWidth {
		reach := min(i, barWidth-1-i) - 1
		if area.Dx() > area.Dy() {
			r.fill(image.Rect(area.Min.X-reach, area.Min.Y+i, area.Max.X+reach, area.Min.Y+i+1), colour)
		} else {
			r.fill(image.Rect(area.Min.X+i, area.Min.Y-reach, area.Min.X+i+1, area.Max.Y+reach), colour)
		}
	}
}
