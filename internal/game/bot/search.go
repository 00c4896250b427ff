package bot

import (
	"runtime"

	"tetris/internal/engine"
	"tetris/internal/game/movegen"
	"tetris/internal/game/play"
)

// Style is a search's evaluation and its limits.
type Style struct {
	Weights *Weights
	// Attack, unless nil, makes the search play to send garbage, as this table counts it.
	Attack *play.Attack
	// Depth is how many pieces it looks at, as far as they are known, and Beam how
	// many positions it keeps after each.
	Depth, Beam int
	// ExpectimaxHeights has the stack heights, as percentages of the field, that turn expectimax on
	// when there is no preview: one piece deep above the first, and two above the second.
	ExpectimaxHeights []int
	// Noise adds up to this much to each value, so that a weak bot makes mistakes.
	Noise int32
	// Combo makes the bot try to clear a line with every piece.
	Combo bool
	// AlwaysAttack keeps up the attack under any gravity. Two bots that
	// played only to survive would never end a match.
	AlwaysAttack bool
}

// Values far beyond any that the weights give.
const (
	lost int32 = -1 << 26
	won  int32 = 1 << 26
	// garbageRowReward is for clearing a row of the garbage that a dig game starts with.
	garbageRowReward int32 = 6000
)

// node is a position after some moves.
type node struct {
	field engine.Field
	// top is the highest row that has a cell.
	top     int
	heights columnHeights
	held    engine.Kind
	streak  engine.Streak
	// next indexes the queue for the piece to play.
	next                         int
	incoming, linesToGo, garbage int
	moreGarbage                  bool

	// first is the move at the root that led here.
	first movegen.Choice
	// reward sums the values of the moves so far, and value adds the field's to it.
	reward, value int32
}

// Planner chooses moves. It reuses its buffers, so that it soon stops allocating,
// and is for one goroutine at a time.
type Planner struct {
	Style

	rules  *engine.Rules
	motion movegen.Motion
	// queue is the piece in play and then the previews.
	queue  []engine.Piece
	pieces [1 + engine.MaxPreviews]engine.Piece

	moves  movegen.Generator
	drops  dropGenerator
	places []movegen.Placement
	// parents is the ply being expanded, and children the ply being filled.
	parents, children beam
	// candidates has the moves that expectimax is comparing at each ply.
	candidates [len(expectimaxWidths)]beam
}

// Choose returns the best move, or false if every move loses.
func (p *Planner) Choose(s *Situation) (movegen.Choice, bool) {
	choice, value := p.search(s, nil)
	return choice, value > lost
}

// Evaluate is the value of the best line that starts with a move. Only
// differences between moves in one situation mean anything.
func (p *Planner) Evaluate(s *Situation, c movegen.Choice) int {
	_, value := p.search(s, &c)
	return int(value)
}

// search is a beam search. If forced is not nil, it is the only first move tried.
func (p *Planner) search(s *Situation, forced *movegen.Choice) (movegen.Choice, int32) {
	p.rules, p.motion = s.Rules, s.Motion
	p.queue = append(append(p.pieces[:0], s.Piece), s.Next[:s.Previews]...)
	root := node{
		field: s.Field, top: s.Rules.Top(&s.Field), held: s.Held, streak: s.Streak,
		incoming: s.Incoming, linesToGo: s.LinesToGo, garbage: s.Garbage, moreGarbage: s.MoreGarbage,
	}
	root.heights = heightsOf(s.Rules, &root.field, root.top)
	depth := min(p.Depth, len(p.queue))
	if s.Rules.Queue.Hold && s.Held == engine.None {
		// A first hold uses up a piece. All lines must be equally long to compare.
		depth = max(min(depth, len(p.queue)-1), 1)
	}
	unknown := p.expectimaxDepth(&root)
	if unknown > 0 {
		p.children.reset(expectimaxWidths[0])
	} else {
		p.children.reset(p.width(depth > 1))
	}
	if forced != nil {
		p.try(&root, *forced, true)
	} else {
		p.expand(&root, s.CanHold, true)
	}
	if p.children.empty() {
		return movegen.Choice{Placement: movegen.Placement{Piece: s.Rules.Landing(&s.Field, s.Piece)}}, lost
	}
	if unknown > 0 {
		return p.expectimax(0, unknown)
	}
	best := p.children.best()
	choice, value := best.first, best.value
	for ply := 1; ply < depth && value < won/2; ply++ {
		p.parents, p.children = p.children, p.parents
		p.children.reset(p.width(ply+1 < depth))
		for i := range p.parents.nodes {
			p.expand(&p.parents.nodes[i], s.Rules.Queue.Hold, false)
			if i%yieldEvery == yieldEvery-1 {
				runtime.Gosched()
			}
		}
		if p.children.empty() {
			return choice, lost / 2 // it loses later, which is still better than now
		}
		best = p.children.best()
		choice, value = best.first, best.value
	}
	return choice, value
}

// yieldEvery is how many positions are expanded before others get the processor,
// so that even on one core thinking delays no key.
const yieldEvery = 16

// width is the beam width for a ply. The last ply needs only its best position.
func (p *Planner) width(deeper bool) int {
	if deeper {
		return p.Beam
	}
	return 1
}

// expand offers every move from a position to the next ply.
func (p *Planner) expand(from *node, canHold, isRoot bool) {
	piece := p.queue[from.next]
	if !isRoot {
		piece = p.spawn(from, piece)
	}
	if piece.Kind == engine.None {
		return
	}
	p.tryAll(from, piece, false, isRoot)
	other := from.held
	if other == engine.None && from.next+1 < len(p.queue) {
		other = p.queue[from.next+1].Kind
	}
	if canHold && other != engine.None && other != piece.Kind {
		piece = p.spawn(from, p.rules.SpawnPosition(other, 0))
		if piece.Kind != engine.None {
			p.tryAll(from, piece, true, isRoot)
		}
	}
}

// spawn returns a new piece where it first appears, or no piece if it is blocked out.
func (p *Planner) spawn(n *node, piece engine.Piece) engine.Piece {
	if p.motion != movegen.StraightDrop && !p.rules.Fits(&n.field, piece) {
		return engine.Piece{}
	}
	return p.rules.SteppedIn(&n.field, piece)
}

func (p *Planner) tryAll(from *node, piece engine.Piece, hold, isRoot bool) {
	if p.motion == movegen.StraightDrop {
		p.places = p.drops.placements(p.places[:0], p.rules, from, piece.Kind)
	} else {
		p.places = p.moves.Append(p.places[:0], p.rules, &from.field, piece, p.motion)
	}
	if p.Attack == nil && p.Noise == 0 && !p.Combo {
		p.places = p.prune(from, p.places)
	}
	for _, place := range p.places {
		p.try(from, movegen.Choice{Placement: place, Hold: hold}, isRoot)
	}
}

// try makes one move, evaluates it, and offers it to the next ply.
func (p *Planner) try(from *node, c movegen.Choice, isRoot bool) {
	r, w := p.rules, p.Weights
	n := *from
	rows := r.Place(&n.field, c.Piece)
	lines := rows.Count()
	n.top = min(n.top, int(c.Piece.Y+r.Form(c.Piece).Min.Y)) + lines
	if r.LocksOut(c.Piece, lines) || n.top < r.TopOut.StackIn {
		return
	}
	if isRoot {
		n.first = c
	}
	if c.Hold {
		n.held = p.queue[n.next].Kind
		if from.held == engine.None {
			n.next++
		}
	}
	n.next++
	n.reward += w.moveValue(r, c.Piece, rows)
	if lines > 0 {
		n.reward += n.advanceGoal(r, rows, lines)
		n.heights = heightsOf(r, &n.field, n.top)
	} else {
		n.heights.add(r, c.Piece, r.Form(c.Piece))
	}
	switch {
	case p.Combo:
		p.evaluateCombo(&n, rows)
	case p.Attack == nil:
		n.value = n.reward + w.fieldValue(r, &n.field, n.top, &n.heights)
	default:
		cleared := r.ScoreClear(&n.field, rows, c.Spin, &n.streak)
		sent := p.Attack.Rows(cleared)
		n.incoming = max(n.incoming-sent, 0)
		n.reward += w.clearValue(c.Piece.Kind, cleared, sent)
		n.value = n.reward + w.attackValue(r, &n)
	}
	if p.Noise > 0 {
		n.value += int32(n.hash(r) >> 40 % uint64(p.Noise))
	}
	p.children.offer(r, &n)
}

// advanceGoal counts a clear towards the goal, and returns the reward for it.
func (n *node) advanceGoal(r *engine.Rules, rows engine.RowSet, lines int) int32 {
	garbage := (rows >> (r.Height - n.garbage)).Count()
	n.garbage -= garbage
	if garbage > 0 && n.garbage == 0 && !n.moreGarbage || n.linesToGo > 0 && lines >= n.linesToGo {
		return won
	}
	n.linesToGo = max(n.linesToGo-lines, 0)
	return garbageRowReward * int32(garbage)
}

// Drop locks the piece of an untimed game straight down in its best place. It
// reports false, and does nothing, if every move loses.
func (p *Planner) Drop(g *engine.Game) bool {
	s := See(g, movegen.StraightDrop)
	s.CanHold = false
	choice, ok := p.Choose(&s)
	if ok {
		g.Piece = choice.Piece
		g.Lock()
	}
	return ok
}
