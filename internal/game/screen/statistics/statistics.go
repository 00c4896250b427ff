// Package statistics is the screen of the totals, and of the trend of each mode.
package statistics

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/screen"
	"tetris/internal/game/store/replaystore"
	"tetris/internal/game/text"
	"tetris/internal/tui"
)

// Host is what the screen needs of the program.
type Host interface {
	screen.Host
	Replays() replaystore.Store
}

// Screen implements tui.Scene.
type Screen struct {
	screen.Page
	theme  draw.Theme
	stats  replaystore.Stats
	loaded bool
	alert  string
	list   tui.List
	// trend selects one of a table's trends. It counts steps to the right, and wraps around when it is
	// used.
	trend int
}

// New returns the screen, and starts adding up.
func New(host Host) *Screen {
	s, store := &Screen{theme: host.Settings().Theme}, host.Replays()
	host.Go(func(ctx context.Context) func() {
		stats, err := store.Stats(ctx)
		return func() {
			s.stats, s.loaded = stats, true
			if err != nil {
				s.alert = err.Error()
			} else if len(stats.Trouble) > 0 {
				s.alert = `Some files are left out; "tetris stats" says why.`
			}
		}
	})
	return s
}

// Key implements tui.Scene.
func (s *Screen) Key(_ time.Duration, k tui.Key) {
	code := k.Navigation()
	s.list.Move(code, len(s.stats.Tables))
	switch code {
	case tui.Esc:
		s.Leave()
	case tui.Left, tui.Right, tui.Tab:
		s.trend += code.Direction()
	}
}

// Draw implements tui.Scene.
func (s *Screen) Draw(c *tui.Canvas) {
	const leastTrendRows, mostListRows = 5, 7
	tables := s.stats.Tables
	page := screen.Frame{Title: "Statistics", Theme: s.theme, Alert: s.alert}
	if len(tables) > 1 {
		page.Hints = []tui.Line{tui.Hint(tui.UpDown, "mode")}
	}
	if len(tables) > 0 && len(text.Trends(tables[s.list.Index])) > 1 {
		page.Hints = append(page.Hints, tui.Hint(tui.LeftRight, "trend"))
	}
	page.Hints = append(page.Hints, tui.Hint("Esc", "back"))
	body := page.Draw(c)
	if len(tables) == 0 {
		if s.loaded && s.alert == "" {
			screen.DrawEmpty(c, body, "No games yet.", "Your totals and trends will be here.")
		}
		return
	}
	s.drawTotals(c, body.TakeRows(2))
	if body.Rows > leastTrendRows+mostListRows {
		body.TakeRows(1)
	}
	s.drawTables(c, body.TakeRows(1+min(len(tables), mostListRows, max(body.Rows-leastTrendRows-2, 1))))
	c.Rule(body.X, body.TakeRows(1).Y, body.Cols, tui.Faint)
	s.drawTrend(c, body, tables[s.list.Index])
}

func (s *Screen) drawTotals(c *tui.Canvas, a tui.Area) {
	t := s.stats.Totals
	figures := []struct{ value, name string }{
		{fmt.Sprint(t.Games), "games"},
		{text.Played(t.Played), "played"},
		{fmt.Sprint(t.Lines), "lines"},
		{fmt.Sprint(t.Pieces), "pieces"},
	}
	width := a.Cols / len(figures)
	for i, f := range figures {
		c.Centered(a.X+i*width, a.Y, width, c.Display.Truncate(f.value, width), draw.Accent(c.Display, s.theme))
		c.Centered(a.X+i*width, a.Y+1, width, c.Display.T(f.name), tui.Faint)
	}
}

func (s *Screen) drawTables(c *tui.Canvas, a tui.Area) {
	columns := tui.Grid{
		{Title: "Mode"},
		{Title: "Games", Width: 6, Right: true},
		{Title: "Finished", Width: 8, Right: true, MinRowCols: 66},
		{Title: "Time", Width: 9, Right: true, MinRowCols: 46},
		{Title: "Lines", Width: 7, Right: true, MinRowCols: 56},
		{Title: "Best", Width: 9, Right: true},
	}
	columns.DrawTitles(c, a.TakeRows(1))
	s.list.Draw(c, a, draw.Selection(c.Display, s.theme), tui.Rows{Count: len(s.stats.Tables), Draw: func(i int, row tui.Row) {
		t, best := s.stats.Tables[i], "-"
		if len(t.Trend) > 0 {
			best = text.Value(t.Rank(), t.Best)
		}
		cells := []string{text.Table(c.Display.Catalog, t.Name), fmt.Sprint(t.Games), fmt.Sprint(t.Finished), text.Played(t.Played), fmt.Sprint(t.Lines), best}
		columns.Draw(c, row, func(i int) (string, tui.Style) { return cells[i], tui.Plain })
	}})
}

func (s *Screen) drawTrend(c *tui.Canvas, a tui.Area, t *replaystore.Table) {
	rank := t.Rank()
	switch {
	case len(t.Against) > 0 && a.Rows > 0:
		drawRecords(c, a, t.Against)
		return
	case rank == mode.Unranked:
		screen.DrawEmpty(c, a, "No trend.", "This mode is not ranked.")
		return
	case len(t.Trend) == 0:
		screen.DrawEmpty(c, a, "No trend yet.", "Finish a ranked game to start one.")
		return
	}
	trends := text.Trends(t)
	shown := tui.Cycle(0, s.trend, len(trends))
	x, y := a.X, a.TakeRows(1).Y
	for i, trend := range trends {
		style := tui.Faint
		if i == shown {
			style = draw.Selection(c.Display, s.theme)
		}
		x = c.Text(x, y, " "+c.Display.T(trend.Name)+" ", style)
	}
	if only := trends[shown]; len(only.Values) == 1 {
		screen.DrawEmpty(c, a, only.Format(only.Values[0]), "Finish another ranked game to start a trend.")
		return
	}
	s.drawChart(c, a, trends[shown])
	if room := a.X + a.Cols - x - 2; room > 0 {
		c.Text(x+2, y, c.Display.Truncate(c.Display.T(caption(trends[shown])), room), tui.Plain)
	}
}

// drawRecords lists the matches against bots, in as many columns as it takes.
func drawRecords(c *tui.Canvas, a tui.Area, records replaystore.Records) {
	const width, gap = 35, 4
	for i, o := range records.Sorted() {
		if x, y := a.X+i/a.Rows*(width+gap), a.Y+i%a.Rows; x+width <= a.X+a.Cols {
			c.Text(x, y, c.Display.T(text.Opponents(o)), tui.Faint)
			c.RightAligned(x+width, y, c.Display.T(text.WonAndLost(records[o])), tui.Plain)
		}
	}
}

func caption(trend text.Trend) string {
	if trend.LowerIsBetter {
		return fmt.Sprintf("%v in %d games; lower is better", trend.Unit, len(trend.Values))
	}
	return fmt.Sprintf("%v in %d games", trend.Unit, len(trend.Values))
}

func (s *Screen) drawChart(c *tui.Canvas, a tui.Area, trend text.Trend) {
	const axisCols = 11
	values := trend.Values[max(len(trend.Values)-(a.Cols-axisCols), 0):]
	if least, greatest := slices.Min(values), slices.Max(values); greatest > least {
		c.RightAligned(a.X+axisCols-2, a.Y+a.Rows-1, trend.Format(least), tui.Faint)
		c.RightAligned(a.X+axisCols-2, a.Y, trend.Format(greatest), tui.Faint)
	} else {
		c.RightAligned(a.X+axisCols-2, a.Y+a.Rows/2, trend.Format(least), tui.Faint)
	}
	step := min((a.Cols-axisCols)/len(values), 4)
	for i, halves := range text.Heights(values, 2*a.Rows) {
		style := tui.Style{Fg: draw.Accent(c.Display, s.theme).Fg}
		if values[i] == trend.Best {
			style = tui.Strong
		}
		for dx := range max(step-1, 1) {
			drawBar(c, a.X+axisCols+i*step+dx, a.Y+a.Rows-1, halves, style)
		}
	}
}

// drawBar draws upwards from row y, for a height in half rows.
func drawBar(c *tui.Canvas, x, y, halves int, style tui.Style) {
	full, half := tui.HalfBlocks.Both, tui.HalfBlocks.Lower
	solid := style
	if c.Display.HalfBlock == 1 {
		solid.Bg = style.Fg // The background hides the seams that some fonts leave.
	} else {
		full, half = '#', '.'
	}
	for ; halves >= 2; halves, y = halves-2, y-1 {
		c.Set(x, y, full, solid)
	}
	if halves == 1 {
		c.Set(x, y, half, style)
	}
}
