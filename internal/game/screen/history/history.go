// Package history holds the menu's screens about past games: the list of replays
// and the statistics. Both read the disk in the background.
package history

import (
	"tetris/internal/game/draw"
	"tetris/internal/game/replaystore"
	"tetris/internal/game/screen/menu"
	"tetris/internal/tui"
)

var (
	plain = tui.Style{}
	bold  = tui.Style{Attr: tui.Bold}
	dim   = tui.Style{Attr: tui.Dim}
)

// Options are what both screens need.
type Options struct {
	Archive replaystore.Archive
	Theme   draw.Theme
	// Post runs a function on the scene's goroutine, from any other.
	Post func(func())
}

// background does some work off the input path, and then runs what it returns.
func (o Options) background(work func() (then func())) { go func() { o.Post(work()) }() }

// take cuts rows off the top of an area, and returns them.
func take(a *tui.Area, rows int) tui.Area {
	top := *a
	top.Rows = max(min(rows, a.Rows), 0)
	a.Y, a.Rows = a.Y+top.Rows, a.Rows-top.Rows
	return top
}

// notice fills an area that has nothing else to show.
func notice(c *tui.Canvas, a tui.Area, headline, more string) {
	c.Centered(a.X, a.Y+a.Rows/3, a.Cols, headline, bold)
	c.Centered(a.X, a.Y+a.Rows/3+1, a.Cols, more, dim)
}

// column is one column of a grid.
type column struct {
	title string
	width int
	right bool
	// from is the width of the narrowest row that has room for it.
	from int
}

// grid is the columns of a list. The one with no width takes what the others leave.
type grid []column

func (g grid) draw(c *tui.Canvas, r menu.Row, cell func(column int) (string, tui.Style)) {
	const gap = 2
	spare := r.Cols + gap
	for _, col := range g {
		if r.Cols >= col.from {
			spare -= col.width + gap
		}
	}
	x := r.X
	for i, col := range g {
		if r.Cols < col.from {
			continue
		}
		if col.width == 0 {
			col.width = spare
		}
		text, style := cell(i)
		if text = c.Display.Truncate(text, col.width); col.right {
			c.RightAligned(x+col.width, r.Y, text, r.Style(style))
		} else {
			c.Text(x, r.Y, text, r.Style(style))
		}
		x += col.width + gap
	}
}

func (g grid) drawTitles(c *tui.Canvas, a tui.Area) {
	row := menu.Row{X: a.X + menu.RowMargin, Y: a.Y, Cols: a.Cols - 2*menu.RowMargin}
	g.draw(c, row, func(i int) (string, tui.Style) { return g[i].title, dim })
}
