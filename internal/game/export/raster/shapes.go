package raster

import (
	"image"
	"strings"

	"tetris/internal/tui"
)

// pen draws one character, or one tile of two columns.
type pen struct {
	img        *image.RGBA
	corner     image.Point
	ink, paper rgb
}

func (p pen) fill(x, y, width, height int, c rgb) {
	for dy := range height {
		row := p.img.Pix[p.img.PixOffset(p.corner.X+x, p.corner.Y+y+dy):][:4*width]
		for i := 0; i < len(row); i += 4 {
			row[i], row[i+1], row[i+2], row[i+3] = c[0], c[1], c[2], 0xff
		}
	}
}

// isTile reports whether two columns of a character stand for a cell of the field.
func isTile(char rune) bool { return strings.ContainsRune("█■░□", char) }

// tile draws a cell of the field, with a seam to its right and below.
func (p pen) tile(char rune, s tui.Style) {
	const side, bevel = RowHeight - 1, 2
	p.fill(0, 0, RowHeight, RowHeight, background)
	if char == '░' || char == '□' {
		p.fill(0, 0, side, side, mix(background, p.ink, 65))
		p.fill(1, 1, side-2, side-2, mix(background, p.ink, 16))
		return
	}
	if s.Fg == tui.Default { // a wall, which must not outshine the pieces
		p.ink = mix(background, p.ink, 26)
	}
	light, shade := mix(p.ink, white, 42), mix(p.ink, black, 32)
	if s.Fg == tui.Default {
		light = mix(p.ink, white, 12)
	}
	for i := range bevel {
		p.fill(i, i, side-2*i, side-2*i, shade)
		p.fill(i, i, side-2*i-1, side-2*i-1, light)
	}
	p.fill(bevel, bevel, side-2*bevel, side-2*bevel, p.ink)
}

// character draws one column. Blocks and lines are not left to the font, so that
// they meet their neighbours.
func (p pen) character(char rune, bold bool) {
	const half = RowHeight / 2
	p.fill(0, 0, ColWidth, RowHeight, p.paper)
	switch char {
	case ' ':
	case '█':
		p.fill(0, 0, ColWidth, RowHeight, p.ink)
	case '▀':
		p.fill(0, 0, ColWidth, half, p.ink)
	case '▄':
		p.fill(0, half, ColWidth, half, p.ink)
	case '░':
		p.fill(0, 0, ColWidth, RowHeight, mix(p.paper, p.ink, 25))
	case '━':
		p.fill(0, half-2, ColWidth, 4, p.ink)
	case '■', '□':
		p.fill(1, half-4, ColWidth-2, 8, p.ink)
		if char == '□' {
			p.fill(2, half-3, ColWidth-4, 6, p.paper)
		}
	case '·': // The dot is in the second column of an empty cell, so the cell's middle is at the left edge.
		p.fill(0, half-1, 2, 2, p.ink)
	default:
		if !p.line(char) {
			p.letter(char, bold)
		}
	}
}

// line draws char if it is a box-drawing character, and reports whether it was.
func (p pen) line(char rune) (drawn bool) {
	const thick, x, y = 2, ColWidth/2 - 1, RowHeight/2 - 1
	arm := func(having string, x, y, width, height int) {
		if strings.ContainsRune(having, char) {
			p.fill(x, y, width, height, mix(p.paper, p.ink, 50))
			drawn = true
		}
	}
	arm("─┐┘┤┬┴┼", 0, y, x+thick, thick)
	arm("─┌└├┬┴┼", x, y, ColWidth-x, thick)
	arm("│└┘├┤┴┼", x, 0, thick, y+thick)
	arm("│┌┐├┤┬┼", x, y, thick, RowHeight-y)
	return drawn
}
