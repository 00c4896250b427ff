package graphics

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
)

// quantizer reduces images to as many colours as a terminal has registers. The sixel encoder would assume 256, and a VT340 has 16.
//
// It chooses among an image's own colours and never mixes them, so that a flat area has the same
// colour in all the pieces of a picture.
type quantizer struct {
	maxColors int
	shades    []shade
	// indexOf gives each colour's place in shades.
	indexOf map[color.RGBA]int
	reduced image.Paletted
}

// shade is one of an image's colours.
type shade struct {
	color.RGBA
	pixels int
	// nearest is the closest colour in the palette so far, and distance is the square of how far that is.
	nearest  uint8
	distance int
}

// eachRun calls f for each run of pixels of one colour.
func eachRun(img *image.RGBA, f func(c color.RGBA, length int)) {
	const pixelBytes = 4
	for rest := img.Pix; len(rest) > 0; {
		first, end := [pixelBytes]byte(rest), pixelBytes
		for end < len(rest) && [pixelBytes]byte(rest[end:]) == first {
			end += pixelBytes
		}
		f(color.RGBA{first[0], first[1], first[2], math.MaxUint8}, end/pixelBytes)
		rest = rest[end:]
	}
}

// reduce returns an image at the origin, which is valid until the next call.
func (q *quantizer) reduce(img *image.RGBA) *image.Paletted {
	q.countShades(img)
	q.reduced = image.Paletted{Pix: q.reduced.Pix[:0], Stride: img.Rect.Dx(), Rect: img.Rect.Sub(img.Rect.Min), Palette: q.choosePalette()}
	eachRun(img, func(c color.RGBA, length int) {
		index := q.shades[q.indexOf[c]].nearest
		for range length {
			q.reduced.Pix = append(q.reduced.Pix, index)
		}
	})
	return &q.reduced
}

func (q *quantizer) countShades(img *image.RGBA) {
	const fartherThanAnyColor = 1 << 20
	q.shades, q.indexOf = q.shades[:0], map[color.RGBA]int{}
	eachRun(img, func(c color.RGBA, length int) {
		i, isKnown := q.indexOf[c]
		if !isKnown {
			i, q.indexOf[c] = len(q.shades), len(q.shades)
			q.shades = append(q.shades, shade{RGBA: c, distance: fartherThanAnyColor})
		}
		q.shades[i].pixels += length
	})
}

// choosePalette adds, again and again, the shade whose pixels are worst served.
func (q *quantizer) choosePalette() (palette color.Palette) {
	loss := func(s shade) int64 { return int64(s.pixels) * int64(s.distance) }
	for len(palette) < min(q.maxColors, len(q.shades)) {
		worst := slices.MaxFunc(q.shades, func(a, b shade) int { return cmp.Compare(loss(a), loss(b)) })
		for i := range q.shades {
			s := &q.shades[i]
			r, g, b := int(s.R)-int(worst.R), int(s.G)-int(worst.G), int(s.B)-int(worst.B)
			if distance := r*r + g*g + b*b; distance < s.distance {
				s.nearest, s.distance = uint8(len(palette)), distance
			}
		}
		palette = append(palette, worst.RGBA)
	}
	return palette
}
