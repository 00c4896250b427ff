package draw

import (
	"strconv"
	"strings"

	"tetris/internal/tui"
)

// Each seat's part of the versus screen, from the left: the panel, the meter of waiting
// garbage, the well and the previews.
const (
	sidePanel = 8
	sideCols  = sidePanel + 1 + wellCols + 8
	sideGap   = 2
)

// Side is one seat of a match.
type Side struct {
	Well
	Name, Pace string
	Wins, Sent int
	// Banner, if any, lies over the well.
	Banner string
}

// Versus is what the screen of a match shows.
type Versus struct {
	Sides  []Side
	Clock  string
	Legend []tui.Line
	// Notes go in the corner under the first player's panel, two rows each.
	Notes []tui.Line
}

// VersusSize returns the size of the screen, with a row for the keys if there is one.
func VersusSize(seats int, d tui.Display) tui.Size {
	return tui.Size{Cols: seats*(sideCols+sideGap) - sideGap, Rows: min(max(d.Rows, wellRows), wellRows+1)}
}

// BelowBanners returns the part of the place for a dialog that leaves the banners in view.
func BelowBanners(place tui.Area) tui.Area {
	place.Y, place.Rows = place.Rows/2, place.Rows/2
	return place
}

// Draw paints the screen and returns the place for a dialog.
func (v Versus) Draw(c *tui.Canvas) tui.Area {
	size := VersusSize(len(v.Sides), c.Display)
	for i, side := range v.Sides {
		side.draw(c, i*(sideCols+sideGap))
	}
	c.RightAligned(sideCols, wellRows-1, v.Clock, tui.Plain)
	for i, note := range v.Notes {
		y := wellRows - 2*(len(v.Notes)-i)
		c.Fill(0, y, tui.Size{Cols: sidePanel, Rows: 2}, tui.Plain)
		c.Text(0, y, note.Key, tui.Faint)
		c.Text(0, y+1, note.Text, note.Style)
	}
	if v.Legend != nil {
		c.RightAligned(size.Cols, wellRows-1, "?: keys", tui.Faint)
	}
	if size.Rows > wellRows {
		bar, fitting := tui.HintBar{Text: tui.Faint, Gap: 2}, []tui.Line(nil)
		for _, key := range v.Legend {
			if key.Key != "" && bar.Width(&c.Display, append(fitting, key)) <= size.Cols {
				fitting = append(fitting, key)
			}
		}
		bar.Draw(c, 0, wellRows, fitting)
	}
	return tui.Area{Size: tui.Size{Cols: size.Cols, Rows: wellRows}}
}

func (s Side) draw(c *tui.Canvas, x int) {
	accent := Accent(c.Display, s.Theme)
	c.Text(x, 0, c.Display.Truncate(s.Name, sidePanel+1), accent)
	c.Text(x, headroom, "Hold", tui.Faint)
	s.held(c, x, headroom+1)
	pace := strings.TrimSuffix(s.Pace[:min(len(s.Pace), len("0.00"))], ".")
	for i, figure := range [...]tui.Line{{Key: "Wins", Text: strconv.Itoa(s.Wins)}, {Key: "Sent", Text: strconv.Itoa(s.Sent)}, {Key: "PPS", Text: pace}} {
		c.Text(x, figuresRow+i, figure.Key, tui.Faint)
		c.RightAligned(x+sidePanel, figuresRow+i, figure.Text, tui.Plain)
	}
	y := figuresRow + 5
	for _, name := range callouts(s.Player) {
		for _, line := range c.Display.Wrap(strings.Replace(name, "BACK-TO-BACK", "B2B", 1), sidePanel) {
			c.RightAligned(x+sidePanel, y, line, accent)
			y++
		}
	}

	meter := '█'
	if c.Display.HalfBlock != 1 {
		meter = '!'
	}
	danger := Alarm(c.Display, s.Theme).Fg
	for i := range min(s.Player.Incoming(), wellRows-1-headroom) {
		c.Set(x+sidePanel, wellRows-2-i, meter, tui.Style{Fg: danger})
	}
	inside := s.Well.draw(c, x+sidePanel+1)
	if x += sidePanel + 1 + wellCols; s.Previews > 0 {
		c.Text(x+1, headroom, "Next", tui.Faint)
		s.previews(c, x, headroom+1, s.Previews)
	}
	if s.Banner != "" {
		c.Dialog(inside, []tui.Line{tui.Title(s.Banner)})
	}
}

func (b Board) versus() Versus {
	s := b.State
	v := Versus{Sides: make([]Side, len(s.Seats)), Legend: b.Legend, Clock: Clock((s.Now() / clockStep * clockStep).Duration(), 1)}
	for seat := range v.Sides {
		p := &s.Seats[seat].Player
		side := Side{
			Well: Well{Player: p, Look: b.Look}, Name: s.Game.SeatName(seat),
			Wins: s.Seats[seat].Wins, Sent: s.Seats[seat].Total().Sent, Pace: Pace(p),
		}
		switch {
		case !p.Ended():
		case !s.Round.Decided || s.Round.Winner != seat:
			side.Banner = "TOPPED OUT"
		case s.Ended():
			side.Banner = "WINS THE MATCH"
		default:
			side.Banner = "WINS THE ROUND"
		}
		v.Sides[seat] = side
	}
	v.Sides[0].Marks, v.Notes = b.Marks, b.Notes
	return v
}
