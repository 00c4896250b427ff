package engine

// Field says which cells are locked: bit x of row y. It is all that legality
// depends on, so a search can copy a Field instead of a whole Game.
type Field [MaxHeight]uint32

// RowSet is a set of rows: bit y stands for row y.
type RowSet uint64

// Has reports whether row y is in the set.
func (s RowSet) Has(y int) bool { return s>>y&1 != 0 }

// Count is the number of rows in the set.
func (s RowSet) Count() int {
	n := 0
	for ; s != 0; s &= s - 1 {
		n++
	}
	return n
}

// Fits reports whether p lies inside the field and on no locked cell.
func (r *Rules) Fits(f *Field, p Piece) bool {
	form := r.Form(p)
	left, top := int(p.X+form.Min.X), int(p.Y+form.Min.Y)
	bottom := int(p.Y + form.Max.Y)
	if left < 0 || top < 0 || int(p.X+form.Max.X) >= r.Width || bottom >= r.Height {
		return false
	}
	for i, row := range f[top : bottom+1] {
		if row>>left&form.Rows[i&3] != 0 {
			return false
		}
	}
	return true
}

// Landing returns where p comes to rest if it falls straight down.
func (r *Rules) Landing(f *Field, p Piece) Piece {
	for r.Fits(f, p.Moved(0, 1)) {
		p.Y++
	}
	return p
}

// Turned returns p after a turn, if the turn is legal.
func (r *Rules) Turned(f *Field, p Piece, turn Turn) (Piece, bool) {
	forms := uint8(len(r.Shapes[p.Kind].Forms))
	p.Form = (p.Form + uint8(turn)) % forms
	return p, r.Fits(f, p)
}

// Place locks p into f and removes the full rows. It returns those rows,
// numbered as they were before the rest moved down.
func (r *Rules) Place(f *Field, p Piece) RowSet {
	form := r.Form(p)
	left, top := int(p.X+form.Min.X), int(p.Y+form.Min.Y)
	var full RowSet
	for y := top; y <= int(p.Y+form.Max.Y); y++ {
		f[y] |= form.Rows[y-top] << left
		if f[y] == r.FullRow() {
			full |= 1 << y
			removeRow(f[:], y)
		}
	}
	return full
}

// removeRow moves the rows above y down by one. Rows below keep their numbers.
func removeRow[Row any](rows []Row, y int) {
	var empty Row
	copy(rows[1:y+1], rows[:y])
	rows[0] = empty
}

// Top returns the highest row that has a locked cell, or Height if none has.
func (r *Rules) Top(f *Field) int {
	y := 0
	for y < r.Height && f[y] == 0 {
		y++
	}
	return y
}
