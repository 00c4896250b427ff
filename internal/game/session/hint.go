package session

import (
	"context"

	"tetris/internal/background"
	"tetris/internal/engine"
	"tetris/internal/game/autoplay"
	"tetris/internal/game/bot"
	"tetris/internal/game/play"
)

// hint is the bot's place for one piece.
type hint struct {
	// asked is the position that it is for, and place is no piece until it is known.
	asked hintPosition
	place engine.Piece
}

type hintPosition struct {
	field engine.Field
	kind  engine.Kind
}

func hintPositionOf(p *play.Player) hintPosition {
	return hintPosition{p.Game.Field, p.Game.Piece.Kind}
}

// AskHint has the bot look for the first seat's best place, which unranks the game.
// It sees no more previews than the player does.
func (s *Session) AskHint(previews int) {
	p := s.Match.Player()
	if p.Ended() || p.Waiting() || s.hint != nil && s.hint.asked == hintPositionOf(p) {
		return
	}
	s.fileEntry() // what was played without help keeps its place in the table
	s.Match.Unrank()
	h, m, situation := &hint{asked: hintPositionOf(p)}, s.Match.Game.Mode, bot.SeePlayer(p)
	situation.Previews = min(situation.Previews, previews)
	s.hint = h
	s.manager.jobs.Go(func(ctx context.Context) func() {
		var place engine.Piece
		background.InTurn(ctx, func() { place = autoplay.Hint(m, situation) })
		return func() { h.place = place }
	})
}

// Hint returns the place that was asked for, while its piece is in play.
func (s *Session) Hint() (place engine.Piece, known bool) {
	if h := s.hint; h != nil && h.asked == hintPositionOf(s.Match.Player()) {
		place = h.place
	}
	return place, place.Kind != engine.None
}
