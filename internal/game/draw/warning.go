package draw

import "tetris/internal/tui"

// Warning is trouble that the player should know of while the game goes on.
type Warning struct {
	// Brief fits on one short line. Full gives the cause.
	Brief, Full string
}

// Grow returns frame with rows added for the full text, if the window has them.
func (w Warning) Grow(d tui.Display, frame tui.Size) tui.Size {
	if rows := frame.Rows + len(d.Wrap(w.Full, frame.Cols)); rows <= d.Rows {
		frame.Rows = rows
	}
	return frame
}

// Draw puts the full text below the given row, or the brief one over the last row.
func (w Warning) Draw(c *tui.Canvas, below int) {
	switch {
	case w.Full == "":
	case c.Rows > below:
		for i, line := range c.Display.Wrap(w.Full, c.Cols) {
			c.Centered(0, below+i, c.Cols, line, tui.Strong)
		}
	default:
		c.Centered(0, c.Rows-1, c.Cols, " "+c.Display.Truncate(w.Brief, c.Cols-2)+" ", tui.Strong.With(tui.Reverse))
	}
}
