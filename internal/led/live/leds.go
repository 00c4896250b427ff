package live

import (
	"slices"

	"tetris/internal/led/film"
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// ledViews lists the ways of drawing LEDs, largest first.
func ledViews(d tui.Display, l *sim.Light) []view {
	// Without colour, LEDs that have more than one are told apart by letter.
	lettered := d.Colors == 0 && l.Gamut != sim.OneColour
	var views []view
	for _, g := range []ledGrid{{side: 2, pitch: 3}, {side: 1, pitch: 2}, {side: 1, pitch: 1}} {
		g.group, g.lettered = l.Group, lettered
		size := tui.Size{Cols: 2 * (g.place(l.Cols-1) + g.side), Rows: g.place(l.Rows-1) + g.side}
		views = append(views, view{Size: size, draw: g.draw, isEnlarged: g.pitch > 1})
	}
	if d.HalfBlock == 1 && manyColours(d) {
		for _, pitch := range []int{3, 5, 7, 8, 10, 12, 14, 16} { // the grids have 2, 4 and 6
			views = append(views, discView(l, pitch))
		}
	}
	slices.SortStableFunc(views, func(a, b view) int { return area(b.Size) - area(a.Size) })
	cols := max(d.HalfBlock, 1)
	views = append(views, view{Size: tui.Size{Cols: cols * l.Cols, Rows: (l.Rows + 1) / 2}, draw: drawPackedLEDs})
	return append(views, shrunkViews(d, l)...)
}

// discView draws each LED as a disc of half blocks, in a square whose side is pitch half blocks.
func discView(l *sim.Light, pitch int) view {
	diameter := pitch - max(pitch/5, 1)
	start := func(led int) int {
		if l.Group > 0 {
			return led*pitch + led/l.Group*(pitch+1)/2
		}
		return led * pitch
	}
	size := tui.Size{Cols: start(l.Cols-1) + diameter, Rows: (start(l.Rows-1) + diameter + 1) / 2}
	var dots *sim.Light
	return cached(view{Size: size, isEnlarged: true, draw: func(c *tui.Canvas, left, top int, l *sim.Light) {
		if dots == nil {
			dots = sim.NewLight(sim.Pixels, size.Cols, 2*size.Rows)
		}
		for led := range l.Dots {
			x, y := led%l.Cols, led/l.Cols
			colour := ledColour(l, x, y)
			for i := range diameter * diameter {
				if dx, dy := 2*(i%diameter)+1-diameter, 2*(i/diameter)+1-diameter; dx*dx+dy*dy <= diameter*diameter {
					dots.Set(start(x)+i%diameter, start(y)+i/diameter, colour)
				}
			}
		}
		reduction{step: 1, cols: 1}.draw(c, left, top, dots)
	}})
}

// ledColour is the colour to draw for an LED. An LED that gives any light counts as lit.
func ledColour(l *sim.Light, x, y int) sim.RGB {
	if y >= l.Rows || !l.Has(x, y) {
		return sim.RGB{}
	}
	return litColour(l.At(x, y))
}

func litColour(light sim.RGB) sim.RGB {
	c := film.Tint(light)
	peak := int(level(c))
	if peak < faintLevel {
		return unlit
	}
	// A screen has less contrast than an LED, so the range starts above unlit.
	target := litLevel + peak*(255-litLevel)/255
	scale := func(channel uint8) uint8 { return uint8(int(channel) * target / peak) }
	return sim.RGB{R: scale(c.R), G: scale(c.G), B: scale(c.B)}
}

// drawPackedLEDs gives each LED half a character.
func drawPackedLEDs(c *tui.Canvas, left, top int, l *sim.Light) {
	cols := max(c.Display.HalfBlock, 1)
	for y := 0; y < l.Rows; y += 2 {
		for x := range l.Cols {
			drawPair(c, left+cols*x, top+y/2, cols, chequered(ledColour(l, x, y), x), chequered(ledColour(l, x, y+1), x+1))
		}
	}
}

// chequered darkens every other unlit LED, so that they can be counted though they touch.
func chequered(c sim.RGB, place int) sim.RGB {
	if c == unlit && place%2 == 1 {
		return sim.RGB{R: 38, G: 38, B: 38}
	}
	return c
}

// ledGrid draws LEDs apart. It measures in squares of two columns by one row.
type ledGrid struct {
	// side is the size of one LED, pitch is the distance to the next LED, and group is as in sim.Light.
	side, pitch, group int
	lettered           bool
}

// place is where the n-th LED starts. LEDs that touch make room for the rules between groups.
func (g ledGrid) place(n int) int {
	if g.group > 0 && g.pitch == g.side {
		return n*g.pitch + n/g.group
	}
	return n * g.pitch
}

func (g ledGrid) draw(c *tui.Canvas, left, top int, l *sim.Light) {
	for y := range l.Rows {
		for x := range l.Cols {
			if l.Has(x, y) {
				g.drawLED(c, left+2*g.place(x), top+g.place(y), ledColour(l, x, y))
				g.drawRules(c, left+2*g.place(x), top+g.place(y), l, x, y)
			}
		}
	}
}

func (g ledGrid) drawLED(c *tui.Canvas, x, y int, colour sim.RGB) {
	d := c.Display
	style := onPanel(d, colour)
	symbol, ascii := '●', "()"
	switch lit := isLit(colour); {
	case lit && g.lettered:
		symbol, ascii, style = 0, string(" RGYBMCW"[colour.Hue()]), tui.Strong
	case g.side == 2 && d.HalfBlock == 1 && !d.Wide && (lit || manyColours(d)):
		c.Text(x, y, "▄██▄", style)
		c.Text(x, y+1, "▀██▀", style)
		return
	case lit && g.pitch > 1 && d.HalfBlock == 1 && !d.Wide:
		c.Text(x-1, y, "▐█▌", style)
		return
	case !lit && (d.ASCII || !manyColours(d)):
		symbol, ascii = '·', "."
	}
	for i := range g.side * g.side {
		drawMark(c, x+2*(i%g.side), y+i/g.side, symbol, ascii, style)
	}
}

// drawRules draws the lines to the left of an LED and above it, if it starts a group.
func (g ledGrid) drawRules(c *tui.Canvas, col, row int, l *sim.Light, x, y int) {
	if g.group == 0 {
		return
	}
	style, chars := ruleStyle(c.Display), c.Display.BoxChars()
	startsGroup := func(n, otherX, otherY int) bool { return n > 0 && n%g.group == 0 && l.Has(otherX, otherY) }
	// A rule runs on to the next LED, if there is one.
	reach := func(n int, more bool) int {
		if more {
			return g.place(n+1) - g.place(n)
		}
		return g.side
	}
	left, above := startsGroup(x, x-1, y), startsGroup(y, x, y-1)
	if left {
		for i := range reach(y, y+1 < l.Rows && l.Has(x, y+1)) {
			c.Set(col-2, row+i, chars.Down, style)
		}
	}
	if above {
		c.Rule(col-1, row-1, 2*reach(x, x+1 < l.Cols && l.Has(x+1, y))+1, style)
	}
	if left && above {
		cross := '┼'
		if chars.Across == '-' {
			cross = '+'
		}
		c.Set(col-2, row-1, cross, style)
	}
}
