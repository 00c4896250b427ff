package autoplay

import (
	"tetris/internal/engine"
	"tetris/internal/game/bot"
	"tetris/internal/game/mode"
)

// Hint returns the best place for the piece in a situation, leaving the hold alone.
func Hint(m *mode.Mode, s bot.Situation) engine.Piece {
	s.CanHold = false
	planner := bot.Planner{Style: Best(m).For(s.Motion)}
	choice, _ := planner.Choose(&s)
	return choice.Piece
}
