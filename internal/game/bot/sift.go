package bot

import (
	"slices"

	"tetris/internal/engine"
)

// sift drops the moves that could not enter the next layer, keeping the order of the
// rest. Most moves are such, and weighing one in place is far cheaper than making it.
func (p *Planner) sift(from *node, places []Placement) []Placement {
	bar, full := p.fresh.bar()
	if !full {
		bar = lost
	}
	// A straight drop never loses, so with room for one move each raises the bar.
	racing, leader := p.motion == Straight && p.fresh.width == 1, -1
	kept := places[:0]
	for _, place := range places {
		value, clears := p.weighInPlace(from, place.Piece)
		if !clears && value <= bar {
			continue
		}
		if !clears && racing {
			if leader >= 0 {
				kept = slices.Delete(kept, leader, leader+1)
			}
			bar, leader = value, len(kept)
		}
		kept = append(kept, place)
	}
	return kept
}

// weighInPlace returns the value of a move, unless it clears a line.
func (p *Planner) weighInPlace(from *node, piece engine.Piece) (value int32, clears bool) {
	r, w := p.rules, p.Weights
	form, fullRow := r.Form(piece), r.FullRow()
	top, left := int(piece.Y+form.Min.Y), uint(piece.X+form.Min.X)&31
	rows := from.field[top : piece.Y+form.Max.Y+1]
	for i := range rows {
		rows[i] |= form.Rows[i&3] << left
		clears = clears || rows[i] == fullRow
	}
	if !clears {
		sky := from.sky
		sky.raise(r, piece, form)
		value = from.earned + w.landing(r, piece, 0) + w.surface(r, &from.field, min(from.top, top), &sky)
	}
	for i := range rows {
		rows[i] &^= form.Rows[i&3] << left
	}
	return value, clears
}
