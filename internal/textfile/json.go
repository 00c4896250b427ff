package textfile

import (
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"
)

// NewJSONEncoder is json.NewEncoder for output that a terminal may show. It also
// writes DEL, the C1 controls and the controls that reorder text as \uXXXX,
// which parses to the same value.
func NewJSONEncoder(w io.Writer) *json.Encoder { return json.NewEncoder(jsonEscaper{w}) }

// jsonEscaper is given one whole value at a time, so no character is split between
// writes. The characters that it escapes can occur only inside strings.
type jsonEscaper struct{ out io.Writer }

func (e jsonEscaper) Write(value []byte) (int, error) {
	escaped := make([]byte, 0, len(value))
	for _, r := range string(value) {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	if _, err := e.out.Write(escaped); err != nil {
		return 0, err
	}
	return len(value), nil
}
