package view

import "tetris/internal/term"

// dot is a cell half a row high.
type dot struct {
	filled bool
	colour term.Color
}

var wall = dot{filled: true}

func halfCellWidth(d term.Display) int { return max(d.HalfBlock, 1) }

// halfRow draws two rows of dots in one row of the terminal.
func halfRow(c *term.Canvas, x, y int, upper, lower []dot) {
	for i := range upper {
		if !upper[i].filled && !lower[i].filled {
			continue
		}
		char, style := halfBlock(c.Display, upper[i], lower[i])
		if c.Display.HalfBlock == 2 {
			c.SetWide(x+2*i, y, char, style)
		} else {
			c.Set(x+i, y, char, style)
		}
	}
}

func halfBlock(d term.Display, upper, lower dot) (rune, term.Style) {
	top, bottom, both := '▀', '▄', '█'
	if d.HalfBlock == 0 {
		top, bottom, both = '"', 'o', '8'
	}
	switch {
	case !lower.filled:
		return top, term.Style{Fg: upper.colour}
	case !upper.filled:
		return bottom, term.Style{Fg: lower.colour}
	case upper.colour == lower.colour || d.Colors == 0 || d.HalfBlock == 0:
		return both, term.Style{Fg: upper.colour}
	}
	return top, term.Style{Fg: upper.colour, Bg: lower.colour}
}
