package rig

import (
	"errors"
	"slices"
	"strings"

	"tetris/internal/led/chip"
	"tetris/internal/led/circuit"
	"tetris/internal/led/sim"
)

// Picture is a display as text, a string for each row.
type Picture []string

// Notation is how scenarios write a display.
type Notation struct {
	// Shape is the length of each row of a Picture, and Letters what may be in it.
	Shape   []int
	Letters string
	Write   func(circuit.Display) Picture
}

// The letters for LEDs of one colour, and for red-and-green ones.
const (
	onOffLetters    = ".#"
	redGreenLetters = ".RGY"
)

// DefaultNotation has a letter for each LED, or for each cell of the games' grid on a screen.
func DefaultNotation(d circuit.Display) Notation {
	light := d.Light()
	_, twoColours := d.(*chip.LEDGrid)
	switch {
	case light.Emitter == sim.Pixels:
		return tileNotation()
	case twoColours:
		return ledNotation(rectangle(light.Cols, light.Rows), redGreenLetters, redGreenLetter)
	}
	return ledNotation(rectangle(light.Cols, light.Rows), onOffLetters, onOffLetter)
}

func ledNotation(shape []int, letters string, letter func(l *sim.Light, x, y int) byte) Notation {
	return Notation{shape, letters, func(d circuit.Display) Picture {
		light := d.Light()
		return pictureOf(shape, func(x, y int) byte { return letter(light, x, y) })
	}}
}

func onOffLetter(l *sim.Light, x, y int) byte {
	if l.At(x, y) == (sim.RGB{}) {
		return '.'
	}
	return '#'
}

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
func (n Notation) check(d circuit.Display) error {
	fits := func(row string, length int) bool { return len(row) == length && strings.Trim(row, n.Letters) == "" }
	if len(n.Shape) == 0 || !slices.EqualFunc(n.Write(d), n.Shape, fits) {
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
