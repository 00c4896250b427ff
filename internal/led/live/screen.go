package live

import (
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// tileSide is the pitch of the games' grid. Reductions divide it, so every cell comes out alike.
const tileSide = 8

// screenViews lists the ways of drawing the games' screens, largest first.
func screenViews(d tui.Display, l *sim.Light, spacer *bandSpacer) (views []view) {
	for _, step := range []int{1, 2} {
		for cols := max(d.HalfBlock, 1); cols > 0; cols-- {
			views = append(views, reduction{step, cols}.view(l))
		}
	}
	for cols := max(d.HalfBlock, 1); cols > 0; cols-- {
		views = append(views, reduction{4, cols}.spacedView(spacer))
	}
	// A larger screen than any board has now must still fit the smallest window.
	for step := 8; !isTiny(views[len(views)-1].Size); step *= 2 {
		views = append(views, reduction{step, 1}.view(l))
	}
	return views
}

// reduction draws step × step pixels as half of a character that is cols wide.
type reduction struct{ step, cols int }

func (r reduction) characters(l *sim.Light) (across, down int) {
	return (l.Cols + r.step - 1) / r.step, (l.Rows + 2*r.step - 1) / (2 * r.step)
}

func (r reduction) view(l *sim.Light) view {
	across, down := r.characters(l)
	return view{tui.Size{Cols: across * r.cols, Rows: down}, r.draw}
}

// spacedView is the view with the bands of print moved apart.
func (r reduction) spacedView(spacer *bandSpacer) view {
	draw := func(c *tui.Canvas, x, y int, l *sim.Light) { r.draw(c, x, y, spacer.apply(l)) }
	return view{r.view(spacer.spaced).Size, draw}
}

func (r reduction) draw(c *tui.Canvas, left, top int, l *sim.Light) {
	across, down := r.characters(l)
	for row := range down {
		for col := 0; col < across; {
			col += r.drawCharacter(c, left+col*r.cols, top+row, l, col*r.step, row*2*r.step)
		}
	}
}

// drawCharacter draws the pixels from x, y on, and returns how many characters that took.
func (r reduction) drawCharacter(c *tui.Canvas, col, row int, l *sim.Light, x, y int) int {
	d := c.Display
	// Taking one pixel, not an average, keeps gaps dark and strokes sharp.
	upper, lower := l.Pixel(x, y), l.Pixel(x, y+r.step)
	if r.step < tileSide/2 {
		drawPair(c, col, row, r.cols, upper, lower)
		return 1
	}
	if colour, isTile := tileAt(l, x, y); isTile && r.step == tileSide/2 {
		drawTile(c, col, row, colour)
		return 2
	}
	upper, evenAbove := block(l, x, y, r.step, r.step)
	lower, evenBelow := block(l, x, y+r.step, r.step, r.step)
	solid := evenAbove && evenBelow || evenAbove && isLit(upper) || evenBelow && isLit(lower)
	if !solid && hasBraille(d) {
		r.drawBraille(c, col, row, l, x, y)
	} else {
		drawPair(c, col, row, r.cols, faintUnless(evenAbove, upper), faintUnless(evenBelow, lower))
	}
	return 1
}

// faintUnless keeps print that is too small to read from running into what can be read.
func faintUnless(legible bool, c sim.RGB) sim.RGB {
	if legible {
		return c
	}
	return sim.RGB{R: c.R / 3, G: c.G / 3, B: c.B / 3}
}

// drawTile keeps the gap around a cell at a scale at which it is under a dot wide.
func drawTile(c *tui.Canvas, x, y int, colour sim.RGB) {
	symbol, ascii := '■', "[]"
	if !isLit(colour) && (c.Display.ASCII || !manyColours(c.Display)) {
		symbol, ascii = '·', "."
	}
	drawMark(c, x, y, symbol, ascii, onPanel(c.Display, colour))
}

// drawBraille has four times the dots of a half block, for small print, but one colour.
func (r reduction) drawBraille(c *tui.Canvas, col, row int, l *sim.Light, x, y int) {
	ink, _ := block(l, x, y, r.step, 2*r.step)
	char := braille(func(dx, dy int) bool { return level(l.Pixel(x+dx*r.step/2, y+dy*r.step/2)) > level(ink)/2 })
	c.Set(col, row, char, onPanel(c.Display, ink))
}

// block returns the brightest pixel of an area, and whether all are the same.
func block(l *sim.Light, x, y, cols, rows int) (brightest sim.RGB, even bool) {
	brightest, even = l.Pixel(x, y), true
	for dy := range rows {
		for dx := range cols {
			if c := l.Pixel(x+dx, y+dy); c != brightest {
				even = false
				if level(c) > level(brightest) {
					brightest = c
				}
			}
		}
	}
	return brightest, even
}

// tileAt reports whether the pixels at a place are a square of one colour with
// a dark pixel all round, as the cells of the games are.
func tileAt(l *sim.Light, x, y int) (sim.RGB, bool) {
	const last = tileSide - 1
	colour := l.Pixel(x+1, y+1)
	if isDark(colour) {
		return colour, false
	}
	for i := range tileSide {
		if !isDark(l.Pixel(x+i, y)) || !isDark(l.Pixel(x+i, y+last)) ||
			!isDark(l.Pixel(x, y+i)) || !isDark(l.Pixel(x+last, y+i)) {
			return colour, false
		}
	}
	return block(l, x+1, y+1, last-1, last-1)
}
