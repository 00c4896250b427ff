package draw

import (
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// The half-block screen, in terminal columns and rows.
const (
	compactGap   = 3
	compactPanel = 17
	// compactExtras is the width of a second panel, for the lines that the course's game does not
	// have.
	compactExtras = 14
	compactRows   = (classicRows + 1) / 2
)

// compactLayout is the classic screen in half blocks, for a small window or a poor font.
type compactLayout struct {
	// cell is the width of a half block.
	cell         int
	extras, foot bool
}

func compactLayoutOf(d tui.Display) compactLayout {
	l := compactLayout{cell: halfCellWidth(d)}
	l.extras = d.Cols >= l.size().Cols+compactExtras
	l.foot = d.Rows >= compactRows+2
	return l
}

func (l compactLayout) panelCol() int { return (rightWall+1)*l.cell + compactGap }

func (l compactLayout) size() tui.Size {
	size := tui.Size{Cols: l.panelCol() + compactPanel, Rows: compactRows}
	if l.extras {
		size.Cols += compactExtras
	}
	if l.foot {
		size.Rows += 2
	}
	return size
}

func (v classic) drawCompact(c *tui.Canvas, ts *tiles, lit engine.RowSet) tui.Area {
	d, l := c.Display, compactLayoutOf(c.Display)
	inside := tui.Rect(l.cell, 0, l.cell*(rightWall-1), compactRows-1)
	v.drawWellNote(c, inside)
	at := func(x, y int) dot {
		switch {
		case y >= classicRows:
			return dot{}
		case (x == 0 || x == rightWall) && lit.Has(y):
			return dot{filled: true}
		case x == 0 || x == rightWall || y == classicRows-1:
			return halfBlockWall(&d, v.Look.Theme)
		}
		return v.dot(d, ts[y][x-1])
	}
	for row := range compactRows {
		for x := range rightWall + 1 {
			setDots(c, x*l.cell, row, at(x, 2*row), at(x, 2*row+1))
		}
	}
	if !v.hintsInColour(d) {
		v.drawHintAsText(c, l)
	}

	var box [4][4]dot
	for cell, t := range v.nextCells {
		box[cell.Y][cell.X] = v.dot(d, t)
	}
	for x := range 4 {
		setDots(c, l.panelCol()+3+x*l.cell, 1, box[0][x], box[1][x])
		setDots(c, l.panelCol()+3+x*l.cell, 2, box[2][x], box[3][x])
	}
	v.drawCompactPanel(c, l)
	if l.foot {
		advice := "A window of 29 rows shows the full size."
		if d.Rows >= classicRows {
			advice = "60 columns show the full size."
		}
		c.Text(0, compactRows+1, d.T(advice), tui.Faint)
	}
	return inside
}

func (v classic) drawCompactPanel(c *tui.Canvas, l compactLayout) {
	p, x, top := v.panel(c.Display), l.panelCol(), 3
	c.Text(x, 0, p.next, tui.Plain)
	if l.extras {
		top++
		for i := range p.moreKeys {
			footKeys.Draw(c, x+compactPanel+1, top+i, p.moreKeys[i:i+1])
		}
		c.Text(x+compactPanel+1, 12, p.speed, tui.Faint)
		c.Text(x+compactPanel+1, 13, p.lines, tui.Faint)
	} else {
		if v.isWatched() {
			footKeys.Draw(c, x, 10, p.moreKeys)
		} else {
			drawSqueezedKeys(c, x, 10)
		}
		figures := p.lines + " " + p.speed
		if c.Display.Width(figures) > compactPanel {
			figures = strings.NewReplacer(": ", " ", "：", "").Replace(figures)
		}
		c.Text(x, 14, c.Display.Truncate(figures, compactPanel), tui.Faint)
	}
	for i, text := range p.legend {
		c.Text(x, top+i, text, tui.Plain)
	}
	c.Text(x, 12, p.record, tui.Plain)
	c.Text(x, 13, p.score, tui.Plain)
}

func halfBlockWall(d *tui.Display, t Theme) dot {
	switch {
	case t == config.Monochrome || d.Colors == 0:
		return dot{filled: true}
	case d.Colors >= 256:
		return dot{true, grey(d, 8)}
	case d.Colors == 8: // where a bright black would be black
		return dot{true, tui.White}
	}
	return dot{true, tui.BrightBlack}
}

func (v classic) dot(d tui.Display, t tile) dot {
	switch {
	case t.shape == block:
		return dot{true, Colour(d, v.Look.Theme, t.kind)}
	case t.shape == target && v.hintsInColour(d):
		return dot{true, tui.BrightBlue} // No piece has this colour.
	case t.shape == flash && d.Colors > 0 && v.Look.Theme != config.Monochrome: // Without colour, a flash would look like a piece.
		return dot{filled: true}
	}
	return dot{}
}

// hintsInColour reports whether colour alone can tell a hint from a piece.
func (v classic) hintsInColour(d tui.Display) bool {
	return d.Colors >= 16 && d.HalfBlock > 0 && v.Look.Theme == config.Course
}

func (v classic) drawHintAsText(c *tui.Canvas, l compactLayout) {
	if v.Hint.Kind == engine.None {
		return
	}
	var halves [compactRows][rightWall]uint8
	for _, cell := range v.game().Rules.Cells(v.Hint) {
		x, row := int(cell.X), int(cell.Y)/2
		halves[row][x] |= 1 << (cell.Y % 2)
		sign := [...]string{1: "'", 2: ".", 3: ":"}[halves[row][x]]
		c.Text((x+1)*l.cell, row, strings.Repeat(sign, l.cell), tui.Strong)
	}
}
