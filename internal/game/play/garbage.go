package play

import "tetris/internal/engine"

// Attack is how many rows of garbage each clear is worth, and how they rise.
type Attack struct {
	// Lines is indexed by spin and lines. For a perfect clear, Perfect is sent instead.
	Lines      [engine.FullSpin + 1][5]int
	Perfect    int
	BackToBack int
	// Combo is indexed by the combo's count; the last entry serves all longer ones.
	Combo []int
	// Delay is how long garbage waits before it is ready to rise. Cap, unless
	// zero, is the most rows that rise on one lock.
	Delay Time
	Cap   int
}

// Rows is the garbage that a clear sends.
func (a *Attack) Rows(c engine.Clear) int {
	rows := a.Lines[c.Spin][c.Lines]
	if c.Perfect {
		rows = a.Perfect
	}
	return rows + a.BackToBack*c.BackToBackBonuses() + a.Combo[min(c.Combo, len(a.Combo)-1)]
}

// garbageQueue has the garbage received but not yet risen, and that still to be sent.
type garbageQueue struct {
	holes engine.Random
	// pending has the attacks, oldest first. It has room for more than the field has
	// rows, and any further ones are added to the last.
	pending  [engine.MaxHeight + 1]pendingAttack
	attacks  int
	outgoing int
}

type pendingAttack struct {
	readyAt Time
	rows    int32
	// hole is known once the attack has begun to rise.
	hole   int8
	rising bool
}

// maxAttackRows is far more than can be cancelled, and keeps the count from overflowing.
const maxAttackRows = 1 << 20

// GarbagePending is how many rows wait to rise.
func (p *Player) GarbagePending() int { return p.rowsReadyBy(Never) }

// GarbageReady is how many pending rows have waited out the garbage delay.
func (p *Player) GarbageReady() int { return p.rowsReadyBy(p.now) }

func (p *Player) rowsReadyBy(t Time) (rows int) {
	for _, a := range p.garbage.pending[:p.garbage.attacks] {
		if a.readyAt <= t {
			rows += int(a.rows)
		}
	}
	return rows
}

// NextGarbageReady is when GarbageReady next grows, or Never.
func (p *Player) NextGarbageReady() Time {
	for _, a := range p.garbage.pending[:p.garbage.attacks] {
		if a.readyAt > p.now {
			return a.readyAt
		}
	}
	return Never
}

// Receive queues an attack that arrives at t, which is no earlier than the last one did.
func (p *Player) Receive(t Time, rows int) {
	g := &p.garbage
	if rows <= 0 || p.config.Attack == nil || p.Ended() {
		return
	}
	if g.attacks < len(g.pending) {
		g.pending[g.attacks].readyAt = t + p.config.Attack.Delay
		g.attacks++
	}
	last := &g.pending[g.attacks-1]
	last.rows = int32(min(int(last.rows)+rows, maxAttackRows))
}

// Send returns the rows sent since the last call.
func (p *Player) Send() (rows int) {
	rows, p.garbage.outgoing = p.garbage.outgoing, 0
	return rows
}

// exchangeGarbage runs after a lock. A clear cancels pending garbage and sends what is left
// over; a lock with no clear lets the garbage that is ready rise.
func (p *Player) exchangeGarbage() {
	g := &p.garbage
	if p.config.Attack == nil {
		return
	}
	if p.Last.Lines == 0 {
		p.raiseGarbage()
		return
	}
	rows := p.config.Attack.Rows(p.Last.Clear)
	p.Stats.Attack += rows
	for g.attacks > 0 && rows > 0 {
		rows -= g.takeFromOldest(rows)
	}
	p.Stats.Sent += rows
	g.outgoing += rows
}

func (p *Player) raiseGarbage() {
	g, rows := &p.garbage, p.GarbageReady()
	if most := p.config.Attack.Cap; most > 0 {
		rows = min(rows, most)
	}
	if rows > 0 {
		p.addEvent(Event{Kind: GarbageRose, GarbageRows: min(rows, engine.MaxHeight)})
	}
	for rows > 0 {
		if oldest := &g.pending[0]; !oldest.rising {
			oldest.hole, oldest.rising = int8(g.holes.Below(p.Game.Rules.Width)), true
		}
		hole := int(g.pending[0].hole)
		taken := g.takeFromOldest(rows)
		for range min(taken, engine.MaxHeight) {
			p.Game.RaiseGarbage(hole)
		}
		rows -= taken
	}
}

// takeFromOldest removes up to some rows of the oldest attack, and returns how many.
func (g *garbageQueue) takeFromOldest(rows int) int {
	rows = min(rows, int(g.pending[0].rows))
	g.pending[0].rows -= int32(rows)
	if g.pending[0].rows == 0 {
		copy(g.pending[:], g.pending[1:])
		g.pending[len(g.pending)-1] = pendingAttack{}
		g.attacks--
	}
	return rows
}
