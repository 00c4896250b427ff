package screen

import (
	"time"

	"tetris/internal/game/autoplay"
	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replaystore"
	"tetris/internal/game/screen/menu"
	"tetris/internal/tui"
	"tetris/scores"
)

const (
	// deafAfterEnd keeps a last frantic key from answering "Play again?".
	deafAfterEnd = 500 * time.Millisecond
	// deafAfterDuel is longer: the winner is still playing, and with Enter and W.
	deafAfterDuel = 1500 * time.Millisecond
)

// game is the screen on which any mode is played.
type game struct {
	app       *App
	match     *match.Match
	recording *replaystore.Recording
	// best is the game that holds the record, if its replay is to be had.
	best *ghost
	crew autoplay.Crew
	hint *hint
	// saved is the entry last handed to the scorebook.
	saved   scores.Entry
	endedAt time.Duration
	help    bool
	left    bool
}

func (g *game) player() *play.Player { return g.match.Player() }

func (g *game) classic() bool { return g.match.Game.Mode == mode.Classic }

// keys are those of the first seat.
func (g *game) keys() *config.Keys {
	switch {
	case g.classic():
		return &classicKeys
	case g.twoPeople():
		return &sharedKeys[0]
	}
	return &g.app.Settings.Keys
}

// binding is what a key is for, and whose it is.
type binding struct {
	command config.Command
	seat    uint8
}

// unbound is the command of a key that has none.
const unbound = config.Command(config.Commands)

func (g *game) bindingOf(code tui.Code) binding {
	key := menu.KeyOf(code)
	if command, ok := g.keys().Command(key); ok {
		return binding{command, 0}
	}
	if command, ok := sharedKeys[1].Command(key); ok && g.twoPeople() {
		return binding{command, 1}
	}
	return binding{command: unbound}
}

// Key implements tui.Scene.
func (g *game) Key(now time.Duration, k tui.Key) {
	if k.Phase == tui.Release {
		// By Code, not Plain: a key must come up even if Ctrl went down meanwhile.
		g.act(now, g.bindingOf(k.Code), k.Phase)
		return
	}
	code, ended := k.Plain(), g.match.Ended()
	switch b := g.bindingOf(code); {
	case k.Phase == tui.Repeat: // the game repeats held keys itself
	case ended && now < g.endedAt+deafAfterEnd:
	case ended && now < g.endedAt+deafAfterDuel && g.twoPeople() && code != tui.Esc:
	case code == tui.Esc, ended && code == 'n':
		g.app.Leave()
		g.left = true
	case b.command == config.Restart, ended && (code == 'y' || code == tui.Enter):
		g.app.Play(now, g.match.Game)
	case b.command == config.Menu:
		g.app.Leave()
		g.app.Menu()
	case ended:
		if code == 'w' && !g.classic() {
			g.watchOwnReplay(now)
		}
	case code == '?' && !g.help && !g.classic(): // also in a pause, where the legend offers it
		g.help = true
		g.match.Pause(play.TimeOf(now))
	case g.match.Paused():
		g.help = false
		g.match.Continue(play.TimeOf(now))
		g.Advance(now)
	case b.command == config.Pause, code == '?':
		g.help = code == '?'
		g.match.Pause(play.TimeOf(now))
	case b.command == config.Hint:
		g.askHint()
	default:
		g.act(now, b, k.Phase)
	}
}

func (g *game) act(now time.Duration, b binding, phase tui.Phase) {
	action, ok := actionOf(b.command)
	press, holdable := action.Pressed()
	switch t := play.TimeOf(now); {
	case !ok:
	case phase == tui.Release:
		g.match.Release(t, b.seat, action)
	case phase == tui.Press && holdable:
		g.match.Apply(t, b.seat, press)
	default:
		g.match.Apply(t, b.seat, action)
	}
	g.settle(now)
}

// Advance implements tui.Scene.
func (g *game) Advance(now time.Duration) {
	m, t := g.match, play.TimeOf(now)
	if due := m.GameTime(t); !m.Paused() {
		if reached := g.crew.Play(&m.State, due, m.Do); reached < due {
			m.HoldAt(t, reached)
		}
	}
	m.Advance(t)
	g.settle(now)
}

// settle saves the game when it has just ended or has raised the record.
func (g *game) settle(now time.Duration) {
	switch {
	case g.match.Ended() && g.endedAt == tui.Never:
		g.endedAt = now
		g.save()
	case g.raisedRecord():
		g.save()
	}
}

// Deadline implements tui.Scene.
func (g *game) Deadline() time.Duration {
	m := g.match
	return m.Outside(min(m.Deadline(), g.crew.Deadline(&m.State), draw.NextRedraw(&m.State))).Duration()
}

// Pause implements tui.Scene.
func (g *game) Pause(now time.Duration) {
	g.match.Leave(play.TimeOf(now))
	g.settle(now)
}

// Done implements tui.Scene.
func (g *game) Done() bool { return g.left }
