package draw

import (
	"strconv"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// Each half of the versus screen, from the left: the panel, the meter of waiting
// garbage, the well and the previews.
const (
	sidePanel = 8
	sideCols  = sidePanel + 1 + wellCols + 8
	sideGap   = 2
)

// Side is one of two players.
type Side struct {
	Well
	Name, Pace string
	Wins, Sent int
	// Banner, if any, lies over the well.
	Banner string
}

// Versus is what the screen of a match shows.
type Versus struct {
	Sides  [2]Side
	Clock  string
	Legend []tui.Line
	// Notes go in the corner under the first player's panel, two rows each.
	Notes []tui.Line
}

// VersusSize returns the size of the screen, with a row for the keys if there is one.
func VersusSize(d tui.Display) tui.Size {
	return tui.Size{Cols: 2*sideCols + sideGap, Rows: min(max(d.Rows, wellRows), wellRows+1)}
}

// Draw paints the screen and returns the place for a dialog.
func (v Versus) Draw(c *tui.Canvas) tui.Area {
	size := VersusSize(c.Display)
	for i, side := range v.Sides {
		side.draw(c, i*(sideCols+sideGap))
	}
	c.RightAligned(sideCols, wellRows-1, v.Clock, plain)
	for i, note := range v.Notes {
		y := wellRows - 2*(len(v.Notes)-i)
		c.Fill(0, y, tui.Size{Cols: sidePanel, Rows: 2}, plain)
		c.Text(0, y, note.Key, dim)
		c.Text(0, y+1, note.Text, note.Style)
	}
	if v.Legend != nil {
		c.RightAligned(size.Cols, wellRows-1, "?: keys", dim)
	}
	if size.Rows > wellRows {
		x := 0
		for _, key := range v.Legend {
			if key.Key != "" && x+c.Display.Width(key.Key+" "+key.Text) <= size.Cols {
				x = c.Text(c.Text(x, wellRows, key.Key, plain)+1, wellRows, key.Text, dim) + 2
			}
		}
	}
	return tui.Area{Size: tui.Size{Cols: size.Cols, Rows: wellRows}}
}

func (s Side) draw(c *tui.Canvas, x int) {
	accent := Accent(c.Display, s.Theme)
	c.Text(x, 0, c.Display.Truncate(s.Name, sidePanel+1), accent)
	c.Text(x, headroom, "Hold", dim)
	s.held(c, x, headroom+1)
	pace := strings.TrimSuffix(s.Pace[:min(len(s.Pace), len("0.00"))], ".")
	for i, figure := range [...]tui.Line{{Key: "Wins", Text: strconv.Itoa(s.Wins)}, {Key: "Sent", Text: strconv.Itoa(s.Sent)}, {Key: "PPS", Text: pace}} {
		c.Text(x, figuresRow+i, figure.Key, dim)
		c.RightAligned(x+sidePanel, figuresRow+i, figure.Text, plain)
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
	danger := Colour(c.Display, s.Theme, engine.Z)
	if s.Theme == config.Course { // whose Z is green
		danger = Colour(c.Display, s.Theme, engine.L)
	}
	for i := range min(s.Player.Incoming(), wellRows-1-headroom) {
		c.Set(x+sidePanel, wellRows-2-i, meter, tui.Style{Fg: danger})
	}
	inside := s.Well.draw(c, x+sidePanel+1)
	if x += sidePanel + 1 + wellCols; s.Previews > 0 {
		c.Text(x+1, headroom, "Next", dim)
		s.previews(c, x, headroom+1, s.Previews)
	}
	if s.Banner != "" {
		c.Dialog(inside, []tui.Line{tui.Title(s.Banner)})
	}
}
