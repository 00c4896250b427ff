package film

import (
	"image"
	"image/color"
	"math"

	"tetris/internal/led/sim"
)

// stretcher draws dots as plain squares of any size. A pixel that covers more than one dot mixes their light.
type stretcher struct {
	glass image.Rectangle
	dots  image.Point
	// across and down say which dots each column and each row of pixels covers.
	across, down [][]overlap
}

// overlap is a column or a row of dots, and the share of a pixel that it takes.
type overlap struct {
	dot   int
	share float32
}

func newStretcher(l *sim.Light, glass image.Rectangle) *stretcher {
	return &stretcher{glass, image.Pt(l.Cols, l.Rows), overlaps(l.Cols, glass.Dx()), overlaps(l.Rows, glass.Dy())}
}

// overlaps measures a line in units of which a dot has pixels, and a pixel has dots.
func overlaps(dots, pixels int) [][]overlap {
	all := make([][]overlap, pixels)
	for pixel := range all {
		from, to := pixel*dots, (pixel+1)*dots
		for dot := from / pixels; dot*pixels < to; dot++ {
			length := min(to, (dot+1)*pixels) - max(from, dot*pixels)
			all[pixel] = append(all[pixel], overlap{dot, float32(length) / float32(dots)})
		}
	}
	return all
}

func (s *stretcher) reach(x, y int) image.Rectangle {
	size := s.glass.Size()
	return image.Rect(x*size.X/s.dots.X, y*size.Y/s.dots.Y, (x+1)*size.X/s.dots.X+1, (y+1)*size.Y/s.dots.Y+1).Add(s.glass.Min)
}

func (s *stretcher) paint(part *image.RGBA, l *sim.Light) {
	area := part.Rect.Intersect(s.glass)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := mixDots(l, s.across[x-s.glass.Min.X], s.down[y-s.glass.Min.Y])
			part.SetRGBA(x, y, color.RGBA{c.R, c.G, c.B, 255})
		}
	}
}

// mixDots takes light to be the square of each channel's value, so that thin bright lines stay bright.
func mixDots(l *sim.Light, cols, rows []overlap) sim.RGB {
	if len(cols) == 1 && len(rows) == 1 {
		return l.At(cols[0].dot, rows[0].dot)
	}
	var r, g, b float32
	for _, row := range rows {
		for _, col := range cols {
			c, share := l.At(col.dot, row.dot), row.share*col.share
			r, g, b = r+share*float32(c.R)*float32(c.R), g+share*float32(c.G)*float32(c.G), b+share*float32(c.B)*float32(c.B)
		}
	}
	level := func(light float32) uint8 { return uint8(math.Sqrt(float64(light)) + 0.5) }
	return sim.RGB{R: level(r), G: level(g), B: level(b)}
}
