package scenario

import (
	"bytes"
	"strings"

	"tetris/internal/picture"
	"tetris/internal/safefile"
	"tetris/internal/textfile"
)

// Update rewrites the pictures that differed, in the scenario's file or in PNG files. It returns
// the mismatches of serial text and variables, since only a person knows what those should be.
func (s *Scenario) Update(mismatches []Mismatch) (left []Mismatch, err error) {
	var pictures []Mismatch
	for _, m := range mismatches {
		switch m.Step.Kind {
		case ExpectPNG:
			if err := picture.SavePNG(m.Step.Text, m.Image); err != nil {
				return nil, err
			}
		case ExpectPicture:
			pictures = append(pictures, m)
		default:
			left = append(left, m)
		}
	}
	if pictures != nil {
		err = safefile.WriteFile(s.File, s.Updated(pictures))
	}
	return left, err
}

// Updated returns the scenario's file with the pictures that differed replaced.
// Comments, spacing, line ends and a UTF-8 byte-order mark are kept.
func (s *Scenario) Updated(mismatches []Mismatch) []byte {
	const mark = "\ufeff"
	lines := strings.Split(string(textfile.Decode(s.source)), "\n")
	var out []string
	next := 0
	for _, m := range mismatches {
		out = append(append(out, lines[next:m.Step.Line]...), m.Got...)
		next = m.Step.EndLine - 1
	}
	prefix, newline := "", "\n"
	if bytes.HasPrefix(s.source, []byte(mark)) {
		prefix = mark
	}
	if bytes.ContainsRune(s.source, '\r') {
		newline = "\r\n"
	}
	return []byte(prefix + strings.Join(append(out, lines[next:]...), newline))
}
