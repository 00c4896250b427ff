package live

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

var (
	plain  = tui.Style{}
	strong = tui.Style{Attr: tui.Bold}
	quiet  = tui.Style{Attr: tui.Dim}
	bar    = tui.Style{Attr: tui.Reverse}
	alarm  = tui.Style{Fg: tui.Red, Attr: tui.Bold}
)

// accent marks the names of keys. It reads on any background, since not every terminal tells its own.
func accent(d tui.Display) tui.Style {
	if manyColours(d) {
		return tui.Style{Fg: tui.RGB(0, 135, 215), Attr: tui.Bold}
	}
	return strong
}

// span is text in one style, and line a row of them.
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
	l, d := &s.layout, c.Display
	bezel := l.face.framed()
	var side []line
	if l.legend {
		side = s.legend(d)
	}
	top := 1 + (l.bodyRows()-max(bezel.Rows, len(side)))/2
	sideTop := top
	if l.pane {
		if sideTop = min(top, 2); l.legend {
			side = append(side, nil)
		}
		side = append(side, s.registers(d, l.sideCols)...)
		side = append(append(side, nil), s.traffic(l.bodyRows()-sideTop-len(side))...)
	}
	s.drawHeader(c)
	drawBezel(c, l.left, top, bezel)
	l.face.draw(c, l.left+2, top+1, s.board.Light())
	for i, text := range side[:min(len(side), l.bodyRows()+1-sideTop)] {
		text.draw(c, l.side, sideTop+i, l.sideCols)
	}
	s.notice().draw(c, 1, c.Rows-2, c.Cols-2)
	keys := s.footer(d)
	keys.draw(c, max(c.Cols-keys.width(d), 0)/2, c.Rows-1, c.Cols)
}

func (s *Scene) drawHeader(c *tui.Canvas) {
	var status line
	badge := func(text string, colour tui.Color) {
		status = append(status, span{" " + text + " ", tui.Style{Fg: colour, Attr: tui.Bold}}, span{" ", bar})
	}
	if s.board.beeped {
		badge("BEEP", tui.Magenta)
	}
	if r := s.board.recorder; r != nil && !r.ended {
		badge("REC", tui.Red)
	}
	now := s.board.Now()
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
	m := s.options.Model
	summary := m.Summary
	if c.Display.ASCII {
		summary = strings.ReplaceAll(summary, "×", "x")
	}
	line{{m.Name + "  ", bar.With(tui.Bold)}, {summary, bar}}.draw(c, 1, 0, left-2)
	status.draw(c, left, 0, c.Cols)
}

func (s *Scene) notice() line {
	var text line
	if r := s.board.recorder; r != nil && r.ended {
		text = line{{"The recording is full and has ended. ", alarm}}
	}
	if n := s.board.warnings; n > 0 {
		text = append(text, span{fmt.Sprintf("Warning %d ", n), alarm}, span{s.board.warning.String(), plain})
	}
	return text
}

func (s *Scene) footer(d tui.Display) (keys line) {
	pause := "pause"
	if s.paused {
		pause = "go on"
	}
	for pair := range slices.Chunk([]string{
		"P", pause, ", .", "step", "- +", "speed", "Tab", "chips", "Backspace", "reset", "Esc", "exit",
	}, 2) {
		keys = append(keys, span{pair[0], accent(d)}, span{" " + pair[1], plain}, span{"   ", plain})
	}
	return keys[:len(keys)-1]
}

// drawBezel draws a dark panel whatever the background, because light needs dark to show.
func drawBezel(c *tui.Canvas, x, y int, size tui.Size) {
	d := c.Display
	c.Fill(x, y, size, tui.Style{Bg: panelColour(d)})
	edge, corners := tui.Style{Fg: rimColour(d), Bg: panelColour(d)}, []rune("┌┐└┘")
	across, down := rules(d)
	if across == '-' {
		corners = []rune("++++")
	}
	right, bottom := x+size.Cols-1, y+size.Rows-1
	for _, row := range []int{y, bottom} {
		c.Text(x, row, strings.Repeat(string(across), size.Cols), edge)
		c.Set(x, row, corners[0], edge)
		c.Set(right, row, corners[1], edge)
		corners = corners[2:]
	}
	for row := y + 1; row < bottom; row++ {
		c.Set(x, row, down, edge)
		c.Set(right, row, down, edge)
	}
}

// rules returns the characters for lines, each one column wide.
func rules(d tui.Display) (across, down rune) {
	if d.ASCII || d.Wide {
		return '-', '|'
	}
	return '─', '│'
}
