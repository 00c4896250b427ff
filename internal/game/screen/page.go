package screen

import (
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// A page fills the display, within these limits.
var (
	smallestPage = tui.Size{Cols: 40, Rows: 14}
	largestPage  = tui.Size{Cols: 80, Rows: 23}
)

// Page is the part of a tui.Scene that the screens around the games have in common.
// They embed it, and add Key and Draw.
type Page struct{ done bool }

// Advance does nothing: a page has no clock.
func (*Page) Advance(time.Duration) {}

// Deadline is always tui.Never.
func (*Page) Deadline() time.Duration { return tui.Never }

// Pause does nothing.
func (*Page) Pause(time.Duration) {}

// Layout returns the size of a page on this display.
func (*Page) Layout(d tui.Display) tui.Size { return PageWithin(d, largestPage) }

// PageWithin returns the size of a page that can use more of a large window than the usual page does.
func PageWithin(d tui.Display, most tui.Size) tui.Size {
	return tui.Size{
		Cols: min(max(d.Cols, smallestPage.Cols), max(most.Cols, largestPage.Cols)),
		Rows: min(max(d.Rows, smallestPage.Rows), max(min(most.Rows, d.Rows-1), largestPage.Rows)),
	}
}

// Leave makes Done true.
func (p *Page) Leave() { p.done = true }

// Done reports whether the player has left the page.
func (p *Page) Done() bool { return p.done }

// Frame is what surrounds a page.
type Frame struct {
	Title string
	Theme draw.Theme
	// Hints are listed under the frame.
	Hints []tui.Line
	// Alert, if any, is shown at the foot of the frame.
	Alert string
}

// Draw paints the frame over the whole canvas and returns the area left inside.
func (f Frame) Draw(c *tui.Canvas) tui.Area {
	hints := tui.Hints.Wrap(&c.Display, f.Hints, c.Cols)
	box := tui.Rect(0, 0, c.Cols, c.Rows-len(hints))
	for i, row := range hints {
		tui.Hints.Centered(c, box.Rows+i, row)
	}
	c.Box(box, tui.Faint)
	if f.Title != "" {
		c.Text(2, 0, " "+c.Display.Truncate(c.Display.T(f.Title), c.Cols-6)+" ", draw.Accent(c.Display, f.Theme))
	}
	body := tui.Rect(2, 1, box.Cols-4, box.Rows-2)
	f.Alert = c.Display.T(f.Alert)
	alert := c.Display.WrapTo(f.Alert, tui.Size{Cols: body.Cols, Rows: body.Rows - 2})
	body.Rows -= len(alert)
	c.Paragraph(tui.Rect(body.X, body.Y+body.Rows, body.Cols, len(alert)), f.Alert, draw.Alarm(c.Display, f.Theme))
	return body
}

// DrawEmpty fills an area that has nothing else to show.
func DrawEmpty(c *tui.Canvas, a tui.Area, headline, more string) {
	c.Centered(a.X, a.Y+a.Rows/3, a.Cols, c.Display.T(headline), tui.Strong)
	c.Centered(a.X, a.Y+a.Rows/3+1, a.Cols, c.Display.T(more), tui.Faint)
}

// Adjustable marks a value that Left and Right change.
func Adjustable(d *tui.Display, value string) string {
	if d.ASCII {
		return "< " + value + " >"
	}
	return "← " + value + " →"
}
