package engine

// Setup is what distinguishes one game from another under the same rules.
type Setup struct {
	Seed uint64
	// Pieces, if any, are dealt in a loop in place of random ones.
	Pieces Sequence
	// Finite deals Pieces only once. The held piece comes last, and then the game is over.
	Finite bool
	// ExtraLevels raises the first level above 1.
	ExtraLevels int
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
	// Over is set at a top-out, and with OutOfPieces when a finite queue has run out.
	Over, OutOfPieces bool
	// Held is the piece that was put aside, or None.
	Held   Kind
	Streak Streak

	extraLevels int
	// holdUsed is set from a Hold until the next Lock.
	holdUsed bool
	// kick is the KickNumber of the last successful move if it was a turn, and
	// otherwise 0. It decides spins.
	kick    int
	colours [MaxHeight][MaxWidth]Kind
	dealer  dealer
}

// NewGame returns an empty field with the first piece in play.
func NewGame(r *Rules, s Setup) Game {
	g := Prepare(r, s)
	g.Spawn()
	return g
}

// Prepare returns a game before its first Spawn, so that the field can be set up.
func Prepare(r *Rules, s Setup) Game {
	return Game{Rules: r, dealer: newDealer(r, s), extraLevels: s.ExtraLevels}
}

// Restart empties the field and goes on with the same stream of pieces.
func (g *Game) Restart() {
	*g = Game{Rules: g.Rules, dealer: g.dealer, extraLevels: g.extraLevels}
	g.Spawn()
}

// ClearField empties the field of a game that is over, and goes on with its score.
func (g *Game) ClearField() {
	g.Field, g.colours, g.Over = Field{}, [MaxHeight][MaxWidth]Kind{}, false
	g.Spawn()
}

// Next returns coming piece i, counted from 0, as it will arrive. Past the end of a
// finite queue it is no piece.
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
	if !g.CanMove(dx, dy) {
		return false
	}
	g.Piece, g.kick = g.Piece.Moved(dx, dy), 0
	return true
}

// CanMove reports whether Move would succeed.
func (g *Game) CanMove(dx, dy int) bool {
	return g.inPlay() && g.Rules.Fits(&g.Field, g.Piece.Moved(dx, dy))
}

// Turn turns the piece, if that is legal.
func (g *Game) Turn(turn Turn) bool {
	if !g.inPlay() {
		return false
	}
	to, kick := g.Rules.Turned(&g.Field, g.Piece, turn)
	if kick != 0 {
		g.Piece, g.kick = to, kick
	}
	return kick != 0
}

// SoftDrop moves the piece down a row and, unlike Move, scores for it.
func (g *Game) SoftDrop() bool {
	moved := g.Move(0, 1)
	if moved {
		g.addScore(g.Rules.Scoring.SoftDrop)
	}
	return moved
}

// Drop moves the piece as far down as it goes, without locking it.
func (g *Game) Drop() {
	for g.Move(0, 1) {
		g.addScore(g.Rules.Scoring.HardDrop)
	}
}

// CanHold reports whether Hold would succeed.
func (g *Game) CanHold() bool {
	return g.inPlay() && g.Rules.Queue.Hold && !g.holdUsed && (g.Held != None || g.Next(0).Kind != None)
}

// Hold puts the piece aside and brings in the one that was there, or the next.
func (g *Game) Hold() bool {
	if !g.CanHold() {
		return false
	}
	held := g.Held
	g.Held, g.holdUsed = g.Piece.Kind, true
	if held == None {
		g.Spawn()
	} else {
		g.spawnPiece(g.Rules.SpawnPosition(held, 0))
	}
	return true
}

// Spin is what kind of spin it would be to lock the piece where it is.
func (g *Game) Spin() Spin { return g.Rules.SpinOf(&g.Field, g.Piece, g.kick) }

// Lock fixes the piece where it is, clears the full rows and scores them.
func (g *Game) Lock() Clear {
	if !g.inPlay() {
		return Clear{}
	}
	r := g.Rules
	if int(g.Piece.Y+r.Form(g.Piece).Min.Y) < r.TopOut.AnyCellIn || r.TopOut.Overlap && !r.Fits(&g.Field, g.Piece) {
		g.Over = true
		return Clear{}
	}
	piece, spin := g.Piece, g.Spin()
	rows := g.place()
	c := r.ScoreClear(&g.Field, rows, spin, &g.Streak)
	c.Points = g.award(c)
	lockedOut := r.LocksOut(piece, c.Lines)
	c.Clutch = !lockedOut && r.LocksOut(piece, 0)
	g.Over = lockedOut || r.Top(&g.Field) < r.TopOut.StackIn
	return c
}

// place locks the piece into Field and colours, and removes the full rows from both.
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
	g.Piece, g.holdUsed = Piece{}, false
	g.Placed++
	return rows
}

// Spawn brings in the next piece after a Lock.
func (g *Game) Spawn() {
	switch held := g.Held; {
	case g.Over:
	case g.Next(0).Kind != None:
		g.spawnPiece(g.dealer.next(g.Rules))
	case held != None:
		g.Held = None
		g.spawnPiece(g.Rules.SpawnPosition(held, 0))
	default:
		g.Over, g.OutOfPieces = true, true
	}
}

func (g *Game) spawnPiece(p Piece) {
	g.Piece, g.kick = Piece{}, 0
	if g.Rules.TopOut.Blocked && !g.Rules.Fits(&g.Field, p) {
		g.Over = true
		return
	}
	g.Piece = g.Rules.SteppedIn(&g.Field, p)
}

// RaiseGarbage pushes the stack up by a row of garbage with one hole. Call it between Lock and
// Spawn, or while the stack is too low to reach the piece in play.
func (g *Game) RaiseGarbage(hole int) {
	floor := g.Rules.Height - 1
	g.Over = g.Over || g.Field[0] != 0
	copy(g.Field[:], g.Field[1:floor+1])
	copy(g.colours[:], g.colours[1:floor+1])
	for x := range g.Rules.Width {
		g.SetLocked(x, floor, Garbage)
	}
	g.SetLocked(hole, floor, None)
}
