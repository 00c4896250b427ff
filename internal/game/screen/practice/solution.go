package practice

import (
	"context"
	"fmt"
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/movegen"
	"tetris/internal/game/play"
)

// A solution is shown slowly enough to follow each key. Only the rows of a soft drop go quickly.
const keyTime, rowTime, pieceTime = 350 * time.Millisecond, 35 * time.Millisecond, 700 * time.Millisecond

// script is the keys of a solution that are still to be pressed.
type script struct {
	actions []play.Action
	due     time.Duration
	// last is the command that was just shown. Before the first action, it is that action's command.
	last config.Command
}

func (s *puzzleScreen) showSolution() {
	p, player := s.puzzle, s.player
	s.answer = "Thinking..."
	s.search(func(ctx context.Context) func() {
		solution, err := p.Solve(ctx, p.Start())
		var actions []play.Action
		player.Halt(0)
		player.Replace(1, p.Start())
		for _, placement := range solution {
			for _, action := range movegen.Keys(&player, placement) {
				player.Apply(1, action)
				actions = append(actions, action)
			}
		}
		return func() {
			s.answer = "This puzzle has no solution."
			if err != nil {
				s.answer = fmt.Sprintf("No solution: %v.", err)
			} else if solution != nil {
				s.play(actions, len(solution))
			}
		}
	})
}

func (s *puzzleScreen) play(actions []play.Action, pieces int) {
	if s.state == solved { // A new attempt begins, and the solution counts as its hints.
		s.resumeAttempt()
	} else if len(s.turns) > 1 {
		s.result.Tries++
	}
	s.goBackTo(s.turns[:1])
	s.Pause(s.now)
	s.state, s.frozen = showing, true
	s.result.Hints += pieces
	s.recordAttempt()
	s.script = script{actions: actions, due: s.now + pieceTime}
	s.script.last = config.CommandFor(actions[0])
}

// Advance implements tui.Scene.
func (s *puzzleScreen) Advance(now time.Duration) {
	for s.state == showing && s.script.due <= now {
		s.trainer.Advance(max(s.script.due, s.now))
		s.pressNext()
	}
	s.trainer.Advance(now)
}

func (s *puzzleScreen) pressNext() {
	action, rest := s.script.actions[0], s.script.actions[1:]
	s.player.Apply(s.clock(), action)
	s.script.actions = rest
	s.script.last = config.CommandFor(action)
	switch {
	case len(rest) == 0:
		s.state = shown
		s.finish()
	case action == play.Drop:
		s.script.due += pieceTime
	case action == play.Down && rest[0] == play.Down:
		s.script.due += rowTime
	default:
		s.script.due += keyTime
	}
}

// Deadline implements tui.Scene.
func (s *puzzleScreen) Deadline() time.Duration {
	if s.state == showing {
		return min(s.script.due, s.trainer.Deadline())
	}
	return s.trainer.Deadline()
}
