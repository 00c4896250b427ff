package config

import (
	"bytes"
	"slices"
	"strings"
)

const (
	fileComment = "# Settings for tetris. Any line may be left out, which gives its default.\n"

	handlingComment = "# These apply where the terminal reports the release of a key.\n"

	keysComment = `# Keys of the modern modes; the classic game keeps its own. A key is one
# character, or left, right, up, down, space, enter, tab, backspace, insert,
# delete, home, end, pageup, pagedown, shift or ctrl. Esc and ? cannot be bound.
`
)

// Format returns s as a commented file, which loads as s again.
func (s Settings) Format() []byte {
	text, table := fileComment, ""
	for _, line := range schema() {
		if line.table != table {
			table = line.table
			text += "\n[" + table + "]\n" + tableComment(table)
		}
		if line.about != "" {
			text += "\n# " + line.about + "\n"
		}
		text += line.name + " = " + line.write(&s) + "\n"
	}
	return []byte(text)
}

func tableComment(table string) string {
	if table == keysTable {
		return keysComment
	}
	return handlingComment
}

// edit replaces the text between two offsets.
type edit struct {
	start, end int
	text       string
}

// edited returns the document with only those values changed or added that s
// needs. An empty document gives a whole commented file.
func (d *document) edited(s Settings) []byte {
	if len(bytes.TrimSpace(d.text)) == 0 {
		return s.Format()
	}
	var edits []edit
	defaults := Default()
	for _, line := range schema() {
		text := line.write(&s)
		switch e, given := d.entries[line.path()]; {
		case given && text != line.write(&d.settings), given && line.name == "version" && !s.fitsVersion1():
			edits = append(edits, edit{e.Start, e.End, text})
		case !given && text != line.write(&defaults):
			added, ok := d.addition(line, text)
			if !ok {
				return s.Format()
			}
			edits = append(edits, added)
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	var out []byte
	done := 0
	for _, e := range edits {
		out = append(append(out, d.text[done:e.start]...), e.text...)
		done = e.end
	}
	return append(out, d.text[done:]...)
}

// fitsVersion1 reports whether s has nothing that came with version 2. Until it has, a
// file stays as it is, and the release that made it can still read it.
func (s Settings) fitsVersion1() bool {
	usual := Default()
	_, shift := s.Keys.Command("shift")
	_, ctrl := s.Keys.Command("ctrl")
	return !shift && !ctrl && s.Scale == usual.Scale && s.Effects == usual.Effects &&
		s.Countdown == usual.Countdown && s.DropGuard == usual.DropGuard && s.Language == usual.Language &&
		s.Handling == s.Handling.Basic() && !s.ShowFaults && slices.Equal(s.Keys[PerfectClear], usual.Keys[PerfectClear])
}

// addition places a new setting under its table's heading or, failing that, at
// the top under its full name. TOML allows neither for a table in braces.
func (d *document) addition(line setting, text string) (edit, bool) {
	if heading, ok := d.entries[line.table]; ok {
		rest, _, _ := strings.Cut(string(d.text[heading.End:]), "\n")
		at := heading.End + len(rest)
		return edit{at, at, "\n" + line.name + " = " + text}, !heading.InBraces
	}
	return edit{text: line.path() + " = " + text + "\n"}, true
}
