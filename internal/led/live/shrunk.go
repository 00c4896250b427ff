package live

import (
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// hasBraille is false for the Linux console, which has eight colours.
func hasBraille(d tui.Display) bool { return d.HalfBlock == 1 && !d.Wide && d.Colors != 8 }

// shrunkViews lists the views for a display with too many LEDs to give each half a character. The
// first view may still show every LED, in Braille. In the others, several LEDs share a dot.
func shrunkViews(d tui.Display, l *sim.Light) (views []view) {
	for step := 1; ; step *= 2 {
		v := shrunkView(d, l, step)
		views = append(views, v)
		if isTiny(v.Size) {
			return cramped(views...)
		}
	}
}

// isTiny reports whether a view is small enough to fit the smallest window, beside the pane and
// with any other displays.
func isTiny(size tui.Size) bool { return size.Cols <= minCols/2 && size.Rows <= 1 }

func shrunkView(d tui.Display, l *sim.Light, step int) view {
	width, height, cols := 2*step, 4*step, max(d.HalfBlock, 1)
	across, down := roundUp(l.Cols, width)/width, roundUp(l.Rows, height)/height
	return view{Size: tui.Size{Cols: cols * across, Rows: down}, draw: func(c *tui.Canvas, left, top int, l *sim.Light) {
		for i := range across * down {
			col, row := i%across, i/across
			x, y := col*width, row*height
			upper, _ := block(l, x, y, width, height/2)
			lower, _ := block(l, x, y+height/2, width, height/2)
			if !hasBraille(d) {
				drawPair(c, left+cols*col, top+row, cols, litColour(upper), litColour(lower))
				continue
			}
			ink, _ := block(l, x, y, width, height)
			char := sim.Braille(func(dx, dy int) bool {
				dot, _ := block(l, x+dx*step, y+dy*step, step, step)
				return !isDark(dot)
			})
			c.Set(left+col, top+row, char, onPanel(d, litColour(ink)))
		}
	}}
}
