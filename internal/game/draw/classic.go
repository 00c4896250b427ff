package draw

import (
	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// The classic screen, in cells of two columns.
const (
	classicCols = 30
	classicRows = 29
	rightWall   = 19
	// previewLeft is the first cell of the next piece's box.
	previewLeft = 23
	// shelfRow is the row of the terminal that parts the next piece from the legend.
	shelfRow = 8
)

var classicFull = tui.Size{Cols: 2 * classicCols, Rows: classicRows}

// classic draws the screen of the C course's game.
type classic struct{ GameView }

func classicSize(d tui.Display) tui.Size {
	if d.Holds(classicFull) {
		return classicFull
	}
	if holdsMedium(d) {
		return classicMedium
	}
	return compactLayoutOf(d).size()
}

// draw paints the screen and returns the inside of the well.
func (v classic) draw(c *tui.Canvas) tui.Area {
	if v.Look.Theme == config.Standard { // The other themes were chosen to tell pieces apart, so they stay.
		v.Look.Theme = config.Course
	}
	var ts tiles
	lit := v.tiles(&ts)
	if c.Display.Holds(classicFull) {
		return v.drawFull(c, &ts, lit)
	}
	if holdsMedium(c.Display) {
		return v.drawMedium(c, &ts, lit)
	}
	return v.drawCompact(c, &ts, lit)
}

func (v classic) game() *engine.Game { return &v.State.Player().Game }

// tiles fills ts with the field, and returns the rows beside which the walls are lit.
func (v classic) tiles(ts *tiles) engine.RowSet {
	g := v.game()
	ts.put(g.Rules, v.Hint, tile{shape: target})
	ts.putLocked(g, tile{shape: block})
	ts.put(g.Rules, g.Piece, tile{shape: block})
	fx := effects{player: v.State.Player(), now: v.State.Now() + v.SinceStop, tiles: ts}
	if v.Look.Effects {
		fx.sweeps()
	}
	return fx.lit
}

// nextCells iterates over the cells of the next piece, at their places in its preview box.
func (v classic) nextCells(yield func(engine.Point, tile) bool) {
	next := v.game().Next(0)
	for i := 0; i < 4 && next.Kind != engine.None; i++ {
		if !yield(v.game().Rules.Form(next).Cells[i], tile{shape: block, kind: next.Kind}) {
			return
		}
	}
}

func (v classic) nextChange() play.Time {
	if !v.Look.Effects {
		return play.Never
	}
	return nextFrame(v.State.Player(), v.State.Now()+v.SinceStop, false)
}

func (v classic) drawFull(c *tui.Canvas, ts *tiles, lit engine.RowSet) tui.Area {
	inside := tui.Rect(2, 0, 2*(rightWall-1), classicRows-1)
	v.drawWellNote(c, inside)
	v.drawWalls(c, lit)
	for y := range inside.Rows {
		for x, t := range ts[y][:rightWall-1] {
			if t.shape != nothing && t.shape != afterimage {
				v.cell(c, 2*(x+1), y, t)
			}
			if t.shape == target && y > 0 && ts[y-1][x].empty() {
				tilePainter{c, v.Look, normalScale}.targetLid(2*(x+1), y-1)
			}
		}
	}
	for cell, t := range v.nextCells {
		v.cell(c, 2*(previewLeft+int(cell.X)), 1+int(cell.Y), t)
	}
	v.drawWalledPanel(c, panelRows{next: 0, legend: 10, pitch: 2, record: 24, floor: classicRows - 1})
	return inside
}

func (v classic) drawWalls(c *tui.Canvas, lit engine.RowSet) {
	wall := squareWall(c.Display, v.Look)
	for y := range classicRows {
		beside := wall
		if lit.Has(y) {
			beside = tui.Style{Attr: tui.Reverse}
		}
		square(c, 0, y, beside)
		square(c, 2*rightWall, y, beside)
		square(c, 2*(classicCols-1), y, wall)
	}
	for x := range classicCols {
		square(c, 2*x, classicRows-1, wall)
		if x > rightWall {
			square(c, 2*x, shelfRow, wall)
		}
	}
}

func (v classic) cell(c *tui.Canvas, x, y int, t tile) {
	if t.shape == block && v.Look.Theme != config.Monochrome {
		square(c, x, y, squareStyle(c.Display, v.Look, t))
	} else {
		tilePainter{c, v.Look, normalScale}.tile(x, y, t)
	}
}

// drawWellNote must be called first, so that pieces fall in front of the note.
func (v classic) drawWellNote(c *tui.Canvas, inside tui.Area) {
	lines := c.Display.Wrap(c.Display.T(v.WellNote), inside.Cols-2)
	c.CenteredLines(inside.X, inside.Y+inside.Rows*2/3-len(lines)/2, inside.Cols, lines, tui.Faint)
}
