package play

// fallState is the gravity and lock delay of the piece in play.
type fallState struct {
	fellAt Time
	// resting is set while the piece cannot fall.
	resting bool
	// lowest is the lowest row that it has reached. touched is set once it has
	// rested there, and resets counts the moves since.
	lowest    int8
	hasRested bool
	resets    int
	lockAt    Time
}

// Gravity is the time that the piece now takes to fall a row.
func (p *Player) Gravity() Time { return p.config.Timing.Gravity.At(p.Game.Level()) }

// gravityDue is when the piece next falls or locks.
func (p *Player) gravityDue() Time {
	switch f := &p.fall; {
	case p.BetweenPieces():
		return Never
	case p.keys.softDropping && (!f.resting || p.nesHandling()):
		return max(f.fellAt+p.softDropGravity(), p.now)
	case f.resting && p.config.Timing.LockDelay != nil:
		return max(f.lockAt, p.now)
	default:
		return max(f.fellAt.after(p.Gravity()), p.now)
	}
}

func (p *Player) fallOrLock() {
	switch {
	case p.fall.resting:
		p.lock(Lock{})
		return
	case p.keys.softDropping && p.Gravity() != 0:
		p.Game.SoftDrop()
	default:
		p.Game.Move(0, 1)
	}
	p.afterFall()
}

// startPiece resets the timers and the finesse count for a new piece.
func (p *Player) startPiece() {
	if !p.BetweenPieces() { // A hold or an undo has taken the last piece away.
		p.leavePiece()
	}
	p.fall, p.presses, p.entry = fallState{}, 0, entry{}
	p.carryKeys()
	if !p.Game.Over {
		p.afterFall()
	}
}

func (p *Player) afterFall() {
	p.fall.fellAt = p.now
	p.updateResting()
}

// afterMove resets the lock delay after a move or turn, while resets remain.
func (p *Player) afterMove() {
	f := &p.fall
	if f.hasRested && f.resets < p.config.Timing.Resets {
		f.resets++
		p.restartLockDelay()
	}
	p.updateResting()
}

// updateResting starts the lock delay when the piece lands, and gravity when it is
// free to fall again.
func (p *Player) updateResting() {
	f, g, timing := &p.fall, &p.Game, p.config.Timing
	wasResting := f.resting
	f.resting = !g.CanMove(0, 1)
	if timing.LockDelay == nil {
		return
	}
	if bottom := g.Piece.Y + g.Rules.Form(g.Piece).Max.Y; bottom > f.lowest {
		f.lowest, f.hasRested, f.resets, wasResting = bottom, false, 0, false
	}
	switch {
	case f.resting && !wasResting && (!f.hasRested || f.resets < timing.Resets):
		// With the resets used up, a kick off the floor earns no new lock delay.
		f.hasRested = true
		p.restartLockDelay()
	case !f.resting && wasResting:
		f.fellAt = p.now
	}
}

// LockDelay returns when the resting piece will lock, and the whole delay that ends
// then. Both are Never while no delay runs.
func (p *Player) LockDelay() (ends, whole Time) {
	delays := p.config.Timing.LockDelay
	if !p.fall.resting || delays == nil || p.Ended() || p.BetweenPieces() {
		return Never, Never
	}
	return p.fall.lockAt, delays.At(p.Game.Level())
}

func (p *Player) restartLockDelay() {
	p.fall.lockAt = p.now.after(p.config.Timing.LockDelay.At(p.Game.Level()))
}
