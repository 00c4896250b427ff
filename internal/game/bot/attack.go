package bot

import (
	"math/bits"

	"tetris/internal/engine"
)

// This file evaluates the features that matter only in play for tetrises and T-spins.

func oneIf(set bool) int32 {
	if set {
		return 1
	}
	return 0
}

// clearValue evaluates the garbage that a move sent, and the lines or the T that it wasted.
func (w *Weights) clearValue(kind engine.Kind, c engine.Clear, sent int) int32 {
	burnt := c.Lines < 4 && c.Spin == engine.NoSpin
	tSpin := c.Spin == engine.FullSpin && c.Lines > 0
	return w[Sent]*int32(sent) + w[Burnt]*oneIf(burnt)*int32(c.Lines) + w[WastedT]*oneIf(kind == engine.T && !tSpin)
}

// attackValue evaluates a position for attack. A T-slot is judged as if its T were in,
// or its overhang would count as a hole and no slot would ever be built.
func (w *Weights) attackValue(r *engine.Rules, n *node) int32 {
	field, top, heights := &n.field, n.top, n.heights
	value := w[BackToBack]*oneIf(n.streak.Difficult) + w[KeptPiece]*oneIf(n.held == engine.T || n.held == engine.I)
	if excess := int32(r.Height - top + n.incoming - (r.Height-r.Hidden)/2); excess > 0 {
		value += w[Danger] * excess * excess
	}
	if t, found := tSlot(r, field, top); found {
		filled := *field
		lines := r.Place(&filled, t).Count()
		field, top = &filled, top+lines
		heights = heightsOf(r, field, top)
		value += w[Slot] + w[SlotLines]*int32(lines*lines)
	}
	value += w.fieldValue(r, field, top, &heights)

	well := 0
	for x := range r.Width {
		if heights[x] <= heights[well] {
			well = x
		}
	}
	last := int8(-1)
	for x, height := range heights[:r.Width] {
		if x == well {
			continue
		}
		if step := int32(max(height-last, last-height)); last >= 0 {
			value += w[Bumpiness]*step + w[BumpinessSquared]*step*step
		}
		last = height
	}
	floor := r.Height - 1 - int(heights[well])
	for y := floor; y > floor-4 && y >= 0 && field[y]|1<<well == r.FullRow(); y-- {
		value += w[TetrisReady]
	}
	return value
}

// tSlot finds the highest place where a T could be spun in, pointing down: three cells
// in a row over a notch, under one overhang, and open to the sky otherwise.
func tSlot(r *engine.Rules, f *engine.Field, top int) (engine.Piece, bool) {
	const pointDown = 2
	var covered uint32
	for y := top + 1; y < r.Height-1 && r.Shapes[engine.T].Corners != nil; y++ {
		above, gap, below := f[y-1], r.FullRow()&^f[y], f[y+1]
		covered |= above
		centres := gap & (gap << 1) & (gap >> 1) & (below << 1) & (below >> 1) &^ below &^ covered &
			(above<<1&^(covered>>1) | above>>1&^(covered<<1))
		if centres != 0 {
			return engine.Piece{Kind: engine.T, Form: pointDown, X: int8(bits.TrailingZeros32(centres) - 1), Y: int8(y - 1)}, true
		}
	}
	return engine.Piece{}, false
}
