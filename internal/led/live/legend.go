package live

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/tui"
)

// maxListedKeys is how many keys with the same job the legend names one by one.
const maxListedKeys = 3

// legend lists the board's keys and marks those whose controls are down. The simulator's keys for
// changing them follow, and then the status and the board's notes.
func (s *Scene) legend(d tui.Display) []line {
	lines := []line{{{"Keys", tui.Strong}}}
	if len(s.keys) == 0 {
		lines = append(lines, line{{"no controls", tui.Faint}})
	}
	lines = append(lines, s.keypad(d)...)
	jobs, keysCols := s.jobs(d), 0
	for _, j := range jobs {
		keysCols = max(keysCols, j.keys.width(d))
	}
	for _, j := range jobs {
		lines = append(lines, append(j.keys, span{strings.Repeat(" ", keysCols-j.keys.width(d)+1) + j.text, tui.Plain}))
	}
	for _, group := range [][]line{s.setupLegend(d), s.status()} {
		if len(group) > 0 {
			lines = append(append(lines, nil), group...)
		}
	}
	for _, note := range s.options.Board.Notes {
		lines = append(lines, nil, line{{note.Title, tui.Strong}})
		for _, text := range note.Lines {
			lines = append(lines, line{{text, tui.Plain}})
		}
	}
	return lines
}

// flowedLegend is the legend in a few long rows, for below the displays. It is nil for a board whose
// keypad or notes need a column.
func (s *Scene) flowedLegend(d tui.Display, cols int) (rows []line) {
	const gap = "   "
	hasKeypad := slices.ContainsFunc(s.keys, func(b *binding) bool { return b.control.KeypadKey > 0 })
	if hasKeypad || len(s.options.Board.Notes) > 0 && !s.hasNotes() {
		return nil
	}
	var items []line
	for _, j := range s.jobs(d) {
		items = append(items, append(j.keys, span{j.text, tui.Plain}))
	}
	rows = []line{{{"Keys", tui.Strong}}}
	if items == nil {
		items = []line{{{"no controls", tui.Faint}}}
	}
	for _, item := range slices.Concat(items, s.setupLegend(d), s.status()) {
		if last := &rows[len(rows)-1]; last.width(d)+len(gap)+item.width(d) <= cols {
			*last = slices.Concat(*last, line{{gap, tui.Plain}}, item)
		} else {
			rows = append(rows, item)
		}
	}
	return rows
}

// job is something that some keys do.
type job struct {
	// keys has each key's name, and a space after it.
	keys line
	text string
}

func (s *Scene) jobs(d tui.Display) (jobs []job) {
	for _, b := range s.keys {
		text := b.control.Action
		if text == "" {
			continue
		}
		if b.control.IsKnob {
			text = fmt.Sprintf("%s %-4d", text, s.running.knob(b.control))
		}
		i := slices.IndexFunc(jobs, func(j job) bool { return j.text == text })
		if i < 0 {
			i, jobs = len(jobs), append(jobs, job{text: text})
		}
		jobs[i].keys = append(jobs[i].keys, span{b.names(d), s.keyStyle(d, b)}, span{" ", tui.Plain})
	}
	for i, j := range jobs {
		if len(j.keys) > 2*maxListedKeys {
			jobs[i].keys = line{j.keys[0], {" to ", tui.Plain}, j.keys[len(j.keys)-2], {" ", tui.Plain}}
		}
	}
	return jobs
}

// setupLegend names the key for the setup page, and the key that saves while there is something to save.
func (s *Scene) setupLegend(d tui.Display) (lines []line) {
	add := func(key ownKey, text string) {
		lines = append(lines, line{{keyName(d, key.besides(s.keys)), accent(d)}, {" " + text, tui.Faint}})
	}
	if s.canSetUp() {
		add(setupKey, "change keys, display")
	}
	if s.setup.isUnsaved {
		add(saveKey, "save the changes")
	}
	return lines
}

// fitLegend runs a legend that is too long on into a second column, or else says where the rest is.
func fitLegend(d tui.Display, lines []line, room tui.Size) []line {
	if len(lines) <= room.Rows {
		return lines
	}
	left, right := slices.Clone(lines[:room.Rows]), lines[room.Rows:]
	indent := widest(d, left) + gutter
	if len(right) >= room.Rows || indent+widest(d, right) > room.Cols {
		left[room.Rows-1] = line{{string(notesKey), accent(d)}, {"  the rest", tui.Faint}}
		return left
	}
	for i, l := range right {
		row := &left[i+1] // below the heading
		*row = slices.Concat(*row, line{{strings.Repeat(" ", indent-row.width(d)), tui.Plain}}, l)
	}
	return left
}

// keypad shows each key of the keyboard in its place, beside the number that it stands for if there is room.
func (s *Scene) keypad(d tui.Display) []line {
	const numberedColumns = 4
	keys := slices.DeleteFunc(slices.Clone(s.keys), func(b *binding) bool { return b.control.KeypadKey == 0 })
	slices.SortFunc(keys, func(a, b *binding) int { return a.control.KeypadKey - b.control.KeypadKey })
	wide := slices.ContainsFunc(keys, func(b *binding) bool { return b.control.Column >= numberedColumns })
	var rows []line
	for _, b := range keys {
		if b.control.Column == 0 {
			rows = append(rows, nil)
		}
		key := line{{"[" + b.names(d) + "]", s.keyStyle(d, b)}, {fmt.Sprintf("%-2d", b.control.KeypadKey), tui.Faint}}
		if wide {
			key = line{{b.names(d), s.keyStyle(d, b)}}
		}
		rows[b.control.Row] = append(append(rows[b.control.Row], key...), span{" ", tui.Plain})
	}
	if rows != nil {
		rows = append(rows, nil)
	}
	return rows
}

func (b *binding) names(d tui.Display) string {
	names := make([]string, len(b.codes))
	for i, code := range b.codes {
		names[i] = keyName(d, code)
	}
	return strings.Join(names, " ")
}

func (s *Scene) keyStyle(d tui.Display, b *binding) tui.Style {
	style := accent(d)
	if b.control.Action == "" {
		style = tui.Faint
	}
	if s.running.inputs.isDown(b) {
		return style.With(tui.Reverse)
	}
	return style
}
