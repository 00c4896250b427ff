package term

import "tetris/internal/tui"

// Console is a Windows console. It is a Device that knows its own state, and so need not be queried
// with escape sequences. Its keys come with their releases, in win32-input-mode.
type Console interface {
	// Measure prints text in the top left corner of the window, and returns how many columns the
	// cursor moved.
	Measure(text string) int
	// DefaultColors returns the colours in which the user's shell writes.
	DefaultColors() CharAttributes
}

// CellConsole is a Console that has no escape sequences. It is drawn on with WriteCells, and its Write
// method is never called. It hides the cursor and restores the user's screen by itself.
type CellConsole interface {
	Console
	// WriteCells replaces cells of one row, from a place in the window on.
	WriteCells(x, y int, cells []CharInfo)
}

// CharInfo is one cell of a console, laid out as Windows' CHAR_INFO.
type CharInfo struct {
	// Char is one UTF-16 code unit.
	Char       uint16
	Attributes CharAttributes
}

// CharAttributes are the attributes of a console's cell. The lowest four bits are the colour of the
// character, the next four are the colour of the background, and flags follow.
type CharAttributes uint16

// The flags. A double-width character is stored twice, in a leading cell and a trailing cell.
const (
	LeadingCell  CharAttributes = 0x0100 // COMMON_LVB_LEADING_BYTE
	TrailingCell CharAttributes = 0x0200 // COMMON_LVB_TRAILING_BYTE
	Underscore   CharAttributes = 0x8000 // COMMON_LVB_UNDERSCORE
)

// consoleColor is one of a console's sixteen colours. From the lowest, its bits are blue, green, red
// and intensity.
type consoleColor uint8

const (
	consoleBlue consoleColor = 1 << iota
	consoleGreen
	consoleRed
	consoleIntensity
	consoleWhite = consoleBlue | consoleGreen | consoleRed
)

func (a CharAttributes) colors() (fg, bg consoleColor) {
	return consoleColor(a & 0xF), consoleColor(a >> 4 & 0xF)
}

// isLight reports whether dark text is easier to read on the colour than light text.
func (c consoleColor) isLight() bool {
	return c == consoleWhite || c&consoleIntensity != 0 && c&consoleGreen != 0
}

// isGrey reports whether the colour is black, white or one of the two greys.
func (c consoleColor) isGrey() bool { return c&consoleWhite == 0 || c&consoleWhite == consoleWhite }

// askConsole finds out from a console what other terminals are queried for. It blanks the window.
func (t *terminal) askConsole(console Console) {
	t.flush()
	d := &t.display
	if !d.ASCII {
		for _, text := range probes {
			t.takeProbeWidth(console.Measure(text))
		}
	}
	// With a Chinese font, the console's own window gives a block one cell but draws it over two, or
	// lacks it altogether. The cursor shows neither fault, but it does show such a font's wide ■.
	if d.FewGlyphs && d.Wide {
		d.HalfBlock = 0
	}
	_, background := console.DefaultColors().colors()
	d.Light = d.Light || background.isLight()
	t.decoder.keyboard = tui.WindowsKeys
	if _, lacksSequences := console.(CellConsole); !lacksSequences && t.asksAboutGraphics() {
		t.out.WriteString(cellSizeQuery) // Windows Terminal has sixel, and does not have kitty graphics.
		t.endRound()
	}
	t.clearWindow()
}
