package board

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// Picture is a display as text, a string for each row.
type Picture []string

// Notation is how scenarios write a board's displays.
type Notation struct {
	// Shape is the length of each row of a Picture, and Letters what may be in it.
	Shape   []int
	Letters string
	Write   func([]part.Display) Picture
	// TextRows lists the rows that have a character LCD's text between two bars, in place of Letters.
	TextRows []int
}

// The letters for dots of one colour, for red-and-green LEDs and for LEDs of any colour.
const (
	onOffLetters    = ".#"
	redGreenLetters = ".RGY"
	colourLetters   = ".RGYBMC#"
)

// DefaultNotation writes the displays one below another. It has a letter for each LED, for each
// pixel of a screen of one colour, and for each small block of a colour screen. A character LCD has its text.
func DefaultNotation(displays []part.Display) Notation {
	var all Notation
	each := make([]Notation, len(displays))
	for i, d := range displays {
		each[i] = notationOf(d)
		for _, row := range each[i].TextRows {
			all.TextRows = append(all.TextRows, len(all.Shape)+row)
		}
		all.Shape = append(all.Shape, each[i].Shape...)
		for _, letter := range each[i].Letters {
			if !strings.ContainsRune(all.Letters, letter) {
				all.Letters += string(letter)
			}
		}
	}
	all.Write = func(displays []part.Display) (picture Picture) {
		for i, n := range each {
			picture = append(picture, n.Write(displays[i:i+1])...)
		}
		return picture
	}
	return all
}

func notationOf(d part.Display) Notation {
	light := d.Light()
	switch {
	case light.Emitter == sim.Characters && !light.AsDots:
		return textNotation(light)
	case light.Gamut == sim.FullColour && light.Emitter == sim.Pixels:
		return blockNotation(light)
	case light.Gamut == sim.FullColour:
		return ledNotation(rectangle(light.Cols, light.Rows), colourLetters, colourLEDLetter)
	case light.Gamut == sim.RedAndGreen:
		return ledNotation(rectangle(light.Cols, light.Rows), redGreenLetters, redGreenLetter)
	}
	return ledNotation(rectangle(light.Cols, light.Rows), onOffLetters, onOffLetter)
}

func ledNotation(shape []int, letters string, letter func(l *sim.Light, x, y int) byte) Notation {
	return Notation{Shape: shape, Letters: letters, Write: func(d []part.Display) Picture {
		light := d[0].Light()
		return pictureOf(shape, func(x, y int) byte { return letter(light, x, y) })
	}}
}

func onOffLetter(l *sim.Light, x, y int) byte {
	if l.IsOn(x, y) {
		return '#'
	}
	return '.'
}

// colourLEDLetter gives an LED's hue, however dim the LED is.
func colourLEDLetter(l *sim.Light, x, y int) byte { return colourLetters[l.At(x, y).Hue()] }

func redGreenLetter(l *sim.Light, x, y int) byte {
	switch c := l.At(x, y); {
	case c.R > 0 && c.G > 0:
		return 'Y'
	case c.R > 0:
		return 'R'
	case c.G > 0:
		return 'G'
	}
	return '.'
}

// check makes sure that a scenario could hold what the notation writes.
func (n Notation) check(d []part.Display) error {
	fits := func(row string, length int) bool {
		return utf8.RuneCountInString(row) == length && (IsTextRow(row) || strings.Trim(row, n.Letters) == "")
	}
	if !slices.EqualFunc(n.Write(d), n.Shape, fits) {
		return errors.New("its Notation needs the Shape and the Letters of what it writes")
	}
	return nil
}

func rectangle(cols, rows int) []int { return slices.Repeat([]int{cols}, rows) }

func pictureOf(shape []int, letter func(x, y int) byte) Picture {
	picture := make(Picture, len(shape))
	for y, length := range shape {
		row := make([]byte, length)
		for x := range row {
			row[x] = letter(x, y)
		}
		picture[y] = string(row)
	}
	return picture
}

// BlockSize is the size of the block of pixels that one letter stands for. It keeps a picture
// within 80 columns.
func BlockSize(l *sim.Light) (width, height int) {
	width = (l.Cols + 79) / 80
	return width, 2 * width // a terminal's cells are about twice as tall as wide
}

// Blocks writes a screen with a letter for the colour of each block, in lower case if the block is dim.
func Blocks(l *sim.Light) Picture {
	width, height := BlockSize(l)
	return pictureOf(blockShape(l), func(x, y int) byte {
		return colourLetter(brightest(l, x*width, y*height, width, height))
	})
}

func blockShape(l *sim.Light) []int {
	width, height := BlockSize(l)
	return rectangle((l.Cols+width-1)/width, (l.Rows+height-1)/height)
}

// blockNotation is Blocks in capitals, since a scenario's letter case does not count.
func blockNotation(l *sim.Light) Notation {
	return Notation{Shape: blockShape(l), Letters: ".#+:RGBYCM", Write: func(d []part.Display) Picture {
		picture := Blocks(d[0].Light())
		for i, row := range picture {
			picture[i] = strings.ToUpper(row)
		}
		return picture
	}}
}

// brightest returns the brightest pixel of a block, since an average would wash out thin lines and text.
func brightest(l *sim.Light, left, top, width, height int) (best sim.RGB) {
	sum := func(c sim.RGB) int { return int(c.R) + int(c.G) + int(c.B) }
	for y := top; y < min(top+height, l.Rows); y++ {
		for x := left; x < min(left+width, l.Cols); x++ {
			if c := l.At(x, y); sum(c) > sum(best) {
				best = c
			}
		}
	}
	return best
}

func colourLetter(c sim.RGB) byte {
	switch most, hue := max(c.R, c.G, c.B), c.Hue(); {
	case most < 16:
		return '.'
	case most < 96:
		return ".rgybmc:"[hue]
	case most < 176:
		return ".rgybmc+"[hue]
	}
	return colourLetters[c.Hue()]
}
