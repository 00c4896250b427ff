package play

// descent is the timing of the piece in play.
type descent struct {
	fellAt Time
	// resting is set while the piece cannot fall.
	resting bool
	// lowest is the lowest row that it has reached. touched is set once it has
	// rested there, and resets counts the moves since.
	lowest  int8
	touched bool
	resets  int
	lockAt  Time
}

// Gravity is the time that the piece now takes to fall a row.
func (p *Player) Gravity() Time { return p.config.Timing.Gravity.At(p.Game.Level()) }

// descentDue is when the piece next falls or locks.
func (p *Player) descentDue() Time {
	d, gravity := &p.descent, p.Gravity()
	switch {
	case d.resting && p.config.Timing.LockDelay != nil:
		return max(d.lockAt, p.now)
	case !d.resting && p.keys.held[Down]:
		gravity = p.config.Handling.softGravity(gravity)
	}
	return max(d.fellAt.after(gravity), p.now)
}

func (p *Player) descend() {
	switch {
	case p.descent.resting:
		p.lock()
		return
	case p.keys.held[Down] && p.Gravity() != 0:
		p.Game.SoftDrop()
	default:
		p.Game.Move(0, 1)
	}
	p.fell()
}

// arrived starts the timing of a new piece.
func (p *Player) arrived() {
	p.descent, p.presses = descent{}, 0
	if !p.Game.Over {
		p.fell()
	}
}

func (p *Player) fell() {
	p.descent.fellAt = p.now
	p.settle()
}

// moved follows a successful move or turn.
func (p *Player) moved() {
	d := &p.descent
	if d.touched && d.resets < p.config.Timing.Resets {
		d.resets++
		p.restartLockDelay()
	}
	p.settle()
}

// settle notes whether the piece has landed or taken off.
func (p *Player) settle() {
	d, g, timing := &p.descent, &p.Game, p.config.Timing
	wasResting := d.resting
	d.resting = !g.CanMove(0, 1)
	if timing.LockDelay == nil {
		return
	}
	if bottom := g.Piece.Y + g.Rules.Form(g.Piece).Max.Y; bottom > d.lowest {
		d.lowest, d.touched, d.resets, wasResting = bottom, false, 0, false
	}
	switch {
	case d.resting && !wasResting && (!d.touched || d.resets < timing.Resets):
		// With the resets used up, a hop into the air buys no new delay.
		d.touched = true
		p.restartLockDelay()
	case !d.resting && wasResting:
		d.fellAt = p.now
	}
}

func (p *Player) restartLockDelay() {
	p.descent.lockAt = p.now.after(p.config.Timing.LockDelay.At(p.Game.Level()))
}
