package textfile_test

import (
	"encoding/json"
	"strings"
	"testing"

	"tetris/internal/textfile"
)

func TestJSONEscapesWhatATerminalWouldObey(t *testing.T) {
	for text, want := range map[string]string{
		"a\u202Eb":                 `"a\u202eb"`,
		"\u061C\u200F\u2066\u2069": `"\u061c\u200f\u2066\u2069"`,
		"\x1b\x7f\u0080\u009B":     `"\u001b\u007f\u0080\u009b"`,
		"\\\u202E":                 `"\\\u202e"`,
		"~\u00A0é俄🙂":               "\"~\u00A0é俄🙂\"",
	} {
		var out strings.Builder
		if err := textfile.NewJSONEncoder(&out).Encode(text); err != nil || out.String() != want+"\n" {
			t.Errorf("%q became %q (%v), want %q", text, &out, err, want)
		}
		var parsed string
		if err := json.Unmarshal([]byte(out.String()), &parsed); err != nil || parsed != text {
			t.Errorf("%q came back as %q (%v)", text, parsed, err)
		}
	}
}
