package learn

import (
	"image"
	"math/bits"
	"strings"
	"sync"

	"tetris/internal/led/part"
)

// reading is a character, and the mountings under which a patch of dots looks like it.
type reading struct {
	char  rune
	under mountings
}

// readings is a set. A character that is seen again adds nothing to it.
type readings map[reading]bool

// read looks for characters in a picture. A character is a patch of touching dots that differ from the background.
func (r readings) read(p picture) {
	const shortest, tallest = 5, 48
	var counts [256]int
	background := 0
	for _, colour := range p.dots {
		counts[colour]++
		if counts[colour] > counts[background] {
			background = int(colour)
		}
	}
	seen := make([]bool, len(p.dots))
	for i, colour := range p.dots {
		if seen[i] || int(colour) == background {
			continue
		}
		patch, area := p.patchAt(image.Pt(i%p.cols, i/p.cols), seen)
		if side := max(area.Dx(), area.Dy()); side >= shortest && side <= tallest {
			r.readPatch(patch)
		}
	}
}

// patchAt returns the dots of one colour that touch a dot, corners included, and marks them as seen.
func (p picture) patchAt(start image.Point, seen []bool) (patch []image.Point, area image.Rectangle) {
	patch, seen[start.Y*p.cols+start.X] = append(patch, start), true
	for i := 0; i < len(patch); i++ {
		area = area.Union(image.Rectangle{patch[i], patch[i].Add(image.Pt(1, 1))})
		for n := range 9 {
			if at := patch[i].Add(image.Pt(n%3-1, n/3-1)); at.In(p.bounds()) && p.at(at) == p.at(start) && !seen[at.Y*p.cols+at.X] {
				patch, seen[at.Y*p.cols+at.X] = append(patch, at), true
			}
		}
	}
	return patch, area
}

// readPatch adds the character that a patch is most like, with each mounting under which the patch is nearly as like a character.
func (r readings) readPatch(patch []image.Point) {
	const unlike = 1 << 10
	var (
		best   reading
		misses [len(allMountings)]int
	)
	fewest := unlike
	for i, m := range allMountings {
		char, n, found := likestCharacter(patch, m)
		misses[i] = n
		if !found {
			misses[i] = 2 * unlike
		} else if n < fewest {
			best.char, fewest = char, n
		}
	}
	for i, m := range allMountings {
		if misses[i] <= fewest+1 {
			best.under |= m.bit()
		}
	}
	if best.under != 0 {
		r[best] = true
	}
}

// font has a bit for each dot of each character, row by row.
type font struct {
	size      image.Point
	tolerance int
	glyphs    []glyph
}

// legible leaves out the characters that a falling piece looks like, and those that are too narrow to tell.
const legible = "ABCDEFGHKMNOPQRSUVWXYZ023456789"

// tinyGlyphs has the smallest shapes in which characters can be read, with a word for each row.
const tinyGlyphs = `
A .#. #.# ### #.# #.#|A ### #.# ### #.# #.#|B ##. #.# ##. #.# ##.|C ### #.. #.. #.. ###|C .## #.. #.. #.. .##|D ##. #.# #.# #.# ##.
E ### #.. ##. #.. ###|E ### #.. ### #.. ###|F ### #.. ##. #.. #..|G ### #.. #.# #.# ###|G .## #.. #.# #.# .##|K #.# #.# ##. #.# #.#
P ### #.# ### #.. #..|P ##. #.# ##. #.. #..|R ##. #.# ##. #.# #.#|R ### #.# ##. #.# #.#|S .## #.. .#. ..# ##.|S ### #.. ### ..# ###
2 ### ..# ### #.. ###|3 ### ..# ### ..# ###|3 ### ..# .## ..# ###|4 #.# #.# ### ..# ..#|6 ### #.. ### #.# ###|9 ### #.# ### ..# ###`

var fonts = sync.OnceValue(func() []font {
	tiny, lcd := font{size: image.Pt(3, 5)}, font{size: image.Pt(5, 7), tolerance: 4}
	for entry := range strings.FieldsFuncSeq(tinyGlyphs, func(r rune) bool { return r == '|' || r == '\n' }) {
		tiny.glyphs = append(tiny.glyphs, glyph{rune(entry[0]), bitsOf(strings.ReplaceAll(entry[1:], " ", ""))})
	}
	for _, char := range legible {
		lcd.glyphs = append(lcd.glyphs, glyph{char, bitsOf(strings.Join(part.LCDGlyph(char)[:lcd.size.Y], ""))})
	}
	return []font{tiny, lcd}
})

// toleranceFor is how many dots may differ from a character. Some characters must be exact, since in
// another font they look like the mirror image of a second.
func (f font) toleranceFor(char rune) int {
	if strings.ContainsRune("ESZ235", char) {
		return 0
	}
	return f.tolerance
}

type glyph struct {
	char rune
	dots uint64
}

func bitsOf(dots string) (set uint64) {
	for i, dot := range dots {
		if dot == '#' {
			set |= 1 << i
		}
	}
	return set
}

// likestCharacter scales a patch to each font, as it looks under a mounting, and returns the nearest character.
func likestCharacter(patch []image.Point, m mounting) (char rune, fewestMisses int, found bool) {
	var area image.Rectangle
	for _, p := range patch {
		area = area.Union(image.Rectangle{m.apply(p), m.apply(p).Add(image.Pt(1, 1))})
	}
	size := area.Size()
	if size.X < 3 || size.X > size.Y || 2*size.X < size.Y {
		return 0, 0, false
	}
	isSet := make([]bool, size.X*size.Y)
	for _, p := range patch {
		at := m.apply(p).Sub(area.Min)
		isSet[at.Y*size.X+at.X] = true
	}
	for _, f := range fonts() {
		// The tiny font has so few dots that only an exact likeness counts.
		if size.Y < f.size.Y || f.tolerance == 0 && size.X*f.size.Y != size.Y*f.size.X {
			continue
		}
		var dots uint64
		for i := range f.size.X * f.size.Y {
			x, y := (2*(i%f.size.X)+1)*size.X/(2*f.size.X), (2*(i/f.size.X)+1)*size.Y/(2*f.size.Y)
			if isSet[y*size.X+x] {
				dots |= 1 << i
			}
		}
		for _, g := range f.glyphs {
			if misses := bits.OnesCount64(dots ^ g.dots); misses <= f.toleranceFor(g.char) && (!found || misses < fewestMisses) {
				char, fewestMisses, found = g.char, misses, true
			}
		}
	}
	return char, fewestMisses, found
}

// count is how many different characters read under one of some mountings, and under none of some others.
func (r readings) count(under, notUnder mountings) int {
	chars := map[rune]bool{}
	for read := range r {
		if read.under&under != 0 && read.under&notUnder == 0 {
			chars[read.char] = true
		}
	}
	return len(chars)
}

// readText reads a sample of the frames that were seen from a viewpoint while no control was worked.
func (l *lesson) readText(v *viewpoint) readings {
	const framesOfEach = 6
	r := readings{}
	for _, f := range l.untouched {
		frames := v.frames(f)
		for i := len(frames) - 1; i >= 0; i -= len(frames)/framesOfEach + 1 {
			r.read(frames[i].picture)
		}
	}
	return r
}
