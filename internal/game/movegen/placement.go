// Package movegen finds where a piece can come to rest and the keys that take it there. It also
// reads fields that are written as text. The bot, the solver and the puzzles are built on it.
package movegen

import (
	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// Motion is how a piece may travel.
type Motion uint8

const (
	// FreeMotion is any sequence of moves, turns and steps down.
	FreeMotion Motion = iota
	// HighGravity is the same under very fast gravity: a piece moves only while it rests.
	HighGravity
	// StraightDrop is a form and a column, dropped from above, as in research papers.
	StraightDrop
)

// With less than heavyGravity for a row, a piece lands before it can be steered.
const heavyGravity = 30 * play.Millisecond

// MotionOf returns how the pieces of a timed game can travel at present.
func MotionOf(p *play.Player) Motion {
	if p.Gravity() < heavyGravity {
		return HighGravity
	}
	return FreeMotion
}

// Placement is where a piece comes to rest, and the spin that it would score.
type Placement struct {
	Piece engine.Piece
	Spin  engine.Spin
}

// Choice is a placement, of the piece in play or of the one that Hold brings.
type Choice struct {
	Placement
	Hold bool
}

// turnsOf lists the turns that a search tries. The half turn is among them only under SRS+, which
// defines it. Published counts of placements and perfect clears do without it, and so do the puzzles.
func turnsOf(r *engine.Rules) []engine.Turn {
	switch {
	case r.ClockwiseOnly:
		return allTurns[:1]
	case r.RotationSystem == engine.SRSPlus && r.Allows(engine.Half):
		return allTurns[:]
	}
	return allTurns[:2]
}

var allTurns = [...]engine.Turn{engine.Clockwise, engine.Anticlockwise, engine.Half}

// SameCells reports whether two pieces cover the same cells.
func SameCells(r *engine.Rules, a, b engine.Piece) bool {
	return sameColumns(r, a, b) && a.Y+r.Form(a).Min.Y == b.Y+r.Form(b).Min.Y
}

func sameColumns(r *engine.Rules, a, b engine.Piece) bool {
	one, other := r.Form(a), r.Form(b)
	return a.X+one.Min.X == b.X+other.Min.X && one.Rows == other.Rows
}
