package together

import (
	"tetris/internal/tui"
)

// table is rows of people, such as those in a room or the standings of a contest.
type table struct {
	// grid has one column without a width, for the names. The longest takes nameCols.
	grid     tui.Grid
	nameCols int
	count    int
	cell     func(row, column int) (string, tui.Style)
	// selected lies on the bar, and inView is kept in view. Each is negative for no row.
	selected, inView int
	bar              tui.Style
}

// cols is the width that the table takes with names of some width.
func (t table) cols(nameCols int) int {
	const gap = 2
	cols := nameCols + 2*tui.RowMargin - gap
	for _, column := range t.grid {
		cols += column.Width + gap
	}
	return cols
}

// columns sets a long table in columns side by side, as a newspaper does, and in pages if need be.
type columns struct {
	// rows is how many a column had when it was last drawn.
	rows int
}

// move returns the row to which a key moves a selection, and whether the key is one that moves it.
func (cs *columns) move(code tui.Code, from, count int) (to int, moves bool) {
	switch code {
	case tui.Up:
		to = tui.Cycle(max(from, 0), -1, max(count, 1))
	case tui.Down:
		to = tui.Cycle(from, 1, max(count, 1))
	case tui.Left, tui.PageUp:
		to = from - cs.rows
	case tui.Right, tui.PageDown:
		to = from + cs.rows
	case tui.Home:
	case tui.End:
		to = count
	default:
		return from, false
	}
	return max(min(to, count-1), 0), true
}

// draw uses as few columns as hold the table. Names are cut short only to make more columns, if the table needs them.
func (cs *columns) draw(c *tui.Canvas, a tui.Area, t table) {
	const shortName, usualName = 14, 24
	cs.rows = max(a.Rows-1, 1)
	needed := max((t.count+cs.rows-1)/cs.rows, 1)
	across := min(needed, max(a.Cols/t.cols(max(t.nameCols, 1)), a.Cols/t.cols(shortName), 1))
	cols := min(a.Cols/across, t.cols(max(t.nameCols, usualName)))
	first := max(min(t.inView/cs.rows/across*across, needed-across), 0) * cs.rows
	last := min(first+across*cs.rows, t.count) - 1
	for i := first; i <= last && a.Rows > 1; i++ {
		x, y := a.X+(i-first)/cs.rows*cols, a.Y+1+(i-first)%cs.rows
		if y == a.Y+1 {
			t.grid.DrawTitles(c, tui.Rect(x, a.Y, cols, 1))
		}
		line := tui.List{Index: -1}
		if i == t.selected {
			line.Index = 0
		}
		line.Draw(c, tui.Rect(x, y, cols, 1), t.bar, tui.Rows{Count: 1, Draw: func(_ int, row tui.Row) {
			t.grid.Draw(c, row, func(column int) (string, tui.Style) { return t.cell(i, column) })
		}})
	}
	if first > 0 {
		c.Set(a.X, a.Y, '<', tui.Strong)
	}
	if last < t.count-1 {
		c.Set(a.X+across*cols-1, a.Y, '>', tui.Strong)
	}
}
