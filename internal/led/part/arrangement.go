package part

// Arranger is the Options of a display whose LEDs can be laid out in several ways, which its signals do not show.
type Arranger interface {
	// Arrangements lists the layouts that differ by more than a rotation or a mirroring of the whole display.
	// The first is the present layout, and the rest follow from the commonest to the rarest.
	Arrangements() []Arrangement
}

// Arrangement is one way to lay out a display's LEDs.
type Arrangement struct {
	// Options give the layout, with no rotation.
	Options    Options
	Cols, Rows int
	// Places has the index of each LED in a picture that runs row by row. The LEDs are in the same order in every arrangement.
	Places []int
}
