package board

import (
	"strings"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// TextBar stands at each end of a row of a character LCD, so that the spaces in the row count.
const TextBar = "|"

// IsTextRow reports whether a row of a Picture is a character LCD's.
func IsTextRow(row string) bool { return strings.HasPrefix(row, TextBar) }

// IsTextCharacter reports whether a character can stand between the bars: one from the LCD's
// font, or the outline of a custom character.
func IsTextCharacter(c rune) bool { return sim.IsBraille(c) || part.IsLCDCharacter(c) }

// textNotation writes each row of a character LCD between two bars.
func textNotation(l *sim.Light) Notation {
	cols, rows := l.TextSize()
	n := Notation{Shape: rectangle(cols+2*len(TextBar), rows)}
	for row := range rows {
		n.TextRows = append(n.TextRows, row)
	}
	n.Write = func(d []part.Display) (picture Picture) {
		light, text := d[0].Light(), make([]rune, cols)
		for row := range rows {
			for col := range text {
				text[col] = light.CharacterAt(col, row)
			}
			picture = append(picture, TextBar+string(text)+TextBar)
		}
		return picture
	}
	return n
}
