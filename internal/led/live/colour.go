package live

import (
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// A dot is dark below faintLevel and lit from litLevel. Between them, a terminal
// of few colours shows that there is something, but not what.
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

// colourOf is the terminal's nearest to a colour. With eight, faint is blue: there is no grey.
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
	return tui.BrightBlack + hue(c)
}

// hue has a bit for each strong channel, in the order of the terminal's own colours.
func hue(c sim.RGB) (bits tui.Color) {
	for i, channel := range [...]uint8{c.R, c.G, c.B} {
		if channel > level(c)/2 {
			bits |= 1 << i
		}
	}
	return bits
}

// onPanel is the style of a character that is a dot of some colour.
func onPanel(d tui.Display, c sim.RGB) tui.Style {
	style := tui.Style{Fg: colourOf(d, c), Bg: panelColour(d)}
	if d.Colors == 0 && !isLit(c) {
		style.Attr = tui.Dim
	}
	return style
}
