package together

import (
	"fmt"
	"strconv"

	"tetris/internal/game/draw"
	"tetris/internal/game/online/netplay"
	"tetris/internal/tui"
)

// sidebarCols is the width of the standings beside a player's own game, or 0 if there is no room.
func sidebarCols(d tui.Display, game tui.Size) int {
	const least, most = 18, 40
	if d.Cols-game.Cols < least {
		return 0
	}
	return min(d.Cols-game.Cols, most)
}

// drawOwnGame shows the player's place in the game's own panel, and in a wide window who is near them.
func (s *Screen) drawOwnGame(c *tui.Canvas) {
	st := s.client.Standings
	if st == nil || st.You == netplay.NoSeat {
		s.match.Draw(c, nil)
		return
	}
	notes := []tui.Line{
		{Key: "Place", Text: fmt.Sprintf("%d/%d", st.Rows[st.You].Place, len(st.Rows)), Style: tui.Strong},
		{Key: "Ends in", Text: s.timeLeft()},
	}
	game := s.match.Layout(c.Display)
	if side := c.Cols - game.Cols; side > 0 {
		s.drawSidebar(c, tui.Rect(game.Cols, 0, side, c.Rows-1))
	}
	s.match.Draw(c, notes, tui.Line{Text: ownResult(st)}, tui.Line{}, tui.Prompt("Enter: standings"))
}

func (s *Screen) drawSidebar(c *tui.Canvas, a tui.Area) {
	d, st, theme := &c.Display, s.client.Standings, s.host.Settings().Theme
	large, place := draw.LargeType(1).On(d), strconv.Itoa(st.Rows[st.You].Place)
	head := a.TakeRows(large.Rows() + 1)
	large.Draw(c, head.X+tui.RowMargin, head.Y, place, draw.Accent(*d, theme).Fg)
	c.Text(head.X+tui.RowMargin+large.Width(d, place)+1, head.Y+large.Rows()-1, "/"+strconv.Itoa(len(st.Rows)), tui.Faint)

	// The first three are always shown, and then those around the player.
	const podium = 3
	skipped := max(min(st.You-podium-(a.Rows-podium)/2, len(st.Rows)-a.Rows), 0)
	grid := briefGrid(st)
	for line := range min(a.Rows, len(st.Rows)) {
		i, style := line, tui.Plain
		if line >= podium {
			i += skipped
		}
		row := st.Rows[i]
		if i == st.You {
			style = draw.Selection(*d, theme)
			c.Fill(a.X+1, a.Y+line, tui.Size{Cols: a.Cols - 1, Rows: 1}, style)
		} else if !row.Status.GoesOn() {
			style = tui.Faint
		}
		cells := briefCells(st, row)
		grid.Draw(c, tui.Row{X: a.X + 1, Y: a.Y + line, Cols: a.Cols - 1}, func(column int) (string, tui.Style) { return cells[column], style })
	}
}
