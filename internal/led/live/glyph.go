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
	case blocks && (manyColours(d) || d.Colors > 0 && char == halves.Both && upper.Hue() != lower.Hue()):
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

// A dot is dark below faintLevel, and lit from litLevel up. A terminal with few colours draws
// every level between them in one dim colour.
const (
	faintLevel = 24
	litLevel   = 72
)

// unlit is the colour of an LED that is off.
var unlit = sim.RGB{R: 48, G: 48, B: 48}

func level(c sim.RGB) uint8 { return max(c.R, c.G, c.B) }

func isLit(c sim.RGB) bool { return level(c) >= litLevel }

func isDark(c sim.RGB) bool { return level(c) < faintLevel }

func manyColours(d tui.Display) bool { return d.Colors >= 256 }

func panelColour(d tui.Display) tui.Color { return colourOf(d, sim.RGB{}) }

// ruleStyle is for the lines on the panel.
func ruleStyle(d tui.Display) tui.Style {
	if manyColours(d) {
		return tui.Style{Fg: tui.RGB(98, 98, 98), Bg: panelColour(d)}
	}
	return tui.Style{Fg: colourOf(d, unlit), Bg: panelColour(d)}
}

// colourOf returns the terminal's nearest colour. A terminal with eight colours has no grey, so it
// draws faint dots in blue.
func colourOf(d tui.Display, c sim.RGB) tui.Color {
	switch {
	case d.Colors == 0:
		return tui.Default
	case manyColours(d):
		return tui.RGB(c.R, c.G, c.B)
	case isDark(c):
		return tui.Black
	case !isLit(c) && d.Colors < 16:
		return tui.Blue
	case !isLit(c):
		return tui.BrightBlack
	}
	return tui.BrightBlack + tui.Color(c.Hue()) // the terminal's colours are in the same order
}

// onPanel is the style of a character that is a dot of some colour.
func onPanel(d tui.Display, c sim.RGB) tui.Style {
	style := tui.Style{Fg: colourOf(d, c), Bg: panelColour(d)}
	if d.Colors == 0 && !isLit(c) {
		style.Attr = tui.Dim
	}
	return style
}
