package live

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/tui"
)

const notesKey = '?'

// notesPage is a page that covers the board, for what has no room beside it: the compiler's
// errors, every warning, the parts and the keys.
type notesPage struct {
	open bool
	// top is the first line on show.
	top int
}

// hasNotes is false for a built-in board, whose keys all fit and whose parts are in the manual.
func (s *Scene) hasNotes() bool { return s.options.Board.UserWired }

func (s *Scene) notesKey(k tui.Key) {
	switch code := k.Navigation(); {
	case code == tui.Up:
		s.notes.top--
	case code == tui.Down:
		s.notes.top++
	case code == tui.PageUp:
		s.notes.top -= s.layout.bodyRows()
	case code == tui.PageDown:
		s.notes.top += s.layout.bodyRows()
	case k.WentDown() && (k.Code == tui.Esc || k.Code == 'q' || k.Text == notesKey):
		s.notes.open = false
	}
}

func (s *Scene) notesLines(d tui.Display, cols int) (lines []line) {
	section := func(title string, style tui.Style, breakUp func(string) []string, texts []string) {
		if len(texts) == 0 {
			return
		}
		lines = append(lines, line{{title, style}})
		for _, text := range texts {
			for _, row := range breakUp(text) {
				lines = append(lines, line{{row, tui.Plain}})
			}
		}
		lines = append(lines, nil)
	}
	wrap := func(text string) []string { return hangingWrap(d, text, cols) }
	if s.loadError != nil {
		// Folded, so that the compiler's carets stay under what they point at.
		section("The sketch could not be loaded. Save it to try again.", alarm,
			func(text string) []string { return fold(d, text, cols) }, strings.Split(s.loadError.Error(), "\n"))
		return lines
	}
	var warnings []string
	for _, w := range s.running.distinctWarnings {
		warnings = append(warnings, w.String())
	}
	section("Warnings", alarm, wrap, warnings)
	section(callsTitle, tui.Strong, wrap, s.calls())
	var values []string
	for _, v := range s.variables {
		values = append(values, v.rows(d, s.running.mcu, cols)...)
	}
	section("Variables", tui.Strong, func(row string) []string { return []string{row} }, values)
	title, notes := "Parts", []string(nil)
	if sk := s.options.Sketch; sk != nil {
		notes = sk.Notes
		if sk.Assumed {
			title = "Parts, assumed from the pins; --part or --wiring gives others"
		}
	}
	lines = append(append(lines, s.legend(d)...), nil)
	section("Seen to work in a trial game", tui.Strong, wrap, notesAfter(notes, seenToWork))
	section("Only defaults, which may be wrong", tui.Strong, wrap, notesAfter(notes, onlyDefaults))
	section(title, tui.Strong, wrap, s.options.Board.Parts)
	section("Notes", tui.Strong, wrap, slices.DeleteFunc(slices.Clone(notes), func(note string) bool {
		return strings.HasPrefix(note, seenToWork) || strings.HasPrefix(note, onlyDefaults)
	}))
	return lines[:len(lines)-1]
}

// A sketch's notes that start in these ways have sections of their own.
const (
	seenToWork   = "seen to work in a trial game:"
	onlyDefaults = "only defaults:"
)

// notesAfter returns the rest of each note that has a start.
func notesAfter(notes []string, start string) (rests []string) {
	for _, note := range notes {
		if rest, found := strings.CutPrefix(note, start); found {
			rests = append(rests, strings.TrimSpace(rest))
		}
	}
	return rests
}

// hangingWrap indents all rows but the first.
func hangingWrap(d tui.Display, text string, cols int) []string {
	const indent = "  "
	rows := d.Wrap(text, cols-len(indent))
	for i := 1; i < len(rows); i++ {
		rows[i] = indent + rows[i]
	}
	return rows
}

func (s *Scene) drawNotes(c *tui.Canvas) {
	cols, rows := c.Cols-2*margin, c.Rows-4
	lines := s.notesLines(c.Display, cols)
	s.notes.top = max(min(s.notes.top, len(lines)-rows), 0)
	lines = lines[s.notes.top:]
	for i, text := range lines[:min(len(lines), rows)] {
		text.draw(c, margin, 2+i, cols)
	}
	if len(lines) > rows {
		c.Text(margin, c.Rows-2, fmt.Sprintf("and %d more lines", len(lines)-rows), tui.Faint)
	}
}
