package part

import (
	"image"
	"slices"

	"tetris/internal/led/sim"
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

// FallWatcher follows a display's pictures, to tell which way its pieces fall. The zero value is ready for use.
type FallWatcher struct {
	// latest is the picture at the last look, and settled is the last that was seen twice running.
	latest, settled []byte
	moves           [len(directions)]int
}

// Look takes the display's light. A picture counts only if it lasts until the next look, since it may be half drawn.
func (w *FallWatcher) Look(light *sim.Light) {
	const largestCell = 4
	picture := make([]byte, len(light.Dots))
	for i, dot := range light.Dots {
		picture[i] = byte(dot.Hue())
	}
	isSettled := slices.Equal(picture, w.latest)
	w.latest = picture
	if !isSettled || slices.Equal(picture, w.settled) {
		return
	}
	for cell := 1; w.settled != nil && cell <= largestCell; cell++ {
		for i, direction := range directions {
			changed := movedBy(direction.Mul(cell), light.Cols, w.settled, picture)
			if changed >= fewestForPiece*cell*cell && changed <= mostForPiece*cell*cell {
				w.moves[i]++
			}
		}
	}
	w.settled = picture
}

// Rotation is how far the display must be turned clockwise for its pieces to fall, in degrees. It is 0 if they have no usual direction.
func (w *FallWatcher) Rotation() int {
	return map[image.Point]int{stepRight: QuarterTurn, stepUp: 2 * QuarterTurn, stepLeft: 3 * QuarterTurn}[usualDirection(w.moves)]
}
