package term

import "slices"

const clearScreen = "\x1b[m\x1b[H\x1b[2J"

// painter finds the changes between frames and has the brush draw them.
type painter struct {
	*brush
	// left and top place the frame in the window.
	left, top int
	shown     []cell
	// blanks are drawn before changes. Both are kept for their capacity.
	blanks, changes []change
}

type change struct {
	x, y int
	cell
}

func newPainter(colors int) (*painter, error) {
	b, err := newBrush(colors)
	return &painter{brush: b}, err
}

// reset starts again on a blank window, with a frame of the given size in its middle.
func (p *painter) reset(frame, window Size) {
	p.left, p.top = (window.Cols-frame.Cols)/2, (window.Rows-frame.Rows)/2
	p.shown = make([]cell, frame.Cols*frame.Rows)
	p.port.out = append(p.port.out[:0], clearScreen...)
}

// paint returns the bytes that bring the terminal up to date with c. They are
// valid until the next call.
func (p *painter) paint(c *Canvas) []byte {
	p.blanks, p.changes = p.blanks[:0], p.changes[:0]
	for y := range c.Rows {
		if row, shown := c.row(y), p.shown[y*c.Cols:(y+1)*c.Cols]; !slices.Equal(row, shown) {
			p.compare(y, row, shown)
			copy(shown, row)
		}
	}
	p.draw(c, p.blanks)
	p.draw(c, p.changes)
	out := p.port.out
	p.port.out = out[:0]
	return out
}

// compare lists the changes in a row. The second column of a wide character is
// skipped, which makes tcell place the cursor afresh after it: a grid then stays
// straight whether the terminal gives ■ one column or two.
func (p *painter) compare(y int, row, shown []cell) {
	for x, at := range row {
		switch old := shown[x]; {
		case at == old:
		case at.char == covered:
			if old != (cell{}) && old.char != covered {
				p.blanks = append(p.blanks, change{x: x, y: y})
			}
		case at == cell{} && !old.style.showsOnBlank():
			if isBlock(old.char) && x > 0 && row[x-1] == at && shown[x-1] == at {
				// xterm lets these spill a pixel to the left, which would stay as a streak.
				p.changes = append(p.changes, change{x - 1, y, cell{style: old.style}})
			}
			// Erasing a piece in its own colour saves changing colour twice a row.
			p.changes = append(p.changes, change{x, y, cell{style: old.style}})
		default:
			p.changes = append(p.changes, change{x, y, at})
		}
	}
}

func isBlock(char rune) bool { return char >= '▀' && char <= '█' }

// draw covers changes, which are in reading order, with strokes of the brush.
func (p *painter) draw(c *Canvas, changes []change) {
	for len(changes) > 0 {
		top, n := changes[0].y, 0
		for n < len(changes) && changes[n].y < top+brushRows {
			n++
		}
		for band := changes[:n]; len(band) > 0; {
			band = p.drawLeftmost(c, top, band)
		}
		changes = changes[n:]
	}
}

// drawLeftmost makes one stroke in a band of rows, and returns what is left.
func (p *painter) drawLeftmost(c *Canvas, top int, band []change) []change {
	// The brush stays inside the frame, so that tcell knows where the edge is.
	left := max(c.Cols-brushCols, 0)
	for _, ch := range band {
		left = min(left, ch.x)
	}
	rest := band[:0]
	for _, ch := range band {
		if x := ch.x - left; x >= brushCols || ch.wide() && x == brushCols-1 {
			rest = append(rest, ch)
		} else {
			p.load(x, ch.y-top, c.text(ch.cell), ch.style)
		}
	}
	p.stroke(p.left+left, p.top+top)
	return rest
}
