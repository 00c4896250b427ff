package bot

import (
	"math"

	"tetris/internal/engine"
)

const (
	// spareGap is how many more empty cells than the snuggest drop another may cover and
	// still be weighed. Those beyond are half of all drops, and hardly ever the best.
	spareGap = 1
	// On a stack higher than lowStack every drop is weighed: roofing over a deep shaft
	// can then be the only way back down.
	lowStack = 8
)

// outline is the underside of a form.
type outline struct {
	form *engine.Form
	// index is the form's own, and under has, for each of its columns, the row of
	// the lowest cell.
	index uint8
	under []int8
}

// dropper lists straight drops.
type dropper struct {
	rules    *engine.Rules
	outlines [engine.Kinds + 1][]outline
	gaps     []int
}

// learn works out the outlines of the forms that differ.
func (d *dropper) learn(r *engine.Rules) {
	*d = dropper{rules: r}
	for kind := range r.Shapes {
		shape := &r.Shapes[kind]
		for index := range shape.Forms {
			if twin, _, _ := earlierTwin(shape, index); twin != index {
				continue
			}
			form := &shape.Forms[index]
			under := make([]int8, form.Max.X-form.Min.X+1)
			for _, c := range form.Cells {
				under[c.X-form.Min.X] = max(under[c.X-form.Min.X], c.Y)
			}
			d.outlines[kind] = append(d.outlines[kind], outline{form, uint8(index), under})
		}
	}
}

// drops lists the forms and columns that are worth weighing, let fall from above.
func (d *dropper) drops(out []Placement, r *engine.Rules, n *node, kind engine.Kind) []Placement {
	if d.rules != r {
		d.learn(r)
	}
	gaps, snuggest, spare := d.gaps[:0], math.MaxInt, spareGap
	if r.Height-n.top > lowStack {
		spare = math.MaxInt16
	}
	for _, o := range d.outlines[kind] {
		for left := range r.Width - len(o.under) + 1 {
			highest, sum := 0, 0
			for i, row := range o.under {
				height := int(n.sky[left+i] + row)
				highest, sum = max(highest, height), sum+height
			}
			y, gap := r.Height-1-highest, highest*len(o.under)-sum
			top := y + int(o.form.Min.Y)
			if top < r.TopOut.AnyCellIn {
				continue
			}
			snuggest = min(snuggest, gap)
			if gap > snuggest+spare && !completesRow(r, &n.field, o.form, left, top) {
				continue
			}
			out = append(out, Placement{Piece: engine.Piece{Kind: kind, Form: o.index, X: int8(left) - o.form.Min.X, Y: int8(y)}})
			gaps = append(gaps, gap)
		}
	}
	d.gaps = gaps
	kept := out[:0]
	for i, place := range out {
		p, form := place.Piece, r.Form(place.Piece)
		if gaps[i] <= snuggest+spare || completesRow(r, &n.field, form, int(p.X+form.Min.X), int(p.Y+form.Min.Y)) {
			kept = append(kept, place)
		}
	}
	return kept
}

func completesRow(r *engine.Rules, f *engine.Field, form *engine.Form, left, top int) bool {
	for i, row := range f[top : top+int(form.Max.Y-form.Min.Y)+1] {
		if row|form.Rows[i&3]<<(left&31) == r.FullRow() {
			return true
		}
	}
	return false
}
