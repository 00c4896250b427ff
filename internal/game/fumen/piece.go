package fumen

import (
	"slices"

	"tetris/internal/engine"
)

// Rotation is a number of clockwise quarter turns from the way a piece arrives.
type Rotation uint8

// The rotations.
const (
	Spawn Rotation = iota
	Right
	Reverse
	Left
)

// Piece is the piece on a page. The zero value is none.
type Piece struct {
	Kind     engine.Kind
	Rotation Rotation
	// At is the cell about which it turns, with rows counted from the top.
	At engine.Point
}

// minoOffsets lead from a piece's At to its other three cells, in the spawn rotation.
var minoOffsets = [engine.Kinds + 1][3]engine.Point{
	engine.I: {{X: -1}, {X: 1}, {X: 2}},
	engine.O: {{X: 1}, {Y: -1}, {X: 1, Y: -1}},
	engine.T: {{X: -1}, {X: 1}, {Y: -1}},
	engine.S: {{X: -1}, {Y: -1}, {X: 1, Y: -1}},
	engine.Z: {{X: 1}, {Y: -1}, {X: -1, Y: -1}},
	engine.J: {{X: -1}, {X: 1}, {X: -1, Y: -1}},
	engine.L: {{X: -1}, {X: 1}, {X: 1, Y: -1}},
}

// storedOffsets lead from a piece's At to the cell that the format stores. It stores one
// cell for all the rotations of a piece that look alike.
var storedOffsets = [engine.Kinds + 1][4]engine.Point{
	engine.I: {Reverse: {X: -1}, Left: {Y: -1}},
	engine.O: {Spawn: {Y: -1}, Reverse: {X: -1}, Left: {X: -1, Y: -1}},
	engine.S: {Spawn: {Y: -1}, Right: {X: 1}},
	engine.Z: {Spawn: {Y: -1}, Left: {X: -1}},
}

// Cells returns the cells that the piece covers.
func (p Piece) Cells() [4]engine.Point {
	cells := [4]engine.Point{3: p.At}
	for i, offset := range minoOffsets[p.Kind] {
		for range p.Rotation {
			offset.X, offset.Y = -offset.Y, offset.X
		}
		cells[i] = engine.Point{X: p.At.X + offset.X, Y: p.At.Y + offset.Y}
	}
	return cells
}

// Covering returns the piece of a kind and rotation that covers four cells. It
// reports false if there is none, or if a cell is outside the field.
func Covering(kind engine.Kind, rotation Rotation, cells [4]engine.Point) (Piece, bool) {
	misplaced := func(cell engine.Point) bool { return !inside(cell) || !slices.Contains(cells[:], cell) }
	for _, centre := range cells {
		p := Piece{kind, rotation, centre}
		if covered := p.Cells(); !slices.ContainsFunc(covered[:], misplaced) {
			return p, true
		}
	}
	return Piece{}, false
}
