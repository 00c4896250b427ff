// Package scoreboard is the screen of the score tables.
package scoreboard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/screen"
	"tetris/internal/game/store/records"
	"tetris/internal/game/text"
	"tetris/internal/tui"
	"tetris/scores"
)

// Host is what the screen needs of the program.
type Host interface {
	Settings() config.Settings
	Records() *records.Book
	Zone() *time.Location
}

// Watch shows the replay of the game with an id, or calls failed.
type Watch func(id string, failed func(error))

// Screen implements tui.Scene.
type Screen struct {
	screen.Page
	host  Host
	theme draw.Theme
	// source is the set of tables that is shown. On a server, other is the set that M switches to.
	*source
	other *source

	tables []scores.Table
	err    error
	// shown is the index of the table on show.
	shown   int
	list    tui.List
	message string
}

// source is a set of tables, with the way to watch their replays.
type source struct {
	title, whose string
	// book is nil while the tables are loading.
	book  *records.Book
	watch Watch
}

// New returns the screen, open at the table named first if that exists. The tables are reread at each
// key, so they include newly saved games. With a nil watch, Enter does nothing.
func New(host Host, first string, watch Watch) *Screen {
	s := &Screen{host: host, theme: host.Settings().Theme, source: &source{"Scores", "mine", host.Records(), watch}}
	s.reload(first)
	return s
}

// ShowEveryone switches to a server's tables. They show as loading until they are passed to the
// function that it returns. M switches back to the player's own tables.
func (s *Screen) ShowEveryone(watch Watch) (loaded func(*records.Book)) {
	everyone := &source{title: "Scores: everyone's best", whose: "everyone's", watch: watch}
	s.other = everyone
	s.switchSource()
	return func(book *records.Book) {
		everyone.book = book
		s.reload(s.table().Name)
	}
}

func (s *Screen) switchSource() {
	s.source, s.other, s.list = s.other, s.source, tui.List{}
	s.reload(s.table().Name)
}

func (s *Screen) reload(name string) {
	if s.book == nil {
		s.tables, s.err = []scores.Table{{Name: name}}, nil
	} else {
		s.tables, s.err = s.book.Tables()
	}
	s.shown = max(slices.IndexFunc(s.tables, func(t scores.Table) bool { return strings.EqualFold(t.Name, name) }), 0)
}

func (s *Screen) table() scores.Table {
	if len(s.tables) == 0 {
		return scores.Table{}
	}
	return s.tables[s.shown]
}

// Key implements tui.Scene.
func (s *Screen) Key(_ time.Duration, k tui.Key) {
	code := k.Navigation()
	if code == tui.Unnamed {
		return
	}
	s.message = ""
	switch entries := s.table().Entries; {
	case code == tui.Esc:
		s.Leave()
		return
	case code == tui.Enter && s.watch != nil && len(entries) > 0:
		s.watch(entries[s.list.Index].ID, func(err error) { s.message = err.Error() })
		return
	case code == 'm' && s.other != nil:
		s.switchSource()
	case (code == tui.Left || code == tui.Right || code == tui.Tab) && len(s.tables) > 0:
		s.shown, s.list = tui.Cycle(s.shown, code.Direction(), len(s.tables)), tui.List{}
	}
	s.reload(s.table().Name)
	s.list.Move(code, len(s.table().Entries))
}

// Layout implements tui.Scene. A server's tables are long, and so take more of a large window.
func (s *Screen) Layout(d tui.Display) tui.Size {
	const widest = 140 // Any wider, and the eye loses its way from a name to the figures.
	if s.other == nil {
		return s.Page.Layout(d)
	}
	return screen.PageWithin(d, tui.Size{Cols: widest, Rows: d.Rows})
}

// Draw implements tui.Scene.
func (s *Screen) Draw(c *tui.Canvas) {
	table := s.table()
	page := screen.Frame{Title: s.title, Theme: s.theme, Alert: s.message, Hints: s.hints()}
	if s.err != nil && s.message == "" {
		page.Alert = fmt.Sprintf("The scores cannot be shown: %v", s.err)
	}
	body := page.Draw(c)
	// The tabs get blank lines around them if there are rows to spare.
	space := 0
	if body.Rows >= scores.MaxEntries+6 {
		space = 1
	}
	s.drawTabs(c, tui.Rect(body.X, body.Y+space, body.Cols, 1))
	body.TakeRows(1 + 2*space)
	switch {
	case len(table.Entries) > 0:
		s.drawEntries(c, body, table)
	case s.book == nil:
		screen.DrawEmpty(c, body, "The tables are loading.", "They will be here in a moment.")
	case s.err == nil:
		screen.DrawEmpty(c, body, "No scores yet.", "The ten best games will be here.")
	}
}

func (s *Screen) hints() []tui.Line {
	var hints []tui.Line
	if len(s.tables) > 1 {
		hints = append(hints, tui.Hint(tui.LeftRight, "table"))
	}
	if len(s.table().Entries) > 0 {
		hints = append(hints, tui.Hint(tui.UpDown, "select"))
		if s.watch != nil {
			hints = append(hints, tui.Hint("Enter", "watch"))
		}
	}
	if s.other != nil {
		hints = append(hints, tui.Hint("M", s.other.whose))
	}
	return append(hints, tui.Hint("Esc", "back"))
}

// drawTabs names as many tables as fit around the table that is shown.
func (s *Screen) drawTabs(c *tui.Canvas, a tui.Area) {
	d, room := &c.Display, a.Cols-2
	tab := func(i int) string { return " " + d.Truncate(text.Table(d.Catalog, s.tables[i].Name), room-2) + " " }
	first, width := 0, 0
	for i := range min(s.shown+1, len(s.tables)) {
		for width += d.Width(tab(i)); width > room; first++ {
			width -= d.Width(tab(first))
		}
	}
	if first > 0 {
		c.Set(a.X, a.Y, '<', tui.Strong)
	}
	x := a.X + 1
	for i := first; i < len(s.tables); i++ {
		if x+d.Width(tab(i)) > a.X+1+room {
			c.Set(a.X+a.Cols-1, a.Y, '>', tui.Strong)
			return
		}
		style := tui.Plain
		if i == s.shown {
			style = draw.Selection(*d, s.theme)
		} else if len(s.tables[i].Entries) == 0 {
			style = tui.Faint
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

// columns returns the figures that fit in room. The figure by which the table is ranked comes first,
// and is always included.
func (s *Screen) columns(d *tui.Display, t scores.Table, room int) []column {
	decimals := 3
	if t.Ranking == scores.ByScore {
		decimals = 0
	}
	var (
		score = column{title: "Score", text: func(e scores.Entry) string { return strconv.Itoa(e.Score) }}
		lines = column{title: "Lines", text: func(e scores.Entry) string { return strconv.Itoa(e.Lines) }}
		clock = column{title: "Time", text: func(e scores.Entry) string { return text.Clock(e.Played, decimals) }}
		date  = column{title: "Date", text: func(e scores.Entry) string { return e.Date.In(s.host.Zone()).Format(time.DateOnly) }}
	)
	all := []column{score, lines, clock, date}
	switch t.Ranking {
	case scores.ByTime:
		all = []column{clock, lines, date}
	case scores.ByLines:
		all = []column{lines, clock, score, date}
	}
	all[0].ranks = true
	for i := range all {
		col := &all[i]
		col.title = d.T(col.title)
		col.width = d.Width(col.title)
		for _, e := range t.Entries {
			col.width = max(col.width, len(col.text(e)))
		}
		room -= col.width + columnGap
		if room < 0 && i > 0 {
			return all[:i]
		}
	}
	return all
}

func (s *Screen) drawEntries(c *tui.Canvas, a tui.Area, t scores.Table) {
	const leastNameCols = 10
	placeCols := max(len(strconv.Itoa(len(t.Entries))), 2) + 2
	accent := draw.Accent(c.Display, s.theme)
	columns := s.columns(&c.Display, t, a.Cols-2*tui.RowMargin-placeCols-leastNameCols)
	line := func(r tui.Row, place, name string, style tui.Style, text func(column) string) {
		x := r.X + r.Cols
		for _, col := range slices.Backward(columns) {
			if col.ranks {
				c.RightAligned(x, r.Y, text(col), r.Style(accent))
			} else {
				c.RightAligned(x, r.Y, text(col), r.Style(style))
			}
			x -= col.width + columnGap
		}
		c.RightAligned(r.X+placeCols-2, r.Y, place, r.Style(tui.Faint))
		c.Text(r.X+placeCols, r.Y, c.Display.Truncate(name, x-r.X-placeCols), r.Style(style))
	}
	heading := tui.Row{X: a.X + tui.RowMargin, Y: a.Y, Cols: a.Cols - 2*tui.RowMargin}
	line(heading, "#", c.Display.T("Name"), tui.Faint, func(col column) string { return col.title })
	s.list.Draw(c, tui.Rect(a.X, a.Y+1, a.Cols, a.Rows-1), draw.Selection(c.Display, s.theme), tui.Rows{
		Count: len(t.Entries),
		Draw: func(i int, r tui.Row) {
			e := t.Entries[i]
			line(r, strconv.Itoa(i+1), e.Name, tui.Plain, func(col column) string { return col.text(e) })
		},
	})
}
