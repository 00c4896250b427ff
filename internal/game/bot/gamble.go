package bot

import "tetris/internal/engine"

// This file is the search over pieces that are not yet known.

const (
	// toppedOut is what a piece with no place costs.
	toppedOut int32 = -40_000
	// dread is how many more times the worst of the seven pieces counts, since it is
	// the bad pieces that end games.
	dread = 2
)

// gambleWidths is how many moves are studied for the piece in play, and for the next.
var gambleWidths = [...]int{4, 2}

// gambleMargins is how far behind the best a move may be and still be studied, with
// one unknown piece to go and with two.
var gambleMargins = [...]int32{1500, 2500}

// unseenPieces is how far past the piece in play the danger makes it worth looking.
func (p *Planner) unseenPieces(n *node) (pieces int) {
	r := p.rules
	for _, percent := range p.Caution {
		if len(p.queue) == 1 && 100*(r.Height-n.top) > percent*(r.Height-r.Hidden) {
			pieces++
		}
	}
	return pieces
}

// gamble chooses among the moves just made, by how well the field then takes each of
// the seven pieces, and so on for some pieces more.
func (p *Planner) gamble(ply, pieces int) (choice Choice, value int32) {
	moves := &p.gambles[ply]
	*moves, p.fresh = p.fresh, *moves
	// Only the moves that are nearly the best are worth the study.
	best, rivals := moves.best(), 0
	bar := best.value - gambleMargins[pieces-1]
	for _, v := range moves.values {
		rivals += int(flag(v >= bar))
	}
	if ply == 0 && rivals == 1 {
		return best.first, best.value
	}
	value = lost
	for i := range moves.nodes {
		n, sum, worst := &moves.nodes[i], int32(0), won
		if n.value < bar {
			continue
		}
		for kind := engine.I; kind <= engine.L; kind++ {
			outcome := p.outcome(n, kind, ply+1, pieces-1)
			sum, worst = sum+outcome, min(worst, outcome)
		}
		if mean := (sum + dread*worst) / (engine.Kinds + dread); mean > value {
			choice, value = n.first, mean
		}
	}
	return choice, value
}

// outcome is the value of a position if a certain piece comes next.
func (p *Planner) outcome(n *node, kind engine.Kind, ply, pieces int) int32 {
	if p.fresh.reset(1); pieces > 0 {
		p.fresh.reset(gambleWidths[ply])
	}
	if piece := p.enter(n, p.rules.Arrival(kind, 0)); piece.Kind != engine.None {
		p.tryAll(n, piece, false, false)
	}
	switch {
	case p.fresh.empty():
		return n.value + toppedOut
	case pieces == 0:
		return p.fresh.best().value
	}
	_, value := p.gamble(ply, pieces)
	return value
}
