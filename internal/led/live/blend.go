package live

import (
	"math"

	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// blendedViews lists the ways of drawing a screen that may show anything, largest first.
// Each half of a character blends a square of pixels, so that no thin line is lost.
func blendedViews(d tui.Display, l *sim.Light) (views []view) {
	cols := max(d.HalfBlock, 1)
	for step := 1; views == nil || !isTiny(views[len(views)-1].Size); step += max(step/4, 1) {
		size := reduction{step, cols}.view(l).Size
		views = append(views, view{size, func(c *tui.Canvas, left, top int, l *sim.Light) {
			for row := range size.Rows {
				for col := range size.Cols / cols {
					x, y := col*step, 2*row*step
					drawPair(c, left+col*cols, top+row, cols, blend(l, x, y, step), blend(l, x, y+step, step))
				}
			}
		}})
	}
	return views
}

// blend mixes the light of a square, which goes as about the square of each channel.
func blend(l *sim.Light, left, top, side int) sim.RGB {
	var r, g, b, count int
	for y := top; y < min(top+side, l.Rows); y++ {
		for _, c := range dotsOfRow(l, y)[left:min(left+side, l.Cols)] {
			r, g, b, count = r+int(c.R)*int(c.R), g+int(c.G)*int(c.G), b+int(c.B)*int(c.B), count+1
		}
	}
	mean := func(sum int) uint8 { return uint8(math.Sqrt(float64(sum / max(count, 1)))) }
	return sim.RGB{R: mean(r), G: mean(g), B: mean(b)}
}
