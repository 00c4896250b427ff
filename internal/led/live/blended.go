package live

import (
	"math"
	"slices"

	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// maxMagnification is the most half characters that a screen's pixel takes in each direction.
const maxMagnification = 4

// blendedViews lists the ways of drawing a screen that may show anything, largest first. First each
// pixel has whole half characters. Then there is a view for each height, which blends the pixels so
// that no thin line is lost, and has letters in place of text that has become too small.
func blendedViews(d tui.Display, l *sim.Light, f *sim.Font) (views []view) {
	// Down to this many half characters for a pixel, small print can still be read.
	const legibleScale = 0.75
	cols := max(d.HalfBlock, 1)
	for times := maxMagnification; times >= 1; times-- {
		views = append(views, magnifiedView(d, l, times))
	}
	for rows := (l.Rows - 1) / 2; rows > 0; rows-- {
		scale := float64(2*rows) / float64(l.Rows)
		size := tui.Size{Cols: cols * max(int(math.Round(scale*float64(l.Cols))), 1), Rows: rows}
		v := view{Size: size, isCramped: scale < legibleScale, draw: func(c *tui.Canvas, left, top int, l *sim.Light) {
			drawBlended(c, tui.Area{X: left, Y: top, Size: size}, l)
		}}
		views = append(views, cached(lettered(v, f)))
	}
	return views
}

func magnifiedView(d tui.Display, l *sim.Light, times int) view {
	cols := max(d.HalfBlock, 1)
	size := tui.Size{Cols: cols * times * l.Cols, Rows: (times*l.Rows + 1) / 2}
	return cached(view{Size: size, isEnlarged: times > 1, draw: func(c *tui.Canvas, left, top int, l *sim.Light) {
		for row := range size.Rows {
			for col := range size.Cols / cols {
				drawPair(c, left+col*cols, top+row, cols, l.Pixel(col/times, 2*row/times), l.Pixel(col/times, (2*row+1)/times))
			}
		}
	}})
}

// A character is sampled in eighths: two across and four down, in reading order.
const samplesAcross, samplesDown = 2, 4

// blockShapes are the block characters that any font with quadrants has, with a bit for each eighth
// that they fill. With two colours, each also stands for its inverse.
var blockShapes = [...]struct {
	char   rune
	filled uint8
}{
	{'▄', 0xF0}, {'▌', 0x55}, {'▂', 0xC0}, {'▆', 0xFC}, {'▘', 0x05}, {'▝', 0x0A}, {'▖', 0x50}, {'▗', 0xA0}, {'▚', 0xA5},
}

func hasQuadrants(d tui.Display) bool { return hasBraille(d) && manyColours(d) && !d.FewGlyphs }

// drawBlended fills an area with a whole screen.
func drawBlended(c *tui.Canvas, a tui.Area, l *sim.Light) {
	cols := max(c.Display.HalfBlock, 1)
	across := a.Cols / cols
	// sample blends one piece of the screen, when that is cut into some pieces each way.
	sample := func(x, xPieces, y, yPieces int) sim.RGB {
		left, right := cut(l.Cols, x, xPieces)
		top, bottom := cut(l.Rows, y, yPieces)
		return blend(l, left, top, right, bottom)
	}
	for row := range a.Rows {
		for col := range across {
			if !hasQuadrants(c.Display) {
				drawPair(c, a.X+col*cols, a.Y+row, cols, sample(col, across, 2*row, 2*a.Rows), sample(col, across, 2*row+1, 2*a.Rows))
				continue
			}
			var eighths [samplesAcross * samplesDown]sim.RGB
			for i := range eighths {
				eighths[i] = sample(col*samplesAcross+i%samplesAcross, across*samplesAcross, row*samplesDown+i/samplesAcross, a.Rows*samplesDown)
			}
			char, filled, rest := nearestBlock(&eighths)
			c.Set(a.X+col, a.Y+row, char, tui.Style{Fg: colourOf(c.Display, filled), Bg: colourOf(c.Display, rest)})
		}
	}
}

// cut returns the pixels in one of some equal pieces of a line. A piece narrower than a pixel has the pixel under its middle.
func cut(pixels, piece, pieces int) (from, to int) {
	if pieces > pixels {
		from = (2*piece + 1) * pixels / (2 * pieces)
		return from, from + 1
	}
	return (2*piece*pixels + pieces) / (2 * pieces), (2*(piece+1)*pixels + pieces) / (2 * pieces)
}

// blend mixes the light of a rectangle, taking light to be the square of each channel's value.
func blend(l *sim.Light, left, top, right, bottom int) sim.RGB {
	var r, g, b int
	first, isEven := l.At(left, top), true
	for y := top; y < bottom; y++ {
		for _, c := range dotsOfRow(l, y)[left:right] {
			r, g, b = r+int(c.R)*int(c.R), g+int(c.G)*int(c.G), b+int(c.B)*int(c.B)
			isEven = isEven && c == first
		}
	}
	if isEven {
		return first
	}
	mean := func(sum int) uint8 { return uint8(math.Sqrt(float64(sum) / float64((right-left)*(bottom-top)))) }
	return sim.RGB{R: mean(r), G: mean(g), B: mean(b)}
}

// nearestBlock returns the character and the two colours that differ least from a character's eighths.
func nearestBlock(eighths *[samplesAcross * samplesDown]sim.RGB) (char rune, filled, rest sim.RGB) {
	if !slices.ContainsFunc(eighths[1:], func(c sim.RGB) bool { return c != eighths[0] }) {
		return ' ', sim.RGB{}, eighths[0]
	}
	best := -1
	for _, shape := range blockShapes {
		var sides [2]colourSum
		for i, c := range eighths {
			sides[shape.filled>>i&1].add(c)
		}
		if fit := sides[0].fit() + sides[1].fit(); fit > best {
			best, char, filled, rest = fit, shape.char, sides[1].mean(), sides[0].mean()
		}
	}
	return char, filled, rest
}

// colourSum adds up some colours.
type colourSum struct{ r, g, b, count int }

func (s *colourSum) add(c sim.RGB) {
	s.r, s.g, s.b, s.count = s.r+int(c.R), s.g+int(c.G), s.b+int(c.B), s.count+1
}

func (s *colourSum) mean() sim.RGB {
	return sim.RGB{R: uint8(s.r / s.count), G: uint8(s.g / s.count), B: uint8(s.b / s.count)}
}

// fit is how much the mean takes off the sum of the colours' squares. The more it takes, the less error is left.
func (s *colourSum) fit() int { return (s.r*s.r + s.g*s.g + s.b*s.b) / s.count }
