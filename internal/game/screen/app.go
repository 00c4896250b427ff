// Package screen is the game as the player meets it: which screen follows which,
// what each key does, and when things are saved. Package view does the drawing,
// and package menu the screens that are lists.
package screen

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/replaystore"
	"tetris/internal/tui"
)

// Options are what an App needs from outside.
type Options struct {
	Settings     config.Settings
	SaveSettings func(config.Settings) error
	// Name gives the player's name under some settings.
	Name    func(config.Settings) string
	Scores  *Scorebook
	Replays replaystore.Archive
	// Post runs a function on the scene's goroutine, from any other.
	Post func(func())
	// Seed gives the seed of each new game, and Today its date.
	Seed  func() uint64
	Today func() time.Time
}

// App is the whole program as one scene: a stack of screens, of which the top
// one has the keys and is drawn.
type App struct {
	Options
	screens []tui.Scene
	// game is the latest game. It may be paused under other screens, or off the stack.
	game *game
	// now is the latest time that the App has been told.
	now    time.Duration
	closer closer
	// animator makes the GIFs asked for in the list of replays.
	animator animator
}

// New returns an App with no screen yet.
func New(o Options) *App { return &App{Options: o} }

func (a *App) push(s tui.Scene) { a.screens = append(a.screens, s) }

func (a *App) remove(s tui.Scene) {
	a.screens = slices.DeleteFunc(a.screens, func(other tui.Scene) bool { return other == s })
}

func (a *App) top() tui.Scene { return a.screens[len(a.screens)-1] }

// background runs work on another goroutine, and then done on this one. A panic is
// brought over too, because only here does it restore the terminal and save the game.
func (a *App) background(work, done func()) {
	go func() {
		defer func() {
			if r := recover(); r != nil {
				report := fmt.Sprintf("%v\n\n%s", r, debug.Stack())
				done = func() { panic(report) }
			}
			a.Post(done)
		}()
		work()
	}()
}

// escLabel says what Esc does on a screen.
func (a *App) escLabel() string {
	if len(a.screens) == 1 {
		return "exit"
	}
	return "back"
}

func (a *App) look(paused bool) draw.Look {
	return draw.Look{Theme: a.Settings.Theme, Ghost: a.Settings.Ghost, Previews: a.Settings.Previews, Still: paused}
}

// Key implements tui.Scene.
func (a *App) Key(now time.Duration, k tui.Key) {
	a.now = now
	screen := a.top()
	if screen.Key(now, k); screen.Done() {
		a.remove(screen)
	}
	// The next key may follow at once, and a screen that was covered has an old clock.
	if !a.Done() && a.top() != screen {
		a.top().Advance(now)
	}
}

// Advance implements tui.Scene.
func (a *App) Advance(now time.Duration) {
	a.now = now
	a.top().Advance(now)
}

// Deadline implements tui.Scene.
func (a *App) Deadline() time.Duration { return a.top().Deadline() }

// Pause implements tui.Scene.
func (a *App) Pause(now time.Duration) { a.top().Pause(now) }

// Layout implements tui.Scene.
func (a *App) Layout(d tui.Display) tui.Size { return a.top().Layout(d) }

// Draw implements tui.Scene.
func (a *App) Draw(c *tui.Canvas) { a.top().Draw(c) }

// Done implements tui.Scene.
func (a *App) Done() bool { return len(a.screens) == 0 }
