package part

import (
	"image"
	"slices"
)

// The signals do not say how a display of colour LEDs is laid out, but the way that its pictures move
// does. In this file a picture has the hue of each LED, row by row.

// mostPictures is how many pictures are kept for a guess.
const mostPictures = 300

// A piece that moves changes this many cells. Fewer may be a ball or a snake, which go any way.
const fewestForPiece, mostForPiece = 3, 12

// The directions in which a shape can move by one LED.
var (
	stepDown, stepUp    = image.Pt(0, 1), image.Pt(0, -1)
	stepLeft, stepRight = image.Pt(-1, 0), image.Pt(1, 0)
	directions          = [...]image.Point{stepDown, stepUp, stepLeft, stepRight}
)

// movedBy counts the LEDs that differ between two pictures, if each difference comes of a shape
// taking a step. Otherwise it returns 0. Shapes may come and go at the edges, but not only that.
func movedBy(step image.Point, width int, before, after []byte) (changed int) {
	area := image.Rect(0, 0, width, len(after)/width)
	var arrived, left bool
	for i := range after {
		if before[i] == after[i] {
			continue
		}
		changed++
		at, offset := image.Pt(i%width, i/width), step.Y*width+step.X
		cameIn, wentOut := !at.Sub(step).In(area), !at.Add(step).In(area)
		arrives := !cameIn && after[i] != 0 && before[i-offset] == after[i]
		leaves := !wentOut && before[i] != 0 && after[i+offset] == before[i]
		if !arrives && !leaves && (!cameIn || after[i] == 0) && (!wentOut || before[i] == 0) {
			return 0
		}
		arrived, left = arrived || arrives, left || leaves
	}
	if !arrived || !left {
		return 0
	}
	return changed
}

// usualDirection returns the direction of more than half of some moves, or else zero.
func usualDirection(moves [len(directions)]int) image.Point {
	const fewest = 3
	most := slices.Max(moves[:])
	if most < fewest || 2*most <= sum(moves) {
		return image.Point{}
	}
	return directions[slices.Index(moves[:], most)]
}

func sum(moves [len(directions)]int) (total int) {
	for _, n := range moves {
		total += n
	}
	return total
}
