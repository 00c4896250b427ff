// Package draw draws wells and panels. It knows nothing of keys or time:
// each function paints what it is given.
package draw

import (
	"strconv"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// The full classic screen, in cells of two columns.
const (
	classicCols = 30
	classicRows = 29
	rightWall   = 19
	shelfRow    = 8
	legendCol   = 44
	// panelCol and panelEnd bound the panel's text, leaving a gap before the wall.
	panelCol, panelEnd = 40, 57
)

// The half-block screen, in terminal columns and rows.
const (
	compactGap   = 3
	compactPanel = 17
	compactRows  = (classicRows + 1) / 2
)

var classicFull = tui.Size{Cols: 2 * classicCols, Rows: classicRows}

// Classic is what the classic screen shows.
type Classic struct {
	Game *engine.Game
	// Record is negative when the score file could not be read.
	Record int
	Theme  Theme
	Marks  []Mark
	// Guest is set when the game is not the player's own. Legend and the first of
	// Notes then stand in for its keys and its record.
	Guest         bool
	Legend, Notes []tui.Line
}

// ClassicSize returns the size of the largest layout that fits, or of the smallest.
func ClassicSize(d tui.Display) tui.Size {
	if d.Holds(classicFull) {
		return classicFull
	}
	return tui.Size{Cols: compactWell(d) + compactGap + compactPanel, Rows: compactRows}
}

func compactWell(d tui.Display) int { return (rightWall + 1) * halfCellWidth(d) }

// Draw paints the screen and returns the inside of the well.
func (v Classic) Draw(c *tui.Canvas) tui.Area {
	if c.Display.Holds(classicFull) {
		return v.drawFull(c)
	}
	return v.drawCompact(c)
}

func (v Classic) drawFull(c *tui.Canvas) tui.Area {
	for y := range classicRows {
		for _, x := range [...]int{0, rightWall, classicCols - 1} {
			square(c, 2*x, y, tui.Plain)
		}
	}
	for x := range classicCols {
		square(c, 2*x, classicRows-1, tui.Plain)
		if x > rightWall {
			square(c, 2*x, shelfRow, tui.Plain)
		}
	}
	eachMarked(v.Game.Rules, v.Marks, func(x, y int, good bool) { drawMark(c, 2*(x+1), y, good) })
	eachCell(v.Game, func(x, y int, kind engine.Kind) {
		v.cell(c, 2*(x+1), y, kind)
	})

	c.Text(panelCol, 1, "Next block:", tui.Plain)
	next := v.Game.Next(0)
	for _, cell := range v.Game.Rules.Form(next).Cells {
		v.cell(c, 2*(23+int(cell.X)), 3+int(cell.Y), next.Kind)
	}
	for i, line := range v.legend(c.Display) {
		c.Text(legendCol, 10+2*i, line, tui.Plain)
	}
	for i, line := range v.figures() {
		// A long number grows to the left, away from the wall.
		c.Text(max(panelCol, min(legendCol, panelEnd-len(line))), 24+2*i, line, tui.Plain)
	}
	c.Text(legendCol, 27, v.moreKeys(), tui.Faint)
	return tui.Area{X: 2, Size: tui.Size{Cols: 2 * (rightWall - 1), Rows: classicRows - 1}}
}

func (v Classic) drawCompact(c *tui.Canvas) tui.Area {
	var well [2 * compactRows][rightWall + 1]dot
	for y := range classicRows {
		well[y][0], well[y][rightWall] = wall, wall
	}
	for x := range rightWall {
		well[classicRows-1][x] = wall
	}
	inColour := marksInColour(c.Display, v.Theme)
	if inColour {
		eachMarked(v.Game.Rules, v.Marks, func(x, y int, good bool) { well[y][x+1] = markDot(good) })
	}
	eachCell(v.Game, func(x, y int, kind engine.Kind) {
		well[y][x+1] = dot{true, Colour(c.Display, v.theme(), kind)}
	})
	for row := range compactRows {
		halfRow(c, 0, row, well[2*row][:], well[2*row+1][:])
	}
	if !inColour {
		drawHalfMarks(c, v.Game.Rules, v.Marks)
	}

	x := compactWell(c.Display) + compactGap
	c.Text(x, 0, "Next block:", tui.Plain)
	var box [4][4]dot
	next := v.Game.Next(0)
	for _, cell := range v.Game.Rules.Form(next).Cells {
		box[cell.Y][cell.X] = dot{true, Colour(c.Display, v.theme(), next.Kind)}
	}
	halfRow(c, x+3, 1, box[0][:], box[1][:])
	halfRow(c, x+3, 2, box[2][:], box[3][:])
	for i, line := range v.legend(c.Display) {
		c.Text(x, 4+i, line, tui.Plain)
	}
	for i, line := range v.figures() {
		c.Text(x, 12+i, line, tui.Plain)
	}
	c.Text(x, 14, v.moreKeys(), tui.Faint)
	cell := halfCellWidth(c.Display)
	return tui.Area{X: cell, Size: tui.Size{Cols: cell * (rightWall - 1), Rows: compactRows - 1}}
}

// eachCell visits the locked cells and then those of the piece in play.
func eachCell(g *engine.Game, visit func(x, y int, kind engine.Kind)) {
	for y, row := range g.Field[:g.Rules.Height] {
		for x := 0; row>>x != 0; x++ {
			if row>>x&1 != 0 {
				visit(x, y, g.Locked(x, y))
			}
		}
	}
	if g.Piece.Kind != engine.None {
		for _, cell := range g.Rules.Cells(g.Piece) {
			visit(int(cell.X), int(cell.Y), g.Piece.Kind)
		}
	}
}

func (v Classic) moreKeys() string {
	if v.Guest && v.Legend == nil {
		return ""
	}
	return "?: all keys"
}

func (v Classic) legend(d tui.Display) (legend [7]string) {
	if v.Guest {
		for i, line := range v.Legend[:min(len(v.Legend), len(legend))] {
			if line.Key != "" {
				legend[i] = d.Truncate(line.Key+": "+line.Text, panelEnd-legendCol)
			}
		}
		return legend
	}
	legend = [...]string{
		"Move left: ←", "Move right: →", "Speed up: ↓", "Rotate: Space", "Pause: S", "Exit: Esc", "Restart: R",
	}
	if d.ASCII { // "Move right: Right" would run into the wall
		legend[0], legend[1], legend[2] = "Move: Left", "Move: Right", "Faster: Down"
	}
	return legend
}

func (v Classic) figures() [2]string {
	lines := [2]string{1: figure("Score:", v.Game.Score)}
	if len(v.Notes) > 0 {
		lines[0] = strings.TrimSuffix(v.Notes[0].Key+": "+v.Notes[0].Text, ": ")
	} else if !v.Guest {
		lines[0] = figure("Record:", v.Record)
	}
	return lines
}

// figure fits a labelled number into the panel.
func figure(label string, n int) string {
	const room = panelEnd - panelCol
	digits := strconv.Itoa(n)
	switch {
	case n < 0:
		return label + " ?"
	case len(label)+len(digits) < room:
		return label + " " + digits
	case len(label)+len(digits) == room:
		return label + digits
	}
	return label + " " + strconv.FormatFloat(float64(n), 'g', 3, 64)
}

// theme keeps the course's look, unless the player needs another to tell pieces apart.
func (v Classic) theme() Theme {
	if v.Theme == config.Standard {
		return config.Course
	}
	return v.Theme
}

func (v Classic) cell(c *tui.Canvas, x, y int, kind engine.Kind) {
	if v.Theme == config.Monochrome {
		Cell(c, x, y, v.Theme, kind)
	} else {
		square(c, x, y, tui.Style{Fg: Colour(c.Display, v.theme(), kind)})
	}
}
