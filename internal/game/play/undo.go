package play

import (
	"slices"

	"tetris/internal/engine"
)

// MaxUndo is how many pieces can be taken back.
const MaxUndo = 200

// history has a copy of the game from the spawn of each recent piece. It is never changed,
// so that copies of a Player can share it.
type history []*engine.Game

func (p *Player) saveForUndo() {
	var past history
	if p.history != nil {
		past = (*p.history)[max(len(*p.history)-MaxUndo, 0):]
	}
	p.history = new(append(slices.Clip(past), new(p.Game)))
}

// undo goes back to the spawn of the last piece that locked, or failing that,
// to the spawn of this one.
func (p *Player) undo() {
	if p.history == nil {
		return
	}
	past := (*p.history)[:max(len(*p.history)-1, 1)]
	p.Game, p.history = *past[len(past)-1], &past
	p.events.count = 0
	p.startPiece()
}

// Replace goes on at time t from another game, even if this one has ended. It is for a trainer,
// which takes pieces back by itself. Keys stay held, unless their releases may have been missed.
func (p *Player) Replace(t Time, g engine.Game) {
	if g.Placed < p.Game.Placed {
		p.events.count = 0
	}
	if p.now < t && p.Ended() {
		p.keys = heldKeys{uncharged: p.config.Handling.DAS}
	}
	p.Game, p.Outcome, p.now = g, Playing, t
	p.startPiece()
	p.Advance(t)
}
