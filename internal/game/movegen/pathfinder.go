package movegen

import (
	"slices"

	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// Step is one key on the way, and where it leaves the piece.
type Step struct {
	Action play.Action
	To     engine.Piece
}

// waypoint is a position reached by the search for keys.
type waypoint struct {
	Step
	// from indexes the waypoint before, and kick is that of a turn that led here.
	from, kick int
}

// Pathfinder finds the keys to a placement, breadth first.
type Pathfinder struct {
	rules  *engine.Rules
	field  *engine.Field
	motion Motion
	target Placement
	queue  []waypoint
	seen   masks
}

// Keys returns the fewest actions that take a player's piece to a placement, ending with the drop.
// They begin with a hold if the placement is of another kind of piece, and go no further if
// there is no way.
func Keys(p *play.Player, target Placement) (keys []play.Action) {
	g := p.Game
	if g.Piece.Kind != target.Piece.Kind && g.Hold() {
		keys = append(keys, play.Hold)
	}
	steps, _ := new(Pathfinder).Find(nil, &g, MotionOf(p), target)
	for _, step := range steps {
		keys = append(keys, step.Action)
	}
	return keys
}

// Find appends the fewest keys that take the piece in play to the target, ending with the drop.
// It reports false if there is no way.
func (pf *Pathfinder) Find(keys []Step, g *engine.Game, m Motion, target Placement) ([]Step, bool) {
	pf.rules, pf.field, pf.motion, pf.target = g.Rules, &g.Field, m, target
	// Most places are reached from above, which is far quicker to search.
	if !pf.search(g.Piece, false) && !pf.search(g.Piece, true) {
		return keys, false
	}
	start := len(keys)
	keys = append(keys, Step{Action: play.Drop})
	for at := len(pf.queue) - 1; at > 0; at = pf.queue[at].from {
		point, from := pf.queue[at].Step, pf.queue[pf.queue[at].from].To
		keys = append(keys, point)
		for point.Action == play.Down && point.To.Y > from.Y+1 { // a key for each row
			point.To.Y--
			keys = append(keys, point)
		}
	}
	slices.Reverse(keys[start:])
	return keys, true
}

// search reports whether the target can be reached, with soft drops if descend is set.
// If so, the last waypoint in the queue is the one to drop from.
func (pf *Pathfinder) search(start engine.Piece, descend bool) bool {
	pf.queue, pf.seen = pf.queue[:0], masks{}
	if pf.visit(waypoint{Step: Step{To: start}}) {
		return true
	}
	r, f := pf.rules, pf.field
	for at := 0; at < len(pf.queue); at++ { //nolint:intrange // the queue grows meanwhile
		p := pf.queue[at].To
		move := func(a play.Action, to engine.Piece, kick int) bool {
			return r.Fits(f, to) && pf.visit(waypoint{Step{a, to}, at, kick})
		}
		for _, turn := range turnsOf(r) {
			if to, kick := r.Turned(f, p, turn); kick != 0 && move(play.TurnAction(turn), to, kick) {
				return true
			}
		}
		if move(play.Left, p.Moved(-1, 0), 0) || move(play.Right, p.Moved(1, 0), 0) ||
			descend && (move(play.Down, r.Landing(f, p), 0) || move(play.Down, p.Moved(0, 1), 0)) {
			return true
		}
	}
	return false
}

// visit queues a waypoint that is new, and reports whether a drop from it is the target.
func (pf *Pathfinder) visit(w waypoint) bool {
	r, f := pf.rules, pf.field
	if pf.motion == HighGravity {
		if landed := r.Landing(f, w.To); landed != w.To {
			w.To, w.kick = landed, 0
		}
	}
	arrived := sameColumns(r, w.To, pf.target.Piece) && SameCells(r, r.Landing(f, w.To), pf.target.Piece)
	if pf.target.Spin != engine.NoSpin {
		arrived = SameCells(r, w.To, pf.target.Piece) && r.SpinOf(f, w.To, w.kick) >= pf.target.Spin
	}
	if seen, bit := &pf.seen[w.To.Form][w.To.Y+margin], uint32(1)<<(w.To.X+margin); arrived || *seen&bit == 0 {
		*seen |= bit
		pf.queue = append(pf.queue, w)
	}
	return arrived
}
