package draw

import (
	"cmp"
	"strconv"
	"strings"

	"tetris/internal/game/match"
	"tetris/internal/tui"
)

const versusMargin = 2

// versusLayout is the versus screen in one window. Each seat has, from the left, a
// panel, the meter of waiting garbage, the well and the previews.
type versusLayout struct {
	seats           int
	scale, previews scale
}

func versusLayoutOf(seats int, look Look, d tui.Display) versusLayout {
	k := look.largest(d, func(k scale) tui.Size { return versusLayout{seats, k, k}.size() })
	l := versusLayout{seats, k, k}
	if d.Cols < l.size().Cols {
		l.previews = halfScale
	}
	return l
}

func (l versusLayout) panelCols() int { return l.scale.cols(4) }
func (l versusLayout) gap() int       { return 2 + l.previews.cols(2) }

func (l versusLayout) sideCols() int {
	return l.panelCols() + 1 + wellSize(l.scale).Cols + 1 + l.previews.cols(4)
}

func (l versusLayout) size() tui.Size {
	return tui.Size{Cols: l.seats*(l.sideCols()+l.gap()) - l.gap() + 2*versusMargin, Rows: wellSize(l.scale).Rows}
}

// sizeOn adds a row for the keys, if the display has one.
func (l versusLayout) sizeOn(d tui.Display) tui.Size {
	size := l.size()
	size.Rows = min(max(d.Rows, size.Rows), size.Rows+1)
	return size
}

// versus is the screen of a match.
type versus struct{ Board }

// draw paints the screen and returns the place for a dialog.
func (v versus) draw(c *tui.Canvas) tui.Area {
	s := v.State
	l := versusLayoutOf(len(s.Seats), v.Look, c.Display)
	size := l.size()
	for seat := range s.Seats {
		v.drawSide(c, l, seat)
	}
	floor := size.Rows - 1
	gap := versusMargin + l.sideCols() - l.previews.cols(4)
	c.Centered(gap, floor, l.previews.cols(4)+l.gap()+l.panelCols(), Clock((s.Now()/clockStep*clockStep).Duration(), 1), tui.Plain)
	for i, note := range v.Notes {
		y := size.Rows - 2*(len(v.Notes)-i)
		c.Fill(versusMargin, y, tui.Size{Cols: l.panelCols(), Rows: 2}, tui.Plain)
		c.Text(versusMargin, y, note.Key, tui.Faint)
		c.Text(versusMargin, y+1, note.Text, note.Style)
	}
	if v.Legend != nil && l.sizeOn(c.Display).Rows == size.Rows {
		c.RightAligned(size.Cols, floor, "?: keys", tui.Faint)
	}
	if l.sizeOn(c.Display).Rows > size.Rows {
		bar, fitting := tui.HintBar{Text: tui.Faint, Gap: 2}, []tui.Line(nil)
		for _, key := range v.Legend {
			if key.Key != "" && bar.Width(&c.Display, append(fitting, key)) <= size.Cols-2*versusMargin {
				fitting = append(fitting, key)
			}
		}
		bar.Centered(c, size.Rows, fitting)
	}
	return tui.Area{Size: size}
}

func (v versus) drawSide(c *tui.Canvas, l versusLayout, i int) {
	s, k, w := v.State, l.scale, v.well(i)
	seat, accent := &s.Seats[i], Accent(c.Display, v.Look.Theme)
	x, top := versusMargin+i*(l.sideCols()+l.gap()), k.rows(headroom)
	right := x + l.panelCols()
	c.Text(x, top-2, c.Display.Truncate(s.Game.SeatName(i), l.panelCols()+2), accent)
	c.Text(x, top, "Hold", tui.Faint)
	w.held(c, x, top+1, k)
	y, total := top+k.rows(2)+2, seat.Total()
	for _, figure := range [...]tui.Line{
		{Key: "Wins", Text: strconv.Itoa(seat.Wins)},
		{Key: "Sent", Text: strconv.Itoa(total.Sent)},
		{Key: "APM", Text: rate(attackAMinute(seat), 1)},
		{Key: "PPS", Text: rate(seat.PerSecond(total.Pieces), 2)},
	} {
		c.Text(x, y, figure.Key, tui.Faint)
		c.RightAligned(right, y, figure.Text, tui.Plain)
		y++
	}
	for _, name := range append(streaks(w.Player, l.panelCols()), callouts(w.Player)...) {
		for _, line := range c.Display.Wrap(name, l.panelCols()) {
			y++
			c.RightAligned(right, y, line, accent)
		}
	}

	w.Banner = cmp.Or(w.Banner, roundBanner(s, i))
	inside := w.draw(c, right+1, k)
	meter := '█'
	if c.Display.HalfBlock != 1 {
		meter = '!'
	}
	for up := range min(k.rows(w.Player.Incoming()), inside.Rows) {
		c.Set(right, inside.Y+inside.Rows-1-up, meter, tui.Style{Fg: Alarm(c.Display, w.Theme).Fg})
	}
	if x = inside.X + inside.Cols + 2; w.Previews > 0 {
		c.Text(x, top, "Next", tui.Faint)
		w.previews(c, x, top+1+int(l.previews%2), l.previews)
	}
}

// roundBanner says how a round that is not the last has ended for a seat.
func roundBanner(s *match.State, seat int) string {
	switch {
	case !s.Seats[seat].Ended() || s.Ended():
		return ""
	case s.Round.Decided && s.Round.Winner == seat:
		return "WINS THE ROUND"
	}
	return "TOPPED OUT"
}

func attackAMinute(seat *match.Seat) float64 { return seat.PerSecond(60 * seat.Total().Attack) }

// rate writes a figure in four columns, with as many of its decimals as fit.
func rate(value float64, decimals int) string {
	text := strconv.FormatFloat(min(value, 9999), 'f', decimals, 64)
	return strings.TrimSuffix(text[:min(len(text), 4)], ".")
}

// MatchScore says who has won a match, or how its rounds stand.
func MatchScore(s *match.State) string {
	var standings, losers []string
	for i := range s.Seats {
		wins := strconv.Itoa(s.Seats[i].Wins)
		standings = append(standings, s.Game.SeatName(i)+" "+wins)
		if i != s.Round.Winner {
			losers = append(losers, wins)
		}
	}
	if !s.Ended() {
		return "Unfinished: " + strings.Join(standings, ", ")
	}
	winner := s.Round.Winner
	return s.Game.SeatName(winner) + " wins, " + strconv.Itoa(s.Seats[winner].Wins) + " to " + strings.Join(losers, " to ")
}

// MatchResult is the dialog after a match, with a column for each seat.
func MatchResult(d *tui.Display, s *match.State) []tui.Line {
	const column = 12
	row := func(what string, style tui.Style, figure func(i int, seat *match.Seat) string) tui.Line {
		line := tui.Line{Key: what, Style: style}
		for i := range s.Seats {
			text := d.Truncate(figure(i, &s.Seats[i]), column-2)
			line.Text += strings.Repeat(" ", column-d.Width(text)) + text
		}
		return line
	}
	count := func(what string, figure func(match.Total) int) tui.Line {
		return row(what, tui.Plain, func(_ int, seat *match.Seat) string { return strconv.Itoa(figure(seat.Total())) })
	}
	return []tui.Line{
		tui.Title(MatchScore(s)),
		{},
		row(" ", tui.Strong, func(i int, _ *match.Seat) string { return s.Game.SeatName(i) }),
		row("Rounds won", tui.Plain, func(_ int, seat *match.Seat) string { return strconv.Itoa(seat.Wins) }),
		count("Pieces", func(t match.Total) int { return t.Pieces }),
		count("Lines", func(t match.Total) int { return t.Lines }),
		count("Rows sent", func(t match.Total) int { return t.Sent }),
		row("Attack a minute", tui.Plain, func(_ int, seat *match.Seat) string { return rate(attackAMinute(seat), 1) }),
		row("Pieces a second", tui.Plain, func(_ int, seat *match.Seat) string { return rate(seat.PerSecond(seat.Total().Pieces), 2) }),
	}
}
