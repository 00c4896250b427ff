package draw

import (
	"tetris/internal/engine"
	"tetris/internal/tui"
)

// Snapshot is a well of which only the cells are known, as a contest's spectators are shown it. It has
// a row of the kinds' letters for each row of the well, and is no larger than the engine's field.
type Snapshot []string

// SizeIn returns the size, with walls and floor, at the largest scale that fits a space. If none does,
// it is that of the smallest.
func (s Snapshot) SizeIn(space tui.Size) tui.Size { return s.size(s.scaleIn(space)) }

func (s Snapshot) size(k scale) tui.Size {
	return tui.Size{Cols: k.cols(len(s[0])) + 2, Rows: k.rows(len(s)) + 1}
}

func (s Snapshot) scaleIn(space tui.Size) scale {
	for k := 2 * normalScale; k > halfScale; k -= normalScale {
		if space.Holds(s.size(k)) {
			return k
		}
	}
	return halfScale
}

// Draw paints the well from the top left corner of an area, with a label as its floor.
func (s Snapshot) Draw(c *tui.Canvas, a tui.Area, look Look, label string) {
	var ts tiles
	for y, row := range s {
		for x, letter := range row {
			if kind, isPiece := engine.KindOf(letter); isPiece {
				ts[y][x] = tile{shape: block, kind: kind}
			} else if letter == rune(engine.Garbage.Letter()) {
				ts[y][x] = tile{shape: block, kind: engine.Garbage}
			}
		}
	}
	d, k := &c.Display, s.scaleIn(a.Size)
	size, bar := s.size(k), Selection(*d, look.Theme)
	floor := a.Y + size.Rows - 1
	tilePainter{c, look, k}.paint(a.X+1, a.Y, &ts, cellRange{width: len(s[0]), height: len(s)})
	for y := a.Y; y < floor; y++ {
		c.Set(a.X, y, d.BoxChars().Down, tui.Faint)
		c.Set(a.X+size.Cols-1, y, d.BoxChars().Down, tui.Faint)
	}
	c.Fill(a.X, floor, tui.Size{Cols: size.Cols, Rows: 1}, bar)
	c.Centered(a.X, floor, size.Cols, d.Truncate(label, size.Cols), bar)
}
