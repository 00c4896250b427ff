package play

import "tetris/internal/engine"

// Attack is how many rows of garbage each clear is worth.
type Attack struct {
	// Lines is indexed by spin and lines. Perfect takes its place for a perfect clear.
	Lines      [engine.FullSpin + 1][5]int
	Perfect    int
	BackToBack int
	// Combo is indexed by the combo's count; the last entry serves all longer ones.
	Combo []int
}

// Rows is the garbage that a clear sends.
func (a *Attack) Rows(c engine.Clear) int {
	rows := a.Lines[c.Spin][c.Lines]
	if c.Perfect {
		rows = a.Perfect
	}
	if c.BackToBack {
		rows += a.BackToBack
	}
	return rows + a.Combo[min(c.Combo, len(a.Combo)-1)]
}

// garbageQueue has the garbage received but not yet risen, and that still to be sent.
type garbageQueue struct {
	holes engine.Random
	// pending has the rows of each attack, oldest first. It has room for more
	// attacks than the field has rows, and any further ones are added to the last.
	pending  [engine.MaxHeight + 1]int32
	attacks  int
	outgoing int
}

// Incoming is how many rows wait to rise.
func (p *Player) Incoming() (rows int) {
	for _, n := range p.garbage.pending[:p.garbage.attacks] {
		rows += int(n)
	}
	return rows
}

// Receive queues an attack.
func (p *Player) Receive(rows int) {
	if g := &p.garbage; rows > 0 {
		g.attacks = min(g.attacks+1, len(g.pending))
		g.pending[g.attacks-1] += int32(rows)
	}
}

// Send returns the rows sent since the last call.
func (p *Player) Send() (rows int) {
	rows, p.garbage.outgoing = p.garbage.outgoing, 0
	return rows
}

// exchangeGarbage runs after a lock. A clear cancels pending garbage and sends what is
// left over; a lock with no clear lets the pending garbage rise.
func (p *Player) exchangeGarbage() {
	g := &p.garbage
	if p.config.Attack == nil {
		return
	}
	if p.Last.Lines == 0 {
		if g.attacks > 0 {
			p.note(Event{Kind: GarbageRose, Rose: min(p.Incoming(), engine.MaxHeight)})
		}
		for ; g.attacks > 0; g.dropOldest() {
			hole := g.holes.Below(p.Game.Rules.Width)
			for range min(g.pending[0], engine.MaxHeight) {
				p.Game.Raise(hole)
			}
		}
		return
	}
	rows := int32(p.config.Attack.Rows(p.Last.Clear))
	p.Stats.Attack += int(rows)
	for g.attacks > 0 && rows > 0 {
		cancelled := min(rows, g.pending[0])
		rows -= cancelled
		g.pending[0] -= cancelled
		if g.pending[0] == 0 {
			g.dropOldest()
		}
	}
	p.Stats.Sent += int(rows)
	g.outgoing += int(rows)
}

func (g *garbageQueue) dropOldest() {
	copy(g.pending[:], g.pending[1:])
	g.pending[len(g.pending)-1] = 0
	g.attacks--
}
