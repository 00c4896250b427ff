package infer

import (
	"math/bits"
	"slices"

	"tetris/internal/led/avr"
)

// maxPins is the most pins that any Arduino has.
const maxPins = 70

// pinSet has a bit for each pin, and one for noPin. Its words are small because the log holds many sets.
type pinSet [maxPins/32 + 1]uint32

func (s *pinSet) add(pins ...avr.Pin) {
	for _, p := range pins {
		s[p>>5] |= 1 << (p & 31)
	}
}

// addAllBut adds every pin that another set lacks.
func (s *pinSet) addAllBut(other *pinSet) {
	for word := range s {
		s[word] |= ^other[word]
	}
}

func (s *pinSet) remove(p avr.Pin) { s[p>>5] &^= 1 << (p & 31) }

func (s *pinSet) bit(p avr.Pin) byte { return byte(s[p>>5] >> (p & 31) & 1) }

func (s *pinSet) has(p avr.Pin) bool { return s.bit(p) != 0 }

func (s *pinSet) hasAll(other *pinSet) bool {
	return other[0]&^s[0]|other[1]&^s[1]|other[2]&^s[2] == 0
}

func (s *pinSet) isEmpty() bool { return *s == pinSet{} }

// countChanges adds one to the count of each pin that is in only one of two sets.
func countChanges(counts *[maxPins]int, a, b *pinSet) {
	for word := range a {
		for changed := a[word] ^ b[word]; changed != 0; changed &= changed - 1 {
			counts[32*word+bits.TrailingZeros32(changed)]++
		}
	}
}

// without returns a copy of a list that lacks some pins.
func without(pins, unwanted pinList) pinList {
	return slices.DeleteFunc(slices.Clone(pins), func(id avr.Pin) bool { return slices.Contains(unwanted, id) })
}
