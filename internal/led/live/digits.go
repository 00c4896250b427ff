package live

import (
	"slices"

	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// digitShapes say how many half characters each column and each row of a digit's dots
// takes, largest first. The last row is the gap between two lines of digits.
var digitShapes = []digitShape{
	{[...]int{2, 3, 3, 2, 2}, [...]int{2, 6, 2, 6, 2, 4}, 2},
	{[...]int{1, 2, 2, 1, 1}, [...]int{1, 4, 1, 4, 1, 3}, 2},
	{[...]int{1, 1, 1, 1, 1}, [...]int{1, 2, 1, 2, 1, 1}, 1},
	{[...]int{1, 1, 0, 1, 1}, [...]int{1, 1, 1, 1, 1, 1}, 0},
}

type digitShape struct {
	widths  [sim.DigitCols]int
	heights [sim.DigitRows + 1]int
	// gap is the columns between two digits.
	gap int
}

// digitViews lists the ways of drawing seven-segment digits, largest first.
func digitViews(d tui.Display, l *sim.Light) (views []view) {
	for _, shape := range digitShapes {
		views = append(views, shape.view(d, l))
	}
	return append(views, shrunkViews(d, l)...)
}

func (s digitShape) view(d tui.Display, l *sim.Light) view {
	const between = -1
	// The dot of the light that each column and each row shows.
	var xs, ys []int
	for x := range l.Cols {
		if x > 0 && x%sim.DigitCols == 0 {
			xs = append(xs, slices.Repeat([]int{between}, s.gap)...)
		}
		xs = append(xs, slices.Repeat([]int{x}, s.widths[x%len(s.widths)])...)
	}
	for y := range l.Rows {
		ys = append(ys, slices.Repeat([]int{y}, s.heights[y%len(s.heights)])...)
	}
	cols := max(d.HalfBlock, 1)
	return view{Size: tui.Size{Cols: cols * len(xs), Rows: (len(ys) + 1) / 2}, draw: func(c *tui.Canvas, left, top int, l *sim.Light) {
		colour := func(col, row int) sim.RGB {
			if row == len(ys) {
				return sim.RGB{}
			}
			x, y := xs[col], ys[row]
			// A colon stands in the middle of the space between two digits, and of a bar's height.
			isMidway := (row-slices.Index(ys, y))/s.heights[0] == s.heights[1]/s.heights[0]/2
			if shifted := xs[max(col-s.gap/2, 0)]; isMidway && sim.IsColonDot(shifted, y) {
				x = shifted
			} else if x == between || sim.IsColonDot(x, y) {
				return sim.RGB{}
			}
			return segmentColour(d, ledColour(l, x, y))
		}
		for row := 0; row < len(ys); row += 2 {
			for col := range xs {
				drawPair(c, left+cols*col, top+row/2, cols, colour(col, row), colour(col, row+1))
			}
		}
	}}
}

// segmentColour makes an unlit segment almost invisible, since otherwise every digit would read as 8.
func segmentColour(d tui.Display, c sim.RGB) sim.RGB {
	switch {
	case c != unlit:
		return c
	case manyColours(d) && d.HalfBlock > 0:
		return sim.RGB{R: 28, G: 28, B: 28}
	}
	return sim.RGB{}
}
