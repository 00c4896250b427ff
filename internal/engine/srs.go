package engine

// The kick tables are written as they are published: for each form that a piece turns out of, and
// with y upwards.

// srsShapes are the pieces of the Super Rotation System, with one of its sets of kicks.
func srsShapes(width, hidden int8, kicks func() (kicksI, kicksJLSTZ *Kicks)) [Kinds + 1]Shape {
	kicksI, kicksJLSTZ := kicks()
	// The box arrives in the two rows above the visible field.
	spawn := Point{X: (width - 3) / 2, Y: max(hidden-2, 0)}
	shape := func(picture string) Shape {
		return Shape{Forms: Rotations(3, picture), Spawn: spawn, Kicks: kicksJLSTZ}
	}
	t := shape(".#./###")
	// The corners turn with the box as a piece's cells do.
	for _, form := range Rotations(3, "#.#/.../#.#") {
		t.Corners = append(t.Corners, form.Cells)
	}
	return [...]Shape{
		I: {Forms: Rotations(4, "..../####"), Spawn: Point{X: (width - 4) / 2, Y: spawn.Y}, Kicks: kicksI},
		O: {Forms: Rotations(2, "##/##"), Spawn: Point{X: (width - 2) / 2, Y: spawn.Y}},
		T: t,
		S: shape(".##/##."),
		Z: shape("##./.##"),
		J: shape("#../###"),
		L: shape("..#/###"),
	}
}

// srsKicks returns the kicks of SRS. It has no half turn, so ours tries only one row up.
func srsKicks() (kicksI, kicksJLSTZ *Kicks) {
	oneUp := []Point{{0, 0}, {0, 1}}
	half := [4][]Point{oneUp, oneUp, oneUp, oneUp}
	clockwiseI := [4][]Point{
		{{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}},
		{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
		{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
		{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
	}
	clockwise := [4][]Point{
		{{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
		{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
		{{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}},
		{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
	}
	kicksI, kicksJLSTZ = new(Kicks), new(Kicks)
	kicksI.setQuarterTurns(clockwiseI)
	kicksI.set(Half, half)
	kicksJLSTZ.setQuarterTurns(clockwise)
	kicksJLSTZ.set(Half, half)
	return kicksI, kicksJLSTZ
}

// srsPlusKicks returns the kicks of TETR.IO's SRS+. The I kicks alike to the left and to the
// right, and half turns have kicks. testdata/srs-plus.txt names the sources of the figures.
func srsPlusKicks() (kicksI, kicksJLSTZ *Kicks) {
	kicksI, kicksJLSTZ = srsKicks()
	kicksI.set(Clockwise, [4][]Point{
		{{0, 0}, {1, 0}, {-2, 0}, {-2, -1}, {1, 2}},
		{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
		{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
		{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
	})
	kicksI.mirrorClockwise()
	kicksI.set(Half, [4][]Point{
		{{0, 0}, {0, 1}},
		{{0, 0}, {1, 0}},
		{{0, 0}, {0, -1}},
		{{0, 0}, {-1, 0}},
	})
	kicksJLSTZ.set(Half, [4][]Point{
		{{0, 0}, {0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}},
		{{0, 0}, {1, 0}, {1, 2}, {1, 1}, {0, 2}, {0, 1}},
		{{0, 0}, {0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}},
		{{0, 0}, {-1, 0}, {-1, 2}, {-1, 1}, {0, 2}, {0, 1}},
	})
	return kicksI, kicksJLSTZ
}

// set takes the kicks of one turn from a published table.
func (k *Kicks) set(turn Turn, published [4][]Point) {
	for from, offsets := range published {
		k[from][turn] = scaled(offsets, 1, -1)
	}
}

// setQuarterTurns takes the clockwise kicks from a published table. Each anticlockwise kick undoes one of them.
func (k *Kicks) setQuarterTurns(clockwise [4][]Point) {
	k.set(Clockwise, clockwise)
	for from := range k {
		k[(from+1)%len(k)][Anticlockwise] = scaled(k[from][Clockwise], -1, -1)
	}
}

// mirrorClockwise makes the anticlockwise kicks the mirror images of the clockwise kicks.
func (k *Kicks) mirrorClockwise() {
	for from := range k {
		k[(len(k)-from)%len(k)][Anticlockwise] = scaled(k[from][Clockwise], -1, 1)
	}
}

// scaled returns a copy of some offsets, with each multiplied by x and y.
func scaled(offsets []Point, x, y int8) []Point {
	out := make([]Point, len(offsets))
	for i, o := range offsets {
		out[i] = Point{o.X * x, o.Y * y}
	}
	return out
}
