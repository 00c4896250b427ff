package bot

import (
	"slices"

	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// step is one key on the way, and where it leaves the piece.
type step struct {
	action play.Action
	to     engine.Piece
}

// waypoint is a position reached by the search for keys.
type waypoint struct {
	step
	// from indexes the waypoint before, and kick is that of a turn that led here.
	from, kick int
}

// pathfinder finds the keys to a placement, breadth first.
type pathfinder struct {
	rules  *engine.Rules
	field  *engine.Field
	motion Motion
	target Placement
	queue  []waypoint
	seen   masks
}

// Keys returns the fewest actions that take the piece in play to a placement, ending with
// the drop. It returns none if there is no way.
func Keys(s *Situation, target Placement) []play.Action {
	steps, _ := new(pathfinder).find(nil, s, target)
	keys := make([]play.Action, len(steps))
	for i, step := range steps {
		keys[i] = step.action
	}
	return keys
}

// KeysWithHold is Keys for a player. It holds first if the placement is of another kind of piece.
func KeysWithHold(p *play.Player, target Placement) (keys []play.Action) {
	s := SeePlayer(p)
	if g := p.Game; g.Piece.Kind != target.Piece.Kind && g.Hold() {
		s.Piece, keys = g.Piece, []play.Action{play.Hold}
	}
	return append(keys, Keys(&s, target)...)
}

// find appends the fewest keys that take p to the target, ending with the drop.
func (pf *pathfinder) find(keys []step, s *Situation, target Placement) ([]step, bool) {
	pf.rules, pf.field, pf.motion, pf.target = s.Rules, &s.Field, s.Motion, target
	// Most places are reached from above, which is far quicker to search.
	if !pf.search(s.Piece, false) && !pf.search(s.Piece, true) {
		return keys, false
	}
	start := len(keys)
	keys = append(keys, step{action: play.Drop})
	for at := len(pf.queue) - 1; at > 0; at = pf.queue[at].from {
		point, from := pf.queue[at].step, pf.queue[pf.queue[at].from].to
		keys = append(keys, point)
		for point.action == play.Down && point.to.Y > from.Y+1 { // a key for each row
			point.to.Y--
			keys = append(keys, point)
		}
	}
	slices.Reverse(keys[start:])
	return keys, true
}

// search reports whether the target can be reached, with soft drops if descend is set.
// If so, the last waypoint in the queue is the one to drop from.
func (pf *pathfinder) search(start engine.Piece, descend bool) bool {
	pf.queue, pf.seen = pf.queue[:0], masks{}
	if pf.visit(waypoint{step: step{to: start}}) {
		return true
	}
	r, f := pf.rules, pf.field
	for at := 0; at < len(pf.queue); at++ { //nolint:intrange // the queue grows meanwhile
		p := pf.queue[at].to
		move := func(a play.Action, to engine.Piece, kick int) bool {
			return r.Fits(f, to) && pf.visit(waypoint{step{a, to}, at, kick})
		}
		for _, turn := range turnsOf(r) {
			if to, kick := r.Turned(f, p, turn); kick != 0 && move(turnKey(turn), to, kick) {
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

func turnKey(t engine.Turn) play.Action {
	if t == engine.Clockwise {
		return play.TurnClockwise
	}
	return play.TurnAnticlockwise
}

// visit queues a waypoint that is new, and reports whether a drop from it is the target.
func (pf *pathfinder) visit(w waypoint) bool {
	r, f := pf.rules, pf.field
	if pf.motion == Heavy {
		if landed := r.Landing(f, w.to); landed != w.to {
			w.to, w.kick = landed, 0
		}
	}
	arrived := sameColumns(r, w.to, pf.target.Piece) && SameCells(r, r.Landing(f, w.to), pf.target.Piece)
	if pf.target.Spin != engine.NoSpin {
		arrived = w.to == pf.target.Piece && r.SpinOf(f, w.to, w.kick) >= pf.target.Spin
	}
	if seen, bit := &pf.seen[w.to.Form][w.to.Y+margin], uint32(1)<<(w.to.X+margin); arrived || *seen&bit == 0 {
		*seen |= bit
		pf.queue = append(pf.queue, w)
	}
	return arrived
}
