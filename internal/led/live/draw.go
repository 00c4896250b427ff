package live

import (
	"fmt"
	"math"
	"strings"

	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

var (
	bar   = tui.Style{Attr: tui.Reverse}
	alarm = tui.Style{Fg: tui.Red, Attr: tui.Bold}
)

// accent is the style of the names of keys. It is legible on any background, since not every
// terminal reports its background.
func accent(d tui.Display) tui.Style {
	if manyColours(d) {
		return tui.Style{Fg: tui.RGB(0, 135, 215), Attr: tui.Bold}
	}
	return tui.Strong
}

// span is text in one style, and line is a row of spans.
type (
	span struct {
		text  string
		style tui.Style
	}
	line []span
)

func (l line) width(d tui.Display) (cols int) {
	for _, s := range l {
		cols += d.Width(s.text)
	}
	return cols
}

func widest(d tui.Display, lines []line) (cols int) {
	for _, l := range lines {
		cols = max(cols, l.width(d))
	}
	return cols
}

func (l line) draw(c *tui.Canvas, x, y, cols int) {
	for end := x + cols; len(l) > 0 && x < end; l = l[1:] {
		x = c.Text(x, y, c.Display.Truncate(l[0].text, end-x), l[0].style)
	}
}

// Draw implements tui.Scene. It follows the latest Layout.
func (s *Scene) Draw(c *tui.Canvas) {
	s.drawHeader(c)
	s.drawHints(c)
	if s.notes.open {
		s.drawNotes(c)
		return
	}
	s.drawDisplays(c)
	s.drawSide(c)
	s.drawNotice(c)
}

func (s *Scene) drawDisplays(c *tui.Canvas) {
	bezel, st := s.layout.bezel, s.layout.stack
	if bezel.Cols > st.Cols {
		drawBezel(c, bezel, bezel.Rows > st.Rows)
	}
	st.draw(c, bezel.X+(bezel.Cols-st.Cols)/2, bezel.Y+(bezel.Rows-st.Rows)/2, s.lights())
}

// drawSide draws the legend, unless the pane needs its room, and then the pane.
func (s *Scene) drawSide(c *tui.Canvas) {
	l, d := &s.layout, c.Display
	side := l.side
	var lines []line
	switch {
	case l.isBelow:
		lines = s.flowedLegend(d, side.Cols)
	case l.pane == noPane || l.showsAllOfLegend():
		lines = fitLegend(d, s.legend(d), side.Size)
	}
	if l.isBelow && l.pane == noPane {
		side.X = max(min(l.bezel.X, side.X+side.Cols-widest(d, lines)), side.X)
	}
	if lines != nil {
		lines = append(lines, nil)
	}
	lines = append(lines, s.paneLines(d, tui.Size{Cols: side.Cols, Rows: side.Rows - len(lines)})...)
	if l.pane == noPane && l.noticeRows == 1 { // which is too little for the calls
		lines = append(lines, s.callLines()...)
	}
	for i, text := range lines[:max(min(len(lines), side.Rows), 0)] {
		text.draw(c, side.X, side.Y+i, side.Cols)
	}
}

func (s *Scene) drawHeader(c *tui.Canvas) {
	var status line
	badge := func(text string, colour tui.Color) {
		status = append(status, span{" " + text + " ", tui.Style{Fg: colour, Attr: tui.Bold}}, span{" ", bar})
	}
	if hertz := s.running.pitch; hertz > 0 {
		badge("BEEP "+pitchName(hertz), tui.Magenta)
	} else if s.running.beeped {
		badge("BEEP", tui.Magenta)
	}
	if s.loadStage != "" {
		badge(s.loadStage+"...", tui.Blue)
	}
	if r := s.running.recorder; r != nil && !r.ended {
		badge("REC", tui.Red)
	}
	now := s.running.Now()
	clock := fmt.Sprintf("%d.%d s", now/sim.Second, now%sim.Second*10/sim.Second)
	switch {
	case s.awaitsGDB():
		badge("WAITING FOR GDB", tui.Blue)
	case s.running.isStopped():
		badge("STOPPED BY GDB", tui.Blue)
	case s.paused:
		badge("PAUSED", tui.Default)
	}
	if s.isHalted() || s.speed < realSpeed {
		clock = fmt.Sprintf("%d ms", now/sim.Millisecond)
	}
	status = append(status, span{fmt.Sprintf(" x%g %9s ", float64(speeds[s.speed])/100, clock), bar})

	c.Fill(0, 0, tui.Size{Cols: c.Cols, Rows: 1}, bar)
	left := c.Cols - status.width(c.Display)
	m := s.options.Board
	summary := m.Summary
	if c.Display.ASCII {
		summary = strings.ReplaceAll(summary, "×", "x")
	}
	line{{m.Name + "  ", bar.With(tui.Bold)}, {summary, bar}}.draw(c, 1, 0, left-2)
	status.draw(c, left, 0, c.Cols)
}

func (s *Scene) hints() []tui.Line {
	switch {
	case s.notes.open:
		return []tui.Line{tui.Hint(tui.UpDown, "scroll"), tui.Hint("Esc", "back")}
	case s.setup.awaitsKey:
		return []tui.Line{tui.Hint("Press", "the new key"), tui.Hint("Esc", "keep the old one")}
	case s.setup.open:
		return []tui.Line{tui.Hint(tui.UpDown, "choose"), tui.Hint("Enter", "change"), tui.Hint("S", "save beside the sketch"), tui.Hint("Esc", "back")}
	case s.monitor.typing:
		return []tui.Line{tui.Hint("Enter", "send the line"), tui.Hint("Esc", "back to the board's keys")}
	}
	pause := "pause"
	if s.paused || s.awaitsGDB() {
		pause = "go on"
	}
	hints := []tui.Line{tui.Hint("P", pause), tui.Hint(", .", "step"), tui.Hint("- +", "speed")}
	reset := "Backspace"
	if s.options.Sketch != nil {
		hints = append(hints, tui.Hint("Tab", "pane"), tui.Hint(string(monitorKey), "serial"))
	} else if len(s.running.Chips) > 0 {
		hints = append(hints, tui.Hint("Tab", "chips"))
	}
	if s.hasNotes() {
		hints = append(hints, tui.Hint(string(notesKey), "notes"))
		reset = "R"
		if s.keys.has('r') {
			reset = "Bksp"
		}
	}
	return append(hints, tui.Hint(reset, "reset"), tui.Hint("Esc", "exit"))
}

func (s *Scene) drawHints(c *tui.Canvas) {
	hints, row := s.hints(), tui.HintBar{Key: accent(c.Display), Text: tui.Plain, Gap: 3}
	for row.Gap > 1 && row.Width(&c.Display, hints) > c.Cols {
		row.Gap--
	}
	row.Centered(c, c.Rows-1, hints)
}

// drawBezel draws a dark panel whatever the background, because light needs dark to show.
func drawBezel(c *tui.Canvas, a tui.Area, hasTopAndBottom bool) {
	c.Fill(a.X, a.Y, a.Size, tui.Style{Bg: panelColour(c.Display)})
	if hasTopAndBottom {
		c.Box(a, ruleStyle(c.Display))
		return
	}
	for y := a.Y; y < a.Y+a.Rows; y++ {
		c.Set(a.X, y, c.Display.BoxChars().Down, ruleStyle(c.Display))
		c.Set(a.X+a.Cols-1, y, c.Display.BoxChars().Down, ruleStyle(c.Display))
	}
}

// pitchName gives a frequency with the nearest note, as in "440 Hz A4".
func pitchName(hertz float64) string {
	const a4, a4AboveC0, octave = 440, 57, 12
	notes := [octave]string{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"}
	aboveC0 := max(a4AboveC0+int(math.Round(octave*math.Log2(hertz/a4))), 0)
	return fmt.Sprintf("%.0f Hz %s%d", hertz, notes[aboveC0%octave], aboveC0/octave)
}
