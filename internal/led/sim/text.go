package sim

// CellCols and CellRows are the size of a character LCD's cell, in pixels.
const (
	CellCols = 5
	CellRows = 8
)

// CustomCharacter stands in Light.Text for a character whose pixels the program has defined.
const CustomCharacter rune = -1

// TextSize is the number of columns and rows of a character LCD.
func (l *Light) TextSize() (cols, rows int) { return l.Cols / CellCols, l.Rows / CellRows }

// IsCustom reports whether a cell of a character LCD has a custom character.
func (l *Light) IsCustom(col, row int) bool {
	return l.Text[row*l.Cols/CellCols+col] == CustomCharacter
}

// CharacterAt returns the character in a cell of a character LCD. A custom character is given as
// its outline in Braille, in which a dot is set if any pixel under it is, or as a space if it is blank.
func (l *Light) CharacterAt(col, row int) rune {
	if !l.IsCustom(col, row) {
		return l.Text[row*l.Cols/CellCols+col]
	}
	const width, height = (CellCols + 1) / 2, CellRows / 4
	outline := Braille(func(dx, dy int) (isSet bool) {
		for x := dx * width; x < min((dx+1)*width, CellCols); x++ {
			for y := dy * height; y < (dy+1)*height; y++ {
				isSet = isSet || l.IsOn(col*CellCols+x, row*CellRows+y)
			}
		}
		return isSet
	})
	if outline == blankBraille {
		return ' '
	}
	return outline
}

// brailleDots has the bit of each dot of a Braille character, by row and column.
var brailleDots = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

const blankBraille = '\u2800'

// Braille gives the character with some of its two columns and four rows of dots.
func Braille(isSet func(dx, dy int) bool) rune {
	char := blankBraille
	for dy := range brailleDots {
		for dx, bit := range brailleDots[dy] {
			if isSet(dx, dy) {
				char |= bit
			}
		}
	}
	return char
}

// IsBraille reports whether a character is a pattern of Braille dots.
func IsBraille(c rune) bool { return c&^0xFF == blankBraille }
