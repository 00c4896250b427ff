package engine

// Setup is what distinguishes one game from another under the same rules.
type Setup struct {
	Seed uint64
	// Pieces, if any, are dealt in a loop in place of random ones.
	Pieces Sequence
}

// Game is a game in progress. It is a plain value: a copy is an independent
// game, and == compares two.
type Game struct {
	Rules *Rules
	Field Field
	// Piece is the piece in play. Its Kind is None from Lock until Spawn.
	Piece Piece
	Score int
	Lines int
	// Placed counts the pieces that have locked.
	Placed int
	Over   bool

	colours [MaxHeight][MaxWidth]Kind
	dealer  dealer
}

// Clear is what locking one piece did.
type Clear struct {
	// Rows were full, numbered as they were before they went.
	Rows   RowSet
	Lines  int
	Points int
}

// NewGame returns an empty field with the first piece in play.
func NewGame(r *Rules, s Setup) Game {
	g := Game{Rules: r, dealer: newDealer(r, s.Seed, s.Pieces)}
	g.Spawn()
	return g
}

// Restart empties the field and goes on with the same stream of pieces.
func (g *Game) Restart() {
	*g = Game{Rules: g.Rules, dealer: g.dealer}
	g.Spawn()
}

// Level starts at 1 and rises with the lines cleared.
func (g *Game) Level() int { return 1 + g.Lines/LinesPerLevel }

// Next returns coming piece i, counted from 0, as it will arrive.
func (g *Game) Next(i int) Piece { return g.dealer.queue[i] }

// Locked returns what is locked in a cell.
func (g *Game) Locked(x, y int) Kind { return g.colours[y][x] }

// At returns what is seen in a cell: the piece in play, or what is locked.
func (g *Game) At(x, y int) Kind {
	if g.Piece.Kind != None {
		for _, c := range g.Rules.Cells(g.Piece) {
			if int(c.X) == x && int(c.Y) == y {
				return g.Piece.Kind
			}
		}
	}
	return g.colours[y][x]
}

// SetLocked fills or empties one cell, to set up a position.
func (g *Game) SetLocked(x, y int, kind Kind) {
	g.colours[y][x] = kind
	g.Field[y] &^= 1 << x
	if kind != None {
		g.Field[y] |= 1 << x
	}
}

func (g *Game) inPlay() bool { return !g.Over && g.Piece.Kind != None }

// Move shifts the piece by dx columns and dy rows, if it fits there.
func (g *Game) Move(dx, dy int) bool {
	to := g.Piece.Moved(dx, dy)
	if !g.inPlay() || !g.Rules.Fits(&g.Field, to) {
		return false
	}
	g.Piece = to
	return true
}

// Turn turns the piece, if that is legal.
func (g *Game) Turn(turn Turn) bool {
	if !g.inPlay() {
		return false
	}
	to, ok := g.Rules.Turned(&g.Field, g.Piece, turn)
	if ok {
		g.Piece = to
	}
	return ok
}

// Drop moves the piece as far down as it goes, without locking it.
func (g *Game) Drop() {
	if g.inPlay() {
		g.Piece = g.Rules.Landing(&g.Field, g.Piece)
	}
}

// Lock fixes the piece where it is, clears the full rows and scores them.
func (g *Game) Lock() Clear {
	if !g.inPlay() {
		return Clear{}
	}
	if int(g.Piece.Y+g.Rules.Form(g.Piece).Min.Y) < g.Rules.TopOut.AnyCellIn {
		g.Over = true
		return Clear{}
	}
	rows := g.place()
	c := Clear{Rows: rows, Lines: rows.Count()}
	c.Points = g.Rules.Scoring.Lines[c.Lines]
	g.Score += c.Points
	g.Lines += c.Lines
	g.Over = g.Rules.Top(&g.Field) < g.Rules.TopOut.StackIn
	return c
}

// place moves the piece into both planes of the field.
func (g *Game) place() RowSet {
	for _, c := range g.Rules.Cells(g.Piece) {
		g.colours[c.Y][c.X] = g.Piece.Kind
	}
	rows := g.Rules.Place(&g.Field, g.Piece)
	for y := 0; rows>>y != 0; y++ {
		if rows.Has(y) {
			removeRow(g.colours[:], y)
		}
	}
	g.Piece = Piece{}
	g.Placed++
	return rows
}

// Spawn brings in the next piece after a Lock.
func (g *Game) Spawn() {
	if g.Over {
		return
	}
	next := g.dealer.deal(g.Rules)
	if g.Rules.TopOut.Blocked && !g.Rules.Fits(&g.Field, next) {
		g.Over = true
		return
	}
	g.Piece = next
}
