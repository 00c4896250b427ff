package live

import (
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// drawPair draws two dots, one above the other, as a character of one column or two.
func drawPair(c *tui.Canvas, x, y, cols int, upper, lower sim.RGB) {
	d := c.Display
	char, style := pairGlyph(d, d.HalfBlock == cols, upper, lower)
	c.SetHalves(x, y, char, style)
}

func pairGlyph(d tui.Display, blocks bool, upper, lower sim.RGB) (rune, tui.Style) {
	halves := tui.ASCIIHalves('#')
	if blocks {
		halves = tui.HalfBlocks
	}
	char := halves.Of(isLit(upper), isLit(lower))
	switch {
	case blocks && manyColours(d) && upper == lower:
		return ' ', tui.Style{Bg: colourOf(d, upper)}
	case blocks && (manyColours(d) || d.Colors > 0 && char == halves.Both && hue(upper) != hue(lower)):
		// Fonts often leave a sliver above the upper half block, but not below the lower.
		return halves.Lower, tui.Style{Fg: colourOf(d, lower), Bg: colourOf(d, upper)}
	case isLit(upper):
		return char, onPanel(d, upper)
	case isLit(lower):
		return char, onPanel(d, lower)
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
