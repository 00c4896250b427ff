package play

import (
	"sync"

	"tetris/internal/engine"
)

// Finesse knows the fewest moves and turns that line a piece up over each place.
type Finesse struct {
	// fewest returns two tables: without DAS, and with DAS to the wall as one press.
	fewest func() [2]map[footprint]int
}

// footprint is a form in a column. Forms that look alike have the same one.
type footprint struct {
	rows [4]uint32
	left int8
}

func footprintOf(r *engine.Rules, p engine.Piece) footprint {
	form := r.Form(p)
	return footprint{form.Rows, p.X + form.Min.X}
}

// NewFinesse returns the table for a rule set. It is worked out on first use.
func NewFinesse(r *engine.Rules) *Finesse {
	return &Finesse{sync.OnceValue(func() [2]map[footprint]int {
		return [2]map[footprint]int{fewestPresses(r, false), fewestPresses(r, true)}
	})}
}

// fewestPresses searches breadth first, over an empty field.
func fewestPresses(r *engine.Rules, das bool) map[footprint]int {
	var empty engine.Field
	fewest, presses := map[footprint]int{}, map[engine.Piece]int{}
	var queue []engine.Piece
	visit := func(p engine.Piece, n int) {
		p.Y = r.Shapes[p.Kind].Spawn.Y
		if _, seen := presses[p]; !seen && r.Fits(&empty, p) {
			presses[p], queue = n, append(queue, p)
		}
	}
	for kind := engine.I; kind <= engine.L; kind++ {
		visit(r.Arrival(kind, 0), 0)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		p, n := queue[0], presses[queue[0]]
		if _, known := fewest[footprintOf(r, p)]; !known {
			fewest[footprintOf(r, p)] = n
		}
		for _, direction := range [...]int{-1, 1} {
			visit(p.Moved(direction, 0), n+1)
			wall := p
			for das && r.Fits(&empty, wall.Moved(direction, 0)) {
				wall = wall.Moved(direction, 0)
			}
			visit(wall, n+1)
		}
		for turn := engine.Clockwise; turn <= engine.Anticlockwise; turn++ {
			if to, kick := r.Turned(&empty, p, turn); kick != 0 && r.Allows(turn) {
				visit(to, n+1)
			}
		}
	}
	return fewest
}

// JudgesFinesse reports whether faults are counted at all. They are not if gravity is
// instant from the start.
func (p *Player) JudgesFinesse() bool {
	return p.config.Finesse != nil && p.config.Timing.Gravity.At(1+p.config.Setup.ExtraLevels) != 0
}

// countFinesseFaults counts the needless presses for the piece about to lock. Tucks,
// spins and moves under instant gravity need more, and are not judged.
func (p *Player) countFinesseFaults() {
	g := &p.Game
	if p.config.Finesse == nil || p.presses == 0 || p.Gravity() == 0 || g.Spin() != engine.NoSpin {
		return
	}
	for above := g.Piece; above.Y >= g.Rules.Shapes[above.Kind].Spawn.Y; above.Y-- {
		if !g.Rules.Fits(&g.Field, above) {
			return
		}
	}
	tables := p.config.Finesse.fewest()
	table := tables[0]
	if p.Stats.usedDAS {
		table = tables[1]
	}
	p.Stats.Faults += max(p.presses-table[footprintOf(g.Rules, g.Piece)], 0)
}
