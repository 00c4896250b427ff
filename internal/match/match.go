// Package match runs a game against an outside clock that goes on while the
// game is paused.
package match

import (
	"tetris/internal/mode"
	"tetris/internal/play"
)

// Match is a game being played. Its methods take the time on the outside clock,
// and cut it to whole milliseconds.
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

func (m *Match) gameTime(now play.Time) play.Time {
	if m.paused {
		return m.Player.Now()
	}
	return (now - m.origin) / play.Millisecond * play.Millisecond
}

// Paused reports whether game time stands still.
func (m *Match) Paused() bool { return m.paused }

// Pause stops game time. Held keys stay held.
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
func (m *Match) Advance(now play.Time) { m.Player.Advance(m.gameTime(now)) }

// Apply advances and then acts. In a pause it does nothing.
func (m *Match) Apply(now play.Time, a play.Action) {
	if !m.paused {
		m.Player.Apply(m.gameTime(now), a)
	}
}

// Release lets go of the key whose tap is given, if it is held, even in a pause.
func (m *Match) Release(now play.Time, tap play.Action) {
	if release, ok := tap.Released(); ok && m.Player.Holds(tap) {
		m.Player.Apply(m.gameTime(now), release)
	}
}

// ReleaseAll lets go of every key.
func (m *Match) ReleaseAll(now play.Time) {
	for tap := play.Left; tap <= play.Down; tap++ {
		m.Release(now, tap)
	}
}

// Deadline is the outside time of the next event, or play.Never.
func (m *Match) Deadline() play.Time { return m.Outside(m.Player.Deadline()) }

// Outside returns when the game will have reached a time, or play.Never in a pause.
func (m *Match) Outside(t play.Time) play.Time {
	if m.paused || t == play.Never {
		return play.Never
	}
	return m.origin + (t+play.Millisecond-1)/play.Millisecond*play.Millisecond
}
