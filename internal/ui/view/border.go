package view

import "tetris/internal/term"

// lineParts are characters of one column each.
type lineParts struct {
	across, down, dot rune
	corners           [4]rune
}

func borderParts(d *term.Display) lineParts {
	if d.ASCII || d.Wide {
		return lineParts{'-', '|', '.', [4]rune{'+', '+', '+', '+'}}
	}
	return lineParts{'─', '│', '·', [4]rune{'┌', '┐', '└', '┘'}}
}

// Border draws a line along the inner edge of an area.
func Border(c *term.Canvas, a Area, s term.Style) {
	parts := borderParts(&c.Display)
	right, bottom := a.X+a.Cols-1, a.Y+a.Rows-1
	for x := a.X + 1; x < right; x++ {
		c.Set(x, a.Y, parts.across, s)
		c.Set(x, bottom, parts.across, s)
	}
	for y := a.Y + 1; y < bottom; y++ {
		c.Set(a.X, y, parts.down, s)
		c.Set(right, y, parts.down, s)
	}
	c.Set(a.X, a.Y, parts.corners[0], s)
	c.Set(right, a.Y, parts.corners[1], s)
	c.Set(a.X, bottom, parts.corners[2], s)
	c.Set(right, bottom, parts.corners[3], s)
}
