package draw

import (
	"tetris/internal/engine"
	"tetris/internal/tui"
)

// The medium classic screen is the full screen with cells that are three quarters of a row high. Its
// shelf and its floor take a whole row each, which is as thick as the other walls look.
const (
	quartersInRow, quartersInCell = 4, 3
	mediumFloor                   = (classicRows - 1) * quartersInCell / quartersInRow
	mediumPreviewRow              = 2
)

var classicMedium = tui.Size{Cols: classicFull.Cols, Rows: mediumFloor + 1}

// holdsMedium reports whether a display has the room and the characters for the medium screen.
func holdsMedium(d tui.Display) bool { return d.Holds(classicMedium) && hasEighths(&d) }

func (v classic) drawMedium(c *tui.Canvas, ts *tiles, lit engine.RowSet) tui.Area {
	inside := tui.Rect(2, 0, 2*(rightWall-1), mediumFloor)
	v.drawWellNote(c, inside)
	v.drawMediumWalls(c, lit)
	for x := range rightWall - 1 {
		v.drawMediumColumn(c, 2*(x+1), 0, inside.Rows, func(y int) tile { return ts[y][x] })
	}
	var box [4][4]tile
	for cell, t := range v.nextCells {
		box[cell.X][cell.Y] = t
	}
	for x, column := range &box {
		v.drawMediumColumn(c, 2*(previewLeft+x), mediumPreviewRow, len(column)*quartersInCell/quartersInRow, func(y int) tile { return column[y] })
	}
	v.drawWalledPanel(c, panelRows{next: mediumPreviewRow - 1, legend: 10, pitch: 1, record: 18, floor: mediumFloor})
	return inside
}

func (v classic) drawMediumWalls(c *tui.Canvas, lit engine.RowSet) {
	wall := halfBlockWall(&c.Display, v.Look.Theme)
	beside := func(_, y int) dot {
		if lit.Has(y) {
			return dot{filled: true}
		}
		return wall
	}
	solid := func(int, int) dot { return wall }
	drawCells(c, 0, 0, mediumFloor, beside)
	drawCells(c, 2*rightWall, 0, mediumFloor, beside)
	drawCells(c, 2*(classicCols-1), 0, mediumFloor, solid)
	for x := range classicCols {
		drawCells(c, 2*x, mediumFloor, 1, solid)
		if x > rightWall {
			drawCells(c, 2*x, shelfRow, 1, solid)
		}
	}
}

// drawMediumColumn draws a column of tiles. A hint that colour cannot tell from a piece gets only half
// of each cell.
func (v classic) drawMediumColumn(c *tui.Canvas, x, top, rows int, at func(y int) tile) {
	d := c.Display
	drawCells(c, x, top, rows, func(column, y int) dot {
		t := at(y)
		if t.shape == target && !v.hintsInColour(d) {
			return dot{filled: column == 0}
		}
		cell := v.dot(d, t)
		if d.Colors < 16 { // Such a terminal has no bright backgrounds.
			cell.colour = cell.colour.Dark()
		}
		return cell
	})
}

// drawCells draws one column of cells over some rows of the terminal. The dots are asked for by the
// column within a cell, and by the cell's distance from the top.
func drawCells(c *tui.Canvas, x, top, rows int, at func(column, y int) dot) {
	for row := range rows {
		first := row * quartersInRow
		upper := first / quartersInCell
		lowerQuarters := first + quartersInRow - (upper+1)*quartersInCell
		for column := range 2 {
			setSplit(c, x+column, top+row, at(column, upper), at(column, upper+1), lowerQuarters)
		}
	}
}

// setSplit draws a character that is parted between two dots, of which the lower has one to three
// quarters. It uses backgrounds and lower blocks only, as those leave no seam between rows.
func setSplit(c *tui.Canvas, x, y int, upper, lower dot, lowerQuarters int) {
	char, style := []rune("▂▄▆")[lowerQuarters-1], tui.Style{Fg: lower.colour, Bg: upper.colour}
	switch {
	case !upper.filled && !lower.filled:
		return
	case upper == lower && upper.colour == tui.Default:
		char, style = ' ', tui.Style{Attr: tui.Reverse}
	case upper == lower:
		char, style = ' ', tui.Style{Bg: upper.colour}
	case !upper.filled:
		style.Bg = tui.Default
	case !lower.filled:
		style = tui.Style{Fg: upper.colour, Attr: tui.Reverse}
	case upper.colour == tui.Default: // The default foreground colour can be a background only in reverse.
		style = tui.Style{Bg: lower.colour, Attr: tui.Reverse}
	}
	c.Set(x, y, char, style)
}
