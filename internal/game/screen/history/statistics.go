package history

import (
	"fmt"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/replaystore"
	"tetris/internal/game/report"
	"tetris/internal/game/screen/menu"
	"tetris/internal/tui"
)

// Statistics shows the totals, and the trend of the selected mode.
type Statistics struct {
	menu.Screen
	theme   draw.Theme
	stats   replaystore.Stats
	loaded  bool
	trouble string
	list    menu.List
}

// NewStatistics returns the screen, and starts adding up.
func NewStatistics(o Options) *Statistics {
	s := &Statistics{theme: o.Theme}
	o.background(func() func() {
		stats, err := o.Archive.Stats()
		return func() {
			if s.stats, s.loaded = stats, true; err != nil {
				s.trouble = err.Error()
			} else if len(stats.Trouble) > 0 {
				s.trouble = `Some files are left out; "tetris stats" says why.`
			}
		}
	})
	return s
}

// Key implements tui.Scene.
func (s *Statistics) Key(_ time.Duration, k tui.Key) {
	code := menu.Intent(k)
	if s.list.Move(code, len(s.stats.Tables)); code == tui.Esc {
		s.Close()
	}
}

// Draw implements tui.Scene.
func (s *Statistics) Draw(c *tui.Canvas) {
	const leastTrendRows, mostListRows = 5, 7
	tables := s.stats.Tables
	page := menu.Page{Title: "Statistics", Theme: s.theme, Alert: s.trouble}
	if len(tables) > 1 {
		page.Hints = []menu.Hint{{Key: menu.UpDown, Does: "mode"}}
	}
	page.Hints = append(page.Hints, menu.Hint{Key: "Esc", Does: "back"})
	body := page.Draw(c)
	if len(tables) == 0 {
		if s.loaded && s.trouble == "" {
			notice(c, body, "No games yet.", "Your totals and trends will be here.")
		}
		return
	}
	s.drawTotals(c, take(&body, 2))
	if body.Rows > leastTrendRows+mostListRows {
		take(&body, 1)
	}
	s.drawTables(c, take(&body, 1+min(len(tables), mostListRows, max(body.Rows-leastTrendRows-2, 1))))
	c.Rule(body.X, take(&body, 1).Y, body.Cols, dim)
	s.drawTrend(c, body, tables[s.list.Index])
}

func (s *Statistics) drawTotals(c *tui.Canvas, a tui.Area) {
	t := s.stats.Totals
	figures := []struct{ value, name string }{
		{fmt.Sprint(t.Games), "games"},
		{report.Played(t.Played), "played"},
		{fmt.Sprint(t.Lines), "lines"},
		{fmt.Sprint(t.Pieces), "pieces"},
	}
	width := a.Cols / len(figures)
	for i, f := range figures {
		c.Centered(a.X+i*width, a.Y, width, c.Display.Truncate(f.value, width), draw.Accent(c.Display, s.theme))
		c.Centered(a.X+i*width, a.Y+1, width, f.name, dim)
	}
}

func (s *Statistics) drawTables(c *tui.Canvas, a tui.Area) {
	columns := grid{
		{title: "Mode"},
		{title: "Games", width: 6, right: true},
		{title: "Finished", width: 8, right: true, from: 66},
		{title: "Time", width: 9, right: true, from: 46},
		{title: "Lines", width: 7, right: true, from: 56},
		{title: "Best", width: 9, right: true},
	}
	columns.drawTitles(c, take(&a, 1))
	s.list.Draw(c, a, s.theme, menu.Rows{Count: len(s.stats.Tables), Draw: func(i int, row menu.Row) {
		t, best := s.stats.Tables[i], "-"
		if len(t.Trend) > 0 {
			best = report.Value(t.Rank(), t.Best)
		}
		cells := []string{t.Name, fmt.Sprint(t.Games), fmt.Sprint(t.Finished), report.Played(t.Played), fmt.Sprint(t.Lines), best}
		columns.draw(c, row, func(i int) (string, tui.Style) { return cells[i], plain })
	}})
}

func (s *Statistics) drawTrend(c *tui.Canvas, a tui.Area, t *replaystore.Table) {
	rank := t.Rank()
	switch {
	case rank == mode.Unranked:
		notice(c, a, "No trend.", "This mode is not ranked.")
		return
	case len(t.Trend) == 0:
		notice(c, a, "No trend yet.", "Finish a ranked game to start one.")
		return
	}
	const axisCols = 11
	trend := t.Trend[max(len(t.Trend)-(a.Cols-axisCols), 0):]
	title := fmt.Sprintf("The %s of your last %d finished games", report.Measure(rank), len(trend))
	if len(trend) == 1 {
		title = fmt.Sprintf("The %s of your one finished game", report.Measure(rank))
	} else if rank == mode.ByTime {
		title += "; lower is better"
	}
	c.Text(a.X, take(&a, 1).Y, c.Display.Truncate(title, a.Cols), plain)

	heights, least, greatest := report.Heights(trend, 2*a.Rows)
	if greatest > least {
		c.RightAligned(a.X+axisCols-2, a.Y+a.Rows-1, report.Value(rank, least), dim)
		c.RightAligned(a.X+axisCols-2, a.Y, report.Value(rank, greatest), dim)
	} else {
		c.RightAligned(a.X+axisCols-2, a.Y+a.Rows/2, report.Value(rank, least), dim)
	}
	step := min((a.Cols-axisCols)/len(trend), 4)
	for i, halves := range heights {
		style := tui.Style{Fg: draw.Accent(c.Display, s.theme).Fg}
		if trend[i].Value == t.Best {
			style = bold
		}
		for dx := range max(step-1, 1) {
			drawBar(c, a.X+axisCols+i*step+dx, a.Y+a.Rows-1, halves, style)
		}
	}
}

// drawBar draws upwards from row y, for a height in half rows.
func drawBar(c *tui.Canvas, x, y, halves int, style tui.Style) {
	full, half := '█', '▄'
	solid := style
	if c.Display.HalfBlock == 1 {
		solid.Bg = style.Fg // which hides the seams that some fonts leave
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
