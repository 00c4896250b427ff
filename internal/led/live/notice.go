package live

import (
	"fmt"
	"strings"

	"tetris/internal/tui"
)

// message is the answer to the player's last change. It is shown until the next warning.
type message struct {
	heading span
	text    string
	// warnings is how many there had been by then.
	warnings int
}

func (s *Scene) say(heading span, text string) {
	s.message = message{heading, text, s.running.warnings}
}

// notice returns the most urgent message for the row above the footer: a heading, and a text that
// may be long.
func (s *Scene) notice() (heading span, text string) {
	if s.composing && !s.monitor.typing {
		return span{tui.InputMethodAdvice, alarm}, ""
	}
	if s.loadError != nil {
		first, _, _ := strings.Cut(s.loadError.Error(), "\n")
		return span{"Not loaded ", alarm}, strings.TrimSuffix(first, ":")
	}
	if m := s.message; m.text != "" && (m.warnings == s.running.warnings || s.setup.open) {
		return m.heading, m.text
	}
	if heading, text := s.haltNotice(); text != "" && (s.running.isStopped() || s.running.warnings == s.warningsAtPause) {
		return heading, text
	}
	heading.style = alarm
	if r := s.running.recorder; r != nil && r.ended {
		heading.text = "The recording is full and has ended. "
	}
	if n := s.running.warnings; n > 0 {
		heading.text, text = heading.text+fmt.Sprintf("Warning %d ", n), s.running.warning.String()
	}
	if heading.text != "" || s.program() == nil {
		return heading, text
	}
	stall, isStalled := s.running.mcu.Stall()
	switch sk := s.options.Sketch; {
	case isStalled:
		return span{"Note ", tui.Strong}, stall.String()
	case sk.Saved:
		return span{"Note ", tui.Strong}, sk.Notes[0]
	case len(notesAfter(sk.Notes, seenToWork)) > 0:
		return span{"Seen to work ", tui.Strong}, strings.Join(notesAfter(sk.Notes, seenToWork), "; ")
	case sk.Assumed && len(sk.Parts) > 0:
		return span{"Assumed ", tui.Strong}, s.mainPart() + "; ? lists all the parts"
	case len(sk.Notes) > 0:
		return span{"Note ", tui.Strong}, strings.Join(sk.Notes, "; ")
	}
	return heading, text
}

// drawNotice ends on the row above the footer.
func (s *Scene) drawNotice(c *tui.Canvas) {
	d := c.Display
	heading, text := s.notice()
	left := margin + d.Width(heading.text)
	rows := []string{text}
	if s.layout.noticeRows > 1 && text != "" {
		rows = d.WrapTo(text, tui.Size{Cols: c.Cols - margin - left, Rows: s.layout.noticeRows})
	}
	top := c.Rows - 1 - len(rows)
	line{heading}.draw(c, margin, top, c.Cols-2*margin)
	for i, row := range rows {
		line{{row, tui.Plain}}.draw(c, left, top+i, c.Cols-margin-left)
	}
}

// mainPart names the part that lights the main display, or else the first part.
func (s *Scene) mainPart() string {
	index := 0
	if game := s.gameDisplays(); game != nil {
		index = max(s.displays[game[0]].Part, 0)
	}
	return s.options.Board.Parts[index]
}
