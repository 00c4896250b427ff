// Package menu holds the screens around the games: the main menu, the score
// browser and the settings. They share a Page, which frames a screen, and a
// List, which selects and scrolls.
package menu

import (
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

var (
	plain = tui.Style{}
	bold  = tui.Style{Attr: tui.Bold}
	dim   = tui.Style{Attr: tui.Dim}
)

// A page takes what the display has, between these sizes.
var (
	smallestPage = tui.Size{Cols: 40, Rows: 14}
	largestPage  = tui.Size{Cols: 80, Rows: 23}
)

// Screen is the part of a tui.Scene that all pages have in common. A scene
// embeds it, and adds Key and Draw.
type Screen struct{ closed bool }

// Advance does nothing: a page has no clock.
func (*Screen) Advance(time.Duration) {}

// Deadline is always tui.Never.
func (*Screen) Deadline() time.Duration { return tui.Never }

// Pause does nothing.
func (*Screen) Pause(time.Duration) {}

// Layout returns the size of a page on this display.
func (*Screen) Layout(d tui.Display) tui.Size {
	return tui.Size{
		Cols: min(max(d.Cols, smallestPage.Cols), largestPage.Cols),
		Rows: min(max(d.Rows, smallestPage.Rows), largestPage.Rows),
	}
}

// Close makes Done true.
func (s *Screen) Close() { s.closed = true }

// Done reports whether the player has left the page.
func (s *Screen) Done() bool { return s.closed }

// Hint says what a key does.
type Hint struct{ Key, Does string }

// UpDown and LeftRight stand for pairs of arrow keys in a Hint.
const (
	UpDown    = "↑↓"
	LeftRight = "←→"
)

func (h Hint) key(d *tui.Display) string {
	switch {
	case d.ASCII && h.Key == UpDown:
		return "Up/Down"
	case d.ASCII && h.Key == LeftRight:
		return "Left/Right"
	}
	return h.Key
}

// Page is the frame of a screen.
type Page struct {
	Title string
	Theme draw.Theme
	// Hints are listed under the frame.
	Hints []Hint
	// Alert, if any, takes the foot of the frame.
	Alert string
}

// Draw paints the frame over the whole canvas and returns the area left inside.
func (p Page) Draw(c *tui.Canvas) tui.Area {
	box := tui.Area{Size: tui.Size{Cols: c.Cols, Rows: c.Rows - p.drawHints(c)}}
	c.Box(box, dim)
	if p.Title != "" {
		c.Text(2, 0, " "+c.Display.Truncate(p.Title, c.Cols-6)+" ", draw.Accent(c.Display, p.Theme))
	}
	body := area(2, 1, box.Cols-4, box.Rows-2)
	alert := wrap(&c.Display, p.Alert, body.Cols, body.Rows-2)
	body.Rows -= len(alert)
	for i, line := range alert {
		c.Text(body.X, body.Y+body.Rows+i, line, alarm(c.Display, p.Theme))
	}
	return body
}

// drawHints fills the last rows of the canvas, and returns how many.
func (p Page) drawHints(c *tui.Canvas) int {
	const space = 2
	d := &c.Display
	rows, widths := [][]Hint{nil}, []int{-space}
	for _, h := range p.Hints {
		width := space + d.Width(h.key(d)) + 1 + d.Width(h.Does)
		if widths[len(rows)-1]+width > c.Cols {
			rows, widths = append(rows, nil), append(widths, -space)
		}
		last := len(rows) - 1
		rows[last], widths[last] = append(rows[last], h), widths[last]+width
	}
	for i, row := range rows {
		x, y := (c.Cols-widths[i])/2, c.Rows-len(rows)+i
		for _, h := range row {
			x = c.Text(x, y, h.key(d), bold)
			x = c.Text(x+1, y, h.Does, dim) + space
		}
	}
	return len(rows)
}

// alarm is the style of what has gone wrong.
func alarm(d tui.Display, t draw.Theme) tui.Style {
	red := engine.Z
	if t == config.Course {
		red = engine.L
	}
	return tui.Style{Fg: draw.Colour(d, t, red), Attr: tui.Bold}
}

func area(x, y, cols, rows int) tui.Area {
	return tui.Area{X: x, Y: y, Size: tui.Size{Cols: cols, Rows: rows}}
}

// wrap breaks text into at most so many lines, marking a cut.
func wrap(d *tui.Display, text string, cols, rows int) []string {
	lines := d.Wrap(text, cols)
	if len(lines) <= rows {
		return lines
	}
	if rows <= 0 {
		return nil
	}
	lines[rows-1] = d.Truncate(lines[rows-1]+" "+lines[rows], cols)
	return lines[:rows]
}

// paragraph draws as much of text as an area holds.
func paragraph(c *tui.Canvas, a tui.Area, text string, s tui.Style) {
	for i, line := range wrap(&c.Display, text, a.Cols, a.Rows) {
		c.Text(a.X, a.Y+i, line, s)
	}
}

// adjustable marks a value that Left and Right change.
func adjustable(d *tui.Display, value string) string {
	if d.ASCII {
		return "< " + value + " >"
	}
	return "← " + value + " →"
}
