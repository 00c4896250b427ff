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
	coursePalette = paletteOf(14, 11, 13, 10, 10, 9, 9, 7)
	basicPalette  = paletteOf(14, 11, 13, 10, 9, 12, 3, 7)

	standardDark  = paletteOf(45, 220, 135, 77, 203, 33, 208, 244)
	standardLight = paletteOf(38, 178, 128, 34, 160, 26, 202, 245)
	// These were chosen under simulated protanopia, deuteranopia and tritanopia, as the colours nearest to the
	// standard ones of which no two look alike. TestColourBlindTheme holds the distances.
	safeDark  = paletteOf(45, 226, 92, 65, 196, 69, 216, 247)
	safeLight = paletteOf(38, 214, 54, 64, 88, 27, 144, 241)

	patterns = [...]string{
		engine.I: "==", engine.O: "[]", engine.T: "<>", engine.S: "//",
		engine.Z: `\\`, engine.J: "##", engine.L: "()", engine.Garbage: "XX",
	}
)

// Colour returns the colour of a kind of cell. It is also legible as a colour for text.
func Colour(d tui.Display, t Theme, kind engine.Kind) tui.Color {
	if d.Light { // bright yellow and cyan all but vanish on white
		return themeColour(d, t, kind).Dark()
	}
	return themeColour(d, t, kind)
}

func themeColour(d tui.Display, t Theme, kind engine.Kind) tui.Color {
	switch {
	case t == config.Monochrome || d.Colors == 0:
		return tui.Default
	case t == config.Course:
		return coursePalette[kind]
	case d.Colors < 256:
		return basicPalette[kind]
	case t == config.ColourBlind && d.Light:
		return safeLight[kind]
	case t == config.ColourBlind:
		return safeDark[kind]
	case d.Light:
		return standardLight[kind]
	}
	return standardDark[kind]
}

// hasShades reports whether the colours of cells have lighter and darker neighbours.
func hasShades(d tui.Display, t Theme) bool {
	return d.Colors >= 256 && (t == config.Standard || t == config.ColourBlind)
}

// isPatterned reports whether pieces are told apart by patterns, as colour will not do.
func isPatterned(d tui.Display, t Theme) bool {
	return t == config.Monochrome || d.Colors == 0 && t != config.Course || d.Colors < 256 && t == config.ColourBlind
}

// Accent is the style of headings and of what is selected.
func Accent(d tui.Display, t Theme) tui.Style {
	kind := engine.I
	if d.Light {
		kind = engine.J
		if t == config.Course { // The course's J is red.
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
	if t == config.Course { // The course's Z is green.
		red = engine.L
	}
	return tui.Style{Fg: Colour(d, t, red), Attr: tui.Bold}
}
