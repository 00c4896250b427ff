package play

// entry is the state of the entry delay (ARE), which is the wait between a lock and the next piece.
type entry struct {
	waiting bool
	// clearedAt is when the clear delay ends, and due when the piece comes.
	clearedAt, due Time
}

// BetweenPieces reports whether an entry or a clear delay runs, so that no piece is in play.
func (p *Player) BetweenPieces() bool { return p.entry.waiting }

// Clearing returns when the delay for the latest clear ends, if it still runs. The rows
// are gone from the field already.
func (p *Player) Clearing() (ends Time, running bool) {
	return p.entry.clearedAt, p.BetweenPieces() && p.now < p.entry.clearedAt && !p.Ended()
}

func (p *Player) entryDue() Time {
	if p.BetweenPieces() {
		return p.entry.due
	}
	return Never
}

// awaitPiece starts the clear delay and the entry delay after a lock, or spawns at once if there are none.
func (p *Player) awaitPiece() {
	timing, r, piece := p.config.Timing, p.Game.Rules, p.Last.Piece
	e := entry{waiting: true, clearedAt: p.now}
	if p.Last.Lines > 0 {
		e.clearedAt += timing.ClearDelay
	}
	e.due = e.clearedAt
	if timing.EntryDelay != nil {
		e.due += ByLevel(timing.EntryDelay).At(r.Height - int(piece.Y+r.Form(piece).Max.Y))
	}
	p.saveCharge()
	p.leavePiece()
	p.entry = e
	if e.due == p.now || p.Game.Over {
		p.spawn()
	}
}

func (p *Player) spawn() {
	p.refillGarbage()
	p.Game.Spawn()
	if !p.Game.Over {
		p.Stats.dealt(p.Game.Piece.Kind)
	}
	p.afterSpawn()
	if p.config.Forgiving {
		p.saveForUndo()
	}
}

// afterSpawn deals with the end of the game, and starts the timers of the new piece.
func (p *Player) afterSpawn() {
	g := &p.Game
	if g.Over && !g.OutOfPieces && p.config.Forgiving {
		g.ClearField()
	}
	switch {
	case g.OutOfPieces:
		p.Outcome = OutOfPieces
	case g.Over:
		p.Outcome = ToppedOut
	}
	p.startPiece()
}
