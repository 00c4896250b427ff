package together

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/text"
	"tetris/internal/tui"
)

// contestPage is how far the player has followed the room's contest.
type contestPage struct {
	// name and final are those of the latest standings.
	name  string
	final bool
	// shown is set while the standings take the place of the room.
	shown bool
	// since is when the contest was first seen, or seen to end.
	since time.Duration
	// scrolledTo is the row that the player has moved to, or negative.
	scrolledTo int
	rows       columns
}

// followContest brings up the standings when a contest starts and when it ends, and the room when the next is about to.
func (s *Screen) followContest(now time.Duration) {
	p, st, room := &s.contest, s.client.Standings, s.client.Room
	switch {
	case st == nil || room == nil:
		*p = contestPage{}
		return
	case st.Contest != p.name:
		*p = contestPage{name: st.Contest, final: st.Final, shown: !st.Final || st.You != netplay.NoSeat, scrolledTo: -1, since: now}
	case st.Final && !p.final:
		p.final, p.shown, p.scrolledTo, p.since = true, true, -1, now
	}
	if s.match != nil && s.match.Match.InContest() && s.match.EndedAt() != tui.Never {
		s.dismissed = s.dismissed || st.Final || now >= s.match.EndedAt()+resultStays
	}
	p.shown = p.shown && (room.StartsIn == 0 || !st.Final)
	if st.Final && st.You != netplay.NoSeat {
		s.summary = func(c *tui.Catalog) string { return c.Translate(ownResult(st)) }
	}
}

// figure is what ranks a game.
func figure(rank mode.Rank, row contest.Standing) string {
	switch {
	case rank == mode.ByTime && row.Status == contest.Finished:
		return text.Clock(row.Played(), 3)
	case rank == mode.ByTime:
		return strconv.Itoa(-row.ToGo)
	case rank == mode.ByLines:
		return strconv.Itoa(row.Lines)
	}
	return strconv.Itoa(row.Score)
}

// widestFigure is the text of the figure that takes the most room.
func widestFigure(st *netplay.Standings) (widest string) {
	for _, row := range st.Rows {
		if each := figure(st.Rank, row); len(each) > len(widest) {
			widest = each
		}
	}
	return widest
}

// ownResult needs the player to have a row.
func ownResult(st *netplay.Standings) string {
	return fmt.Sprintf("Your place: %d of %d", st.Rows[st.You].Place, len(st.Rows))
}

func (s *Screen) timeLeft() string {
	return text.Clock(wholeSeconds(s.client.ContestEnds-s.now), 0)
}

// contestHeading says what is played, and how it stands.
func (s *Screen) contestHeading(d *tui.Display) string {
	st := s.client.Standings
	if st.Final {
		return d.Catalog.Sprintf("%v: final standings", modeTitle(st.Mode))
	}
	return d.Catalog.Sprintf("%v: %s left", modeTitle(st.Mode), s.timeLeft())
}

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
	grid := tui.Grid{{Width: len(strconv.Itoa(len(st.Rows))), Right: true}, {}, {Width: len(widestFigure(st)), Right: true}}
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
		cells := [...]string{strconv.Itoa(row.Place), row.Name, figure(st.Rank, row)}
		grid.Draw(c, tui.Row{X: a.X + 1, Y: a.Y + line, Cols: a.Cols - 1}, func(column int) (string, tui.Style) { return cells[column], style })
	}
}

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
