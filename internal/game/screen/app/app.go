// Package app is the whole game as one scene. It is the host of every screen, and so the only package
// that knows which screen leads to which.
package app

import (
	"cmp"
	"context"
	"time"

	"tetris/internal/background"
	"tetris/internal/game/config"
	"tetris/internal/game/screen"
	"tetris/internal/game/screen/playing"
	"tetris/internal/game/screen/together"
	"tetris/internal/game/session"
	"tetris/internal/game/store/records"
	"tetris/internal/game/store/replaystore"
	"tetris/internal/tui"
)

// Options are what an App needs from outside.
type Options struct {
	Folder   session.Folder
	Settings config.Settings
	// SettingsPath is the file in which changed settings are saved.
	SettingsPath string
	// Name gives the player's name under some settings.
	Name func(config.Settings) string
	// Languages says how the language is chosen.
	Languages Languages
	// Seed gives the seed of each new game, and whether the player chose it.
	Seed  func() (seed uint64, chosen bool)
	Today func() time.Time
	// Zone is the time zone in which lists show dates.
	Zone *time.Location
	// Network is how a player at their own machine meets others. For a player on a server, Server is
	// set instead.
	Network together.Network
	Server  Server
}

// App implements tui.Scene.
type App struct {
	screen.Stack
	options  Options
	jobs     *background.Jobs
	sessions *session.Manager
	settings *settingsFile
	// game is the screen of the latest session. It may be covered, or off the stack.
	game *playing.Screen
	// visit is the screen of the latest visit to a room or a server, or nil if a game has been played
	// since.
	visit *together.Screen
	// playsAlone is what the server's hall was last told.
	playsAlone string
	// practice is nil until it is needed. exitLine is what the practice room wants printed on exit.
	practice *session.Practice
	exitLine string
	// refusal is the error for which the App has ended by itself, if it has.
	refusal error
	// warnedSight is what the player last asked to see, and was warned would unrank a game.
	warnedSight sightKey
	// keysOffered is set once the player has chosen between the classic keys and the modern ones.
	keysOffered bool
}

// New returns an App with no screen yet. Its background work calls wake to have
// Advance called. Call Close when done.
func New(ctx context.Context, o Options, wake func()) *App {
	jobs := background.New(ctx, wake)
	return &App{
		options: o, jobs: jobs,
		sessions: session.NewManager(o.Folder, jobs, o.Today),
		settings: &settingsFile{path: o.SettingsPath, queue: jobs.NewQueue(), current: o.Settings, saved: o.Settings},
	}
}

// Advance implements tui.Scene. It first delivers the results of finished background work.
func (a *App) Advance(now time.Duration) {
	a.Do(now, func() { a.jobs.Deliver() })
	a.Stack.Advance(now)
	a.tellHall()
}

// Key implements tui.Scene.
func (a *App) Key(now time.Duration, k tui.Key) {
	a.Stack.Key(now, k)
	a.tellHall()
}

// Close saves everything. It returns the line to leave on the terminal, if any, in the
// player's language. The warnings are what the player must be told, and are still in English.
func (a *App) Close() (summary string, warnings []string) {
	a.Exit()
	if a.practice != nil {
		a.practice.Record() // This retries any save that has failed.
	}
	warnings = a.sessions.Close(a.Now())
	if a.practice != nil && a.practice.Warning() != "" {
		warnings = append(warnings, a.practice.Warning())
	}
	if a.refusal != nil {
		return "", append(warnings, a.refusal.Error())
	}
	if a.visit != nil {
		summary = a.visit.Summary(a.Catalog())
	}
	if summary == "" && a.game != nil {
		summary = a.game.Summary(a.Catalog())
	}
	return cmp.Or(a.Catalog().Translate(a.exitLine), summary), warnings
}

// LostGames reports whether Close had to leave a replay or a score unwritten.
func (a *App) LostGames() bool { return a.sessions.LostGames() }

// Settings implements screen.Host.
func (a *App) Settings() config.Settings { return a.settings.current }

// PlayerName is the player's name under the settings in force.
func (a *App) PlayerName() string { return a.options.Name(a.Settings()) }

// Go implements screen.Host.
func (a *App) Go(work background.Work) context.CancelFunc { return a.sessions.Read(work) }

// Post runs f on the terminal's goroutine. It may be called from any goroutine.
func (a *App) Post(f func()) { a.jobs.Post(f) }

// Await runs work in the background, and buffers keys until it ends. It is for work that opens the
// screen which the next keys are meant for.
func (a *App) Await(work background.Work) {
	release := a.BufferKeys()
	a.Go(func(ctx context.Context) func() {
		then := work(ctx)
		return func() {
			release()
			then()
		}
	})
}

// EscLabel implements screen.Host.
func (a *App) EscLabel() string {
	if a.Len() == 1 {
		return "exit"
	}
	return "back"
}

// Records returns the score tables.
func (a *App) Records() *records.Book { return a.sessions.Records }

// Replays returns the folder of replays, for background work to read.
func (a *App) Replays() replaystore.Store { return a.options.Folder.Replays }

// Zone returns the time zone in which lists show dates.
func (a *App) Zone() *time.Location { return a.options.Zone }
