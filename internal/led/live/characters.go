package live

import (
	"slices"
	"unicode"

	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// cellPitch is the width of a character LCD's cell with the gap after it, in pixels.
const cellPitch = sim.CellCols + 1

// customCharacters is how many different custom characters a character LCD can show at once.
const customCharacters = 8

// lcdCell is a place on a character LCD.
type lcdCell struct{ col, row int }

// characterViews lists the ways of drawing a character LCD, largest first. Each has the text, with
// the pixels of all the cells above it, or else those of the custom characters below it. The last
// has only the text.
func characterViews(d tui.Display, l *sim.Light) (views []view) {
	cols, rows := l.TextSize()
	pens := []cellPen{halfBlockPen(d)}
	if hasBraille(d) {
		pens = append(pens, braillePen)
	}
	for _, pen := range pens {
		views = append(views, pen.wholeView(cols, rows))
	}
	return append(views, pens[len(pens)-1].customView(cols, rows), view{Size: tui.Size{Cols: cols, Rows: rows}, draw: drawText, isCramped: true})
}

// cellPen draws the pixels of one cell, with the gap after it, in some room.
type cellPen struct {
	tui.Size
	// gap is the room to leave between two rows of cells, and round the edge of the glass.
	gap  int
	draw func(c *tui.Canvas, left, top int, style tui.Style, l *sim.Light, cell lcdCell)
}

// isOn reports whether a pixel of a cell is on. The gap after the cell is not.
func (cell lcdCell) isOn(l *sim.Light, x, y int) bool {
	return x < sim.CellCols && l.IsOn(cell.col*sim.CellCols+x, cell.row*sim.CellRows+y)
}

func (cell lcdCell) pixels(l *sim.Light) (bits uint64) {
	for i := range sim.CellCols * sim.CellRows {
		if cell.isOn(l, i%sim.CellCols, i/sim.CellCols) {
			bits |= 1 << i
		}
	}
	return bits
}

var braillePen = cellPen{tui.Size{Cols: cellPitch / 2, Rows: sim.CellRows / 4}, 0, drawCellInBraille}

func drawCellInBraille(c *tui.Canvas, left, top int, style tui.Style, l *sim.Light, cell lcdCell) {
	area := tui.Area{X: left, Y: top, Size: tui.Size{Cols: cellPitch / 2, Rows: sim.CellRows / 4}}
	drawInBraille(c, area, style, func(x, y int) bool { return cell.isOn(l, x, y) })
}

func halfBlockPen(d tui.Display) cellPen {
	cols := max(d.HalfBlock, 1)
	draw := func(c *tui.Canvas, left, top int, _ tui.Style, l *sim.Light, cell lcdCell) {
		colour := func(x, y int) sim.RGB {
			switch isOn := cell.isOn(l, x, y); {
			case manyColours(d) && d.HalfBlock > 0:
				return l.At(cell.col*sim.CellCols+x, cell.row*sim.CellRows+y)
			case isOn:
				return white
			}
			return sim.RGB{}
		}
		for y := 0; y < sim.CellRows; y += 2 {
			for x := range sim.CellCols {
				drawPair(c, left+cols*x, top+y/2, cols, colour(x, y), colour(x, y+1))
			}
		}
	}
	return cellPen{tui.Size{Cols: cols * cellPitch, Rows: sim.CellRows / 2}, 1, draw}
}

// wholeView has the pixels of every cell, and the text below them.
func (p cellPen) wholeView(cols, rows int) view {
	glass := tui.Size{Cols: cols*p.Cols + p.gap, Rows: rows*(p.Rows+p.gap) + p.gap}
	return view{Size: tui.Size{Cols: glass.Cols, Rows: glass.Rows + 1 + rows}, draw: func(c *tui.Canvas, left, top int, l *sim.Light) {
		style := inkStyle(c.Display, l)
		if c.Display.HalfBlock > 0 {
			c.Fill(left, top, glass, style)
		}
		for i := range cols * rows {
			cell := lcdCell{i % cols, i / cols}
			p.draw(c, left+p.gap+cell.col*p.Cols, top+p.gap+cell.row*(p.Rows+p.gap), style, l, cell)
		}
		drawText(c, left+(glass.Cols-cols)/2, top+glass.Rows+1, l)
	}}
}

// customView has the text, and below it the pixels of each different custom character that is shown.
func (p cellPen) customView(cols, rows int) view {
	across := min(customCharacters, customCharacters*cellPitch/p.Cols)
	size := tui.Size{Cols: max(cols, across*p.Cols), Rows: rows + 1 + customCharacters/across*(p.Rows+p.gap) - p.gap}
	return view{Size: size, draw: func(c *tui.Canvas, left, top int, l *sim.Light) {
		drawText(c, left+(size.Cols-cols)/2, top, l)
		drawn, style := make([]uint64, 0, customCharacters), inkStyle(c.Display, l)
		for i := range cols * rows {
			cell := lcdCell{i % cols, i / cols}
			if pixels := cell.pixels(l); l.IsCustom(cell.col, cell.row) && len(drawn) < cap(drawn) && !slices.Contains(drawn, pixels) {
				p.draw(c, left+len(drawn)%across*p.Cols, top+rows+1+len(drawn)/across*(p.Rows+p.gap), style, l, cell)
				drawn = append(drawn, pixels)
			}
		}
	}}
}

// drawText gives each cell one column. A character that the terminal may not draw in one is a #.
func drawText(c *tui.Canvas, left, top int, l *sim.Light) {
	cols, rows := l.TextSize()
	style := inkStyle(c.Display, l)
	for i := range cols * rows {
		char := l.CharacterAt(i%cols, i/cols)
		if char > unicode.MaxASCII && !hasBraille(c.Display) {
			char = '#'
		}
		c.Set(left+i%cols, top+i/cols, char, style)
	}
}
