package together

import (
	"slices"
	"strconv"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/online/netplay"
	"tetris/internal/tui"
)

func (s *Screen) keyInStandings(k tui.Key, again bool) {
	p, st, code := &s.contest, s.client.Standings, k.PlainCode()
	// In the first second after the end, a key is still meant for the game.
	if k.Phase == tui.Release || st.Final && st.Here && s.now < p.since+time.Second {
		return
	}
	switch row, moves := p.rows.move(code, s.selectedRow(), len(st.Rows)); {
	case moves:
		p.scrolledTo = row
	case !k.WentDown():
	case code == tui.Enter && s.client.Room.Elsewhere && !st.Final:
		s.client.SetStance(netplay.Seated)
	case code == tui.Tab || code == tui.Enter || code == tui.Esc && st.Final:
		p.shown = false
	case code == tui.Esc:
		s.escape(again)
	case code == 'p' && !s.hasSeat():
		s.projecting = true
	case code == 'e':
		s.leaderKey(code, again)
	}
}

func (s *Screen) selectedRow() int {
	if s.contest.scrolledTo >= 0 {
		return min(s.contest.scrolledTo, len(s.client.Standings.Rows)-1)
	}
	return s.client.Standings.You
}

func (s *Screen) standingsHints() []tui.Line {
	st, room := s.client.Standings, s.client.Room
	hints := []tui.Line{tui.Hint(tui.UpDown, "select"), tui.Hint("Tab", "room")}
	if !s.hasSeat() {
		hints = append(hints, tui.Hint("P", "projector"))
	}
	switch {
	case st.Final:
		return append(hints, tui.Hint("Esc", "back"))
	case room.Leads:
		hints = append(hints, s.leaderHints()...)
	}
	return append(hints, s.escapeHint())
}

func (s *Screen) drawStandings(c *tui.Canvas) {
	d, st, theme := &c.Display, s.client.Standings, s.host.Settings().Theme
	body := s.frame(s.roomTitle(d), s.standingsHints()...).Draw(c)
	heading := body.TakeRows(2)
	end := c.Text(heading.X, heading.Y, d.Truncate(s.contestHeading(d), heading.Cols), draw.Accent(*d, theme))
	note := ""
	switch {
	case s.client.Room.Elsewhere && !st.Final:
		c.Paragraph(tui.Rect(heading.X, heading.Y+1, heading.Cols, 1), d.T(playsElsewhere), tui.Faint)
	case st.You != netplay.NoSeat:
		note = d.T(ownResult(st))
	case !st.Final:
		note = d.T("You are watching.")
	}
	c.Paragraph(tui.Rect(end+3, heading.Y, heading.X+heading.Cols-end-3, 1), note, tui.Strong)
	t := s.standingsTable(d, st.Rows)
	// The heading has the player's own place, so the table starts with the winner.
	t.selected, t.inView = s.selectedRow(), s.contest.scrolledTo
	across := (t.count + max(body.Rows-2, 0)) / max(body.Rows-1, 1)
	wellCols := body.Cols - across*t.cols(t.nameCols)
	if !st.Final { // A live well is worth a second column of the table.
		wellCols = max(wellCols, min(body.Cols-t.cols(t.nameCols), body.Cols/3))
	}
	body.Cols -= s.drawWells(c, body, wellCols)
	s.contest.rows.draw(c, body, t)
}

// statusWords are for the games that do not simply go on, or last as long as the contest.
var statusWords = map[contest.Status]string{
	contest.Away: "dropped", contest.Finished: "finished", contest.ToppedOut: "is out", contest.Stopped: "stopped",
}

func (s *Screen) standingsTable(d *tui.Display, rows []contest.Standing) table {
	st, theme := s.client.Standings, s.host.Settings().Theme
	title := map[mode.Rank]string{mode.ByScore: "Score", mode.ByTime: "Time", mode.ByLines: "Lines"}[st.Rank]
	t := table{count: len(rows), selected: -1, bar: draw.Selection(*d, theme), nameCols: d.Width(d.T("Name")), grid: tui.Grid{
		{Title: "#", Width: len(strconv.Itoa(len(st.Rows))), Right: true},
		{Title: "Name"},
		{Title: title, Width: max(len(widestFigure(st)), len("Score")), Right: true},
	}}
	if !st.Final {
		t.grid = append(t.grid, tui.Column{Width: len("finished")})
	}
	for _, row := range rows {
		t.nameCols = max(t.nameCols, d.Width(row.Name))
	}
	t.cell = func(i, column int) (string, tui.Style) {
		row := rows[i]
		cells := [...]string{strconv.Itoa(row.Place), row.Name, figure(st.Rank, row), d.T(statusWords[row.Status])}
		return cells[column], [...]tui.Style{tui.Faint, tui.Plain, draw.Accent(*d, theme), tui.Faint}[column]
	}
	return t
}

// turnLasts is how long the same wells, or the same rows of a projector, are shown if there is no room for all.
const turnLasts = 5 * time.Second

func (s *Screen) turn() int { return int((s.now - s.contest.since) / turnLasts) }

// drawWells paints the leading wells in turn at the right of an area, in at most some columns. It
// returns how many it has used.
func (s *Screen) drawWells(c *tui.Canvas, a tui.Area, most int) (cols int) {
	const gap = 2
	st := s.client.Standings
	if len(st.Wells) == 0 {
		return 0
	}
	space := tui.Size{Cols: most - gap, Rows: a.Rows}
	size := draw.Snapshot(st.Wells[0].Cells).SizeIn(space)
	if !space.Holds(size) {
		return 0
	}
	pages := slices.Collect(slices.Chunk(st.Wells, most/(size.Cols+gap)))
	cols = len(pages[0]) * (size.Cols + gap)
	for i, well := range pages[s.turn()%len(pages)] {
		row := st.Rows[well.Row]
		place := tui.Area{X: a.X + a.Cols - cols + gap + i*(size.Cols+gap), Y: a.Y, Size: size}
		draw.Snapshot(well.Cells).Draw(c, place, draw.LookOf(s.host.Settings()), strconv.Itoa(row.Place)+" "+row.Name)
	}
	return cols
}
