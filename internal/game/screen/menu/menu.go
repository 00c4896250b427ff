// Package menu is the main menu.
package menu

import (
	"slices"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

// Item is one line of a Menu.
type Item struct {
	// Detail stands beside the Label, and About is shown while it is selected.
	Label, Detail, About string
	// Gap puts a blank line before the item.
	Gap    bool
	Choice *Choice
	Do     func()
}

// Choice is an option of an item, which Left and Right cycle.
type Choice struct {
	Labels []string
	Index  *int
}

func (ch *Choice) offered() bool { return ch != nil && len(ch.Labels) > 0 }

func (ch *Choice) label() string { return ch.Labels[tui.Cycle(*ch.Index, 0, len(ch.Labels))] }

// Menu is a list of items beside the logo.
type Menu struct {
	screen.Page
	items func() []Item
	theme func() draw.Theme

	list tui.List
	// selected is the label under the selection, which follows it when items come and go.
	// Until the first key it is empty, and the selection stays at the top.
	selected string
	message  string
}

// NewMenu returns a menu that asks for its items and theme whenever it needs them.
func NewMenu(items func() []Item, theme func() draw.Theme) *Menu {
	return &Menu{items: items, theme: theme}
}

// Say shows a message until the next key.
func (m *Menu) Say(text string) { m.message = text }

// current moves the selection by a key, and returns the items and the selected one.
func (m *Menu) current(code tui.Code) ([]Item, Item) {
	items := m.items()
	if len(items) == 0 {
		return nil, Item{}
	}
	if i := slices.IndexFunc(items, func(it Item) bool { return it.Label == m.selected }); i >= 0 {
		m.list.Index = i
	}
	m.list.Move(code, len(items))
	if m.selected != "" || code != tui.Unnamed {
		m.selected = items[m.list.Index].Label
	}
	return items, items[m.list.Index]
}

// Key implements tui.Scene.
func (m *Menu) Key(_ time.Duration, k tui.Key) {
	if k.Struck() {
		m.message = ""
	}
	code := k.Intent()
	switch _, item := m.current(code); {
	case code == tui.Esc:
		m.Leave()
	case code == tui.Enter && item.Do != nil:
		item.Do()
	case (code == tui.Left || code == tui.Right) && item.Choice.offered():
		*item.Choice.Index = tui.Cycle(*item.Choice.Index, code.Direction(), len(item.Choice.Labels))
	}
}

// Draw implements tui.Scene.
func (m *Menu) Draw(c *tui.Canvas) {
	const (
		leastListCols = 28
		gutter        = 2
		aboutRows     = 2
	)
	items, item := m.current(tui.Unnamed)
	page := screen.Frame{Theme: m.theme(), Alert: m.message, Hints: []tui.Line{tui.Hint(tui.UpDown, "select")}}
	if item.Choice.offered() {
		page.Hints = append(page.Hints, tui.Hint(tui.LeftRight, "change"))
	}
	page.Hints = append(page.Hints, tui.Hint("Enter", "choose"), tui.Hint("Esc", "leave"))
	side := 1 + logo.Size().Cols + gutter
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
		drawCover(c, tui.Rect(body.X+1, list.Y, logo.Size().Cols, list.Rows), page.Theme, item)
		list.X, list.Cols = list.X+side, list.Cols-side
	} else if m.message == "" {
		list.Rows -= aboutRows + 1
		c.Paragraph(tui.Rect(body.X, list.Y+list.Rows+1, body.Cols, aboutRows), item.About, tui.Faint)
	}
	m.list.Draw(c, list, draw.Selection(c.Display, page.Theme), tui.Rows{
		Count: len(items),
		Gap:   func(i int) bool { return items[i].Gap },
		Draw: func(i int, r tui.Row) {
			detail := items[i].Detail
			if r.Selected && !wide && item.Choice.offered() {
				detail = screen.Adjustable(&c.Display, item.Choice.label())
			}
			r.Pair(c, items[i].Label, detail, tui.Faint)
		},
	})
}
