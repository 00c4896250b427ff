package play

import (
	"math"
	"slices"
	"sync"

	"tetris/internal/engine"
)

// Finesse knows the fewest moves and turns that line a piece up over each place.
type Finesse struct {
	// fewest returns two tables of keys: one for taps alone, and one in which DAS to the wall counts as one press.
	fewest func() [2]map[Spot][]Action
}

// NewFinesse returns the table for a rule set. It is worked out on first use.
func NewFinesse(r *engine.Rules) *Finesse {
	return &Finesse{sync.OnceValue(func() [2]map[Spot][]Action {
		return [2]map[Spot][]Action{fewestPresses(r, false), fewestPresses(r, true)}
	})}
}

// fewestPresses searches breadth first, over an empty field.
func fewestPresses(r *engine.Rules, das bool) map[Spot][]Action {
	var empty engine.Field
	fewest, presses := map[Spot][]Action{}, map[engine.Piece][]Action{}
	var queue []engine.Piece
	visit := func(p engine.Piece, before []Action, last ...Action) {
		p.Y = r.Shapes[p.Kind].Spawn.Y
		if _, seen := presses[p]; !seen && r.Fits(&empty, p) {
			presses[p], queue = slices.Concat(before, last), append(queue, p)
		}
	}
	for kind := engine.I; kind <= engine.L; kind++ {
		visit(r.SpawnPosition(kind, 0), nil)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		p, keys := queue[0], presses[queue[0]]
		if _, known := fewest[SpotOf(r, p)]; !known {
			fewest[SpotOf(r, p)] = keys
		}
		for tap := Left; tap <= Right; tap++ {
			visit(p.Moved(directionOf(tap), 0), keys, tap)
			wall := p
			for das && r.Fits(&empty, wall.Moved(directionOf(tap), 0)) {
				wall = wall.Moved(directionOf(tap), 0)
			}
			visit(wall, keys, tap+PressLeft)
		}
		for _, turn := range [...]engine.Turn{engine.Clockwise, engine.Anticlockwise, engine.Half} {
			if to, kick := r.Turned(&empty, p, turn); kick != 0 && r.Allows(turn) {
				visit(to, keys, TurnAction(turn))
			}
		}
	}
	return fewest
}

// FewestKeys returns the presses against which this player is judged for a spot. PressLeft and
// PressRight stand for holding the key until the wall. The mode must have a Finesse.
func (p *Player) FewestKeys(s Spot) []Action {
	tables := p.config.Finesse.fewest()
	if p.Stats.usedDAS {
		return tables[1][s]
	}
	return tables[0][s]
}

// AllowDAS has the player judged against DAS from now on, as the first press of a move would.
func (p *Player) AllowDAS() { p.Stats.usedDAS = true }

// UsesDAS reports whether the player is judged against DAS.
func (p *Player) UsesDAS() bool { return p.Stats.usedDAS }

// JudgesFinesse reports whether faults are counted at all. They are not if gravity is
// instant from the start.
func (p *Player) JudgesFinesse() bool {
	return p.config.Finesse != nil && p.config.Timing.Gravity.At(1+p.config.Setup.ExtraLevels) != 0
}

// Droppable reports whether a piece could have fallen straight to where it is.
func Droppable(r *engine.Rules, f *engine.Field, p engine.Piece) bool {
	for ; p.Y >= r.Shapes[p.Kind].Spawn.Y; p.Y-- {
		if !r.Fits(f, p) {
			return false
		}
	}
	return true
}

// countFinesseFaults counts the needless presses for the piece about to lock. Tucks,
// spins and moves under instant gravity need more, and are not judged.
func (p *Player) countFinesseFaults() uint8 {
	g := &p.Game
	if p.config.Finesse == nil || p.presses == 0 || p.Gravity() == 0 || g.Spin() != engine.NoSpin || !Droppable(g.Rules, &g.Field, g.Piece) {
		return 0
	}
	spot := SpotOf(g.Rules, g.Piece)
	faults := max(p.presses-len(p.FewestKeys(spot)), 0)
	p.Stats.Faults += faults
	p.Waste.Add(spot, faults)
	return uint8(min(faults, math.MaxUint8))
}
