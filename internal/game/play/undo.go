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
	p.events.count, p.BackToBacks = 0, 0
	p.startPiece()
}
