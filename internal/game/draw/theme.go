package draw

import (
	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// Theme decides what cells look like.
type Theme = config.Theme

// palette has a colour for each engine.Kind.
type palette [engine.Garbage + 1]tui.Color

// paletteOf lists colours in the order I, O, T, S, Z, J, L, garbage.
func paletteOf(indexes ...uint8) (p palette) {
	for i, n := range indexes {
		p[engine.I+engine.Kind(i)] = tui.Indexed(n)
	}
	return p
}

var (
	// The first sixteen indexes are the terminal's own colours.
	coursePalette = paletteOf(14, 11, 13, 10, 10, 9, 9)
	basicPalette  = paletteOf(14, 11, 13, 10, 9, 12, 3, 7)

	standardDark  = paletteOf(45, 220, 135, 77, 203, 33, 208, 244)
	standardLight = paletteOf(38, 178, 128, 34, 160, 26, 202, 245)
	// These are the nearest of the 256 to Okabe and Ito's colours, with white or
	// black for the seventh. They differ in lightness as well as in hue.
	safeDark  = paletteOf(117, 227, 175, 36, 166, 26, 255, 241)
	safeLight = paletteOf(74, 220, 175, 29, 166, 19, 234, 248)

	patterns = [...]string{
		engine.I: "==", engine.O: "[]", engine.T: "<>", engine.S: "//",
		engine.Z: `\\`, engine.J: "##", engine.L: "()", engine.Garbage: "XX",
	}
)

// Colour returns the colour of a kind of cell.
func Colour(d tui.Display, t Theme, kind engine.Kind) tui.Color {
	var onDark, onLight *palette
	switch {
	case t == config.Monochrome || d.Colors == 0:
		return tui.Default
	case t == config.Course:
		onDark = &coursePalette
	case d.Colors < 256:
		onDark = &basicPalette
	case t == config.ColourBlind:
		onDark, onLight = &safeDark, &safeLight
	default:
		onDark, onLight = &standardDark, &standardLight
	}
	switch {
	case !d.Light:
		return onDark[kind]
	case onLight == nil: // bright yellow and cyan all but vanish on white
		return onDark[kind].Dark()
	}
	return onLight[kind]
}

// Accent is the style of headings and of what is selected.
func Accent(d tui.Display, t Theme) tui.Style {
	kind := engine.I
	if d.Light {
		if kind = engine.J; t == config.Course { // whose J is red
			t = config.Standard
		}
	}
	return tui.Style{Fg: Colour(d, t, kind), Attr: tui.Bold}
}

// Selection is the style of the bar under what is selected.
func Selection(d tui.Display, t Theme) tui.Style {
	return tui.Style{Fg: Accent(d, t).Fg, Attr: tui.Reverse}
}

// Alarm is the style of what has gone wrong.
func Alarm(d tui.Display, t Theme) tui.Style {
	red := engine.Z
	if t == config.Course { // whose Z is green
		red = engine.L
	}
	return tui.Style{Fg: Colour(d, t, red), Attr: tui.Bold}
}

// Cell draws one cell, two columns wide.
func Cell(c *tui.Canvas, x, y int, t Theme, kind engine.Kind) {
	d := &c.Display
	colour := Colour(*d, t, kind)
	switch {
	case t == config.Monochrome || d.Colors == 0 && t != config.Course:
		c.Text(x, y, patterns[kind], tui.Style{Attr: tui.Reverse})
	case t == config.ColourBlind && d.Colors < 256: // too few colours to be safe alone
		c.Text(x, y, patterns[kind], tui.Style{Fg: colour, Attr: tui.Reverse})
	case t == config.Course || d.HalfBlock == 0:
		square(c, x, y, tui.Style{Fg: colour})
	default:
		// The background too, which hides the seams that some fonts leave.
		solid(c, x, y, tui.Style{Fg: colour, Bg: colour})
	}
}

func solid(c *tui.Canvas, x, y int, s tui.Style) {
	if c.Display.HalfBlock == 2 {
		c.SetWide(x, y, '█', s)
		return
	}
	c.Set(x, y, '█', s)
	c.Set(x+1, y, '█', s)
}

func square(c *tui.Canvas, x, y int, s tui.Style) {
	if c.Display.ASCII {
		c.Text(x, y, "[]", s)
	} else {
		c.SetWide(x, y, '■', s)
	}
}

// Ghost draws a cell of the place where a piece would land.
func Ghost(c *tui.Canvas, x, y int, t Theme, kind engine.Kind) {
	style := tui.Style{Fg: Colour(c.Display, t, kind)}
	switch d := &c.Display; {
	case t == config.Course && !d.ASCII:
		c.SetWide(x, y, '□', style)
	case t == config.Monochrome || d.HalfBlock != 1:
		c.Text(x, y, "::", style)
	default:
		c.Set(x, y, '░', style)
		c.Set(x+1, y, '░', style)
	}
}
