package raster

import (
	_ "embed" // for the font
	"strings"
	"unicode/utf8"
)

//go:generate go run ./mkfont

// The layout of the font: a bitmap of a column by a row for each of Characters,
// plain and then bold, with InkBits to a pixel.
const (
	Characters = `?!"#$%&'()*+,-./0123456789:;<=>@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_` +
		"`abcdefghijklmnopqrstuvwxyz{|}~←→↑↓"
	InkBits = 2
	FullInk = 1<<InkBits - 1
)

//go:embed font.bin
var font string

// letter draws a character of the font, or ? for any other.
func (p pen) letter(char rune, bold bool) {
	index := utf8.RuneCountInString(Characters[:max(strings.IndexRune(Characters, char), 0)])
	bit := index * ColWidth * RowHeight * InkBits
	if bold {
		bit += len(font) * 8 / 2
	}
	for y := range RowHeight {
		for x := range ColWidth {
			if level := int(font[bit/8]>>(bit%8)) & FullInk; level > 0 {
				p.fill(x, y, 1, 1, mix(p.paper, p.ink, 100*level/FullInk))
			}
			bit += InkBits
		}
	}
}
