package menu

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/tui"
	"tetris/scores"
)

// Scores is the score browser.
type Scores struct {
	Screen
	// Watch, if not nil, is called with the id of the entry that Enter is pressed on.
	Watch func(now time.Duration, id string) error
	// Theme colours the page.
	Theme draw.Theme

	load   func() ([]scores.Table, error)
	tables []scores.Table
	err    error
	// shown is the index of the table on show.
	shown   int
	list    List
	message string
	zone    *time.Location
}

// NewScores returns a browser that opens on the table named first, if there is
// one. It calls tables now and at each key, to show games saved since.
func NewScores(tables func() ([]scores.Table, error), first string) *Scores {
	s := &Scores{load: tables, zone: time.Local}
	s.reload(first)
	return s
}

func (s *Scores) reload(name string) {
	s.tables, s.err = s.load()
	s.shown = max(slices.IndexFunc(s.tables, func(t scores.Table) bool { return strings.EqualFold(t.Name, name) }), 0)
}

func (s *Scores) table() scores.Table {
	if len(s.tables) == 0 {
		return scores.Table{}
	}
	return s.tables[s.shown]
}

// Key implements tui.Scene.
func (s *Scores) Key(now time.Duration, k tui.Key) {
	code := Intent(k)
	if code == tui.Unnamed {
		return
	}
	s.message = ""
	switch entries := s.table().Entries; {
	case code == tui.Esc:
		s.Close()
		return
	case code == tui.Enter && s.Watch != nil && len(entries) > 0:
		if err := s.Watch(now, entries[s.list.Index].ID); err != nil {
			s.message = err.Error()
		}
		return
	case (code == tui.Left || code == tui.Right || code == tui.Tab) && len(s.tables) > 0:
		s.shown, s.list = cycle(s.shown, direction(code), len(s.tables)), List{}
	}
	s.reload(s.table().Name)
	s.list.Move(code, len(s.table().Entries))
}

// Draw implements tui.Scene.
func (s *Scores) Draw(c *tui.Canvas) {
	table := s.table()
	page := Page{Title: "Scores", Theme: s.Theme, Alert: s.message, Hints: s.hints()}
	if s.err != nil && s.message == "" {
		page.Alert = "The scores cannot be shown: " + s.err.Error()
	}
	body := page.Draw(c)
	// The tabs get blank lines around them if there are rows to spare.
	space := 0
	if body.Rows >= scores.MaxEntries+6 {
		space = 1
	}
	s.drawTabs(c, area(body.X, body.Y+space, body.Cols, 1))
	top := 1 + 2*space
	body.Y, body.Rows = body.Y+top, body.Rows-top
	switch {
	case len(table.Entries) > 0:
		s.drawEntries(c, body, table)
	case s.err == nil:
		c.Centered(body.X, body.Y+body.Rows/3, body.Cols, "No scores yet.", bold)
		c.Centered(body.X, body.Y+body.Rows/3+1, body.Cols, "The ten best games will be here.", dim)
	}
}

func (s *Scores) hints() []Hint {
	var hints []Hint
	if len(s.tables) > 1 {
		hints = append(hints, Hint{LeftRight, "table"})
	}
	if len(s.table().Entries) > 0 {
		hints = append(hints, Hint{UpDown, "select"})
		if s.Watch != nil {
			hints = append(hints, Hint{"Enter", "watch"})
		}
	}
	return append(hints, Hint{"Esc", "back"})
}

// drawTabs names as many tables as fit around the one on show.
func (s *Scores) drawTabs(c *tui.Canvas, a tui.Area) {
	d, room := &c.Display, a.Cols-2
	tab := func(i int) string { return " " + d.Truncate(s.tables[i].Name, room-2) + " " }
	first, width := 0, 0
	for i := range min(s.shown+1, len(s.tables)) {
		for width += d.Width(tab(i)); width > room; first++ {
			width -= d.Width(tab(first))
		}
	}
	if first > 0 {
		c.Set(a.X, a.Y, '<', bold)
	}
	x := a.X + 1
	for i := first; i < len(s.tables); i++ {
		if x+d.Width(tab(i)) > a.X+1+room {
			c.Set(a.X+a.Cols-1, a.Y, '>', bold)
			return
		}
		style := plain
		if i == s.shown {
			style = tui.Style{Fg: draw.Accent(*d, s.Theme).Fg, Attr: tui.Reverse}
		} else if len(s.tables[i].Entries) == 0 {
			style = dim
		}
		x = c.Text(x, a.Y, tab(i), style)
	}
}

// column is a figure of every entry of a table.
type column struct {
	title string
	ranks bool
	text  func(scores.Entry) string
	width int
}

// columnGap is the space before each column.
const columnGap = 3

// columns returns the figures that fit in room, the one that ranks first of all.
func (s *Scores) columns(t scores.Table, room int) []column {
	decimals := 3
	if t.Ranking == scores.ByScore {
		decimals = 0
	}
	var (
		score = column{title: "Score", text: func(e scores.Entry) string { return strconv.Itoa(e.Score) }}
		lines = column{title: "Lines", text: func(e scores.Entry) string { return strconv.Itoa(e.Lines) }}
		clock = column{title: "Time", text: func(e scores.Entry) string { return draw.Clock(e.Played, decimals) }}
		date  = column{title: "Date", text: func(e scores.Entry) string { return e.Date.In(s.zone).Format(time.DateOnly) }}
	)
	all := []column{score, lines, clock, date}
	switch t.Ranking {
	case scores.ByTime:
		all = []column{clock, lines, score, date}
	case scores.ByLines:
		all = []column{lines, clock, score, date}
	}
	all[0].ranks = true
	for i := range all {
		col := &all[i]
		col.width = len(col.title)
		for _, e := range t.Entries {
			col.width = max(col.width, len(col.text(e)))
		}
		if room -= col.width + columnGap; room < 0 && i > 0 {
			return all[:i]
		}
	}
	return all
}

func (s *Scores) drawEntries(c *tui.Canvas, a tui.Area, t scores.Table) {
	const placeCols, leastNameCols = 4, 10
	accent := draw.Accent(c.Display, s.Theme)
	columns := s.columns(t, a.Cols-2*RowMargin-placeCols-leastNameCols)
	line := func(r Row, place, name string, style tui.Style, text func(column) string) {
		x := r.X + r.Cols
		for _, col := range slices.Backward(columns) {
			if col.ranks {
				c.RightAligned(x, r.Y, text(col), r.Style(accent))
			} else {
				c.RightAligned(x, r.Y, text(col), r.Style(style))
			}
			x -= col.width + columnGap
		}
		c.RightAligned(r.X+placeCols-2, r.Y, place, r.Style(dim))
		c.Text(r.X+placeCols, r.Y, c.Display.Truncate(name, x-r.X-placeCols), r.Style(style))
	}
	heading := Row{X: a.X + RowMargin, Y: a.Y, Cols: a.Cols - 2*RowMargin}
	line(heading, "#", "Name", dim, func(col column) string { return col.title })
	s.list.Draw(c, area(a.X, a.Y+1, a.Cols, a.Rows-1), s.Theme, Rows{
		Count: len(t.Entries),
		Draw: func(i int, r Row) {
			e := t.Entries[i]
			line(r, strconv.Itoa(i+1), e.Name, plain, func(col column) string { return col.text(e) })
		},
	})
}
