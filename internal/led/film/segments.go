package film

import (
	"image"
	"image/color"

	"tetris/internal/led/sim"
)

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

// segmentArea is the room that a dot of some digits has.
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
	case 1: // a bar across takes two dots
		r.paintBar(area.Union(r.square(x+1, y)), colour)
	case 2:
	case sim.DigitCols - 1:
		area.Min.X += barWidth / 3
		area.Max.X = area.Min.X + barWidth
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
