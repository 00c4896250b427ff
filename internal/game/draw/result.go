package draw

import (
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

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
	c.Text(x, 2, v.Outcome, tui.Strong)
	if v.Beaten {
		c.Text(x, 3, v.Verdict, accent)
	} else {
		c.Text(x, 3, v.Verdict, tui.Plain)
	}

	value, best := x+width-column, x+width
	if roomy {
		value, best = value-column-2, best-column-1
	}
	c.RightAligned(value, 5, "Now", tui.Faint)
	if v.Rows[0].Best != "" {
		c.RightAligned(best, 5, "Best", tui.Faint)
	}
	c.Rule(x, 6, width, tui.Faint)
	for i, row := range v.Rows {
		style := tui.Plain
		if row.Ranks {
			style = tui.Strong
		}
		c.Text(x, 7+i, row.Label, style)
		c.RightAligned(value, 7+i, row.Value, style)
		c.RightAligned(best, 7+i, row.Best, tui.Faint)
		if roomy {
			c.RightAligned(x+width, 7+i, row.Gain, style)
		}
	}
	c.Rule(x, 7+len(v.Rows), width, tui.Faint)
	for i, row := range tui.Hints.Wrap(&c.Display, v.Keys, width) {
		tui.Hints.Draw(c, x, 9+len(v.Rows)+i, row)
	}
}

// Outcome is the heading of a game that has ended.
func Outcome(p *play.Player) string {
	switch {
	case p.Outcome == play.ToppedOut:
		return "GAME OVER"
	case p.Config().Goal.Time > 0:
		return "TIME UP"
	}
	return "FINISHED"
}
