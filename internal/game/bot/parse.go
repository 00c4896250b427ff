package bot

import (
	"fmt"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/textfile"
)

// ParseField reads a picture of a field: a row a line, down to the floor, with "."
// for an empty cell and "#" or a letter for a filled one. The lines "case …" and
// "end" and comments around it are ignored.
func ParseField(r *engine.Rules, name string, data []byte) (f engine.Field, err error) {
	rows, number, ended := 0, 0, false
	for line := range strings.Lines(string(textfile.Decode(data))) {
		number++
		line = strings.ToUpper(strings.TrimSpace(line))
		if line == "" || line == "END" || strings.HasPrefix(line, "CASE ") || strings.HasPrefix(line, "# ") {
			ended = ended || line == "END"
			continue
		}
		row, err := parseRow(line, r.Width)
		rows++
		switch {
		case err != nil:
			return f, fmt.Errorf("%s:%d: %w", name, number, err)
		case ended:
			return f, fmt.Errorf(`%s:%d: nothing may follow "end"; give one field at a time`, name, number)
		case rows > r.Height:
			return f, fmt.Errorf("%s:%d: a field has at most %d rows", name, number, r.Height)
		}
		copy(f[:], f[1:r.Height])
		f[r.Height-1] = row
	}
	return f, nil
}

func parseRow(line string, width int) (row uint32, err error) {
	for x, c := range line {
		if !strings.ContainsRune(".#XIOTSZJL", c) {
			return 0, fmt.Errorf(`%q is not a cell; use "." and "#"`, c)
		} else if c != '.' {
			row |= 1 << x
		}
	}
	if len(line) != width {
		return 0, fmt.Errorf("the row is %d long, and must be %d", len(line), width)
	}
	return row, nil
}
