package sketch

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible writes serial output so that a terminal shows it and does not obey it. Line
// ends become "\n" and tabs stay. Any other byte that is not part of text becomes \xNN.
func Visible(data []byte) string {
	var out strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		switch {
		case r == '\r' && (len(data) == 1 || data[1] == '\n'):
		case r == '\n', r == '\t', unicode.IsGraphic(r) && r != utf8.RuneError:
			out.WriteRune(r)
		default:
			for _, b := range data[:size] {
				fmt.Fprintf(&out, `\x%02X`, b)
			}
		}
		data = data[size:]
	}
	return out.String()
}

// Tail keeps the latest of the serial output: at least Size bytes, and at most twice that.
type Tail struct {
	Size  int
	Bytes []byte
}

// Add appends a byte.
func (t *Tail) Add(b byte) {
	if len(t.Bytes) >= 2*t.Size {
		t.Bytes = append(t.Bytes[:0], t.Bytes[t.Size:]...)
	}
	t.Bytes = append(t.Bytes, b)
}
