package menu

import (
	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// List is a selection among rows that scroll when they do not all fit.
type List struct {
	// Index is the selected row.
	Index int
	// top is the first line on show, and height how many were.
	top, height int
}

// Move applies a key, as Intent gives it, to a list of count rows. Other keys
// than those that move a selection only bring Index into range.
func (l *List) Move(code tui.Code, count int) {
	switch code {
	case tui.Up:
		l.Index = cycle(l.Index, -1, max(count, 1))
	case tui.Down:
		l.Index = cycle(l.Index, 1, max(count, 1))
	case tui.PageUp:
		l.Index -= max(l.height-1, 1)
	case tui.PageDown:
		l.Index += max(l.height-1, 1)
	case tui.Home:
		l.Index = 0
	case tui.End:
		l.Index = count
	}
	l.Index = max(min(l.Index, count-1), 0)
}

// Rows describes what a List shows.
type Rows struct {
	Count int
	// Gap, if not nil, says which rows have a blank line before them.
	Gap  func(i int) bool
	Draw func(i int, r Row)
}

// RowMargin is the number of columns that a List keeps on each side of a Row.
const RowMargin = 2

// Row is the place of one row.
type Row struct {
	X, Y, Cols int
	Selected   bool
	bar        tui.Style
}

// Style returns s, or the style of the selection's bar if the row lies on it.
func (r Row) Style(s tui.Style) tui.Style {
	if r.Selected {
		return r.bar
	}
	return s
}

// Pair draws a label on the left of the row and a value on its right.
func (r Row) Pair(c *tui.Canvas, label, value string, valueStyle tui.Style) {
	end := c.Text(r.X, r.Y, c.Display.Truncate(label, r.Cols), r.Style(plain))
	if room := r.X + r.Cols - end - 1; room > 2 {
		c.RightAligned(r.X+r.Cols, r.Y, c.Display.Truncate(value, room), r.Style(valueStyle))
	}
}

// Draw paints the rows around the selection. With Index out of range, none is selected.
func (l *List) Draw(c *tui.Canvas, a tui.Area, t draw.Theme, rows Rows) {
	const blank = -1
	var lines []int
	for i := range rows.Count {
		if i > 0 && rows.Gap != nil && rows.Gap(i) {
			lines = append(lines, blank)
		}
		if i == l.Index {
			l.top = max(min(l.top, len(lines)), len(lines)-a.Rows+1)
		}
		lines = append(lines, i)
	}
	l.height = max(a.Rows, 0)
	l.top = max(min(l.top, len(lines)-l.height), 0)
	bar := tui.Style{Fg: draw.Accent(c.Display, t).Fg, Attr: tui.Reverse}
	for dy, i := range lines[l.top:min(l.top+l.height, len(lines))] {
		r := Row{X: a.X + RowMargin, Y: a.Y + dy, Cols: a.Cols - 2*RowMargin, Selected: i != blank && i == l.Index, bar: bar}
		if r.Selected {
			c.Fill(a.X, r.Y, tui.Size{Cols: a.Cols, Rows: 1}, bar)
			c.Set(a.X, r.Y, '>', bar)
		}
		if i != blank {
			rows.Draw(i, r)
		}
		if mark := l.scrollMark(&c.Display, dy, len(lines)); mark != 0 {
			c.Set(a.X+a.Cols-1, r.Y, mark, r.Style(bold))
		}
	}
}

// scrollMark is the arrow for a line beyond which there are more, or 0.
func (l *List) scrollMark(d *tui.Display, dy, lines int) rune {
	up, down := '↑', '↓'
	if d.ASCII || d.Wide {
		up, down = '^', 'v'
	}
	switch {
	case dy == 0 && l.top > 0:
		return up
	case dy == l.height-1 && l.top+l.height < lines:
		return down
	}
	return 0
}
