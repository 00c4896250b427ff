package tft

import "tetris/internal/led/firmware/driver/st7735"

// Characters are 3×5 dots, with a dot between them. A dot is small or large pixels wide.
const (
	GlyphWidth   = 3
	GlyphHeight  = 5
	advance      = GlyphWidth + 1
	small, large = 2, 4
)

// Each octal digit is a row of a character, with the high bit on the left.
var (
	digitGlyphs = [...]uint16{
		0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71222, 0o75757, 0o75717,
	}
	letterGlyphs = [...]uint16{
		0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, // A to I
		0o11152, 0o55655, 0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o25563, 0o65655, // J to R
		0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247, // S to Z
	}
)

// Glyph returns the dots of a character, with the top left one in the highest bit. It is 0 if the font lacks the character.
func Glyph(char byte) uint16 {
	switch {
	case char >= '0' && char <= '9':
		return digitGlyphs[char-'0']
	case char >= 'A' && char <= 'Z':
		return letterGlyphs[char-'A']
	}
	return 0
}

// redraw turns the character at a place into another, by the dots that differ.
func (s *screen) redraw(x, y, dot int, from, to byte, c st7735.Color) {
	old, want := Glyph(from), Glyph(to)
	for i := range GlyphWidth * GlyphHeight {
		bit := uint16(1) << (GlyphWidth*GlyphHeight - 1 - i)
		if (old^want)&bit == 0 {
			continue
		}
		colour := c
		if want&bit == 0 {
			colour = black
		}
		s.Fill(x+i%GlyphWidth*dot, y+i/GlyphWidth*dot, dot, dot, colour)
	}
}

// text writes on a black part of the screen.
func (s *screen) text(x, y, dot int, text string, c st7735.Color) {
	for i := range len(text) {
		s.redraw(x+i*advance*dot, y, dot, ' ', text[i], c)
	}
}
