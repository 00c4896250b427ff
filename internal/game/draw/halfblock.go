package draw

import (
	"cmp"

	"tetris/internal/engine"
	"tetris/internal/tui"
)

// dot is half a character: one column, and half a row.
type dot struct {
	filled bool
	colour tui.Color
}

func halfCellWidth(d tui.Display) int { return max(d.HalfBlock, 1) }

// setDots draws two dots, one above the other.
func setDots(c *tui.Canvas, x, y int, upper, lower dot) {
	d, chars := &c.Display, tui.HalfBlocks
	if d.HalfBlock == 0 {
		chars = tui.ASCIIHalves('8')
	}
	switch char := chars.Of(upper.filled, lower.filled); {
	case char == ' ':
	case !upper.filled:
		c.SetHalves(x, y, char, tui.Style{Fg: lower.colour})
	case upper == lower && d.HalfBlock > 0 && d.Colors >= 16:
		// Colouring the background too hides the seams that some fonts leave.
		c.SetHalves(x, y, char, tui.Style{Fg: upper.colour, Bg: upper.colour})
	case !lower.filled || upper == lower || d.Colors == 0 || d.HalfBlock == 0:
		c.SetHalves(x, y, char, tui.Style{Fg: upper.colour})
	case lower.colour == tui.Default: // The default foreground colour cannot be used as a background.
		c.SetHalves(x, y, chars.Lower, tui.Style{Bg: upper.colour})
	default:
		c.SetHalves(x, y, chars.Upper, tui.Style{Fg: upper.colour, Bg: lower.colour})
	}
}

// setFlushDots is setDots without ▀, which in some fonts stops short of the top and
// would leave a line through a shape.
func setFlushDots(c *tui.Canvas, x, y int, upper, lower dot) {
	switch d := &c.Display; {
	case !upper.filled || d.HalfBlock != 1 || d.Colors < 256 || upper.colour == tui.Default:
		setDots(c, x, y, upper, lower)
	case upper == lower:
		c.Set(x, y, ' ', tui.Style{Bg: upper.colour})
	case lower.filled:
		c.Set(x, y, tui.HalfBlocks.Lower, tui.Style{Fg: lower.colour, Bg: upper.colour})
	default:
		c.Set(x, y, tui.HalfBlocks.Lower, tui.Style{Fg: upper.colour, Attr: tui.Reverse})
	}
}

// paintDots is paint for an odd scale, where every other cell starts in mid-row.
func (p tilePainter) paintDots(x, y int, ts *tiles, cells cellRange) {
	k := int(p.scale)
	at := func(column, half int) (tile, dot) {
		if half >= k*cells.height {
			return tile{}, dot{}
		}
		t := ts[cells.top+half/k][cells.left+column/k]
		return t, p.dot(t, column%k, half%k)
	}
	for row := range p.scale.rows(cells.height) {
		for column := range p.scale.cols(cells.width) {
			above, upper := at(column, 2*row)
			below, lower := at(column, 2*row+1)
			switch middle := column%k == k/2; {
			case k == 1 && p.c.Display.HalfBlock > 1: // A half block would take two columns here.
				p.c.Set(x+column, y+row, tui.ASCIIHalves('8').Of(upper.filled, lower.filled), tui.Style{Fg: cmp.Or(upper.colour, lower.colour)})
			case k == 1:
				setDots(p.c, x+column, y+row, upper, lower)
			case upper.filled || lower.filled:
				setFlushDots(p.c, x+column, y+row, upper, lower)
			case middle && above.shape == gridPoint && 2*row%k == k/2:
				p.c.Set(x+column, y+row, '˙', gridStyle(&p.c.Display))
			case middle && below.shape == gridPoint && (2*row+1)%k == k/2:
				p.c.Set(x+column, y+row, '.', gridStyle(&p.c.Display))
			}
		}
	}
}

// dot returns one dot of a tile. The dot is dx, dy from the tile's corner.
func (p tilePainter) dot(t tile, dx, dy int) dot {
	d := &p.c.Display
	switch t.shape {
	case block:
		if last := int(p.scale) - 1; last > 0 && max(dx, dy) == last { // The right and lower edges are darker.
			t.shade--
		}
		if t.kind == engine.L && p.colour(t) == tui.Yellow { // A dot is too small to mix orange from red and yellow.
			return dot{filled: true}
		}
		return dot{true, p.colour(t)}
	case plan, ghost, target, miss:
		return p.markDot(t, dx, dy)
	case afterimage:
		return dot{true, grey(d, 3)}
	case flash:
		return dot{true, grey(d, 22)}
	}
	return dot{}
}
