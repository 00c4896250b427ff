package draw

import (
	"tetris/internal/engine"
	"tetris/internal/tui"
)

// Comparison shows two ways of going on from one position, side by side, each with its hold and its queue.
type Comparison struct {
	Look  Look
	Sides [2]Side
	// HighestRow is the highest row that matters. The wells are cropped below, not above it.
	HighestRow int
}

// Side is one well of a Comparison.
type Side struct {
	// Title and Footnote are already in the display's language.
	Title, Footnote string
	Style           tui.Style
	// Game has its piece where it is about to lock.
	Game *engine.Game
	// Marked has the empty cells that are pointed out.
	Marked *engine.Field
}

const (
	// The two sides are narrowestGap to widestGap columns apart.
	narrowestGap, widestGap = 2, 6
	// pieceCells is the width of the room for a piece that is held or comes next.
	pieceCells = 4
)

func (v Comparison) rules() *engine.Rules { return v.Sides[0].Game.Rules }

func (v Comparison) cells() cellRange {
	r := v.rules()
	top := max(r.Hidden-headroom, 0)
	return cellRange{top: top, width: r.Width, height: r.Height - top}
}

// panelCols returns the columns that the hold and the queue take, at some scale.
func (v Comparison) panelCols(k scale) (hold, queue int) {
	cols := max(k.cols(pieceCells), len("Next")) + 1
	if v.rules().Queue.Hold {
		hold = cols
	}
	if v.rules().Queue.Previews > 0 {
		queue = cols
	}
	return hold, queue
}

func (v Comparison) colsAt(well, panels scale) int {
	hold, queue := v.panelCols(panels)
	return 2*(hold+well.cols(v.cells().width)+2+queue) + narrowestGap
}

func (v Comparison) sizeAt(k scale) tui.Size {
	return tui.Size{Cols: v.colsAt(k, normalScale) + widestGap - narrowestGap, Rows: k.rows(v.cells().height) + 2}
}

// Size is the room that the whole fields take, at the scale that suits a display.
func (v Comparison) Size(d tui.Display) tui.Size { return v.sizeAt(v.Look.largestScale(d, v.sizeAt)) }

// Draw paints the two sides. In a narrow area the hold and the queue shrink, and then become a row of letters. If
// that is not enough, each field is cropped around its piece.
func (v Comparison) Draw(c *tui.Canvas, a tui.Area) {
	d := c.Display
	d.Size = tui.Size{Cols: a.Cols, Rows: a.Rows + 1}
	well, panels := v.Look.largestScale(d, v.sizeAt), normalScale
	if v.colsAt(well, panels) > a.Cols {
		panels = halfScale
	}
	hold, queue := v.panelCols(panels)
	titles := a.TakeRows(1)
	var letters tui.Area
	if v.colsAt(well, panels) > a.Cols {
		hold, queue, letters = 0, 0, a.TakeRows(1)
	}
	r, whole := v.rules(), v.cells()
	cells := cellRange{width: min(whole.width, (a.Cols/2-2)/int(well)), height: min(whole.height, 2*(a.Rows-1)/int(well))}
	cells.top = min(max(v.HighestRow, whole.top), r.Height-cells.height)
	sideCols := hold + well.cols(cells.width) + 2 + queue
	gap := min(widestGap, a.Cols-2*sideCols)
	for i, side := range v.Sides {
		left := a.X + (a.Cols-gap)/2 - sideCols + i*(sideCols+gap)
		inside := tui.Rect(left+hold+1, a.Y, well.cols(cells.width), well.rows(cells.height))
		cells.left = min(max(int(side.Game.Piece.X)+2-cells.width/2, 0), whole.width-cells.width)
		c.Centered(inside.X, titles.Y, inside.Cols, side.Title, side.Style)
		side.drawWell(tilePainter{c, v.Look, well}, inside, cells)
		if letters.Rows > 0 {
			side.drawLetters(c, v.Look, inside.X, letters.Y)
		} else {
			side.drawPanels(tilePainter{c, v.Look, panels}, left, inside)
		}
	}
}

func (s Side) drawWell(p tilePainter, inside tui.Area, cells cellRange) {
	var ts tiles
	r := s.Game.Rules
	ts.putGrid(r, 0)
	ts.putLocked(s.Game, tile{shape: block})
	for y := range r.Height {
		for x := range r.Width {
			if t := &ts[y][x]; s.Marked[y]>>x&1 != 0 {
				*t = tile{shape: miss}
			} else if t.shape == block && hasShades(p.c.Display, p.look.Theme) {
				t.shade = -2
			} else if t.shape == block { // so that only the piece that is being placed stands out
				t.tint = engine.Garbage
			}
		}
	}
	ts.put(r, s.Game.Piece, tile{shape: block, shade: 1})
	p.walls(inside, 0)
	p.paint(inside.X, inside.Y, &ts, cells)
	footnote := " " + s.Footnote + " "
	p.c.Text(inside.X+(inside.Cols-p.c.Display.Width(footnote))/2, inside.Y+inside.Rows, footnote, tui.Plain)
}

// drawPanels draws the hold from a column, and the queue to the right of the well.
func (s Side) drawPanels(p tilePainter, left int, well tui.Area) {
	g, c, right := s.Game, p.c, well.X+well.Cols+2
	if g.Rules.Queue.Hold {
		c.Text(left, well.Y, c.Display.T("Hold"), tui.Faint)
		p.pieceOrLetter(left, well.Y+1, g.Rules, g.Held)
	}
	for i := range g.Rules.Queue.Previews {
		c.Text(right, well.Y, c.Display.T("Next"), tui.Faint)
		if previewRows(p.scale, i+1) < well.Rows {
			p.pieceOrLetter(right, well.Y+1+i*p.scale.rows(3), g.Rules, g.Next(i).Kind)
		}
	}
}

func (s Side) drawLetters(c *tui.Canvas, look Look, x, y int) {
	g, p := s.Game, tilePainter{c, look, halfScale}
	list := func(label string, count int, kindOf func(int) engine.Kind) {
		if count > 0 {
			x = c.Text(x, y, c.Display.T(label), tui.Faint) + 1
		}
		for i := range count {
			p.letter(x, y, kindOf(i))
			x += 2
		}
	}
	if g.Rules.Queue.Hold {
		list("Hold", 1, func(int) engine.Kind { return g.Held })
	}
	list("Next", g.Rules.Queue.Previews, func(i int) engine.Kind { return g.Next(i).Kind })
}
