package draw

import (
	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// A modern well on the screen: ten cells between two walls, and twenty rows
// between the floor and the two in which pieces arrive.
const (
	wellCols  = 22
	wellRows  = 23
	headroom  = 2
	boxCols   = 12
	flashTime = 120 * play.Millisecond
	// calloutTime is how long a special clear is named.
	calloutTime = 2 * play.Second
)

// Look is the player's choice of what to see.
type Look struct {
	Theme    Theme
	Ghost    bool
	Previews int
	// Still leaves out the flash, which in a pause would hide a row for good.
	Still bool
}

// LookOf returns the look that the settings ask for.
func LookOf(s config.Settings, still bool) Look {
	return Look{Theme: s.Theme, Ghost: s.Ghost, Previews: s.Previews, Still: still}
}

// Well is one player's field under the modern rules.
type Well struct {
	Player *play.Player
	Look
	Marks []Mark
}

// NextChange is the game time at which a flash or a callout ends, or play.Never.
func NextChange(p *play.Player) play.Time {
	for _, lasts := range [...]play.Time{flashTime, calloutTime} {
		if showing(p, lasts) {
			return p.LastClear.At + lasts
		}
	}
	return play.Never
}

func showing(p *play.Player, lasts play.Time) bool {
	return p.LastClear.Piece.Kind != engine.None && !p.Ended() && p.Now() < p.LastClear.At+lasts
}

// draw paints the well with its left wall in column x, and returns its inside.
func (w Well) draw(c *tui.Canvas, x int) tui.Area {
	g := &w.Player.Game
	top := g.Rules.Hidden - headroom
	parts := c.Display.BoxChars()
	c.Box(tui.Area{X: x, Y: -1, Size: tui.Size{Cols: wellCols, Rows: wellRows + 1}}, tui.Plain)
	for y := range headroom { // the walls end where the field does
		c.Set(x, y, ' ', tui.Plain)
		c.Set(x+wellCols-1, y, ' ', tui.Plain)
	}
	for y := headroom; y < wellRows-1; y++ {
		for column := range g.Rules.Width {
			c.Set(x+2+2*column, y, parts.Dot, gridStyle(&c.Display))
		}
	}
	if w.Ghost && g.Piece.Kind != engine.None {
		for _, cell := range g.Rules.Cells(g.Rules.Landing(&g.Field, g.Piece)) {
			Ghost(c, x+1+2*int(cell.X), int(cell.Y)-top, w.Theme, g.Piece.Kind)
		}
	}
	eachMarked(g.Rules, w.Marks, func(column, row int, good bool) { drawMark(c, x+1+2*column, row-top, good) })
	eachCell(g, func(column, row int, kind engine.Kind) { Cell(c, x+1+2*column, row-top, w.Theme, kind) })
	// Play never waits for a clear: the flash lies over the field as it now is.
	for y := 0; y < wellRows-1 && !w.Still && showing(w.Player, flashTime); y++ {
		if w.Player.LastClear.Rows.Has(top + y) {
			c.Fill(x+1, y, tui.Size{Cols: wellCols - 2, Rows: 1}, tui.Style{Attr: tui.Reverse})
		}
	}
	return tui.Area{X: x + 1, Y: headroom, Size: tui.Size{Cols: wellCols - 2, Rows: wellRows - headroom - 1}}
}

// gridStyle is for the grid, which must not compete with the pieces.
func gridStyle(d *tui.Display) tui.Style {
	switch {
	case d.Colors < 256:
		return tui.Faint
	case d.Light:
		return tui.Style{Fg: tui.Indexed(250)}
	}
	return tui.Style{Fg: tui.Indexed(239)}
}

// piece draws a piece in its first form, centred in eight columns and two rows.
func (w Well) piece(c *tui.Canvas, x, y int, kind, colour engine.Kind) {
	form := w.Player.Game.Rules.Form(engine.Piece{Kind: kind})
	x += 3 - int(form.Max.X-form.Min.X)
	for _, cell := range form.Cells {
		Cell(c, x+2*int(cell.X-form.Min.X), y+int(cell.Y-form.Min.Y), w.Theme, colour)
	}
}

// held draws the piece on hold, in grey while it cannot be had.
func (w Well) held(c *tui.Canvas, x, y int) {
	switch g := &w.Player.Game; {
	case g.Held == engine.None:
	case g.CanHold():
		w.piece(c, x, y, g.Held, g.Held)
	default:
		w.piece(c, x, y, g.Held, engine.Garbage)
	}
}

func (w Well) previews(c *tui.Canvas, x, y, n int) {
	for i := range n {
		kind := w.Player.Game.Next(i).Kind
		w.piece(c, x, y+3*i, kind, kind)
	}
}

func titledBox(c *tui.Canvas, x, y, rows int, title string) {
	c.Box(tui.Area{X: x, Y: y, Size: tui.Size{Cols: boxCols, Rows: rows}}, tui.Faint)
	c.Text(x+1, y, " "+title+" ", tui.Plain)
}
