package draw

import (
	"tetris/internal/engine"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

const (
	// The usual well shows twenty rows of ten, under the two in which pieces arrive.
	wellWidth, wellHeight = 10, 20
	headroom              = 2

	// footnoteOverhang is how many columns a long footnote may take on each side of the well.
	footnoteOverhang = 9

	// lockShades is how many shades a piece goes through as its lock delay runs out.
	lockShades = 3
)

// sideWalls returns how many columns of wall cells pad each side of a narrow field.
func sideWalls(r *engine.Rules) int { return max(wellWidth-r.Width+1, 0) / 2 }

// wellSize returns the size of a well with its walls and floor.
func wellSize(r *engine.Rules, k scale) tui.Size {
	return tui.Size{Cols: k.cols(r.Width+2*sideWalls(r)) + 2, Rows: k.rows(headroom+r.Height-r.Hidden) + 1}
}

// wellFrame is the room that a layout keeps for a well. It is never smaller than the usual well, so
// that the panels beside it fit.
type wellFrame struct {
	tui.Size
	// scale is the layout's scale, and cells is the well's, which is smaller for a very tall field.
	scale, cells scale
}

// frameOf returns the frame for a well. The well gets half-size cells if the display has too few rows
// for whole cells.
func frameOf(r *engine.Rules, k scale, d tui.Display) wellFrame {
	f := wellFrame{tui.Size{Cols: k.cols(wellWidth) + 2, Rows: k.rows(headroom+wellHeight) + 1}, k, k}
	if k == normalScale && wellSize(r, k).Rows > max(f.Rows, d.Rows) {
		f.cells = halfScale
	}
	size := wellSize(r, f.cells)
	f.Cols, f.Rows = max(f.Cols, size.Cols), max(f.Rows, size.Rows)
	return f
}

// Well is one player's field.
type Well struct {
	Player *play.Player
	Look
	// Hint is a placement to suggest, and Mistake is a placement to warn against. Either may be the
	// zero Piece.
	Hint, Mistake engine.Piece
	// Plan, unless nil, shows the shape that the player is to build.
	Plan *Plan
	// SinceStop is how long ago the player's clock stopped.
	SinceStop play.Time
	// Concealed leaves out the field, the hold and the queue.
	Concealed bool
	// Banner is drawn across the well, Footnote on its floor, and Advice in its upper part. Each may
	// be empty.
	Banner, Footnote string
	Advice           Advice
	// Celebrating makes confetti fall, timed by SinceStop.
	Celebrating bool
}

func (w Well) now() play.Time { return w.Player.Now() + w.SinceStop }

// lockShade returns the shade of the piece in play, and when that next changes.
func lockShade(p *play.Player) (shade int8, until play.Time) {
	ends, whole := p.LockDelay()
	if ends == play.Never {
		return 1, play.Never
	}
	for step := play.Time(1); step < lockShades; step++ {
		until = ends - whole + whole*step/lockShades
		if p.Now() < until {
			return int8(2 - step), until
		}
	}
	return 2 - lockShades, play.Never
}

// tiles fills ts with the field, and returns the rows beside which the walls are lit.
func (w Well) tiles(ts *tiles) engine.RowSet {
	g := &w.Player.Game
	ts.putGrid(g.Rules, g.Rules.Hidden)
	if w.Concealed || w.Player.Config().Timing.ClearDelay > 0 && w.clearing(ts) {
		return 0
	}
	if w.Plan != nil {
		ts.putPlan(w.Plan)
	}
	ts.put(g.Rules, w.Mistake, tile{shape: miss})
	ts.put(g.Rules, w.Hint, tile{shape: target})
	if w.limitedBy(g.Rules).Ghost && g.Piece.Kind != engine.None {
		ts.putGhost(g.Rules, g.Rules.Landing(&g.Field, g.Piece))
	}
	ts.putLocked(g, tile{shape: block})
	shade, _ := lockShade(w.Player)
	if w.nes != nil { // The NES's white has no brighter shade.
		shade = 0
	}
	ts.put(g.Rules, g.Piece, tile{shape: block, shade: shade})
	fx := effects{player: w.Player, now: w.now(), tiles: ts}
	if w.Effects {
		fx.applyAll()
	}
	return fx.lit
}

// drawIn stands the well on the floor of a frame at column x, and returns the frame's inside.
func (w Well) drawIn(c *tui.Canvas, x int, f wellFrame) tui.Area {
	size, top := wellSize(w.Player.Game.Rules, f.cells), f.scale.rows(headroom)
	w.draw(c, x+(f.Cols-size.Cols)/2, f.Rows-size.Rows, f.cells)
	inside := tui.Rect(x+1, top, f.Cols-2, f.Rows-top-1)
	if w.Celebrating {
		w.drawConfetti(c, inside)
	}
	if w.Banner != "" {
		drawBanner(c, inside, f.scale, w.Theme, c.Display.T(w.Banner))
	}
	if w.Footnote != "" {
		cols := inside.Cols + 2*footnoteOverhang
		footnote := " " + c.Display.Truncate(c.Display.T(w.Footnote), cols-2) + " "
		c.Centered(inside.X-footnoteOverhang, inside.Y+inside.Rows, cols, footnote, Alarm(c.Display, w.Theme))
	}
	w.Advice.drawInWell(c, inside)
	return inside
}

// draw paints the well and its headroom from a corner, and returns its inside.
func (w Well) draw(c *tui.Canvas, x, y int, k scale) tui.Area {
	var ts tiles
	r, lit := w.Player.Game.Rules, w.tiles(&ts)
	p, sides := tilePainter{c, w.Look, k}, sideWalls(r)
	cells := cellRange{top: r.Hidden, width: r.Width + 2*sides, height: r.Height - r.Hidden}
	inside := tui.Rect(x+1, y+k.rows(headroom), k.cols(cells.width), k.rows(cells.height))
	p.walls(inside, lit>>r.Hidden)
	if r.Hidden >= headroom {
		cells.top, cells.height = cells.top-headroom, cells.height+headroom
	} else {
		y = inside.Y
	}
	if sides > 0 {
		ts.addSideWalls(r)
	}
	p.paint(inside.X, y, &ts, cells)
	return inside
}

// addSideWalls moves a narrow field between walls of cells.
func (ts *tiles) addSideWalls(r *engine.Rules) {
	sides := sideWalls(r)
	for y := range r.Height {
		row := ts[y][:]
		copy(row[sides:], row[:r.Width])
		for x := range sides {
			row[x] = tile{shape: block, kind: engine.Garbage, shade: -2}
			row[sides+r.Width+x] = row[x]
		}
	}
}

// walls surrounds an area on three sides. The walls light up beside the rows of cells that are in lit.
func (p tilePainter) walls(inside tui.Area, lit engine.RowSet) {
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

// held draws the piece on hold, in grey while it cannot be swapped in.
func (w Well) held(c *tui.Canvas, x, y int, k scale) {
	switch g, p := &w.Player.Game, (tilePainter{c, w.Look, k}); {
	case g.Held == engine.None || w.Concealed:
	case g.CanHold():
		p.piece(x, y, g.Rules, g.Held, engine.None)
	default:
		p.piece(x, y, g.Rules, g.Held, engine.Garbage)
	}
}

// previewRows returns the height of n previews.
func previewRows(k scale, n int) int { return (n-1)*k.rows(3) + k.rows(2) }

func (w Well) shownPreviews() int { return w.limitedBy(w.Player.Game.Rules).Previews }

func (w Well) previews(c *tui.Canvas, x, y int, k scale) {
	g := &w.Player.Game
	for i := 0; i < w.shownPreviews() && g.Next(i).Kind != engine.None && !w.Concealed; i++ {
		tilePainter{c, w.Look, k}.pieceOrLetter(x, y+i*k.rows(3), g.Rules, g.Next(i).Kind)
	}
}

// pieceOrLetter draws a piece that is held or comes next. Where half cells cannot be square, it draws the piece's letter.
func (p tilePainter) pieceOrLetter(x, y int, r *engine.Rules, kind engine.Kind) {
	if p.scale == halfScale && p.c.Display.HalfBlock != 1 {
		p.letter(x+1, y, kind)
	} else {
		p.piece(x, y, r, kind, engine.None)
	}
}

func (p tilePainter) letter(x, y int, kind engine.Kind) {
	if kind != engine.None {
		p.c.Set(x, y, rune(kind.Letter()), tui.Style{Fg: Colour(p.c.Display, p.look.Theme, kind), Attr: tui.Bold})
	}
}

// DrawSmall paints the well from the canvas's corner, with the previews at half size.
func (w Well) DrawSmall(c *tui.Canvas) {
	inside := w.draw(c, 0, 0, normalScale)
	w.previews(c, inside.X+inside.Cols+3, inside.Y, halfScale)
}

// DrawTiny paints the well in half cells, standing in the middle of an area's floor.
func (w Well) DrawTiny(c *tui.Canvas, a tui.Area) {
	size := wellSize(w.Player.Game.Rules, halfScale)
	if a.Holds(size) {
		w.draw(c, a.X+(a.Cols-size.Cols)/2, a.Y+a.Rows-size.Rows, halfScale)
	}
}

// NextChange returns when the well's picture next changes although its game does not, or play.Never.
func (w Well) NextChange() play.Time {
	_, nextShade := lockShade(w.Player)
	_, nextStep, _ := w.clearStep()
	next := min(nextShade, nextStep, w.Player.NextGarbageReady())
	if w.Effects {
		next = min(next, nextFrame(w.Player, w.now(), true))
	}
	if e := latestCallout(w.Player); e != nil {
		next = min(next, e.At+calloutTime)
	}
	return next
}
