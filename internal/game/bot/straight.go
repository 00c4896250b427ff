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

// landing is the row of a dropped piece's box, and the empty cells left under it.
type landing struct{ y, gap int }

// dropper lists straight drops.
type dropper struct {
	rules    *engine.Rules
	outlines [engine.Kinds + 1][]outline
	landings [4][engine.MaxWidth]landing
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
	// The first pass finds where each drop lands, and the second picks among them.
	outlines, snuggest := d.outlines[kind], math.MaxInt16
	for i := range outlines {
		o, landings := &outlines[i], &d.landings[i&3]
		for left := range r.Width - len(o.under) + 1 {
			highest, sum := 0, 0
			for column, height := range n.sky[left : left+len(o.under)] {
				height := int(height + o.under[column])
				highest, sum = max(highest, height), sum+height
			}
			l := landing{y: r.Height - 1 - highest, gap: highest*len(o.under) - sum}
			if landings[left] = l; l.y+int(o.form.Min.Y) >= r.TopOut.AnyCellIn {
				snuggest = min(snuggest, l.gap)
			}
		}
	}
	widest := snuggest + spareGap
	if r.Height-n.top > lowStack {
		widest = math.MaxInt
	}
	for i := range outlines {
		o := &outlines[i]
		for left, l := range d.landings[i&3][:r.Width-len(o.under)+1] {
			top := l.y + int(o.form.Min.Y)
			if top >= r.TopOut.AnyCellIn && (l.gap <= widest || completesRow(r, &n.field, o.form, left, top)) {
				out = append(out, Placement{Piece: engine.Piece{Kind: kind, Form: o.index, X: int8(left) - o.form.Min.X, Y: int8(l.y)}})
			}
		}
	}
	return out
}

func completesRow(r *engine.Rules, f *engine.Field, form *engine.Form, left, top int) bool {
	for i, row := range f[top : top+int(form.Max.Y-form.Min.Y)+1] {
		if row|form.Rows[i&3]<<(left&31) == r.FullRow() {
			return true
		}
	}
	return false
}
