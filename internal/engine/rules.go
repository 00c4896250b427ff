package engine

// The largest field that any rules may ask for.
const (
	MaxWidth  = 18
	MaxHeight = 40
)

// Rules describe a game completely. They are never changed once in use.
type Rules struct {
	Width, Height int
	// Hidden is how many of the top rows lie above the visible field.
	Hidden int
	// ClockwiseOnly is set where the player has no key for the other turns.
	ClockwiseOnly bool
	// Each of these turns off a feature that most rule sets have.
	NoHalfTurn, NoHardDrop, NoGhost bool
	// RotationSystem is the system that SetShapes has made Shapes from, if it has.
	RotationSystem RotationSystem
	// Shapes is indexed by Kind.
	Shapes    [Kinds + 1]Shape
	Queue     QueueRules
	TopOut    TopOut
	Levelling Levelling
	Scoring   Scoring
}

// RotationSystem decides the forms of the pieces, where they arrive, and their kicks.
type RotationSystem uint8

// The rotation systems.
const (
	CourseRotation RotationSystem = iota
	SRS
	NESRotation
	// SRSPlus is SRS with the kicks of TETR.IO.
	SRSPlus
)

// SetShapes gives the rules the pieces of their RotationSystem, arriving in the middle of their field.
func (r *Rules) SetShapes() *Rules {
	switch width, hidden := int8(r.Width), int8(r.Hidden); r.RotationSystem {
	case CourseRotation:
		r.Shapes = courseShapes(width, hidden)
	case SRS:
		r.Shapes = srsShapes(width, hidden, srsKicks)
	case SRSPlus:
		r.Shapes = srsShapes(width, hidden, srsPlusKicks)
	case NESRotation:
		r.Shapes = nesShapes(width, hidden)
	}
	return r
}

// Allows reports whether the player has a key for a turn.
func (r *Rules) Allows(t Turn) bool {
	return t == Clockwise || !r.ClockwiseOnly && (t != Half || !r.NoHalfTurn)
}

// Shape is how one kind of piece looks, arrives and turns.
type Shape struct {
	// Forms are in clockwise order; there are at most four.
	Forms []Form
	// Spawn is where the box of a new piece is put.
	Spawn Point
	// Kicks, unless nil, are tried in place of a turn on the spot.
	Kicks *Kicks
	// Corners, unless nil, turn on the three-corner rule. For each form they are the four
	// cells diagonal to the piece's centre, the two beside its point first.
	Corners [][4]Point
}

// Kicks holds the offsets to try, in order, for each form and Turn.
type Kicks [4][Anticlockwise + 1][]Point

// QueueRules says how pieces are dealt, previewed and held.
type QueueRules struct {
	// AnyForm deals each piece in a random form instead of its first.
	AnyForm    bool
	Randomizer Randomizer
	// StepIn moves a new piece down one row at once, if it can go.
	StepIn bool
	// Hold lets the player put a piece aside, once until the next lock.
	Hold bool
	// Previews is how many coming pieces the player sees, up to MaxPreviews.
	Previews int
}

// TopOut says when the game is over. Its numbers count rows from the top, and
// zero turns a condition off.
type TopOut struct {
	// Blocked ends the game when a new piece does not fit.
	Blocked bool
	// Overlap lets in a new piece that does not fit, and ends the game if it still
	// does not fit when it locks. That piece is not placed.
	Overlap bool
	// AnyCellIn ends the game when a piece would lock with a cell in these rows. That piece is not placed.
	AnyCellIn int
	// AllCellsIn ends the game when a piece locks wholly inside these rows.
	AllCellsIn int
	// Clutch spares a piece from AllCellsIn if it clears a line.
	Clutch bool
	// StackIn ends the game when a cell is left in these rows after clearing.
	StackIn int
}

// Form returns the form that p is in.
func (r *Rules) Form(p Piece) *Form { return &r.Shapes[p.Kind].Forms[p.Form] }

// Cells returns the cells of the field that p covers.
func (r *Rules) Cells(p Piece) [4]Point {
	cells := r.Form(p).Cells
	for i := range cells {
		cells[i].X += p.X
		cells[i].Y += p.Y
	}
	return cells
}

// SpawnPosition returns a piece of the given kind and form at its spawn point.
func (r *Rules) SpawnPosition(kind Kind, form uint8) Piece {
	at := r.Shapes[kind].Spawn
	return Piece{Kind: kind, Form: form, X: at.X, Y: at.Y}
}

// FullRow is the mask of a row with every cell filled.
func (r *Rules) FullRow() uint32 { return 1<<(r.Width&31) - 1 }
