package textfile

import (
	"strings"
	"unicode"
)

// MaxName is the most characters (Unicode code points) in a player's name.
const MaxName = 24

// Printable returns s as one line that a terminal shows and does not obey.
// Tabs and line breaks become spaces. Other control characters, those that
// reorder text, and bytes that are not UTF-8 become U+FFFD.
func Printable(s string) string {
	return strings.Map(printableRune, s)
}

func printableRune(r rune) rune {
	breaksLine := unicode.In(r, unicode.Zl, unicode.Zp)
	switch {
	case breaksLine, unicode.IsControl(r) && unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
		return unicode.ReplacementChar
	default:
		return r
	}
}
