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

// Turned returns p after a turn, and the number of the kick that made it fit (see KickNumber).
// Kick 0 means that the turn is not legal.
func (r *Rules) Turned(f *Field, p Piece, turn Turn) (to Piece, kick int) {
	shape := &r.Shapes[p.Kind]
	kicks := []Point{{}}
	if shape.Kicks != nil {
		kicks = shape.Kicks[p.Form][turn]
	}
	p.Form = (p.Form + uint8(turn)) % uint8(len(shape.Forms))
	for i, offset := range kicks {
		to = p.Moved(int(offset.X), int(offset.Y))
		if r.Fits(f, to) {
			return to, KickNumber(turn, i)
		}
	}
	return Piece{}, 0
}

// SteppedIn returns a new piece where it first appears: a row below its spawn point,
// if the rules have StepIn and it fits there.
func (r *Rules) SteppedIn(f *Field, p Piece) Piece {
	if below := p.Moved(0, 1); r.Queue.StepIn && r.Fits(f, below) {
		return below
	}
	return p
}

// LocksOut reports whether p ends the game by where it locks, given the lines that it clears.
func (r *Rules) LocksOut(p Piece, lines int) bool {
	form, spared := r.Form(p), r.TopOut.Clutch && lines > 0
	return int(p.Y+form.Min.Y) < r.TopOut.AnyCellIn || int(p.Y+form.Max.Y) < r.TopOut.AllCellsIn && !spared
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
