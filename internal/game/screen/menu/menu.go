// Package menu is the main menu.
package menu

import (
	"cmp"
	"slices"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/screen"
	"tetris/internal/game/text"
	"tetris/internal/tui"
)

// Item is one line of a Menu.
type Item struct {
	// Detail stands beside the Label, and About is shown while it is selected.
	Label, Detail, About string
	// Gap puts a blank line before the item.
	Gap    bool
	Choice *Choice
	// Plus, unless nil, says whether the item is played under the plus rules. R switches it.
	Plus *bool
	Do   func()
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
	// Title is empty for the main menu.
	Title string
	// Note, unless empty, is shown all the time: in place of the title, if it fits there.
	Note string
	// SwitchLanguage, unless nil, is what Tab does.
	SwitchLanguage func()

	items func() []Item
	theme func() draw.Theme

	list tui.List
	// selected is the label of the selected item, so that the selection follows the item when others
	// come and go. Until the first key it is empty, and the selection stays at the top.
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
	if k.WentDown() {
		m.message = ""
	}
	code := k.Navigation()
	_, item := m.current(code)
	switch {
	case code == tui.Esc:
		m.Leave()
	case code == tui.Tab && m.SwitchLanguage != nil:
		m.SwitchLanguage()
	case code == 'r' && item.Plus != nil && k.WentDown():
		*item.Plus = !*item.Plus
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
	page := screen.Frame{Title: m.Title, Theme: m.theme(), Alert: m.message, Hints: []tui.Line{tui.Hint(tui.UpDown, "select")}}
	if item.Choice.offered() {
		page.Hints = append(page.Hints, tui.Hint(tui.LeftRight, "change"))
	}
	if item.Plus != nil {
		page.Hints = append(page.Hints, tui.Hint("R", "rules"))
	}
	page.Hints = append(page.Hints, tui.Hint("Enter", "choose"), tui.Hint("Esc", "leave"))
	if m.SwitchLanguage != nil && !c.Display.ASCII {
		page.Hints = append(page.Hints, tui.Line{Key: "Tab", Text: text.OtherLanguage(&c.Display), Verbatim: true})
	}
	side := 1 + logo.Size().Cols + gutter
	wide := c.Cols-4 >= side+leastListCols
	if !wide && m.Title == "" {
		page.Title = "TETRIS"
	}
	if c.Display.Width(c.Display.T(m.Note)) <= c.Cols-6 {
		page.Title = cmp.Or(m.Note, page.Title)
	} else {
		page.Alert = cmp.Or(m.message, m.Note)
	}
	body := page.Draw(c)

	list := body
	if wide {
		if m.message == "" && list.Rows > rowsOf(items) {
			list.TakeRows(1)
		}
		drawCover(c, tui.Rect(body.X+1, list.Y, logo.Size().Cols, list.Rows), page.Theme, item)
		list.X, list.Cols = list.X+side, list.Cols-side
	} else if m.message == "" {
		list.Rows -= aboutRows + 1
		c.Paragraph(tui.Rect(body.X, list.Y+list.Rows+1, body.Cols, aboutRows), c.Display.T(item.About), tui.Faint)
	}
	m.list.Draw(c, list, draw.Selection(c.Display, page.Theme), tui.Rows{
		Count: len(items),
		Gap:   func(i int) bool { return items[i].Gap },
		Draw: func(i int, r tui.Row) {
			detail := c.Display.T(items[i].Detail)
			if r.Selected && !wide && item.Choice.offered() {
				detail = screen.Adjustable(&c.Display, c.Display.T(item.Choice.label()))
			}
			r.Pair(c, c.Display.T(items[i].Label), detail, tui.Faint)
		},
	})
}

// rowsOf counts some items and the gaps between them.
func rowsOf(items []Item) int {
	rows := len(items)
	for _, item := range items {
		if item.Gap {
			rows++
		}
	}
	return rows
}
