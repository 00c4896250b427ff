package draw

import "tetris/internal/tui"

// The modern screen, from the left: a margin, the panel, the well, the previews
// and the legend. A narrow window does without the margin and the legend.
const (
	marginCols  = 6
	panelCols   = 20
	legendKeys  = 6
	figuresRow  = 7
	calloutsRow = 18
)

// These leave a row of an 80×24 window for tmux's status line.
var (
	modernFull   = tui.Size{Cols: 80, Rows: wellRows}
	modernNarrow = tui.Size{Cols: panelCols + wellCols + boxCols + 2, Rows: wellRows}
)

// Modern is what the screen of a modern mode shows.
type Modern struct {
	Well
	Title string
	// Figures and Legend are rows of two columns; an empty Line is a gap.
	Figures, Legend []tui.Line
}

// ModernSize returns the size of the largest layout that fits, or of the smallest.
func ModernSize(d tui.Display) tui.Size {
	if d.Holds(modernFull) {
		return modernFull
	}
	return modernNarrow
}

// Draw paints the screen and returns the inside of the well.
func (v Modern) Draw(c *tui.Canvas) tui.Area {
	roomy, left := c.Cols >= modernFull.Cols, 0
	if roomy {
		left = marginCols
	}
	right := left + panelCols
	accent := Accent(c.Display, v.Theme)
	c.RightAligned(right, 0, v.Title, accent)
	titledBox(c, right-boxCols, headroom, 4, "Hold")
	v.held(c, right-boxCols+2, headroom+1)
	for i, figure := range v.Figures {
		c.Text(left, figuresRow+i, figure.Key, tui.Faint)
		c.RightAligned(right, figuresRow+i, figure.Text, figure.Style)
	}
	for i, name := range callouts(v.Player) {
		c.RightAligned(right, calloutsRow+i, name, accent)
	}

	inside := v.draw(c, right+1)
	x := right + wellCols + 2
	if v.Previews > 0 {
		titledBox(c, x, headroom, 3*v.Previews+1, "Next")
		v.previews(c, x+2, headroom+1, v.Previews)
	}
	if !roomy && v.Legend != nil {
		c.Text(x, wellRows-1, "?: all keys", tui.Faint)
		return inside
	}
	x += boxCols + 1
	for i, line := range v.Legend {
		c.Text(x, headroom+1+i, c.Display.Truncate(line.Key, legendKeys-1), tui.Plain)
		c.Text(x+legendKeys, headroom+1+i, line.Text, tui.Faint)
	}
	return inside
}
