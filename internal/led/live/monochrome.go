package live

import (
	"slices"

	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// monochromeViews lists the ways of drawing a screen of one colour, largest first. Braille shows every
// pixel, so it takes the place of the cramped views that are no smaller.
func monochromeViews(d tui.Display, l *sim.Light, f *sim.Font) []view {
	views := blendedViews(d, l, f)
	if !manyColours(d) {
		for i := range views {
			views[i] = asLitOnDark(views[i])
		}
	}
	if !hasBraille(d) {
		return views
	}
	size := tui.Size{Cols: roundUp(l.Cols, 2) / 2, Rows: roundUp(l.Rows, 4) / 4}
	braille := view{Size: size, draw: func(c *tui.Canvas, left, top int, l *sim.Light) {
		isOn := func(x, y int) bool { return x < l.Cols && y < l.Rows && l.IsOn(x, y) }
		drawInBraille(c, tui.Area{X: left, Y: top, Size: size}, inkStyle(d, l), isOn)
	}}
	// Blending needs shades.
	larger := slices.DeleteFunc(slices.Clone(views), func(v view) bool { return v.isCramped || !manyColours(d) && 2*v.Rows < l.Rows })
	smaller := slices.DeleteFunc(views, func(v view) bool { return v.Rows >= size.Rows })
	return slices.Concat(larger, []view{cached(braille)}, smaller)
}

// drawInBraille fills an area with Braille, which has two dots across each character and four down.
func drawInBraille(c *tui.Canvas, a tui.Area, style tui.Style, isOn func(x, y int) bool) {
	for row := range a.Rows {
		for col := range a.Cols {
			c.Set(a.X+col, a.Y+row, sim.Braille(func(dx, dy int) bool { return isOn(2*col+dx, 4*row+dy) }), style)
		}
	}
}

var white = sim.RGB{R: 255, G: 255, B: 255}

// ink is the colour of the pixels that are on, or white if there are none.
func ink(l *sim.Light) sim.RGB {
	if i := slices.IndexFunc(l.Dots, func(dot sim.RGB) bool { return dot != l.Background }); i >= 0 {
		return l.Dots[i]
	}
	return white
}

// inkStyle is for characters that stand for the pixels that are on.
func inkStyle(d tui.Display, l *sim.Light) tui.Style {
	switch {
	case manyColours(d):
		return tui.Style{Fg: colourOf(d, ink(l)), Bg: colourOf(d, l.Background)}
	case l.Background == sim.RGB{}:
		return onPanel(d, ink(l))
	}
	return onPanel(d, white)
}

// asLitOnDark has a view draw an LCD's dark pixels as white on black, for a terminal that cannot
// draw its ground.
func asLitOnDark(v view) view {
	var lit sim.Light
	draw := v.draw
	v.draw = func(c *tui.Canvas, left, top int, l *sim.Light) {
		if l.Background == (sim.RGB{}) {
			draw(c, left, top, l)
			return
		}
		lit = sim.Light{Cols: l.Cols, Rows: l.Rows, Dots: append(lit.Dots[:0], l.Dots...)}
		for i, dot := range lit.Dots {
			lit.Dots[i] = sim.RGB{}
			if dot != l.Background {
				lit.Dots[i] = white
			}
		}
		draw(c, left, top, &lit)
	}
	return v
}
