package draw

import "tetris/internal/tui"

// Result is the screen after a modern game: the last field beside its statistics.
type Result struct {
	Well
	Title, Outcome string
	// Verdict compares the game with the personal best, and Beaten says how to show it.
	Verdict string
	Beaten  bool
	Rows    []ResultRow
	Keys    []tui.Line
}

// ResultRow is one statistic. Best and Gain may be empty.
type ResultRow struct {
	Label, Value, Best, Gain string
	// Ranks marks the one that decides the place in the table.
	Ranks bool
}

// Draw paints the screen.
func (v Result) Draw(c *tui.Canvas) {
	const label, column = 14, 9
	x, width := wellCols+2, label+2*column
	roomy := c.Cols >= modernFull.Cols
	if roomy {
		v.draw(c, 4)
		x, width = x+7, width+column+5
	} else {
		v.draw(c, 0)
	}
	accent := Accent(c.Display, v.Theme)
	c.Text(x, 0, v.Title, accent)
	c.Text(x, 2, v.Outcome, bold)
	if v.Beaten {
		c.Text(x, 3, v.Verdict, accent)
	} else {
		c.Text(x, 3, v.Verdict, plain)
	}

	value, best := x+width-column, x+width
	if roomy {
		value, best = value-column-2, best-column-1
	}
	c.RightAligned(value, 5, "Now", dim)
	if v.Rows[0].Best != "" {
		c.RightAligned(best, 5, "Best", dim)
	}
	c.Rule(x, 6, width, dim)
	for i, row := range v.Rows {
		style := plain
		if row.Ranks {
			style = bold
		}
		c.Text(x, 7+i, row.Label, style)
		c.RightAligned(value, 7+i, row.Value, style)
		c.RightAligned(best, 7+i, row.Best, dim)
		if roomy {
			c.RightAligned(x+width, 7+i, row.Gain, style)
		}
	}
	c.Rule(x, 7+len(v.Rows), width, dim)
	KeyHints(c, tui.Area{X: x, Y: 9 + len(v.Rows), Size: tui.Size{Cols: width}}, v.Keys)
}

// KeyHints lists keys along the top of an area, going on below if need be.
func KeyHints(c *tui.Canvas, a tui.Area, keys []tui.Line) {
	x, y := a.X, a.Y
	for _, key := range keys {
		if x > a.X && x+c.Display.Width(key.Key+" "+key.Text) > a.X+a.Cols {
			x, y = a.X, y+1
		}
		x = c.Text(x, y, key.Key, bold)
		x = c.Text(x+1, y, key.Text, dim) + 2
	}
}
