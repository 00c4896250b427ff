package together

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/game/draw"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/screen/scoreboard"
	"tetris/internal/game/store/records"
	"tetris/internal/tui"
)

// hallPage is what the player has done in the hall.
type hallPage struct {
	rooms tui.List
	// selected names the room under the selection.
	selected string
	// newName is the name of the room that is being opened, or nil.
	newName *field
	// tables covers the hall unless it is nil. It is given the server's tables through fill.
	tables *scoreboard.Screen
	fill   func(*records.Book)
	filled *netplay.Tables
}

// selectedRoom moves the selection by a key, and returns the selected room. It returns nil on the
// first row, which opens a new room.
func (s *Screen) selectedRoom(code tui.Code) *netplay.Listing {
	h, rooms := &s.hall, s.client.Hall.Rooms
	// The selection follows its room, as others open and close.
	h.rooms.Index = 1 + slices.IndexFunc(rooms, func(r netplay.Listing) bool { return r.Name == h.selected })
	h.rooms.Move(code, 1+len(rooms))
	if h.rooms.Index == 0 {
		h.selected = ""
		return nil
	}
	h.selected = rooms[h.rooms.Index-1].Name
	return &rooms[h.rooms.Index-1]
}

func (s *Screen) keyInHall(k tui.Key) {
	h, code := &s.hall, k.Navigation()
	if k.PlainCode() == 'w' && k.WentDown() { // Here W means watch, not Up.
		code = 'w'
	}
	room := s.selectedRoom(code)
	switch {
	case code == tui.Esc:
		s.Leave()
	case code == 't':
		h.tables, h.filled = scoreboard.New(s.host, "", nil), nil
		h.fill = h.tables.ShowEveryone(nil)
		s.client.AskTables()
	case code == tui.Enter && room == nil:
		h.newName = &field{longest: netplay.MaxRoomName}
	case (code == tui.Enter || code == 'w') && room != nil:
		s.client.Enter(room.Name, code == 'w')
	}
}

func (s *Screen) keyInNewRoom(k tui.Key) {
	switch name := strings.TrimSpace(s.hall.newName.String()); {
	case struck(k, tui.Esc):
		s.hall.newName = nil
	case !struck(k, tui.Enter):
		s.hall.newName.edit(k)
	case name != "" && netplay.CheckRoomName(name) != nil:
		s.client.Notice = sentence(netplay.CheckRoomName(name).Error())
	default:
		s.hall.newName = nil
		s.client.Enter(name, false)
	}
}

// updateTables shows the server's tables once they have come.
func (s *Screen) updateTables() {
	if h, tables := &s.hall, s.client.Tables; h.tables != nil && tables != h.filled {
		book := new(records.Book)
		book.Update(tables.Board(), nil)
		h.filled = tables
		h.fill(book)
	}
}

func (s *Screen) drawNewRoom(c *tui.Canvas) {
	body := s.frame("New room", tui.Hint("Enter", "open"), tui.Hint("Esc", "back")).Draw(c)
	body.TakeRows(body.Rows / 5)
	s.hall.newName.draw(c, &body, "Type a name for the room, or only Enter for a number.", true, s.host.Settings().Theme)
}

func (s *Screen) drawHall(c *tui.Canvas) {
	d, rooms, theme := &c.Display, s.client.Hall.Rooms, s.host.Settings().Theme
	hints := []tui.Line{tui.Hint(tui.UpDown, "select"), tui.Hint("Enter", "open")}
	if s.selectedRoom(tui.Unnamed) != nil {
		hints = append(hints[:1], tui.Hint("Enter", "go in"), tui.Hint("W", "watch"))
	}
	hints = append(hints, tui.Hint("T", "scores"), tui.Hint("Esc", s.host.EscLabel()))
	body := s.frame(fmt.Sprintf("Hall: you are %s", s.client.Name), hints...).Draw(c)
	s.drawSoloists(c, &body)
	columns := tui.Grid{
		{Title: "Room", Width: netplay.MaxRoomName},
		{Title: "Game", Width: len(netplay.Contest), MinRowCols: 50},
		{Title: "Seats", Width: len("100/100"), Right: true},
		{Title: "Players"},
		{Width: len("playing"), MinRowCols: 56},
		{Title: "Watching", Width: len("Watching"), Right: true, MinRowCols: 68},
	}
	columns.DrawTitles(c, body.TakeRows(1))
	s.hall.rooms.Draw(c, body, draw.Selection(*d, theme), tui.Rows{Count: 1 + len(rooms), Draw: func(i int, row tui.Row) {
		if i == 0 {
			row.Pair(c, d.T("New room"), "", tui.Faint)
			return
		}
		room := rooms[i-1]
		seats := fmt.Sprintf("%d/%d", len(room.Players), room.Game.Seats())
		cells := [...]string{room.Name, d.T(string(room.Game)), seats, playerList(d, room.Players), d.T("waiting"), strconv.Itoa(room.Spectators)}
		styles := [...]tui.Style{tui.Strong, tui.Plain, tui.Plain, tui.Plain, draw.Accent(*d, theme), tui.Faint}
		if room.Plus {
			cells[1] += "+"
		}
		if room.Playing {
			cells[4], styles[4] = d.T("playing"), tui.Faint
		}
		columns.Draw(c, row, func(i int) (string, tui.Style) { return cells[i], styles[i] })
	}})
	if len(rooms) == 0 {
		c.Centered(body.X, body.Y+max(body.Rows/3, 1), body.Cols, d.T("No room is open yet."), tui.Faint)
	}
}

// drawSoloists takes the rows that it needs, up to a third, from the bottom of an area.
func (s *Screen) drawSoloists(c *tui.Canvas, a *tui.Area) {
	d, hall := &c.Display, s.client.Hall
	if hall.AloneCount == 0 {
		return
	}
	names := make([]string, len(hall.Alone))
	for i, each := range hall.Alone {
		names[i] = each.Name + " (" + d.T(each.Mode) + ")"
	}
	x, cols := a.X+tui.RowMargin, a.Cols-2*tui.RowMargin
	lines := d.WrapTo(strings.Join(names, ", "), tui.Size{Cols: cols, Rows: a.Rows/3 - 1})
	a.Rows -= len(lines) + 2
	c.Text(x, a.Y+a.Rows+1, d.Catalog.Sprintf("Playing alone: %d", hall.AloneCount), tui.Faint)
	for i, line := range lines {
		c.Text(x, a.Y+a.Rows+2+i, line, tui.Plain)
	}
}

// playerList names a room's players. A listing has only their names, so a bot is known by its name.
func playerList(d *tui.Display, names []string) string {
	names = slices.Clone(names)
	for i, name := range names {
		if strings.HasPrefix(name, "Bot ") {
			names[i] = d.T(name)
		}
	}
	return strings.Join(names, ", ")
}
