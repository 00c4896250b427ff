package live

import (
	"slices"
	"strings"
	"unicode"

	"tetris/internal/led/sketch"
	"tetris/internal/tui"
)

const (
	monitorKey = '/'
	// monitorKept is how many bytes of output are kept, which is more than a screen can show.
	monitorKept = 4096
	maxTyped    = 256
)

// monitor is the serial monitor: what a sketch has printed, and the line being typed to it.
type monitor struct {
	printed sketch.Tail
	// used is set once anything has been printed or typed.
	used   bool
	typing bool
	typed  []rune
}

// startTyping gives the keyboard to the monitor, and opens the pane.
func (s *Scene) startTyping() {
	s.releaseControls()
	s.monitor.typing, s.monitor.used, s.pane = true, true, serialPane
}

// typeKey edits a line, which Enter sends with a newline, as the Arduino IDE does.
func (s *Scene) typeKey(k tui.Key) {
	m := &s.monitor
	switch {
	case k.Phase == tui.Release, k.Ctrl, k.Alt:
	case k.Code == tui.Esc:
		m.typing = false
	case k.Code == tui.Enter && k.WentDown():
		s.running.send(string(m.typed) + "\n")
		m.typed = nil
	case k.Code == tui.Backspace:
		m.typed = m.typed[:max(len(m.typed)-1, 0)]
	case len(m.typed) == maxTyped:
	case k.Code == tui.Space:
		m.typed = append(m.typed, ' ')
	case unicode.IsGraphic(k.Text):
		m.typed = append(m.typed, k.Text)
	}
}

// output returns the last rows of what was printed, as many as fit in a size.
func (m *monitor) output(d tui.Display, size tui.Size) (rows []string) {
	text := strings.TrimSuffix(sketch.Visible(m.printed.Bytes), "\n")
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		if len(rows) >= size.Rows {
			break
		}
		rows = append(fold(d, line, size.Cols), rows...)
	}
	return rows[max(len(rows)-size.Rows, 0):]
}

// fold breaks a line at a width and keeps its spaces, which may be lining up columns.
func fold(d tui.Display, text string, cols int) (rows []string) {
	const tabStop = 8
	var row strings.Builder
	used := 0
	for _, r := range text {
		char := string(r)
		if r == '\t' {
			char = strings.Repeat(" ", tabStop-used%tabStop)
		}
		width := d.Width(char)
		if used+width > cols {
			rows, used = append(rows, row.String()), 0
			row.Reset()
		}
		row.WriteString(char)
		used += width
	}
	return append(rows, row.String())
}

func (m *monitor) lines(d tui.Display, size tui.Size) []line {
	lines := []line{{{"Serial", tui.Strong}}}
	if len(m.printed.Bytes) == 0 {
		lines = append(lines, line{{"nothing printed yet", tui.Faint}})
	} else {
		for _, text := range m.output(d, tui.Size{Cols: size.Cols, Rows: max(size.Rows-2, 1)}) {
			lines = append(lines, line{{text, tui.Plain}})
		}
	}
	if !m.typing {
		return lines
	}
	const prompt = "> "
	typed := m.typed
	for d.Width(prompt+string(typed)) >= size.Cols && len(typed) > 0 {
		typed = typed[1:]
	}
	return append(lines, line{{prompt, accent(d)}, {string(typed), tui.Plain}, {" ", bar}})
}
