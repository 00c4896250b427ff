package live

import (
	"slices"

	"tetris/internal/led/board"
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// tileSide is the pitch of the games' grid. Reductions divide it, so every cell comes out alike.
const tileSide = 8

// screenViews lists the ways of drawing the games' screens, largest first.
func screenViews(d tui.Display, l *sim.Light, spacer *bandSpacer, f *sim.Font) (views []view) {
	for _, step := range []int{1, 2} {
		for cols := max(d.HalfBlock, 1); cols > 0; cols-- {
			views = append(views, reduction{step, cols}.view(l))
		}
	}
	for cols := max(d.HalfBlock, 1); cols > 0; cols-- {
		views = append(views, cached(spacer.spread(lettered(reduction{4, cols}.view(spacer.spaced), f))))
	}
	// Even a screen larger than any built-in board's must fit the smallest window.
	for step := 8; !isTiny(views[len(views)-1].Size); step *= 2 {
		views = append(views, cramped(reduction{step, 1}.view(l))...)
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
	return view{Size: tui.Size{Cols: across * r.cols, Rows: down}, draw: r.draw}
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

// faintUnless dims text that is too small to read, so that it does not run into legible text.
func faintUnless(legible bool, c sim.RGB) sim.RGB {
	if legible {
		return c
	}
	return sim.RGB{R: c.R / 3, G: c.G / 3, B: c.B / 3}
}

// drawTile keeps the gap around a cell at a scale where the gap is narrower than a dot.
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
	char := sim.Braille(func(dx, dy int) bool { return level(l.Pixel(x+dx*r.step/2, y+dy*r.step/2)) > level(ink)/2 })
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

// bandSpacer inserts dark rows between a screen's bands of text, so that at a quarter of full size
// each band starts on its own row of characters.
type bandSpacer struct {
	bands board.Bands
	// rowOf is the row to which each row of the screen moves, right of bands.Left.
	rowOf  []int
	spaced *sim.Light
}

func newBandSpacer(bands board.Bands, screen *sim.Light) *bandSpacer {
	s, next := &bandSpacer{bands: bands}, 0
	for y := range screen.Rows {
		if slices.Contains(bands.Tops, y) {
			next = roundUp(next, tileSide)
		}
		s.rowOf = append(s.rowOf, next)
		next++
	}
	s.spaced = sim.NewLight(screen.Emitter, screen.Cols, next)
	return s
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

// spread makes a view of the taller picture into a view of the screen.
func (s *bandSpacer) spread(v view) view {
	draw := v.draw
	v.draw = func(c *tui.Canvas, x, y int, l *sim.Light) { draw(c, x, y, s.apply(l)) }
	return v
}

// apply returns the taller picture, which is valid until the next call. What is not in
// a band keeps its shape, and is centred.
func (s *bandSpacer) apply(screen *sim.Light) *sim.Light {
	if len(s.bands.Tops) == 0 {
		return screen
	}
	left := min(max(s.bands.Left, 0), screen.Cols)
	// A picture that runs across the edge, such as a title, must not be torn apart.
	if edge, _ := block(screen, left, 0, 2, screen.Rows); !isDark(edge) {
		left = screen.Cols
	}
	clear(s.spaced.Dots)
	margin := roundUp(s.spaced.Rows-screen.Rows, tileSide) / tileSide / 2 * tileSide
	for y := range screen.Rows {
		copy(dotsOfRow(s.spaced, margin+y), dotsOfRow(screen, y)[:left])
		copy(dotsOfRow(s.spaced, s.rowOf[y])[left:], dotsOfRow(screen, y)[left:])
	}
	return s.spaced
}

func dotsOfRow(l *sim.Light, y int) []sim.RGB { return l.Dots[y*l.Cols:][:l.Cols] }
