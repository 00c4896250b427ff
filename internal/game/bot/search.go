package bot

import (
	"runtime"

	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// Style is what a search values and how hard it looks.
type Style struct {
	Weights *Weights
	// Attack, unless nil, has the search play for large clears by this table.
	Attack *play.Attack
	// Depth is how many pieces it looks at, as far as they are known, and Beam how
	// many positions it keeps after each.
	Depth, Beam int
	// Caution is for play with no preview. With the stack above its first percentage of
	// the field, the search tries all seven next pieces; above the second, all pairs.
	Caution []int
	// Noise blurs each value by up to this much, which makes for mistakes.
	Noise int32
}

// Values far beyond any that the weights give.
const (
	lost int32 = -1 << 26
	won  int32 = 1 << 26
	// dug is the worth of a row of the garbage that is the goal.
	dug int32 = 6000
)

// node is a position after some moves.
type node struct {
	field engine.Field
	// top is the highest row that has a cell.
	top    int
	sky    skyline
	held   engine.Kind
	streak engine.Streak
	// next indexes the queue for the piece to play.
	next                         int
	incoming, linesToGo, garbage int

	first Choice
	// earned is the worth of the moves so far, and value that with the field's.
	earned, value int32
}

// Planner searches. It keeps its buffers, so that it allocates nothing once warm,
// and is for one goroutine at a time.
type Planner struct {
	Style

	rules  *engine.Rules
	motion Motion
	// queue is the piece in play and then the previews.
	queue  []engine.Piece
	pieces [1 + engine.MaxPreviews]engine.Piece

	reach        reach
	dropper      dropper
	places       []Placement
	layer, fresh beam
	// gambles holds the moves under study for each piece that is not known.
	gambles [len(gambleWidths)]beam
}

// Choose returns the best move, or false if every move loses.
func (p *Planner) Choose(s *Situation) (Choice, bool) {
	choice, value := p.search(s, nil)
	return choice, value > lost
}

// Worth is the value of the best that can follow a move. Only differences between
// moves in one situation mean anything.
func (p *Planner) Worth(s *Situation, c Choice) int {
	_, value := p.search(s, &c)
	return int(value)
}

// search is a beam search, whose first move is forced unless that is nil.
func (p *Planner) search(s *Situation, forced *Choice) (Choice, int32) {
	p.rules, p.motion = s.Rules, s.Motion
	p.queue = append(append(p.pieces[:0], s.Piece), s.Next[:s.Previews]...)
	root := node{
		field: s.Field, top: s.Rules.Top(&s.Field), held: s.Held, streak: s.Streak,
		incoming: s.Incoming, linesToGo: s.LinesToGo, garbage: s.Garbage,
	}
	root.sky = skylineOf(s.Rules, &root.field, root.top)
	depth := min(p.Depth, len(p.queue))
	if s.Rules.Dealing.Hold && s.Held == engine.None {
		// A first hold uses up a piece. All lines must be equally long to compare.
		depth = max(min(depth, len(p.queue)-1), 1)
	}
	unseen := p.unseenPieces(&root)
	if p.fresh.reset(p.width(depth > 1)); unseen > 0 {
		p.fresh.reset(gambleWidths[0])
	}
	if forced != nil {
		p.try(&root, *forced, true)
	} else {
		p.expand(&root, s.CanHold, true)
	}
	if p.fresh.empty() {
		return Choice{Placement: Placement{Piece: s.Rules.Landing(&s.Field, s.Piece)}}, lost
	}
	if unseen > 0 {
		return p.gamble(0, unseen)
	}
	best := p.fresh.best()
	choice, value := best.first, best.value
	for ply := 1; ply < depth && value < won/2; ply++ {
		p.layer, p.fresh = p.fresh, p.layer
		p.fresh.reset(p.width(ply+1 < depth))
		for i := range p.layer.nodes {
			p.expand(&p.layer.nodes[i], s.Rules.Dealing.Hold, false)
			if i%yieldEvery == yieldEvery-1 {
				runtime.Gosched()
			}
		}
		if p.fresh.empty() {
			return choice, lost / 2 // it loses later, which is still better than now
		}
		best = p.fresh.best()
		choice, value = best.first, best.value
	}
	return choice, value
}

// yieldEvery is how many positions are expanded before others get the processor,
// so that even on one core thinking delays no key.
const yieldEvery = 16

func (p *Planner) width(goesOn bool) int {
	if goesOn {
		return p.Beam
	}
	return 1
}

// expand offers every move from a position to the next layer.
func (p *Planner) expand(from *node, canHold, isRoot bool) {
	piece := p.queue[from.next]
	if !isRoot {
		piece = p.enter(from, piece)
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
		if piece = p.enter(from, p.rules.Arrival(other, 0)); piece.Kind != engine.None {
			p.tryAll(from, piece, true, isRoot)
		}
	}
}

// enter returns an arriving piece as it appears, or no piece if that ends the game.
func (p *Planner) enter(n *node, piece engine.Piece) engine.Piece {
	if p.motion != Straight && !p.rules.Fits(&n.field, piece) {
		return engine.Piece{}
	}
	return p.rules.Entered(&n.field, piece)
}

func (p *Planner) tryAll(from *node, piece engine.Piece, hold, isRoot bool) {
	if p.motion == Straight {
		p.places = p.dropper.drops(p.places[:0], p.rules, from, piece.Kind)
	} else {
		p.places = p.reach.placements(p.places[:0], p.rules, &from.field, piece, p.motion)
	}
	if p.Attack == nil && p.Noise == 0 {
		p.places = p.sift(from, p.places)
	}
	for _, place := range p.places {
		p.try(from, Choice{place, hold}, isRoot)
	}
}

// try makes one move, weighs it, and offers it to the next layer.
func (p *Planner) try(from *node, c Choice, isRoot bool) {
	r, w := p.rules, p.Weights
	if r.LocksOut(c.Piece) {
		return
	}
	n := *from
	rows := r.Place(&n.field, c.Piece)
	lines := rows.Count()
	if n.top = min(n.top, int(c.Piece.Y+r.Form(c.Piece).Min.Y)) + lines; n.top < r.TopOut.StackIn {
		return
	}
	if isRoot {
		n.first = c
	}
	if c.Hold {
		if n.held = p.queue[n.next].Kind; from.held == engine.None {
			n.next++
		}
	}
	n.next++
	n.earned += w.landing(r, c.Piece, rows)
	if lines > 0 {
		n.earned += n.approachGoal(r, rows, lines)
		n.sky = skylineOf(r, &n.field, n.top)
	} else {
		n.sky.raise(r, c.Piece, r.Form(c.Piece))
	}
	if p.Attack == nil {
		n.value = n.earned + w.surface(r, &n.field, n.top, &n.sky)
	} else {
		cleared := r.Judge(&n.field, rows, c.Spin, &n.streak)
		sent := p.Attack.Rows(cleared)
		n.incoming = max(n.incoming-sent, 0)
		n.earned += w.clearing(c.Piece.Kind, cleared, sent)
		n.value = n.earned + w.prospects(r, &n)
	}
	if p.Noise > 0 {
		n.value += int32(n.key(r) >> 40 % uint64(p.Noise))
	}
	p.fresh.offer(r, &n)
}

// approachGoal counts a clear towards the goal, and returns what that is worth.
func (n *node) approachGoal(r *engine.Rules, rows engine.RowSet, lines int) int32 {
	garbage := (rows >> (r.Height - n.garbage)).Count()
	n.garbage -= garbage
	if garbage > 0 && n.garbage == 0 || n.linesToGo > 0 && lines >= n.linesToGo {
		return won
	}
	n.linesToGo = max(n.linesToGo-lines, 0)
	return dug * int32(garbage)
}

// Drop locks the piece of an untimed game straight down in its best place. It
// reports false, and does nothing, if every move loses.
func (p *Planner) Drop(g *engine.Game) bool {
	s := See(g, Straight)
	s.CanHold = false
	choice, ok := p.Choose(&s)
	if ok {
		g.Piece = choice.Piece
		g.Lock()
	}
	return ok
}
