package draw

import "tetris/internal/tui"

// dot is a cell half a row high.
type dot struct {
	filled bool
	colour tui.Color
}

var wall = dot{filled: true}

func halfCellWidth(d tui.Display) int { return max(d.HalfBlock, 1) }

// halfRow draws two rows of dots in one row of the terminal.
func halfRow(c *tui.Canvas, x, y int, upper, lower []dot) {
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

func halfBlock(d tui.Display, upper, lower dot) (rune, tui.Style) {
	top, bottom, both := '▀', '▄', '█'
	if d.HalfBlock == 0 {
		top, bottom, both = '"', 'o', '8'
	}
	switch {
	case !lower.filled:
		return top, tui.Style{Fg: upper.colour}
	case !upper.filled:
		return bottom, tui.Style{Fg: lower.colour}
	case upper.colour == lower.colour || d.Colors == 0 || d.HalfBlock == 0:
		return both, tui.Style{Fg: upper.colour}
	}
	return top, tui.Style{Fg: upper.colour, Bg: lower.colour}
}
