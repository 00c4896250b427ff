package ui

import (
	"time"

	"tetris/internal/config"
	"tetris/internal/match"
	"tetris/internal/mode"
	"tetris/internal/play"
	"tetris/internal/term"
	"tetris/internal/ui/menu"
	"tetris/scores"
)

// deafAfterEnd keeps a last frantic key from answering "Play again?".
const deafAfterEnd = 500 * time.Millisecond

// game is the screen on which any mode is played.
type game struct {
	app   *App
	match *match.Match
	id    string
	// saved is the entry last handed to the scorebook.
	saved   scores.Entry
	endedAt time.Duration
	help    bool
	left    bool
}

func newGame(a *App, g mode.Game, now time.Duration) *game {
	return &game{app: a, match: match.New(g, gameTime(now)), id: scores.NewID(), endedAt: term.Never}
}

func (g *game) player() *play.Player { return &g.match.Player }

func (g *game) classic() bool { return g.match.Game.Mode == mode.Classic }

func (g *game) keys() *config.Keys {
	if g.classic() {
		return &classicKeys
	}
	return &g.app.Settings.Keys
}

// Key implements term.Scene.
func (g *game) Key(now time.Duration, k term.Key) {
	if k.Phase == term.Release {
		// By Code, not Plain: a key must come up even if Ctrl went down meanwhile.
		if command, ok := g.keys().Command(menu.KeyOf(k.Code)); ok {
			if action, ok := actionOf(command); ok {
				g.match.Release(gameTime(now), action)
			}
		}
		return
	}
	code, ended := k.Plain(), g.player().Ended()
	command, bound := g.keys().Command(menu.KeyOf(code))
	switch {
	case k.Phase == term.Repeat: // the game repeats held keys itself
	case ended && now < g.endedAt+deafAfterEnd:
	case code == term.Esc, ended && code == 'n':
		g.Pause(now)
		g.save()
		g.left = true
	case bound && command == config.Restart, ended && (code == 'y' || code == term.Enter):
		g.app.Play(now, g.match.Game)
	case bound && command == config.Menu:
		g.Pause(now)
		g.save()
		g.app.Menu()
	case ended:
	case g.match.Paused():
		g.help = false
		g.match.Continue(gameTime(now))
	case bound && command == config.Pause, code == '?':
		g.help = code == '?'
		g.match.Pause(gameTime(now))
	case bound:
		g.act(now, command, k.Phase)
	}
}

func (g *game) act(now time.Duration, command config.Command, phase term.Phase) {
	action, ok := actionOf(command)
	if !ok {
		return
	}
	if press, ok := action.Pressed(); ok && phase == term.Press {
		action = press
	}
	g.match.Apply(gameTime(now), action)
	g.settle(now)
}

// Advance implements term.Scene.
func (g *game) Advance(now time.Duration) {
	g.match.Advance(gameTime(now))
	g.settle(now)
}

// settle saves the game when it has just ended or has raised the record.
func (g *game) settle(now time.Duration) {
	switch {
	case g.player().Ended() && g.endedAt == term.Never:
		g.endedAt = now
		g.save()
	case g.raisedRecord():
		g.save()
	}
}

// Deadline implements term.Scene.
func (g *game) Deadline() time.Duration {
	due := g.match.Deadline()
	if !g.classic() {
		due = min(due, g.match.Outside(nextRedraw(g.player())))
	}
	return wallTime(due)
}

// Pause implements term.Scene.
func (g *game) Pause(now time.Duration) {
	g.match.Pause(gameTime(now))
	g.match.ReleaseAll(gameTime(now))
	g.settle(now)
}

// Done implements term.Scene.
func (g *game) Done() bool { return g.left }
