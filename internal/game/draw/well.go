package draw

import (
	"tetris/internal/engine"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

const (
	// A modern well shows twenty rows of ten, under the two in which pieces arrive.
	wellWidth, wellHeight = 10, 20
	headroom              = 2

	// lockShades is how many shades a piece goes through as its lock delay runs out.
	lockShades = 3
)

// wellSize is that of a modern well with its walls and floor.
func wellSize(k scale) tui.Size {
	return tui.Size{Cols: k.cols(wellWidth) + 2, Rows: k.rows(headroom+wellHeight) + 1}
}

// Well is one player's field under the modern rules.
type Well struct {
	Player *play.Player
	Look
	// Hint is a place to point out, or no piece.
	Hint engine.Piece
	// Overtime is how long ago the player's clock stopped.
	Overtime play.Time
	// Concealed leaves out the field, the hold and the queue.
	Concealed bool
	// Banner, if any, lies across the well.
	Banner string
}

func (w Well) now() play.Time { return w.Player.Now() + w.Overtime }

// lockShade returns the shade of the piece in play, and when that next changes.
func lockShade(p *play.Player) (shade int8, until play.Time) {
	ends, whole := p.LockDelay()
	if ends == play.Never {
		return 1, play.Never
	}
	for step := play.Time(1); step < lockShades; step++ {
		if until = ends - whole + whole*step/lockShades; p.Now() < until {
			return int8(2 - step), until
		}
	}
	return 2 - lockShades, play.Never
}

// tiles fills ts with the field, and returns the rows beside which the walls are lit.
func (w Well) tiles(ts *tiles) engine.RowSet {
	g := &w.Player.Game
	for y := g.Rules.Hidden; y < g.Rules.Height; y++ {
		for x := range g.Rules.Width {
			ts[y][x].shape = gridPoint
		}
	}
	if w.Concealed {
		return 0
	}
	if w.Ghost && g.Piece.Kind != engine.None {
		ts.put(g.Rules, g.Rules.Landing(&g.Field, g.Piece), tile{shape: ghost})
	}
	ts.put(g.Rules, w.Hint, tile{shape: hint})
	ts.putLocked(g, tile{shape: block})
	shade, _ := lockShade(w.Player)
	ts.put(g.Rules, g.Piece, tile{shape: block, shade: shade})
	fx := effects{player: w.Player, now: w.now(), tiles: ts}
	if w.Effects {
		fx.modern()
	}
	return fx.lit
}

// draw paints the well with its left wall in column x, and returns its inside.
func (w Well) draw(c *tui.Canvas, x int, k scale) tui.Area {
	var ts tiles
	r, lit := w.Player.Game.Rules, w.tiles(&ts)
	top, p := r.Hidden-headroom, painter{c, w.Look, k}
	inside := tui.Rect(x+1, k.rows(headroom), k.cols(r.Width), k.rows(r.Height-r.Hidden))
	p.walls(inside, lit>>r.Hidden)
	p.paint(inside.X, 0, &ts, cellRange{top: top, width: r.Width, height: r.Height - top})
	if w.Banner != "" {
		drawBanner(c, inside, k, w.Theme, w.Banner)
	}
	return inside
}

// walls surrounds an area on three sides. Those beside the rows of cells in lit light up.
func (p painter) walls(inside tui.Area, lit engine.RowSet) {
	c, d := p.c, &p.c.Display
	left, right, floor := inside.X-1, inside.X+inside.Cols, inside.Y+inside.Rows
	chars, style := []rune("▐▌▝▀▘"), wallStyle(d, p.look.Theme)
	switch {
	case d.ASCII || d.Wide:
		chars = []rune("||+-+")
	case p.look.Flat || !hasEighths(d) || d.Colors < 256:
		chars, style = []rune("││└─┘"), tui.Plain
	}
	for dy := range inside.Rows {
		style := style
		if lit.Has(2 * dy / int(p.scale)) {
			style = Accent(*d, p.look.Theme)
		}
		c.Set(left, inside.Y+dy, chars[0], style)
		c.Set(right, inside.Y+dy, chars[1], style)
	}
	c.Set(left, floor, chars[2], style)
	for x := inside.X; x < right; x++ {
		c.Set(x, floor, chars[3], style)
	}
	c.Set(right, floor, chars[4], style)
}

func wallStyle(d *tui.Display, t Theme) tui.Style {
	if !hasShades(*d, t) {
		return tui.Faint
	}
	return tui.Style{Fg: grey(d, 9)}
}

func drawBanner(c *tui.Canvas, inside tui.Area, k scale, t Theme, text string) {
	style, y := Selection(c.Display, t).With(tui.Bold), inside.Y+inside.Rows/3
	margin := int(k) / 3
	c.Fill(inside.X, y-margin, tui.Size{Cols: inside.Cols, Rows: 1 + 2*margin}, style)
	c.Centered(inside.X, y, inside.Cols, text, style)
}

// held draws the piece on hold, in grey while it cannot be had.
func (w Well) held(c *tui.Canvas, x, y int, k scale) {
	switch g, p := &w.Player.Game, (painter{c, w.Look, k}); {
	case g.Held == engine.None || w.Concealed:
	case g.CanHold():
		p.piece(x, y, g.Rules, g.Held, engine.None)
	default:
		p.piece(x, y, g.Rules, g.Held, engine.Garbage)
	}
}

// previewRows is the height of so many coming pieces.
func previewRows(k scale, n int) int { return (n-1)*k.rows(3) + k.rows(2) }

func (w Well) previews(c *tui.Canvas, x, y int, k scale) {
	g := &w.Player.Game
	for i := 0; i < w.Previews && !w.Concealed; i++ {
		kind, row := g.Next(i).Kind, y+i*k.rows(3)
		if k == halfScale && c.Display.HalfBlock != 1 {
			c.Set(x+1, row, rune(kind.Letter()), tui.Style{Fg: Colour(c.Display, w.Theme, kind), Attr: tui.Bold})
		} else {
			painter{c, w.Look, k}.piece(x, row, g.Rules, kind, engine.None)
		}
	}
}

// DrawSmall paints the well from the canvas's corner, with the previews at half size.
func (w Well) DrawSmall(c *tui.Canvas) {
	inside := w.draw(c, 0, normalScale)
	w.previews(c, inside.X+inside.Cols+3, inside.Y, halfScale)
}

// NextChange is when the well changes though its game does not, or play.Never.
func (w Well) NextChange() play.Time {
	_, next := lockShade(w.Player)
	if w.Effects {
		next = min(next, nextFrame(w.Player, w.now(), true))
	}
	if e := latestNews(w.Player); e != nil {
		next = min(next, e.At+calloutTime)
	}
	return next
}
