package ui

import (
	"time"

	"tetris/internal/archive"
	"tetris/internal/config"
	"tetris/internal/match"
	"tetris/internal/mode"
	"tetris/internal/play"
	"tetris/internal/term"
	"tetris/internal/ui/board"
	"tetris/internal/ui/menu"
	"tetris/scores"
)

// deafAfterEnd keeps a last frantic key from answering "Play again?".
const deafAfterEnd = 500 * time.Millisecond

// game is the screen on which any mode is played.
type game struct {
	app       *App
	match     *match.Match
	recording *archive.Recording
	// best is the game that holds the record, if its replay is to be had.
	best *ghost
	// saved is the entry last handed to the scorebook.
	saved   scores.Entry
	endedAt time.Duration
	help    bool
	left    bool
}

func (g *game) player() *play.Player { return g.match.Player() }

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
				g.match.Release(play.TimeOf(now), 0, action)
			}
		}
		return
	}
	code, ended := k.Plain(), g.match.Ended()
	command, bound := g.keys().Command(menu.KeyOf(code))
	switch {
	case k.Phase == term.Repeat: // the game repeats held keys itself
	case ended && now < g.endedAt+deafAfterEnd:
	case code == term.Esc, ended && code == 'n':
		g.app.Leave()
		g.left = true
	case bound && command == config.Restart, ended && (code == 'y' || code == term.Enter):
		g.app.Play(now, g.match.Game)
	case bound && command == config.Menu:
		g.app.Leave()
		g.app.Menu()
	case ended:
		if code == 'w' && !g.classic() {
			g.watchOwnReplay(now)
		}
	case g.match.Paused():
		g.help = false
		g.match.Continue(play.TimeOf(now))
	case bound && command == config.Pause, code == '?':
		g.help = code == '?'
		g.match.Pause(play.TimeOf(now))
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
	g.match.Apply(play.TimeOf(now), 0, action)
	g.settle(now)
}

// Advance implements term.Scene.
func (g *game) Advance(now time.Duration) {
	g.match.Advance(play.TimeOf(now))
	g.settle(now)
}

// settle saves the game when it has just ended or has raised the record.
func (g *game) settle(now time.Duration) {
	switch {
	case g.match.Ended() && g.endedAt == term.Never:
		g.endedAt = now
		g.save()
	case g.raisedRecord():
		g.save()
	}
}

// Deadline implements term.Scene.
func (g *game) Deadline() time.Duration {
	return min(g.match.Deadline(), g.match.Outside(board.NextRedraw(&g.match.State))).Duration()
}

// Pause implements term.Scene.
func (g *game) Pause(now time.Duration) {
	g.match.Leave(play.TimeOf(now))
	g.settle(now)
}

// Done implements term.Scene.
func (g *game) Done() bool { return g.left }
