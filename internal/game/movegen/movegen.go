package movegen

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

// Generator finds where a piece can go by a flood fill over whole rows of positions.
type Generator struct {
	fits, seen masks
	// turned has the positions that a turn leads to, and lastKicked those that
	// engine.LastKick does. They decide spins.
	turned, lastKicked masks
	// pending has the rows of each form that gained positions.
	pending [4]uint64
}

// Placements lists the resting places that p can reach, each set of cells
// once. The motion is FreeMotion or HighGravity.
func Placements(r *engine.Rules, f *engine.Field, p engine.Piece, m Motion) []Placement {
	return new(Generator).Append(nil, r, f, p, m)
}

// Append is Placements for a search that uses one Generator and one list over and over.
func (gen *Generator) Append(out []Placement, r *engine.Rules, f *engine.Field, p engine.Piece, m Motion) []Placement {
	shape := &r.Shapes[p.Kind]
	// In the open air above the stack every form and column can be had, so the
	// flood need not start higher than just over it.
	open := r.Top(f) - boxSide
	inTheOpen := m == FreeMotion && int(p.Y) < open
	first := 0
	if inTheOpen {
		first = open + margin
	}
	gen.findFits(r, f, shape, first)
	if r.CanSpin(p.Kind) {
		gen.turned, gen.lastKicked = masks{}, masks{}
	}
	for form := range shape.Forms {
		if inTheOpen {
			gen.add(form, first, gen.fits[form][first])
		} else if form == int(p.Form) {
			gen.add(form, int(p.Y)+margin, gen.fits[form][p.Y+margin]&(1<<(p.X+margin)))
		}
	}
	for busy := true; busy; {
		busy = false
		for form := range shape.Forms {
			for gen.pending[form] != 0 {
				y := bits.TrailingZeros64(gen.pending[form])
				gen.pending[form] &^= 1 << y
				gen.flood(r, shape, form, y, m)
				busy = true
			}
		}
	}
	return gen.collect(out, r, f, p.Kind, first)
}

// findFits works out where each form fits, from row first of the masks down. The
// two rows above that are filled in too, for the kicks that point upwards.
func (gen *Generator) findFits(r *engine.Rules, f *engine.Field, shape *engine.Shape, first int) {
	gen.fits, gen.seen = masks{}, masks{}
	var free [maskRows + boxSide]uint32
	from := max(first-2, 0)
	for y := max(from, margin); y < r.Height+margin; y++ {
		free[y] = (r.FullRow() &^ f[y-margin]) << margin
	}
	for form := range shape.Forms {
		c := &shape.Forms[form].Cells
		for y := from; y < r.Height+margin; y++ {
			gen.fits[form][y] = free[y+int(c[0].Y)] >> (c[0].X & 3) & (free[y+int(c[1].Y)] >> (c[1].X & 3)) &
				(free[y+int(c[2].Y)] >> (c[2].X & 3)) & (free[y+int(c[3].Y)] >> (c[3].X & 3))
		}
	}
}

func (gen *Generator) add(form, y int, positions uint32) {
	if positions&^gen.seen[form][y] != 0 {
		gen.seen[form][y] |= positions
		gen.pending[form] |= 1 << y
	}
}

// flood follows every move out of one row of positions.
func (gen *Generator) flood(r *engine.Rules, shape *engine.Shape, form, y int, m Motion) {
	fits, below := gen.fits[form][y], gen.fits[form][y+1]
	steerable := fits
	if m == HighGravity {
		steerable &^= below
	}
	row := gen.seen[form][y]
	for last := uint32(0); row != last; {
		last = row
		row |= (row&steerable<<1 | row&steerable>>1) & fits
	}
	gen.seen[form][y] = row
	gen.add(form, y+1, row&below)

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
			// RotateLeft32 is a shift in either direction: the bits that would wrap are never set in fits.
			arrived := bits.RotateLeft32(left, dx) & gen.fits[to][toY]
			left &^= bits.RotateLeft32(arrived, -dx)
			gen.add(to, toY, arrived)
			gen.turned[to][toY] |= arrived
			if engine.KickNumber(turn, i) == engine.LastKick {
				gen.lastKicked[to][toY] |= arrived
			}
		}
	}
}

var inPlace = [...]engine.Point{{}}

// collect appends the positions reached from which the piece cannot fall.
func (gen *Generator) collect(out []Placement, r *engine.Rules, f *engine.Field, kind engine.Kind, first int) []Placement {
	shape, canSpin := &r.Shapes[kind], r.CanSpin(kind)
	for form := range shape.Forms {
		canonical, dx, dy := CanonicalForm(shape, form)
		for y := first; y < r.Height+margin; y++ {
			row := gen.seen[form][y] &^ gen.fits[form][y+1]
			if canonical != form && y+dy >= 0 {
				// Forms that look alike must list a place only once, so the canonical
				// form's mask records the places of them all.
				row &^= bits.RotateLeft32(gen.seen[canonical][y+dy], -dx)
				gen.seen[canonical][y+dy] |= bits.RotateLeft32(row, dx)
			}
			for ; row != 0; row &= row - 1 {
				x := bits.TrailingZeros32(row)
				p := Placement{Piece: engine.Piece{Kind: kind, Form: uint8(form), X: int8(x - margin), Y: int8(y - margin)}}
				if canSpin && gen.turned[form][y]>>x&1 != 0 {
					p.Spin = r.SpinOf(f, p.Piece, max(1, engine.LastKick*int(gen.lastKicked[form][y]>>x&1)))
				}
				out = append(out, p)
			}
		}
	}
	return out
}

// CanonicalForm returns the first form that looks like this one, and how its box must
// be moved to cover the same cells.
func CanonicalForm(shape *engine.Shape, form int) (canonical, dx, dy int) {
	this := &shape.Forms[form]
	for shape.Forms[canonical].Rows != this.Rows {
		canonical++
	}
	return canonical, int(this.Min.X - shape.Forms[canonical].Min.X), int(this.Min.Y - shape.Forms[canonical].Min.Y)
}
