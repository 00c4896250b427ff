package learn

import (
	"bytes"
	"image"
	"slices"

	"tetris/internal/led/sim"
)

// picture is a display with a byte for the colour of each dot, row by row. A dark dot is 0.
type picture struct {
	cols, rows int
	dots       []byte
}

// paint makes the picture that of a light. An LED has only its hue, since it may be fading or dimly scanned.
func (p *picture) paint(l *sim.Light) {
	p.cols, p.rows, p.dots = l.Cols, l.Rows, p.dots[:0]
	for _, c := range l.Dots {
		switch {
		case c == l.Background:
			p.dots = append(p.dots, 0)
		case l.Gamut == sim.OneColour:
			p.dots = append(p.dots, 1)
		case l.Emitter == sim.LEDs:
			p.dots = append(p.dots, byte(c.Hue()))
		default:
			p.dots = append(p.dots, c.R&0xE0|c.G>>5<<2|c.B>>6)
		}
	}
}

func (p picture) bounds() image.Rectangle { return image.Rect(0, 0, p.cols, p.rows) }

func (p picture) equal(other picture) bool { return bytes.Equal(p.dots, other.dots) }

// at returns the colour at a place. Beyond the edges it is dark.
func (p picture) at(at image.Point) byte {
	if uint(at.X) >= uint(p.cols) || uint(at.Y) >= uint(p.rows) {
		return 0
	}
	return p.dots[at.Y*p.cols+at.X]
}

// change is the dots in which two pictures differ.
type change struct {
	before, after picture
	dots          []image.Point
	area          image.Rectangle
}

func changeBetween(before, after picture) change {
	c := change{before: before, after: after}
	for y := range before.rows {
		was, is := before.dots[y*before.cols:][:before.cols], after.dots[y*before.cols:][:before.cols]
		if bytes.Equal(was, is) {
			continue
		}
		for x := range was {
			if was[x] != is[x] {
				c.dots, c.area = append(c.dots, image.Pt(x, y)), c.area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return c
}

// The four directions on a display.
var (
	down, up    = image.Pt(0, 1), image.Pt(0, -1)
	left, right = image.Pt(-1, 0), image.Pt(1, 0)
	directions  = [...]image.Point{down, left, up, right}
)

// shift is a shape moving in one piece.
type shift struct {
	direction image.Point
	distance  int
	// area holds the dots that changed, and size counts them.
	area image.Rectangle
	size int
	// isExact is set if the move explains every dot that was looked at.
	isExact bool
}

// asShift returns the move that best explains the change, if one explains nearly all of it.
func (c change) asShift() (best shift, found bool) {
	// Looking at more dots than this would take longer and tell no more.
	const enough = 64
	if len(c.dots) < 2 || !c.keepsColours() {
		return best, false
	}
	stride := len(c.dots)/enough | 1
	looked := (len(c.dots) + stride - 1) / stride
	fewestMisses := looked/5 + 1
	for _, direction := range directions {
		reach := dot(c.area.Size(), direction)
		for distance := 1; distance < max(reach, -reach) && fewestMisses > 0; distance++ {
			by, misses := direction.Mul(distance), 0
			for i := 0; i < len(c.dots) && misses < fewestMisses; i += stride {
				if !c.isExplained(c.dots[i], by) {
					misses++
				}
			}
			if misses < fewestMisses {
				best, fewestMisses, found = shift{direction, distance, c.area, len(c.dots), misses == 0}, misses, true
			}
		}
	}
	return best, found
}

// asShiftBesideScore is asShift, except that on a screen it may leave out a part of the change that stands apart, such as
// a score that counts each step. A few LEDs have no room for one, and a piece that comes apart shows a wrong layout.
func (c change) asShiftBesideScore() (best shift, found bool) {
	const smallestScreen, narrowestGap = 2048, 4
	best, found = c.asShift()
	if best.isExact || len(c.after.dots) < smallestScreen || len(c.dots) > len(c.after.dots)/8 {
		return best, found
	}
	for _, axis := range []image.Point{right, down} {
		var places []int
		for _, p := range c.dots {
			places = append(places, dot(p.Sub(c.area.Min), axis))
		}
		slices.Sort(places)
		for i := 1; i < len(places); i++ {
			if places[i]-places[i-1] <= narrowestGap {
				continue
			}
			beyond := c.area.Add(axis.Mul(places[i]))
			for _, side := range []change{c.within(beyond), c.within(beyond.Sub(axis.Mul(dot(c.area.Size(), axis))))} {
				if s, _ := side.asShift(); s.isExact && s.size > len(c.dots)/4 && (!best.isExact || s.size > best.size) {
					best, found = s, true
				}
			}
		}
	}
	return best, found
}

// isExplained reports whether a dot's new colour came from behind it, and its old colour has gone on ahead.
func (c change) isExplained(p, by image.Point) bool {
	return c.before.at(p.Sub(by)) == c.after.at(p) && c.after.at(p.Add(by)) == c.before.at(p)
}

// within returns the part of the change that is inside an area.
func (c change) within(area image.Rectangle) change {
	c.dots = slices.DeleteFunc(slices.Clone(c.dots), func(p image.Point) bool { return !p.In(area) })
	c.area = image.Rectangle{}
	for _, p := range c.dots {
		c.area = c.area.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return c
}

// keepsColours reports whether about as many dots have each colour as before, as when a piece turns.
func (c change) keepsColours() bool {
	var gained [256]int
	for _, p := range c.dots {
		gained[c.after.at(p)]++
		gained[c.before.at(p)]--
	}
	imbalance := 0
	for _, n := range gained {
		imbalance += max(n, 0)
	}
	return 8*imbalance < len(c.dots)
}

// dot is the dot product, which gives how far a point lies in a direction.
func dot(a, b image.Point) int { return a.X*b.X + a.Y*b.Y }

// leftOf is the direction that is left when another is down.
func leftOf(falling image.Point) image.Point { return image.Pt(-falling.Y, falling.X) }
