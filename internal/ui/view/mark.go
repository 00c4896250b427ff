package view

import (
	"tetris/internal/engine"
	"tetris/internal/term"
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

func drawMark(c *term.Canvas, x, y int, good bool) {
	if good {
		c.Text(x, y, GoodSign, bold)
	} else {
		c.Text(x, y, BadSign, term.Style{Fg: term.Red})
	}
}

// markDot is a mark among half blocks, in colours that no piece has.
func markDot(good bool) dot {
	if good {
		return dot{true, term.BrightBlue}
	}
	return dot{true, term.BrightBlack}
}
