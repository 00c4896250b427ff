package sketch

import (
	"bytes"

	"tetris/internal/led/sim"
)

// Small screens' fonts are 5 × 8 dots, stored in ASCII order with a byte for each column and the top dot in bit 0.
const fontCols, fontRows = 5, 8

// findFont returns the font in a program's flash, or nil. The table is found by its H and its L,
// which are drawn in only one way at that size.
func findFont(flash []byte) *sim.Font {
	const letterH, letterL, maxStride = "\x7F\x08\x08\x08\x7F", "\x7F\x40\x40\x40\x40", 8
	for h := range flash {
		if !bytes.HasPrefix(flash[h:], []byte(letterH)) {
			continue
		}
		for stride := fontCols; stride <= maxStride; stride++ {
			start, end := h-('H'-'!')*stride, h+('z'-'H')*stride+fontCols
			if start >= 0 && end <= len(flash) && bytes.HasPrefix(flash[h+('L'-'H')*stride:], []byte(letterL)) {
				return readFont(flash[start:end], stride)
			}
		}
	}
	return nil
}

// readFont reads the characters from ! to z. Tables differ in what follows.
func readFont(table []byte, stride int) *sim.Font {
	f := &sim.Font{Cols: fontCols, Rows: fontRows, Characters: map[uint64]rune{}}
	for char := 'z'; char >= '!'; char-- { // Of two characters with one glyph, the first is kept.
		var glyph uint64
		for i := range fontCols * fontRows {
			glyph |= uint64(table[int(char-'!')*stride+i%fontCols]>>(i/fontCols)&1) << i
		}
		if glyph != 0 {
			f.Characters[glyph] = char
		}
	}
	return f
}
