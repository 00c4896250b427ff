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
		c.SetHalves(x+i*halfCellWidth(c.Display), y, char, style)
	}
}

func halfBlock(d tui.Display, upper, lower dot) (rune, tui.Style) {
	chars := tui.HalfBlocks
	if d.HalfBlock == 0 {
		chars = tui.ASCIIHalves('8')
	}
	switch char := chars.Of(upper.filled, lower.filled); {
	case !upper.filled:
		return char, tui.Style{Fg: lower.colour}
	case !lower.filled || upper.colour == lower.colour || d.Colors == 0 || d.HalfBlock == 0:
		return char, tui.Style{Fg: upper.colour}
	}
	return chars.Upper, tui.Style{Fg: upper.colour, Bg: lower.colour}
}
