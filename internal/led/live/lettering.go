package live

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
	"unicode"

	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// maxTextScale is the largest magnification of a font that is looked for.
const maxTextScale = 8

// phrase is some text on a screen, whose pixels are exactly those of a font's glyphs.
type phrase struct {
	text        []rune
	pixels      image.Rectangle
	ink, ground sim.RGB
	// firstRow is the row of pixels in which the first letter was found.
	firstRow int
}

// textFinder finds a font's glyphs on a screen.
type textFinder struct {
	font *sim.Font
	// firstDots has each place at which some glyph has its first dot, in reading order.
	firstDots []image.Point
	// maxScale is the largest magnification to look for.
	maxScale int
	// letters are what was found in the dots that are in searched.
	letters  []phrase
	searched []sim.RGB
}

func newTextFinder(f *sim.Font, maxScale int) *textFinder {
	t := &textFinder{font: f, maxScale: min(maxScale, maxTextScale)}
	var firsts uint64
	for glyph := range f.Characters {
		firsts |= glyph & -glyph
	}
	for ; firsts != 0; firsts &= firsts - 1 {
		i := bits.TrailingZeros64(firsts)
		t.firstDots = append(t.firstDots, image.Pt(i%f.Cols, i/f.Cols))
	}
	return t
}

// find returns the screen's phrases from the top down. It searches again only near rows that have changed.
func (t *textFinder) find(l *sim.Light) []phrase {
	reach := (t.font.Rows + 1) * t.maxScale
	isStale := make([]bool, l.Rows)
	for y := range l.Rows {
		if t.searched == nil || !slices.Equal(dotsOfRow(l, y), t.searched[y*l.Cols:][:l.Cols]) {
			for near := max(y-reach, 0); near < min(y+reach+1, l.Rows); near++ {
				isStale[near] = true
			}
		}
	}
	t.searched = append(t.searched[:0], l.Dots...)
	t.letters = slices.DeleteFunc(t.letters, func(p phrase) bool { return isStale[p.firstRow] })
	for y := range l.Rows {
		if isStale[y] {
			t.searchRow(l, y)
		}
	}
	slices.SortFunc(t.letters, func(a, b phrase) int {
		return cmp.Or(a.pixels.Min.Y-b.pixels.Min.Y, a.pixels.Min.X-b.pixels.Min.X, a.firstRow-b.firstRow)
	})
	return t.joinLetters()
}

// searchRow looks for a glyph at each pixel that could be the first of one.
func (t *textFinder) searchRow(l *sim.Light, y int) {
	row, above := dotsOfRow(l, y), dotsOfRow(l, max(y-1, 0))
	for x, ink := range row {
		var ground sim.RGB
		switch {
		case y > 0:
			ground = above[x]
		case x > 0:
			ground = row[x-1]
		default:
			ground = l.At(t.font.Cols%l.Cols, 0)
		}
		if ink != ground && (x == 0 || row[x-1] == ground) {
			t.searchAt(l, image.Pt(x, y), ink, ground)
		}
	}
}

func (t *textFinder) searchAt(l *sim.Light, first image.Point, ink, ground sim.RGB) {
	// Each dot is a square of scale × scale pixels, so the first dot's diagonal bounds the scale.
	for scale := 1; scale <= t.maxScale && l.Pixel(first.X+scale-1, first.Y+scale-1) == ink; scale++ {
		for _, dot := range t.firstDots {
			p := phrase{ink: ink, ground: ground, firstRow: first.Y}
			p.pixels = image.Rect(0, 0, t.font.Cols*scale, t.font.Rows*scale).Add(first.Sub(dot.Mul(scale)))
			if !p.hasClearBorder(l) {
				continue
			}
			glyph, isGlyph := p.read(l, scale)
			if char, isKnown := t.font.Characters[glyph]; isGlyph && isKnown && bits.TrailingZeros64(glyph) == dot.Y*t.font.Cols+dot.X {
				p.text = []rune{char}
				t.letters = append(t.letters, p)
			}
		}
	}
}

// hasClearBorder reports whether a letter is on the screen, with nothing but ground to its left and right.
func (p *phrase) hasClearBorder(l *sim.Light) bool {
	r := p.pixels
	if !r.In(image.Rect(0, 0, l.Cols, l.Rows)) {
		return false
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if r.Min.X > 0 && l.At(r.Min.X-1, y) != p.ground || r.Max.X < l.Cols && l.At(r.Max.X, y) != p.ground {
			return false
		}
	}
	return true
}

// read returns a letter's dots, if each is all ink or all ground.
func (p *phrase) read(l *sim.Light, scale int) (glyph uint64, ok bool) {
	bit := uint64(1)
	for y := p.pixels.Min.Y; y < p.pixels.Max.Y; y += scale {
		for x := p.pixels.Min.X; x < p.pixels.Max.X; x += scale {
			colour, isEven := block(l, x, y, scale, scale)
			if !isEven || colour != p.ink && colour != p.ground {
				return 0, false
			}
			if colour == p.ink {
				glyph |= bit
			}
			bit <<= 1
		}
	}
	return glyph, true
}

// joinLetters makes phrases of letters that follow each other, with at most one space between. It leaves
// out punctuation that stands alone, which is as likely to be a ball or a wall.
func (t *textFinder) joinLetters() (phrases []phrase) {
	for _, letter := range t.letters {
		scale := letter.pixels.Dy() / t.font.Rows
		advance := (t.font.Cols + 1) * scale
		gapAfter := func(p phrase) int { return letter.pixels.Min.X - p.pixels.Max.X - scale }
		i := slices.IndexFunc(phrases, func(p phrase) bool {
			return p.pixels.Min.Y == letter.pixels.Min.Y && p.pixels.Max.Y == letter.pixels.Max.Y && p.ink == letter.ink &&
				p.ground == letter.ground && (gapAfter(p) == 0 || gapAfter(p) == advance)
		})
		if i < 0 {
			phrases = append(phrases, letter)
			continue
		}
		p := &phrases[i]
		p.text = slices.Concat(p.text, slices.Repeat([]rune{' '}, gapAfter(*p)/advance), letter.text)
		p.pixels = p.pixels.Union(letter.pixels)
	}
	return slices.DeleteFunc(phrases, func(p phrase) bool {
		return !slices.ContainsFunc(p.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	})
}

// lettered has a view write text with the terminal's own letters, wherever a dot of the font would get
// less than half a character. Text for which there is no room stays as pixels. The font may be nil.
func lettered(v view, f *sim.Font) view {
	if f == nil {
		return v
	}
	draw := v.draw
	var finder *textFinder
	var blanked sim.Light
	v.draw = func(c *tui.Canvas, left, top int, l *sim.Light) {
		if finder == nil {
			finder = newTextFinder(f, (l.Rows-1)/(2*v.Rows))
		}
		phrases, cells := placePhrases(finder.find(l), image.Pt(l.Cols, l.Rows), v.Size)
		blanked.CopyFrom(l)
		for _, p := range phrases {
			p.erase(&blanked)
		}
		draw(c, left, top, &blanked)
		for i, p := range phrases {
			p.write(c, cells[i].Add(image.Pt(left, top)))
		}
	}
	return v
}

// placePhrases returns the phrases that have room in a view of a screen, and the cells for each.
func placePhrases(all []phrase, screen image.Point, size tui.Size) (placed []phrase, cells []image.Rectangle) {
	for _, p := range all {
		x := (2*p.pixels.Min.X*size.Cols + screen.X) / (2 * screen.X)
		width := len(p.text)
		// Text that is much narrower than its pixels has a space after each letter, and is centred on them.
		if room := p.pixels.Dx() * size.Cols / screen.X; room >= 2*width {
			width = 2*width - 1
			x += (room - width) / 2
		}
		x = min(x, size.Cols-width)
		y := (p.pixels.Min.Y + p.pixels.Max.Y) * size.Rows / (2 * screen.Y)
		// Lines may be closer than the terminal's rows, so the next row is tried too.
		for _, row := range []int{y, y + 1} {
			at := image.Rect(x, row, x+width, row+1)
			if x >= 0 && row < size.Rows && !slices.ContainsFunc(cells, at.Overlaps) {
				placed, cells = append(placed, p), append(cells, at)
				break
			}
		}
	}
	return placed, cells
}

func (p *phrase) erase(l *sim.Light) {
	for y := p.pixels.Min.Y; y < p.pixels.Max.Y; y++ {
		for x := p.pixels.Min.X; x < p.pixels.Max.X; x++ {
			l.Set(x, y, p.ground)
		}
	}
}

// write spreads the text evenly over some cells of a row.
func (p *phrase) write(c *tui.Canvas, cells image.Rectangle) {
	style := tui.Style{Fg: colourOf(c.Display, p.ink), Bg: colourOf(c.Display, p.ground)}
	if !manyColours(c.Display) && style.Fg == style.Bg {
		style = onPanel(c.Display, white)
	}
	c.Fill(cells.Min.X, cells.Min.Y, tui.Size{Cols: cells.Dx(), Rows: 1}, style)
	for i, char := range p.text {
		c.Set(cells.Min.X+i*(cells.Dx()-1)/max(len(p.text)-1, 1), cells.Min.Y, char, style)
	}
}
