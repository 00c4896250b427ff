package part_test

import (
	"strings"
	"testing"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// litPlaces lists the column and row of each dot that gives light.
func litPlaces(l *sim.Light) (places [][2]int) {
	for i, dot := range l.Dots {
		if dot != (sim.RGB{}) {
			places = append(places, [2]int{i % l.Cols, i / l.Cols})
		}
	}
	return places
}

func TestEachLayoutPlacesAnLEDOfTheNearestChip(t *testing.T) {
	m := newModules(2)
	m.Wake()
	m.frame(0, 0x0204) // digit 1 from 0, bit 2
	for layout, want := range map[*part.Layout][2]int{
		part.FC16: {8 + 5, 1}, part.Parola: {8 + 2, 1}, part.ICStation: {8 + 2, 6}, part.Generic: {8 + 6, 5},
	} {
		same(t, layout.Name, litPlaces(m.Modules(part.MAX7219Options{Layout: layout}).Light()), [][2]int{want})
	}
}

func TestAGridOfModulesStartsAtTheBottomRight(t *testing.T) {
	for i, want := range [][2]int{{16, 8}, {8, 8}, {0, 8}, {16, 0}, {8, 0}, {0, 0}} {
		m, words := newModules(6), make([]uint16, 6)
		m.Wake()
		words[5-i] = 0x0180
		m.frame(words...)
		same(t, "the corner", litPlaces(m.Modules(part.MAX7219Options{Layout: part.FC16, Rows: 2}).Light()), [][2]int{want})
	}
}

func TestDigitsShowSegmentsWithAndWithoutCodeB(t *testing.T) {
	m := newModules(1)
	m.Wake()
	m.frame(0x0901)
	m.frame(0x0182) // 2 and the point
	m.frame(0x0246) // segments A, E and F
	var got []string
	for row := range strings.FieldsSeq(drawn(m.Modules(part.MAX7219Options{Layout: part.Digits}).Light())) {
		got = append(got, row[30:])
	}
	same(t, "the last two digits", got, []string{
		".##...##..",
		"#.......#.",
		"......##..",
		"#....#....",
		"......##.#",
	})
}
