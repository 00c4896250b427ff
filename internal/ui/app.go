// Package ui is the game as the player meets it: which screen follows which,
// what each key does, and when things are saved. Package view does the drawing,
// and package menu the screens that are lists.
package ui

import (
	"time"

	"tetris/internal/config"
	"tetris/internal/mode"
	"tetris/internal/play"
	"tetris/internal/term"
	"tetris/internal/ui/view"
)

// Options are what an App needs from outside.
type Options struct {
	Settings     config.Settings
	SaveSettings func(config.Settings) error
	// Name gives the player's name under some settings.
	Name   func(config.Settings) string
	Scores *Scorebook
	// Seed gives the seed of each new game, and Today its date.
	Seed  func() uint64
	Today func() time.Time
}

// App is the whole program as one scene: a stack of screens, of which the top
// one has the keys and is drawn.
type App struct {
	Options
	screens []term.Scene
	// game is the latest game. It may be paused under other screens, or off the stack.
	game *game
}

// New returns an App with no screen yet.
func New(o Options) *App { return &App{Options: o} }

// Play starts a game, for which the App chooses the seed and the handling.
func (a *App) Play(now time.Duration, g mode.Game) {
	if a.game != nil {
		a.game.save()
		a.remove(a.game)
	}
	g.Setup.Seed, g.Handling = a.Seed(), a.Settings.Handling
	a.game = newGame(a, g, now)
	a.push(a.game)
}

// Close saves the game in progress, and returns the line to leave on the terminal.
func (a *App) Close() string {
	if a.game == nil {
		return ""
	}
	a.game.save()
	return a.game.summary()
}

func (a *App) push(s term.Scene) { a.screens = append(a.screens, s) }

func (a *App) remove(s term.Scene) {
	for i, other := range a.screens {
		if other == s {
			a.screens = append(a.screens[:i], a.screens[i+1:]...)
			return
		}
	}
}

func (a *App) top() term.Scene { return a.screens[len(a.screens)-1] }

// escLabel says what Esc does on a screen.
func (a *App) escLabel() string {
	if len(a.screens) == 1 {
		return "exit"
	}
	return "back"
}

func (a *App) look() view.Look {
	return view.Look{Theme: a.Settings.Theme, Ghost: a.Settings.Ghost, Previews: a.Settings.Previews}
}

// Key implements term.Scene.
func (a *App) Key(now time.Duration, k term.Key) {
	screen := a.top()
	if screen.Key(now, k); screen.Done() {
		a.remove(screen)
	}
}

// Advance implements term.Scene.
func (a *App) Advance(now time.Duration) { a.top().Advance(now) }

// Deadline implements term.Scene.
func (a *App) Deadline() time.Duration { return a.top().Deadline() }

// Pause implements term.Scene.
func (a *App) Pause(now time.Duration) { a.top().Pause(now) }

// Layout implements term.Scene.
func (a *App) Layout(d term.Display) term.Size { return a.top().Layout(d) }

// Draw implements term.Scene.
func (a *App) Draw(c *term.Canvas) { a.top().Draw(c) }

// Done implements term.Scene.
func (a *App) Done() bool { return len(a.screens) == 0 }

func gameTime(t time.Duration) play.Time { return play.Time(t / time.Microsecond) }

func wallTime(t play.Time) time.Duration {
	if t == play.Never {
		return term.Never
	}
	return time.Duration(t) * time.Microsecond
}
