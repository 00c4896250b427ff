package draw

import (
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// Mark outlines a place for a piece: one to take, or one that was a mistake.
type Mark struct {
	Piece engine.Piece
	Good  bool
}

// Signs of marks, which differ in shape so that colour is not needed.
const (
	GoodSign = "()"
	BadSign  = "><"
)

func eachMarked(r *engine.Rules, marks []Mark, visit func(x, y int, good bool)) {
	for _, m := range marks {
		for _, cell := range r.Cells(m.Piece) {
			visit(int(cell.X), int(cell.Y), m.Good)
		}
	}
}

func drawMark(c *tui.Canvas, x, y int, good bool) {
	if good {
		c.Text(x, y, GoodSign, tui.Strong)
	} else {
		c.Text(x, y, BadSign, tui.Style{Fg: tui.Red})
	}
}

// marksInColour reports whether colour alone can tell a mark among half blocks
// from a piece.
func marksInColour(d tui.Display, t Theme) bool {
	return d.Colors >= 16 && d.HalfBlock > 0 && (t == config.Standard || t == config.Course)
}

// ClassicMarkNames says how the classic screen shows a bad mark and a good one.
func ClassicMarkNames(d tui.Display, t Theme) (bad, good string) {
	switch {
	case d.Holds(classicFull):
		return BadSign, GoodSign
	case marksInColour(d, t):
		return "grey", "blue"
	}
	return "x", "dots"
}

// drawHalfMarks draws marks as characters, over a well of half blocks.
func drawHalfMarks(c *tui.Canvas, r *engine.Rules, marks []Mark) {
	var halves [compactRows][rightWall]uint8
	width := halfCellWidth(c.Display)
	eachMarked(r, marks, func(x, y int, good bool) {
		sign := "x"
		if good {
			halves[y/2][x] |= 1 << (y % 2)
			sign = [...]string{1: "'", 2: ".", 3: ":"}[halves[y/2][x]]
		}
		c.Text((x+1)*width, y/2, strings.Repeat(sign, width), tui.Strong)
	})
}

// markDot is a mark among half blocks, in colours that no piece has.
func markDot(good bool) dot {
	if good {
		return dot{true, tui.BrightBlue}
	}
	return dot{true, tui.BrightBlack}
}
