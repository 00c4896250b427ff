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
	if s.layout.below {
		s.drawBelow(c)
	} else {
		s.drawBeside(c)
	}
	s.drawNotice(c)
}

func (s *Scene) drawBeside(c *tui.Canvas) {
	l, d := &s.layout, c.Display
	var side []line
	if l.legend {
		side = fitLegend(d, s.legend(d), tui.Size{Cols: l.sideCols, Rows: l.bodyRows()})
	}
	top := 1 + max(l.bodyRows()-max(l.stack.framed().Rows, len(side)), 0)/2
	sideTop := top
	if l.pane {
		sideTop = min(top, 2)
		if l.legend {
			side = append(side, nil)
		}
		side = s.withPane(side, d, l.bodyRows()-sideTop+1)
	}
	s.drawDisplays(c, top)
	s.drawLines(c, side, l.side, sideTop, l.sideCols)
}

// withPane appends the pane to some lines, up to a number of rows in all. The pane has the serial
// monitor, or the registers and the traffic.
func (s *Scene) withPane(lines []line, d tui.Display, rows int) []line {
	if s.showsSerial() {
		return append(lines, s.monitor.lines(d, tui.Size{Cols: s.layout.sideCols, Rows: rows - len(lines)})...)
	}
	lines = append(append(lines, s.registers(d, s.layout.sideCols)...), nil)
	return append(lines, s.traffic(rows-len(lines))...)
}

func (s *Scene) drawDisplays(c *tui.Canvas, top int) {
	l := &s.layout
	drawBezel(c, tui.Area{X: l.left, Y: top, Size: l.stack.framed()})
	l.stack.draw(c, l.left+2, top+1, s.lights())
}

// drawLines draws as many lines as the body has room for.
func (s *Scene) drawLines(c *tui.Canvas, lines []line, x, top, cols int) {
	for i, text := range lines[:min(len(lines), s.layout.bodyRows()+1-top)] {
		text.draw(c, x, top+i, cols)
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
	if s.paused {
		badge("PAUSED", tui.Default)
	}
	if s.paused || s.speed < realSpeed {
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
	case s.monitor.typing:
		return []tui.Line{tui.Hint("Enter", "send the line"), tui.Hint("Esc", "back to the board's keys")}
	}
	pause := "pause"
	if s.paused {
		pause = "go on"
	}
	hints := []tui.Line{tui.Hint("P", pause), tui.Hint(", .", "step"), tui.Hint("- +", "speed")}
	reset := "Backspace"
	if s.options.Sketch != nil {
		hints = append(hints, tui.Hint("Tab", "pane"), tui.Hint(string(monitorKey), "serial"))
	} else if s.hasPane() {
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
func drawBezel(c *tui.Canvas, a tui.Area) {
	c.Fill(a.X, a.Y, a.Size, tui.Style{Bg: panelColour(c.Display)})
	c.Box(a, ruleStyle(c.Display))
}

// pitchName gives a frequency with the nearest note, as in "440 Hz A4".
func pitchName(hertz float64) string {
	const a4, a4AboveC0, octave = 440, 57, 12
	notes := [octave]string{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"}
	aboveC0 := max(a4AboveC0+int(math.Round(octave*math.Log2(hertz/a4))), 0)
	return fmt.Sprintf("%.0f Hz %s%d", hertz, notes[aboveC0%octave], aboveC0/octave)
}
