package bot

import (
	"math/bits"

	"tetris/internal/engine"
)

// A box may stick out of the field by margin cells. In the masks below, bit
// x+margin of row y+margin stands for the box at x, y.
const (
	margin   = 2
	maskRows = margin + engine.MaxHeight + 4
	boxSide  = 4
)

// masks has a set of box positions for each form.
type masks [4][maskRows]uint32

// reach finds where a piece can go by flooding whole rows of positions at once.
type reach struct {
	fits, seen masks
	// turned and lastKicked are the positions that a turn leads to, and a fifth kick.
	turned, lastKicked masks
	// pending has the rows of each form that gained positions.
	pending [4]uint64
}

// Placements lists the resting places that p can reach, each set of cells once. The
// motion is Free or Heavy.
func Placements(r *engine.Rules, f *engine.Field, p engine.Piece, m Motion) []Placement {
	return new(reach).placements(nil, r, f, p, m)
}

func (re *reach) placements(out []Placement, r *engine.Rules, f *engine.Field, p engine.Piece, m Motion) []Placement {
	shape := &r.Shapes[p.Kind]
	// In the open air above the stack every form and column can be had, so the
	// flood need not start higher than just over it.
	open := r.Top(f) - boxSide
	inTheOpen := m == Free && int(p.Y) < open
	first := 0
	if inTheOpen {
		first = open + margin
	}
	re.prepare(r, f, shape, first)
	for form := range shape.Forms {
		if inTheOpen {
			re.add(form, first, re.fits[form][first])
		} else if form == int(p.Form) {
			re.add(form, int(p.Y)+margin, re.fits[form][p.Y+margin]&(1<<(p.X+margin)))
		}
	}
	for busy := true; busy; {
		busy = false
		for form := range shape.Forms {
			for re.pending[form] != 0 {
				y := bits.TrailingZeros64(re.pending[form])
				re.pending[form] &^= 1 << y
				re.spread(r, shape, form, y, m)
				busy = true
			}
		}
	}
	return re.resting(out, r, f, p.Kind, first)
}

// prepare works out where each form fits, from row first of the masks down. The
// two rows above that are filled in too, for the kicks that point upwards.
func (re *reach) prepare(r *engine.Rules, f *engine.Field, shape *engine.Shape, first int) {
	re.fits, re.seen = masks{}, masks{}
	if shape.Corners != nil {
		re.turned, re.lastKicked = masks{}, masks{}
	}
	var free [maskRows + boxSide]uint32
	from := max(first-2, 0)
	for y := max(from, margin); y < r.Height+margin; y++ {
		free[y] = (r.FullRow() &^ f[y-margin]) << margin
	}
	for form := range shape.Forms {
		c := &shape.Forms[form].Cells
		for y := from; y < r.Height+margin; y++ {
			re.fits[form][y] = free[y+int(c[0].Y)] >> (c[0].X & 3) & (free[y+int(c[1].Y)] >> (c[1].X & 3)) &
				(free[y+int(c[2].Y)] >> (c[2].X & 3)) & (free[y+int(c[3].Y)] >> (c[3].X & 3))
		}
	}
}

func (re *reach) add(form, y int, positions uint32) {
	if positions&^re.seen[form][y] != 0 {
		re.seen[form][y] |= positions
		re.pending[form] |= 1 << y
	}
}

// spread follows every move out of one row of positions.
func (re *reach) spread(r *engine.Rules, shape *engine.Shape, form, y int, m Motion) {
	fits, below := re.fits[form][y], re.fits[form][y+1]
	steerable := fits
	if m == Heavy {
		steerable &^= below
	}
	row := re.seen[form][y]
	for last := uint32(0); row != last; {
		last = row
		row |= (row&steerable<<1 | row&steerable>>1) & fits
	}
	re.seen[form][y] = row
	re.add(form, y+1, row&below)

	for _, turn := range turnsOf(r) {
		to, left := (form+int(turn))%len(shape.Forms), row&steerable
		kicks := inPlace[:]
		if shape.Kicks != nil {
			kicks = shape.Kicks[form][turn]
		}
		for i := 0; i < len(kicks) && left != 0; i++ {
			dx, toY := int(kicks[i].X), y+int(kicks[i].Y)
			if toY < 0 {
				continue
			}
			// Rotating is shifting here: no form fits in the mask's highest bits.
			arrived := bits.RotateLeft32(left, dx) & re.fits[to][toY]
			left &^= bits.RotateLeft32(arrived, -dx)
			re.add(to, toY, arrived)
			re.turned[to][toY] |= arrived
			if i+1 == engine.LastKick {
				re.lastKicked[to][toY] |= arrived
			}
		}
	}
}

var inPlace = [...]engine.Point{{}}

func (re *reach) resting(out []Placement, r *engine.Rules, f *engine.Field, kind engine.Kind, first int) []Placement {
	shape := &r.Shapes[kind]
	for form := range shape.Forms {
		twin, dx, dy := earlierTwin(shape, form)
		for y := first; y < r.Height+margin; y++ {
			row := re.seen[form][y] &^ re.fits[form][y+1]
			if twin != form && y+dy >= 0 {
				// A place that the twin reaches is listed already; one that it does
				// not is now, and must not be again for a third form.
				row &^= bits.RotateLeft32(re.seen[twin][y+dy], -dx)
				re.seen[twin][y+dy] |= bits.RotateLeft32(row, dx)
			}
			for ; row != 0; row &= row - 1 {
				x := bits.TrailingZeros32(row)
				p := Placement{Piece: engine.Piece{Kind: kind, Form: uint8(form), X: int8(x - margin), Y: int8(y - margin)}}
				if shape.Corners != nil && re.turned[form][y]>>x&1 != 0 {
					p.Spin = r.SpinOf(f, p.Piece, max(1, engine.LastKick*int(re.lastKicked[form][y]>>x&1)))
				}
				out = append(out, p)
			}
		}
	}
	return out
}

// earlierTwin returns the first form that looks like this one, and how its box must
// be moved to cover the same cells.
func earlierTwin(shape *engine.Shape, form int) (twin, dx, dy int) {
	this := &shape.Forms[form]
	for shape.Forms[twin].Rows != this.Rows {
		twin++
	}
	return twin, int(this.Min.X - shape.Forms[twin].Min.X), int(this.Min.Y - shape.Forms[twin].Min.Y)
}
