// Package engine holds the untimed rules of falling-block games: forms,
// legality, locking, clearing, scoring and the dealing of pieces.
//
// One engine plays every rule set, because a rule set is only data (Rules).
// It imports nothing and allocates nothing after set-up, so it also runs in
// firmware. Columns count from the left and rows from the top, both from 0.
package engine

// Kind is what fills a cell: nothing, one of the seven pieces, or garbage.
type Kind uint8

// The order of the pieces decides what a seed deals, so it never changes.
const (
	None Kind = iota
	I
	O
	T
	S
	Z
	J
	L
	Garbage
)

// Kinds is the number of different pieces.
const Kinds = 7

const letters = ".IOTSZJLX"

// Letter is the kind's character in pictures and files.
func (k Kind) Letter() byte { return letters[k] }

// KindOf returns the piece with the given letter, in either case.
func KindOf(letter rune) (Kind, bool) {
	for k := I; k <= L; k++ {
		if upper := rune(k.Letter()); letter == upper || letter == upper+'a'-'A' {
			return k, true
		}
	}
	return None, false
}

// Point is a cell, or an offset between cells.
type Point struct{ X, Y int8 }

// Piece is a piece in one form at one place. X and Y locate its box.
type Piece struct {
	Kind Kind
	Form uint8
	X, Y int8
}

// Moved returns the piece shifted by dx columns and dy rows.
func (p Piece) Moved(dx, dy int) Piece {
	p.X += int8(dx)
	p.Y += int8(dy)
	return p
}

// Turn is a number of clockwise quarter turns.
type Turn uint8

// The three turns.
const (
	Clockwise Turn = 1 + iota
	Half
	Anticlockwise
)
