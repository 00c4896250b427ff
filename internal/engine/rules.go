package engine

// The largest field that any rules may ask for.
const (
	MaxWidth  = 18
	MaxHeight = 40
)

// LinesPerLevel is how many lines raise the level by one.
const LinesPerLevel = 10

// Rules describe a game completely. They are never changed once in use.
type Rules struct {
	Width, Height int
	// Shapes is indexed by Kind.
	Shapes  [Kinds + 1]Shape
	Dealing Dealing
	TopOut  TopOut
	Scoring Scoring
}

// Shape is how one kind of piece looks, arrives and turns.
type Shape struct {
	// Forms are in clockwise order; there are at most four.
	Forms []Form
	// Spawn is where the box of a new piece is put.
	Spawn Point
}

// Dealing says how pieces are chosen.
type Dealing struct {
	// AnyForm deals each piece in a random form instead of its first.
	AnyForm bool
	// Previews is how many coming pieces the player sees, up to MaxPreviews.
	Previews int
}

// TopOut says when the game is over. Its numbers count rows from the top, and
// zero turns a condition off.
type TopOut struct {
	// Blocked ends the game when a new piece does not fit.
	Blocked bool
	// AnyCellIn ends it when a piece would lock with a cell in these rows. That
	// piece is not placed.
	AnyCellIn int
	// StackIn ends it when a cell is left in these rows after clearing.
	StackIn int
}

// Scoring is the score table.
type Scoring struct {
	// Lines is indexed by the number of lines cleared at once.
	Lines [5]int
}

// TenALine gives ten points for each line and nothing else.
func TenALine() Scoring {
	return Scoring{Lines: [5]int{0, 10, 20, 30, 40}}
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

// Arrival returns a piece of the given kind and form at its spawn point.
func (r *Rules) Arrival(kind Kind, form uint8) Piece {
	at := r.Shapes[kind].Spawn
	return Piece{Kind: kind, Form: form, X: at.X, Y: at.Y}
}

// FullRow is the mask of a row with every cell filled.
func (r *Rules) FullRow() uint32 { return 1<<r.Width - 1 }
