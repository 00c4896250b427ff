package solve

import (
	"context"
	"slices"

	"tetris/internal/engine"
	"tetris/internal/game/bot"
)

// Outlook is whether a game can be cleared with the pieces that a player sees.
type Outlook struct {
	// Pieces is the fewest that make a perfect clear, or 0 if none does.
	Pieces int
	// Next is the first of them.
	Next bot.Choice
}

// InView searches with the piece in play, the held piece and some previews. The piece in play is
// taken from where it arrived, wherever it has been moved since. The only error is that of the context.
func InView(ctx context.Context, g *engine.Game, previews int) (Outlook, error) {
	pieces := []byte{g.Piece.Kind.Letter()}
	for i := range previews {
		pieces = append(pieces, g.Next(i).Kind.Letter())
	}
	if g.Held != engine.None {
		pieces = slices.Insert(pieces, 1, g.Held.Letter())
	}
	p := Problem{Rules: g.Rules, Position: g.Position(), Hold: g.Rules.Dealing.Hold}
	for p.Lines = p.fewestLines(1); p.Lines <= MaxLines && p.emptyCells(p.Lines) <= len(pieces)*pieceCells; p.Lines++ {
		s, err := New(p)
		if err != nil {
			return Outlook{}, err
		}
		if choices, _ := s.solve(ctx, engine.Sequence(pieces), g.CanHold()); choices != nil {
			return Outlook{len(choices), choices[0]}, nil
		}
	}
	return Outlook{}, ctx.Err()
}
