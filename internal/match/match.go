// Package match runs a game against an outside clock that goes on while the
// game is paused.
package match

import (
	"tetris/internal/mode"
	"tetris/internal/play"
)

// Match is a game being played. Its methods take the time on the outside clock.
type Match struct {
	Game   mode.Game
	Player play.Player

	// origin is the outside time at which game time was 0, had there been no pause.
	origin play.Time
	paused bool
}

// New starts a game now.
func New(game mode.Game, now play.Time) *Match {
	return &Match{Game: game, Player: play.New(game.Config()), origin: now}
}

// Paused reports whether game time stands still.
func (m *Match) Paused() bool { return m.paused }

// Pause stops game time.
func (m *Match) Pause(now play.Time) {
	m.Advance(now)
	m.paused = true
}

// Continue ends a pause.
func (m *Match) Continue(now play.Time) {
	if m.paused {
		m.origin, m.paused = now-m.Player.Now(), false
	}
}

// Advance runs what is due.
func (m *Match) Advance(now play.Time) {
	if !m.paused {
		m.Player.Advance(now - m.origin)
	}
}

// Apply advances and then acts. In a pause it does nothing.
func (m *Match) Apply(now play.Time, a play.Action) {
	if !m.paused {
		m.Player.Apply(now-m.origin, a)
	}
}

// Deadline is the outside time of the next event, or play.Never.
func (m *Match) Deadline() play.Time {
	due := m.Player.Deadline()
	if m.paused || due == play.Never {
		return play.Never
	}
	return m.origin + due
}
