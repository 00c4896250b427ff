package together

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tetris/internal/engine"
	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// keyInProjector leaves a leader their keys, so that one machine can both lead and show.
func (s *Screen) keyInProjector(k tui.Key, again bool) {
	switch code := k.PlainCode(); {
	case !k.WentDown():
	case s.visit.Projector && code == tui.Esc:
		s.Leave()
	case s.visit.Projector:
	case code == tui.Esc || code == 'p':
		s.projecting = false
	default:
		s.leaderKey(code, again)
	}
}

// typeFor returns the largest type, up to some size, in which all of some lines fit a space.
func typeFor(d *tui.Display, most draw.LargeType, space tui.Size, lines ...string) draw.LargeType {
	for t := most.On(d); t > 0; t = (t - 1).On(d) {
		tooWide := func(line string) bool { return t.Width(d, line) > space.Cols }
		if len(lines)*t.Rows() <= space.Rows && !slices.ContainsFunc(lines, tooWide) {
			return t
		}
	}
	return 0
}

// drawProjector needs no keys. It shows the room until a contest starts, and then its standings until the next.
func (s *Screen) drawProjector(c *tui.Canvas) {
	d, room, st := &c.Display, s.client.Room, s.client.Standings
	a := tui.Rect(1, 0, c.Cols-2, c.Rows-1)
	showsStandings := st != nil && s.plansContest() && room.StartsIn == 0
	s.drawJoinLines(c, &a, !showsStandings)
	rule, accent := a.TakeRows(1), draw.Accent(*d, s.host.Settings().Theme)
	c.Rule(a.X, rule.Y, a.Cols, tui.Faint)
	switch {
	case showsStandings:
		c.Text(a.X, rule.Y, d.Truncate(s.contestHeading(d), a.Cols-1)+" ", accent)
		if a.Rows > 30 {
			a.TakeRows(1)
		}
		s.drawLargeStandings(c, a)
	case room.StartsIn > 0:
		c.Centered(a.X, a.TakeRows(2).Y, a.Cols, d.Truncate(describe(d, room.Plan), a.Cols), accent)
		s.drawLargeCount(c, a)
	default:
		s.drawLargeRoom(c, a)
	}
	switch {
	case s.client.Notice != "":
		c.Centered(0, c.Rows-1, c.Cols, d.Truncate(d.T(s.client.Notice), c.Cols), draw.Alarm(*d, s.host.Settings().Theme))
	case s.visit.Projector:
	case room.Leads:
		tui.Hints.Centered(c, c.Rows-1, append(s.leaderHints(), tui.Hint("Esc", "back")))
	default:
		tui.Hints.Centered(c, c.Rows-1, []tui.Line{tui.Hint("Esc", "back")})
	}
}

// drawJoinLines takes the rows that it needs from the top of an area. Once a contest is on, they are few.
func (s *Screen) drawJoinLines(c *tui.Canvas, a *tui.Area, large bool) {
	d := &c.Display
	join, ssh, note := s.joinLines(d)
	intro := d.T("To join, type either line, with your own name for NAME:")
	if note != "" {
		intro = d.T("To join, type either line. The code ends the first, and ssh asks for it:")
	}
	c.Paragraph(a.TakeRows(1), intro, tui.Plain)
	t := draw.LargeType(0)
	if large {
		t = typeFor(d, 2, tui.Size{Cols: a.Cols, Rows: a.Rows / 3}, join, ssh)
	}
	for _, line := range []string{join, ssh} {
		if t > 0 {
			t.Draw(c, a.X, a.TakeRows(t.Rows()+1).Y+1, line, tui.Default)
		} else {
			c.Paragraph(a.TakeRows(len(d.Wrap(line, a.Cols))), line, tui.Strong)
		}
	}
}

func (s *Screen) drawLargeCount(c *tui.Canvas, a tui.Area) {
	d, accent := &c.Display, draw.Accent(c.Display, s.host.Settings().Theme)
	count := strconv.Itoa(max(s.countLeft(), 1))
	if t := typeFor(d, 10, a.Size, count); a.Rows > 0 {
		t.Draw(c, a.X+(a.Cols-t.Width(d, count))/2, a.Y+(a.Rows-t.Rows()+1)/2, count, accent.Fg)
	}
}

// drawLargeRoom shows who has a seat, so that each can see that they are in.
func (s *Screen) drawLargeRoom(c *tui.Canvas, a tui.Area) {
	d, room := &c.Display, s.client.Room
	accent := draw.Accent(*d, s.host.Settings().Theme)
	c.Paragraph(a.TakeRows(1), describe(d, room.Plan), accent)
	c.Paragraph(a.TakeRows(2), s.headcount(d)+"   "+d.T(s.news()), tui.Plain)
	if len(room.Seats) == 0 || s.plansContest() {
		a.Rows--
		c.Paragraph(tui.Rect(a.X, a.Y+a.Rows, a.Cols, 1), d.T("Once you are in the room, press Enter to play."), tui.Strong)
	}
	names := make([]string, len(room.Seats))
	for i, seat := range room.Seats {
		names[i] = nameOf(d, seat)
		if seat.Wins > 0 {
			names[i] = fmt.Sprintf("%s %d", names[i], seat.Wins)
		}
	}
	t := draw.LargeType(2).On(d)
	for t > 0 && !s.flow(nil, d, a, t, names) {
		t = (t - 1).On(d)
	}
	s.flow(c, d, a, t, names)
}

// flow sets names one after another, as words are set, and reports whether they all fit. With a nil
// canvas it only measures.
func (s *Screen) flow(c *tui.Canvas, d *tui.Display, a tui.Area, t draw.LargeType, names []string) bool {
	x, y := 0, 0
	for i, name := range names {
		name = largeName(d, t, name, a.Cols)
		if x+t.Width(d, name) > a.Cols {
			x, y = 0, y+t.Rows()
		}
		if y+t.Rows() > a.Rows {
			return false
		}
		if c != nil { // Colours tell one name from the next.
			t.Draw(c, a.X+x, a.Y+y, name, draw.Colour(*d, s.host.Settings().Theme, engine.I+engine.Kind(i%engine.Kinds)))
		}
		x += t.Width(d, name) + 2 + 3*int(t)
	}
	return true
}

// largeName cuts a name to fit some columns. Where that lets large type set it, it is in capitals and
// without accents.
func largeName(d *tui.Display, t draw.LargeType, name string, cols int) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFD.String(name))
	if !t.Has(plain) {
		return d.Truncate(name, max(cols, 1))
	}
	if t.Width(d, plain) <= cols {
		return plain
	}
	for plain != "" && t.Width(d, plain+".") > cols {
		plain = plain[:len(plain)-1]
	}
	return plain + "."
}

// drawLargeStandings has the best few in large type, the leading wells beside them, and under them the
// rest, a page at a time.
func (s *Screen) drawLargeStandings(c *tui.Canvas, a tui.Area) {
	d, st := &c.Display, s.client.Standings
	side := a
	side.Cols = max(a.Cols/4, 22)
	side.X = a.X + a.Cols - side.Cols
	if a.Cols >= 2*side.Cols {
		if clock := s.timeLeft(); !st.Final {
			t := typeFor(d, 2, tui.Size{Cols: side.Cols, Rows: side.Rows / 5}, clock)
			t.Draw(c, side.X+side.Cols-t.Width(d, clock), side.TakeRows(t.Rows()).Y, clock, tui.Default)
		}
		s.drawWells(c, side, side.Cols)
		a.Cols -= side.Cols + 3
	}
	shown := s.drawLeaders(c, &a)
	if rest := st.Rows[shown:]; len(rest) > 0 {
		s.drawTheRest(c, a, shown)
	}
}

// drawLeaders takes the rows that it needs from the top of an area, and returns how many it has shown.
func (s *Screen) drawLeaders(c *tui.Canvas, a *tui.Area) (shown int) {
	// The type must leave room for so many rows, each with a place, a name and a figure.
	const fewest, placeAndName = 5, 9
	d, st, theme := &c.Display, s.client.Standings, s.host.Settings().Theme
	sample := strings.Repeat("0", placeAndName+max(len(widestFigure(st)), 2))
	t := typeFor(d, 2, a.Size, slices.Repeat([]string{sample}, fewest)...)
	if t == 0 {
		return 0
	}
	if shown = min(len(st.Rows), a.Rows/t.Rows()); shown < len(st.Rows) {
		shown = max(a.Rows*3/4/t.Rows(), 1)
	}
	gap := 3 * int(t)
	placeCols := t.Width(d, strconv.Itoa(st.Rows[shown-1].Place)) + gap
	for _, row := range st.Rows[:shown] {
		y, place, value := a.TakeRows(t.Rows()).Y, strconv.Itoa(row.Place), figure(st.Rank, row)
		colour := tui.Default
		if row.Place == 1 {
			colour = draw.Colour(*d, theme, engine.O)
		}
		t.Draw(c, a.X, y, place, draw.Accent(*d, theme).Fg)
		t.Draw(c, a.X+placeCols, y, largeName(d, t, row.Name, a.Cols-placeCols-gap-t.Width(d, value)), colour)
		t.Draw(c, a.X+a.Cols-t.Width(d, value), y, value, draw.Accent(*d, theme).Fg)
	}
	return shown
}

// drawTheRest sets the standings from some row on in the terminal's own type.
func (s *Screen) drawTheRest(c *tui.Canvas, a tui.Area, from int) {
	const gap, longestName = 3, 16
	d, st := &c.Display, s.client.Standings
	grid := briefGrid(st)
	nameCols := 0
	for _, row := range st.Rows[from:] {
		nameCols = min(max(nameCols, d.Width(row.Name)), longestName)
	}
	cols := min(grid[0].Width+2+nameCols+2+grid[2].Width, a.Cols)
	if a.Rows == 0 {
		return
	}
	pages := slices.Collect(slices.Chunk(st.Rows[from:], (a.Cols+gap)/(cols+gap)*a.Rows))
	styles := [...]tui.Style{tui.Faint, tui.Strong, draw.Accent(*d, s.host.Settings().Theme)}
	for i, row := range pages[s.turn()%len(pages)] {
		cells := briefCells(st, row)
		place := tui.Row{X: a.X + i/a.Rows*(cols+gap), Y: a.Y + i%a.Rows, Cols: cols}
		grid.Draw(c, place, func(column int) (string, tui.Style) { return cells[column], styles[column] })
	}
}
