package bot

import (
	"math/bits"

	"tetris/internal/engine"
)

// Feature is one term of the evaluation: a measure of a move, or of the field after it.
type Feature int

// The features. The first nine are those of Gabillon, Ghavamzadeh and Scherrer (2013).
const (
	// LandingHeight is that of the piece's middle, in half rows.
	LandingHeight Feature = iota
	// Eroded is the lines cleared times the piece's cells in them.
	Eroded
	// RowTransitions and ColumnTransitions count changes between empty and filled.
	RowTransitions
	ColumnTransitions
	// Holes are empty cells with a filled one somewhere above.
	Holes
	// Wells counts 1+2+…+depth for each gap one cell wide.
	Wells
	// HoleDepth counts the filled cells that lie above holes.
	HoleDepth
	RowsWithHoles
	// Variety is how many of the height differences from -2 to 2 occur between
	// neighbouring columns. The papers call it pattern diversity.
	Variety

	// Sent is the rows of garbage that a clear sends in versus.
	Sent
	// Burnt is the lines of a clear that ends back-to-back.
	Burnt
	// WastedT is a T that cleared nothing by a spin.
	WastedT
	// BackToBack is set while the next tetris or T-spin would earn that bonus.
	BackToBack
	// Bumpiness and its square sum the height differences between columns, leaving
	// out the lowest column.
	Bumpiness
	BumpinessSquared
	// Danger is the square of how far the stack and waiting garbage pass half the field.
	Danger
	// TetrisReady counts rows, up to four, that lack only the lowest column.
	TetrisReady
	// Slot is a place for a T-spin, and SlotLines the square of what it would clear.
	Slot
	SlotLines
	// KeptPiece is a T or an I on hold.
	KeptPiece

	// Features is the number of features, and SurvivalFeatures of the first nine.
	Features         = iota
	SurvivalFeatures = int(Sent)
)

// Weights has the value of one unit of each feature.
type Weights [Features]int32

// HoleCost is what one new hole costs. Values from different weights can be compared
// once divided by it.
func (w *Weights) HoleCost() int {
	return -int(w[Holes] + w[RowsWithHoles] + w[HoleDepth] + 2*w[RowTransitions] + 2*w[ColumnTransitions])
}

// columnHeights is the height of each column.
type columnHeights [engine.MaxWidth]int8

// heightsOf measures a field that has no cell above row top.
func heightsOf(r *engine.Rules, f *engine.Field, top int) (heights columnHeights) {
	var covered uint32
	for y := top; y < r.Height; y++ {
		for tops := f[y] &^ covered; tops != 0; tops &= tops - 1 {
			heights[bits.TrailingZeros32(tops)] = int8(r.Height - y)
		}
		covered |= f[y]
	}
	return heights
}

// add updates the heights for a piece that cleared nothing.
func (heights *columnHeights) add(r *engine.Rules, p engine.Piece, form *engine.Form) {
	for _, c := range &form.Cells {
		heights[p.X+c.X] = max(heights[p.X+c.X], int8(r.Height)-p.Y-c.Y)
	}
}

// Rows are evaluated three at a time, in the lanes of a 64-bit word, with the highest
// row in the lowest lane. This is where the bot spends its time, and on random fields
// a branch costs more than the arithmetic that it would save.
const (
	lanes     = 3
	laneBits  = 21
	firstBits = 1 | 1<<laneBits | 1<<(2*laneBits)
	laneMask  = 1<<laneBits - 1
	lastLane  = (lanes - 1) * laneBits
	maxWords  = (engine.MaxHeight + lanes) / lanes
)

func popCount(mask uint64) int32 { return int32(bits.OnesCount64(mask)) }

// fieldValue evaluates the seven research features of a field that has no cell above row top.
func (w *Weights) fieldValue(r *engine.Rules, f *engine.Field, top int, heights *columnHeights) int32 {
	inside := uint64(r.FullRow()) * firstBits
	rightWall := inside + firstBits
	// The words start with at least one empty row. Each row above them has two
	// transitions, one at each wall.
	n := min((r.Height-top)/lanes+1, maxWords)
	rowTransitions := int32(2 * (r.Height - n*lanes))
	var (
		words                                   [maxWords]uint64
		columnTransitions, holes, rowsWithHoles int32
		above, covered                          uint64
	)
	for i := range n {
		y := r.Height - (n-i)*lanes
		word := rowAt(f, y) | rowAt(f, y+1)<<laneBits | rowAt(f, y+2)<<lastLane
		words[i] = word
		rowTransitions += popCount((word<<1 | firstBits) ^ (word | rightWall))
		columnTransitions += popCount((word ^ (word<<laneBits | above)) & inside)
		covered |= word | word<<laneBits | word<<lastLane
		hidden := covered &^ word & inside
		holes += popCount(hidden)
		rowsWithHoles += popCount((hidden + inside) & rightWall) // a lane that is not zero carries
		above, covered = word>>lastLane, covered>>lastLane&laneMask*firstBits
	}
	columnTransitions += popCount(uint64(r.FullRow()) &^ above)

	var depth, wells int32
	var gapsBelow, emptyBelow uint64
	for i := n - 1; i >= 0; i-- {
		word := words[i]
		empty := inside &^ word
		gapsBelow |= empty | empty>>laneBits | empty>>lastLane
		depth += popCount(word & gapsBelow)
		gapsBelow = gapsBelow & laneMask * firstBits
		// Each well cell counts itself and the empty cells that run on below it.
		well := (word<<1 | firstBits) & ((word | rightWall) >> 1) & empty
		wells += popCount(well)
		well &= empty>>laneBits | emptyBelow<<lastLane
		wells += popCount(well)
		well &= empty>>lastLane | emptyBelow<<laneBits
		wells += popCount(well)
		if well&emptyBelow != 0 {
			wells += deepWellCells(well, words[i+1:n], inside)
		}
		emptyBelow = empty
	}

	steps, last := uint64(0), heights[0]
	for _, height := range heights[1:r.Width] {
		steps, last = steps|1<<((height-last+2)&63), height
	}
	return w[RowTransitions]*rowTransitions + w[ColumnTransitions]*columnTransitions + w[Holes]*holes + w[Wells]*wells +
		w[HoleDepth]*depth + w[RowsWithHoles]*rowsWithHoles + w[Variety]*popCount(steps&0b11111)
}

func rowAt(f *engine.Field, y int) uint64 {
	if uint(y) >= uint(len(f)) {
		return 0
	}
	return uint64(f[y])
}

// deepWellCells goes on counting for wells that are at least three cells deep.
func deepWellCells(well uint64, below []uint64, inside uint64) (cells int32) {
	for i := 0; i < len(below) && well != 0; i++ {
		empty, next := inside&^below[i], uint64(0)
		if i+1 < len(below) {
			next = inside &^ below[i+1]
		}
		for lane := range lanes {
			well &= empty>>(lane*laneBits) | next<<((lanes-lane)*laneBits)
			cells += popCount(well)
		}
	}
	return cells
}

// moveValue evaluates the two features of the move itself.
func (w *Weights) moveValue(r *engine.Rules, p engine.Piece, cleared engine.RowSet) int32 {
	form := r.Form(p)
	value := w[LandingHeight] * int32(2*(r.Height-1-int(p.Y))-int(form.Min.Y+form.Max.Y))
	if cleared == 0 {
		return value
	}
	cells := 0
	for _, c := range form.Cells {
		if cleared.Has(int(p.Y + c.Y)) {
			cells++
		}
	}
	return value + w[Eroded]*int32(cells*cleared.Count())
}
