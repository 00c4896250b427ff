package menu

import (
	"slices"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// Item is one line of the main menu.
type Item struct {
	// Detail stands beside the Label, and About is shown while it is selected.
	Label, Detail, About string
	// Gap puts a blank line before the item.
	Gap    bool
	Choice *Choice
	Do     func(now time.Duration)
}

// Choice is an option of an item, which Left and Right cycle.
type Choice struct {
	Labels []string
	Index  *int
}

func (ch *Choice) offered() bool { return ch != nil && len(ch.Labels) > 0 }

func (ch *Choice) label() string { return ch.Labels[cycle(*ch.Index, 0, len(ch.Labels))] }

// Main is the main menu.
type Main struct {
	Screen
	items func() []Item
	theme func() draw.Theme

	list List
	// selected is the label under the selection, which follows it when items come and go.
	selected string
	message  string
}

// NewMain returns a menu that asks for its items and theme whenever it needs them.
func NewMain(items func() []Item, theme func() draw.Theme) *Main {
	return &Main{items: items, theme: theme}
}

// Say shows a message until the next key.
func (m *Main) Say(text string) { m.message = text }

// current moves the selection by a key, and returns the items and the selected one.
func (m *Main) current(code tui.Code) ([]Item, Item) {
	items := m.items()
	if len(items) == 0 {
		return nil, Item{}
	}
	if i := slices.IndexFunc(items, func(it Item) bool { return it.Label == m.selected }); i >= 0 {
		m.list.Index = i
	}
	m.list.Move(code, len(items))
	m.selected = items[m.list.Index].Label
	return items, items[m.list.Index]
}

// Key implements tui.Scene.
func (m *Main) Key(now time.Duration, k tui.Key) {
	if k.Struck() {
		m.message = ""
	}
	code := Intent(k)
	switch _, item := m.current(code); {
	case code == tui.Esc:
		m.Close()
	case code == tui.Enter && item.Do != nil:
		item.Do(now)
	case (code == tui.Left || code == tui.Right) && item.Choice.offered():
		*item.Choice.Index = cycle(*item.Choice.Index, direction(code), len(item.Choice.Labels))
	}
}

// Draw implements tui.Scene.
func (m *Main) Draw(c *tui.Canvas) {
	const (
		leastListCols = 28
		gutter        = 2
		aboutRows     = 2
	)
	items, item := m.current(tui.Unnamed)
	page := Page{Theme: m.theme(), Alert: m.message, Hints: []Hint{{UpDown, "select"}}}
	if item.Choice.offered() {
		page.Hints = append(page.Hints, Hint{LeftRight, "change"})
	}
	page.Hints = append(page.Hints, Hint{"Enter", "choose"}, Hint{"Esc", "leave"})
	side := 1 + logo.size().Cols + gutter
	wide := c.Cols-4 >= side+leastListCols
	if !wide {
		page.Title = "TETRIS"
	}
	body := page.Draw(c)

	list := body
	if wide {
		if m.message == "" {
			list.Y, list.Rows = list.Y+1, list.Rows-1
		}
		drawCover(c, area(body.X+1, list.Y, logo.size().Cols, list.Rows), page.Theme, item)
		list.X, list.Cols = list.X+side, list.Cols-side
	} else if m.message == "" {
		list.Rows -= aboutRows + 1
		paragraph(c, area(body.X, list.Y+list.Rows+1, body.Cols, aboutRows), item.About, dim)
	}
	m.list.Draw(c, list, page.Theme, Rows{
		Count: len(items),
		Gap:   func(i int) bool { return items[i].Gap },
		Draw: func(i int, r Row) {
			detail := items[i].Detail
			if r.Selected && !wide && item.Choice.offered() {
				detail = adjustable(&c.Display, item.Choice.label())
			}
			r.Pair(c, items[i].Label, detail, dim)
		},
	})
}

// drawCover draws what is said of an item, between the logo and the skyline if
// there is room for them.
func drawCover(c *tui.Canvas, a tui.Area, t draw.Theme, item Item) {
	const textRows = 6
	if rows := logo.size().Rows + 1; a.Rows >= rows+textRows-1 {
		logo.draw(c, a.X, a.Y, t, true)
		a.Y, a.Rows = a.Y+rows, a.Rows-rows
	}
	if rows := skyline.size().Rows; a.Rows >= rows+textRows+1 {
		a.Rows -= rows
		skyline.draw(c, a.X, a.Y+a.Rows, t, true)
		a.Y, a.Rows = a.Y+1, a.Rows-1
	}
	c.Text(a.X, a.Y, c.Display.Truncate(item.Label, a.Cols), draw.Accent(c.Display, t))
	if item.Choice.offered() {
		c.RightAligned(a.X+a.Cols, a.Y, adjustable(&c.Display, item.Choice.label()), bold)
	}
	paragraph(c, area(a.X, a.Y+1, a.Cols, a.Rows-1), item.About, plain)
}
