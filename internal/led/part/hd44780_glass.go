package part

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"tetris/internal/led/sim"
)

// LCDSize is the number of characters on a character LCD.
type LCDSize struct{ Cols, Rows int }

// lcdSizes are the usual sizes, the commonest first.
var lcdSizes = []LCDSize{{16, 2}, {20, 4}, {8, 1}, {8, 2}, {16, 1}, {16, 4}, {20, 2}, {24, 2}, {40, 2}}

// LCDColours are the colours of a character LCD's ground and of its pixels, with the backlight on.
type LCDColours struct{ ground, ink sim.RGB }

var lcdBacklights = []Named[LCDColours]{
	{"green", LCDColours{sim.RGB{R: 150, G: 200, B: 40}, lcdInk}},
	{"blue", LCDColours{sim.RGB{R: 24, G: 56, B: 224}, sim.RGB{R: 232, G: 240, B: 255}}},
}

// glyph is a character's rows from the top, each with its leftmost pixel in bit 4.
type glyph [sim.CellRows]byte

const (
	fullGlyphRow = 1<<sim.CellCols - 1
	// Each custom character has two codes, from 0 and from lcdCustomCharacters.
	lcdCustomCharacters = 8
)

// romCharacter is a character of the chip's ROM, with its nearest equivalent in Unicode.
type romCharacter struct {
	glyph
	text rune
}

//go:embed hd44780_font.txt
var lcdFont string

// lcdROM reads the font of the usual ROM, A00. Each paragraph of the file has 16 characters: a line
// with the first one's code and their text, and then their rows.
var lcdROM = sync.OnceValue(func() (rom *[256]romCharacter) {
	rom = new([256]romCharacter)
	for code := range rom {
		rom[code].text = ' '
	}
	for paragraph := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(lcdFont, "\r", "")), "\n\n") {
		lines := strings.Split(paragraph, "\n")
		characters := rom[16*strings.IndexByte("0123456789ABCDEF", lines[0][0]):]
		for i, text := range []rune(lines[0][len("20 "):]) {
			characters[i].text = text
		}
		for y, line := range lines[1:] {
			for x, pixel := range strings.ReplaceAll(line, " ", "") {
				if pixel == '#' {
					characters[x/sim.CellCols].glyph[y] |= 1 << (sim.CellCols - 1 - x%sim.CellCols)
				}
			}
		}
	}
	return rom
})

// IsLCDCharacter reports whether a character stands for one in the HD44780's ROM.
func IsLCDCharacter(text rune) bool {
	return slices.ContainsFunc(lcdROM()[:], func(c romCharacter) bool { return c.text == text })
}

// LCDGlyph returns the rows of one of the ROM's ASCII characters, with # for each dot.
func LCDGlyph(char rune) (rows []string) {
	for _, row := range lcdROM()[byte(char)].glyph {
		rows = append(rows, strings.NewReplacer("0", ".", "1", "#").Replace(fmt.Sprintf("%0*b", sim.CellCols, row)))
	}
	return rows
}

func isCustom(code byte) bool { return code < 2*lcdCustomCharacters }

func (c *LCD) glyph(code byte) glyph {
	if isCustom(code) {
		return glyph(c.cgram[int(code)%lcdCustomCharacters*sim.CellRows:])
	}
	return lcdROM()[code].glyph
}

// addressAt returns the address that a cell of the glass shows, or false if the cell is not driven.
// The third and fourth rows continue the first two.
func (c *LCD) addressAt(size LCDSize, col, row int) (address int, driven bool) {
	if size == (LCDSize{16, 1}) && c.hasTwoLines() { // most such modules are two lines of eight, side by side
		col, row = col%8, col/8
	}
	place := col + row/2*size.Cols + c.shifted
	if c.hasTwoLines() {
		return row%2*lcdSecondLine + place%(lcdCells/2), true
	}
	return place % lcdCells, row%2 == 0
}

// cellAt returns what a cell of the glass shows. The cursor is in the pixels, but not in the text.
func (c *LCD) cellAt(size LCDSize, col, row int) (rows glyph, text rune) {
	const blinkTime = 409_600 * sim.Microsecond
	address, driven := c.addressAt(size, col, row)
	if !driven || !c.Running() {
		return rows, ' '
	}
	code := c.ddram[address]
	rows, text = c.glyph(code), lcdROM()[code].text
	if isCustom(code) {
		text = sim.CustomCharacter
	}
	if c.inCGRAM || address != int(c.address) {
		return rows, text
	}
	for y := range rows {
		if c.display&lcdCursor != 0 && y == len(rows)-1 || c.display&lcdBlink != 0 && c.kernel.Now()/blinkTime%2 == 1 {
			rows[y] = fullGlyphRow
		}
	}
	return rows, text
}

// colours are dimmer while the backlight is off. A backlight that is pulsed counts as on.
func (c *LCD) colours(lit LCDColours) LCDColours {
	const unlitBrightness = 110
	if c.backlit || c.backlightOffAt > 0 && c.kernel.Now()-c.backlightOffAt < Persistence {
		return lit
	}
	return LCDColours{lit.ground.Dimmed(unlitBrightness), lit.ink.Dimmed(unlitBrightness)}
}

func (c *LCD) glass(o HD44780Options) Display {
	light := sim.NewLight(sim.Characters, o.Size.Cols*sim.CellCols, o.Size.Rows*sim.CellRows)
	light.Text, light.AsDots = make([]rune, o.Size.Cols*o.Size.Rows), o.AsDots
	return displayFunc(func() *sim.Light {
		colours := c.colours(o.Backlight)
		light.Background = colours.ground
		for i := range light.Text {
			col, row := i%o.Size.Cols, i/o.Size.Cols
			rows, text := c.cellAt(o.Size, col, row)
			light.Text[i] = text
			for pixel := range sim.CellCols * sim.CellRows {
				x, y, colour := pixel%sim.CellCols, pixel/sim.CellCols, colours.ground
				if rows[y]>>(sim.CellCols-1-x)&1 != 0 {
					colour = colours.ink
				}
				light.Set(col*sim.CellCols+x, row*sim.CellRows+y, colour)
			}
		}
		return light
	})
}
