package live

import (
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// drawPair draws two dots, one above the other, as a character of one column or two.
func drawPair(c *tui.Canvas, x, y, cols int, upper, lower sim.RGB) {
	d := c.Display
	char, style := pairGlyph(d, d.HalfBlock == cols, upper, lower)
	if cols == 2 && char > '~' {
		c.SetWide(x, y, char, style)
	} else {
		c.Set(x, y, char, style)
	}
}

func pairGlyph(d tui.Display, blocks bool, upper, lower sim.RGB) (rune, tui.Style) {
	top, bottom, both := '"', 'o', '#'
	if blocks {
		top, bottom, both = '▀', '▄', '█'
	}
	switch {
	case blocks && manyColours(d) && upper == lower:
		return ' ', tui.Style{Bg: colourOf(d, upper)}
	case blocks && (manyColours(d) || d.Colors > 0 && isLit(upper) && isLit(lower) && hue(upper) != hue(lower)):
		// Fonts often leave a sliver above the upper half block, but not below the lower.
		return bottom, tui.Style{Fg: colourOf(d, lower), Bg: colourOf(d, upper)}
	case isLit(upper) && isLit(lower):
		return both, onPanel(d, upper)
	case isLit(upper):
		return top, onPanel(d, upper)
	case isLit(lower):
		return bottom, onPanel(d, lower)
	case isDark(upper) && isDark(lower):
		return ' ', onPanel(d, upper)
	}
	return '.', onPanel(d, unlit)
}

// drawMark draws a symbol in two columns, or its stand-in where only ASCII will do.
func drawMark(c *tui.Canvas, x, y int, symbol rune, ascii string, style tui.Style) {
	switch {
	case c.Display.ASCII || symbol == 0:
		c.Text(x, y, ascii, style)
	case c.Display.Wide:
		c.SetWide(x, y, symbol, style)
	default:
		c.Set(x, y, symbol, style)
	}
}
