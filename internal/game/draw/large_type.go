package draw

import (
	"strings"

	"tetris/internal/tui"
)

// glyphRows is the height of a glyph in dots. The last row is for descenders.
const glyphRows = 6

// largeLetters extends largeFont to names and command lines. Slashes part the rows of a glyph.
var largeLetters = map[rune]string{
	'A': " # /# #/###/# #/# #", 'B': "## /# #/## /# #/## ", 'C': " ##/#  /#  /#  / ##", 'D': "## /# #/# #/# #/## ",
	'E': "###/#  /## /#  /###", 'F': "###/#  /## /#  /#  ", 'G': " ###/#   /# ##/#  #/ ###", 'H': "# #/# #/###/# #/# #",
	'I': "###/ # / # / # /###", 'J': "  #/  #/  #/# #/ # ", 'K': "# #/# #/## /# #/# #", 'L': "#  /#  /#  /#  /###",
	'M': "#   #/## ##/# # #/#   #/#   #", 'N': "#  #/## #/# ##/#  #/#  #", 'O': " ## /#  #/#  #/#  #/ ## ", 'P': "## /# #/## /#  /#  ",
	'Q': " ## /#  #/#  #/# # / # #", 'R': "## /# #/## /# #/# #", 'S': " ##/#  / # /  #/## ", 'T': "###/ # / # / # / # ",
	'U': "# #/# #/# #/# #/###", 'V': "# #/# #/# #/# #/ # ", 'W': "#   #/#   #/# # #/## ##/#   #", 'X': "# #/# #/ # /# #/# #",
	'Y': "# #/# #/ # / # / # ", 'Z': "###/  #/ # /#  /###",

	'a': "   / ##/# #/# #/ ##", 'b': "#  /## /# #/# #/## ", 'c': "   / ##/#  /#  / ##", 'd': "  #/ ##/# #/# #/ ##",
	'e': "   / ##/###/#  / ##", 'f': " ##/ # /###/ # / # ", 'g': "   / ##/# #/ ##/  #/## ", 'h': "#  /## /# #/# #/# #",
	'i': "#/ /#/#/#", 'j': " #/  / #/ #/ #/# ", 'k': "#  /# #/## /## /# #", 'l': "# /# /# /# / #",
	'm': "     /#### /# # #/# # #/# # #", 'n': "   /## /# #/# #/# #", 'o': "   / # /# #/# #/ # ", 'p': "   /## /# #/# #/## /#  ",
	'q': "   / ##/# #/# #/ ##/  #", 'r': "   /# #/## /#  /#  ", 's': "   / ##/## /  #/## ", 't': " # /###/ # / # / ##",
	'u': "   /# #/# #/# #/ ##", 'v': "   /# #/# #/# #/ # ", 'w': "     /#   #/# # #/# # #/ # # ", 'x': "   /# #/ # / # /# #",
	'y': "   /# #/# #/ ##/  #/## ", 'z': "   /###/ ##/#  /###",

	' ': "  ", '-': "   /   /###", '_': "   /   /   /   /###", '/': "  #/  #/ # /#  /#  ", '\'': "#/#",
	'@': " ### /#   #/# ###/# ###/#    / ### ", '[': "##/# /# /# /##", ']': "##/ #/ #/ #/##",
}

// glyphOf returns the rows of a character's dots, or nil if the font lacks the character.
func glyphOf(char rune) []string {
	if digit, found := largeFont[char]; found {
		return digit[:]
	}
	if letter, found := largeLetters[char]; found {
		return strings.Split(letter, "/")
	}
	return nil
}

// LargeType sets text large enough to be read across a room. Its value is how many half-block dots make
// one side of a dot of the font. At 0 it is the terminal's own type, in bold.
type LargeType int

// On returns the type, or the terminal's own if the display cannot draw it. Without half blocks, a
// dot must take whole rows.
func (t LargeType) On(d *tui.Display) LargeType {
	if !hasBlocks(d) && t%2 == 1 {
		return t - 1
	}
	return t
}

// Rows is the height of a line. Under capitals and digits, that includes a gap.
func (t LargeType) Rows() int { return max(int(t)*glyphRows/2, 1) }

// Has reports whether the font has all of a text. Any other text is drawn in the terminal's own type.
func (t LargeType) Has(text string) bool {
	return t > 0 && !strings.ContainsFunc(text, func(char rune) bool { return glyphOf(char) == nil })
}

// Width is the number of columns that a text takes.
func (t LargeType) Width(d *tui.Display, text string) (cols int) {
	if !t.Has(text) {
		return d.Width(text)
	}
	for _, char := range text {
		cols += int(t) * (len(glyphOf(char)[0]) + 1)
	}
	return max(cols-int(t), 0)
}

// Draw paints a line of text with its top left corner at x, y.
func (t LargeType) Draw(c *tui.Canvas, x, y int, text string, colour tui.Color) {
	if !t.Has(text) {
		c.Text(x, y+(t.Rows()-1)/2, text, tui.Style{Fg: colour, Attr: tui.Bold})
		return
	}
	zoom := int(t)
	for _, char := range text {
		glyph := glyphOf(char)
		lit := func(column, half int) bool {
			return half/zoom < len(glyph) && glyph[half/zoom][column/zoom] == '#'
		}
		for row := range t.Rows() {
			for column := range zoom * len(glyph[0]) {
				// Reversed cells leave no seam between rows, in any colour.
				switch upper, lower := lit(column, 2*row), lit(column, 2*row+1); {
				case upper && lower:
					c.Set(x+column, y+row, ' ', tui.Style{Fg: colour, Attr: tui.Reverse})
				case upper:
					c.Set(x+column, y+row, tui.HalfBlocks.Lower, tui.Style{Fg: colour, Attr: tui.Reverse})
				case lower:
					c.Set(x+column, y+row, tui.HalfBlocks.Lower, tui.Style{Fg: colour})
				}
			}
		}
		x += zoom * (len(glyph[0]) + 1)
	}
}
