package fumen

import "tetris/internal/engine"

// A fumen is a row of numbers in base 64, each with its lowest digit first. A page
// is its field, as runs of equal differences from the page before; an action, which
// is the piece and the flags; and a comment if that has changed.
const (
	version = "115"
	digits  = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	base    = len(digits)

	cellCount = Width * (Height + 1)
	// zeroDifference is how the format stores a cell that has not changed.
	zeroDifference = len(kinds) - 1
	// unchangedRun is the run of a whole field that has not changed. A digit follows
	// it, to say how many more pages leave out their field.
	unchangedRun = zeroDifference*cellCount + cellCount - 1

	runDigits    = 2
	actionDigits = 3
	lengthDigits = 2
	// A comment is stored as groups of characters from the space on.
	groupDigits  = 5
	groupLength  = 4
	commentBase  = 96
	commentLimit = base*base - 1
)

// The flags of an action.
const (
	flagRise = 1 << iota
	flagMirror
	flagColours
	flagComment
	flagNoLock
)

// kinds and rotations are in the order of their codes.
var (
	kinds = [...]engine.Kind{
		engine.None, engine.I, engine.L, engine.O, engine.Z, engine.T, engine.J, engine.S, engine.Garbage,
	}
	rotations = [...]Rotation{Reverse, Right, Spawn, Left}
)

// pieceCodes leaves out garbage, which is no piece.
const pieceCodes = len(kinds) - 1

func codeOf(kind engine.Kind) (code int) {
	for kinds[code] != kind {
		code++
	}
	return code
}

func (f *Field) cell(i int) *engine.Kind { return &f[i/Width][i%Width] }
