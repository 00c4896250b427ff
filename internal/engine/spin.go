package engine

// Spin is the kind of spin with which a piece locks.
type Spin uint8

// The kinds of spin. Only a T can make a mini.
const (
	NoSpin Spin = iota
	MiniSpin
	FullSpin
)

// Spins says which pieces can spin.
type Spins uint8

const (
	// TSpins are those of the three-corner rule.
	TSpins Spins = iota
	// AllSpins adds a full spin for any other piece that a turn leaves Wedged.
	AllSpins
)

// LastKick is the fifth kick of a quarter turn in SRS, which makes a mini T-spin a full one.
const LastKick = 5

// KickNumber numbers the kick at an index of a turn's list, from 1. All the kicks of a half
// turn count as the first, so that none is the LastKick.
func KickNumber(turn Turn, index int) int {
	if turn == Half {
		return 1
	}
	return index + 1
}

// CanSpin reports whether a kind of piece can ever score a spin.
func (r *Rules) CanSpin(kind Kind) bool {
	return r.Shapes[kind].Corners != nil || r.Scoring.Spins == AllSpins
}

// SpinOf returns the spin of p, which the given kick (see Turned) brought to where it is.
func (r *Rules) SpinOf(f *Field, p Piece, kick int) Spin {
	switch {
	case kick == 0:
	case r.Shapes[p.Kind].Corners != nil:
		return r.spinByCorners(f, p, kick)
	case r.Scoring.Spins == AllSpins && r.Wedged(f, p):
		return FullSpin
	}
	return NoSpin
}

// Wedged reports whether p can move neither up, left nor right, so that only a turn can have taken it there.
func (r *Rules) Wedged(f *Field, p Piece) bool {
	return !r.Fits(f, p.Moved(0, -1)) && !r.Fits(f, p.Moved(-1, 0)) && !r.Fits(f, p.Moved(1, 0))
}

// spinByCorners is the three-corner rule.
func (r *Rules) spinByCorners(f *Field, p Piece, kick int) Spin {
	filled, front := 0, 0
	for i, c := range r.Shapes[p.Kind].Corners[p.Form] {
		x, y := int(p.X+c.X), int(p.Y+c.Y)
		if x < 0 || x >= r.Width || y < 0 || y >= r.Height || f[y]>>x&1 != 0 {
			filled++
			if i < 2 {
				front++
			}
		}
	}
	switch {
	case filled < 3:
		return NoSpin
	case front == 2 || kick == LastKick:
		return FullSpin
	}
	return MiniSpin
}
