package fumen

import (
	"slices"
	"strings"

	"tetris/internal/engine"
)

// lineLength is how many characters come between two of the ? that break lines.
const lineLength = 47

// Encoder writes a fumen page by page. The zero value has no pages.
type Encoder struct {
	// data has the value of each digit.
	data []byte
	last Page
	// repeatsAt indexes the digit that counts the pages that leave out their field. It
	// is 0 if the last page changed the field.
	repeatsAt int
}

// Add appends a page. Its piece, if it has one, must lie inside the field.
func (e *Encoder) Add(p *Page) {
	flags := flagIf(p.Rise, flagRise) | flagIf(p.Mirror, flagMirror) | flagIf(!p.Lock, flagNoLock) |
		flagIf(e.data == nil, flagColours) | flagIf(p.Comment != e.last.Comment, flagComment)
	e.field(new(e.last.nextField()), &p.Field)
	e.action(p.Piece, flags)
	if flags&flagComment != 0 {
		e.comment(escape(p.Comment))
	}
	e.last = *p
}

// String returns the fumen. One with no pages is written as an empty field.
func (e *Encoder) String() string {
	if e.data == nil {
		var empty Encoder
		empty.Add(&Page{Lock: true})
		return empty.String()
	}
	const prefix = "v" + version + "@"
	var text strings.Builder
	text.WriteString(prefix)
	for i, digit := range e.data {
		if (len(prefix)+i)%lineLength == 0 {
			text.WriteByte('?')
		}
		text.WriteByte(digits[digit])
	}
	return text.String()
}

func flagIf(set bool, flag int) int {
	if set {
		return flag
	}
	return 0
}

func (e *Encoder) number(value, n int) {
	for range n {
		e.data = append(e.data, byte(value%base))
		value /= base
	}
}

func (e *Encoder) field(before, after *Field) {
	switch {
	case *before != *after:
		e.runs(before, after)
		e.repeatsAt = 0
	case e.repeatsAt > 0 && int(e.data[e.repeatsAt]) < base-1:
		e.data[e.repeatsAt]++
	default:
		e.number(unchangedRun, runDigits)
		e.repeatsAt = len(e.data)
		e.number(0, 1)
	}
}

func (e *Encoder) runs(before, after *Field) {
	difference := func(i int) int { return codeOf(*after.cell(i)) - codeOf(*before.cell(i)) + zeroDifference }
	for start, i := 0, 1; i <= cellCount; i++ {
		if i == cellCount || difference(i) != difference(start) {
			e.number(difference(start)*cellCount+i-start-1, runDigits)
			start = i
		}
	}
}

func (e *Encoder) action(p Piece, flags int) {
	var rotation, place int
	if p.Kind != engine.None {
		stored := storedOffsets[p.Kind][p.Rotation]
		rotation = slices.Index(rotations[:], p.Rotation)
		place = int(p.At.Y+stored.Y)*Width + int(p.At.X+stored.X)
	}
	e.number(codeOf(p.Kind)+pieceCodes*(rotation+len(rotations)*(place+cellCount*flags)), actionDigits)
}

func (e *Encoder) comment(text []byte) {
	e.number(len(text), lengthDigits)
	for chars := range slices.Chunk(text, groupLength) {
		group := 0
		for _, char := range slices.Backward(chars) {
			group = group*commentBase + int(char-' ')
		}
		e.number(group, groupDigits)
	}
}
