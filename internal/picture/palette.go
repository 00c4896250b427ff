package picture

import (
	"cmp"
	"encoding/binary"
	"image"
	"slices"
)

const maxColours = 256

// colour has red in its low byte, then green and blue.
type colour uint32

const transparent colour = 1 << 24

func colourAt(img *image.RGBA, x, y int) colour {
	return colour(binary.LittleEndian.Uint32(img.Pix[img.PixOffset(x, y):])) & (transparent - 1)
}

func (c colour) channel(n int) byte { return byte(c >> (8 * n)) }

// palette is the colours of one frame, and which of them stands for each pixel.
type palette struct {
	colours []colour
	index   map[colour]byte
	exact   bool
}

func newPalette(pixels []colour) palette {
	p := palette{index: map[colour]byte{}, exact: true}
	for i, c := range pixels {
		if i > 0 && c == pixels[i-1] {
			continue
		}
		if _, seen := p.index[c]; !seen {
			p.index[c] = byte(len(p.colours))
			p.colours = append(p.colours, c)
		}
	}
	if len(p.colours) > maxColours {
		p.reduce()
	}
	return p
}

// reduce groups the colours by cutting the widest group in two, again and again.
func (p *palette) reduce() {
	boxes := []box{newBox(p.colours)}
	for len(boxes) < maxColours {
		widest := 0
		for i := range boxes {
			if boxes[i].width > boxes[widest].width {
				widest = i
			}
		}
		low, high := boxes[widest].halves()
		boxes[widest] = low
		boxes = append(boxes, high)
	}
	p.colours, p.exact = nil, false
	for i, b := range boxes {
		p.colours = append(p.colours, b.mean())
		for _, c := range b.colours {
			p.index[c] = byte(i)
		}
	}
}

// box is a group of colours, with the channel in which they differ most.
type box struct {
	colours        []colour
	channel, width int
}

func newBox(colours []colour) box {
	b := box{colours: colours}
	for n := range 3 {
		low, high := byte(255), byte(0)
		for _, c := range colours {
			low, high = min(low, c.channel(n)), max(high, c.channel(n))
		}
		if width := int(high - low); width > b.width {
			b.channel, b.width = n, width
		}
	}
	return b
}

func (b box) halves() (low, high box) {
	slices.SortFunc(b.colours, func(p, q colour) int { return cmp.Compare(p.channel(b.channel), q.channel(b.channel)) })
	middle := len(b.colours) / 2
	return newBox(b.colours[:middle]), newBox(b.colours[middle:])
}

func (b box) mean() (mean colour) {
	for n := range 3 {
		sum := 0
		for _, c := range b.colours {
			sum += int(c.channel(n))
		}
		mean |= colour(sum/len(b.colours)) << (8 * n)
	}
	return mean
}
