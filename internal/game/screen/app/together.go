package app

import (
	"context"

	"tetris/internal/game/online/netplay"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen/scoreboard"
	"tetris/internal/game/screen/together"
	"tetris/internal/game/store/records"
	"tetris/scores"
)

// Server is the server on which an App runs for a remote player. Such a player is shown no seeds and
// cannot create files.
type Server interface {
	// Hall returns a new link to the server's rooms.
	Hall() netplay.Link
	// Loading reports whether Board would wait for the tables, as it does after a start.
	Loading() bool
	// Board returns everyone's best games, and Replay reads the replay of such a game. Both may block.
	Board(context.Context) (scores.Board, error)
	Replay(id string) (*replay.Replay, error)
	// Crowded reports whether the server is too busy to draw effects.
	Crowded() bool
	// IsGuest reports whether the player has no key, so that their games are not kept.
	IsGuest() bool
	// PlaysAlone tells the hall the title of the mode that is being played, or with "" that none is.
	PlaysAlone(mode string)
}

// OnServer reports whether the App runs on a server.
func (a *App) OnServer() bool { return a.options.Server != nil }

// Crowded implements playing.Host.
func (a *App) Crowded() bool { return a.OnServer() && a.options.Server.Crowded() }

// IsGuest implements playing.Host and menu.Host.
func (a *App) IsGuest() bool { return a.OnServer() && a.options.Server.IsGuest() }

// openTogether leads to the server's hall, or at the player's own machine to Host and Join.
func (a *App) openTogether() {
	if a.OnServer() {
		a.EnterHall("")
	} else {
		a.Push(together.NewChoice(a, a.options.Network))
	}
}

// EnterHall goes to the hall of the App's server, or to one of its rooms.
func (a *App) EnterHall(room string) {
	a.Visit(netplay.Visit{Link: a.options.Server.Hall(), Room: room})
}

// Project shows one of the rooms of the App's server as a projector does.
func (a *App) Project(room string) {
	a.Visit(netplay.Visit{Link: a.options.Server.Hall(), Room: room, Projector: true})
}

// tellHall keeps the server's hall up to date with what the player is playing alone.
func (a *App) tellHall() {
	title := ""
	if s := a.Session(); a.OnServer() && s != nil && a.isGame(a.Top()) {
		title = s.Match.Game.Mode.Title()
	}
	if title != a.playsAlone {
		a.playsAlone = title
		a.options.Server.PlaysAlone(title)
	}
}

// Visit shows the hall or the room at the far end of a link, and closes the link afterwards.
func (a *App) Visit(v netplay.Visit) {
	a.visit = together.New(a, v)
	a.Push(a.visit)
}

// Keep saves the replay of a room's match, or of a game of a contest. A server puts the latter in its
// players' folders itself.
func (a *App) Keep(h replay.Header, text []byte, over bool) {
	if h.Game.Linked || !a.OnServer() {
		a.sessions.Keep(h, text, over)
	}
}

// MenuAndResume opens the menu, and over it the latest unfinished game if there is one.
func (a *App) MenuAndResume() {
	a.Menu()
	a.Resume(func(error) {}) // If there is no such game, the menu simply has no Resume.
}

// addServerTables fetches the server's tables, and shows them on a scoreboard.
func (a *App) addServerTables(s *scoreboard.Screen) {
	server := a.options.Server
	watch := func(id string, failed func(error)) {
		a.Watch(func() (*replay.Replay, error) { return server.Replay(id) }, failed)
	}
	show := s.ShowEveryone(watch)
	fetch := func(ctx context.Context) func() {
		book := new(records.Book)
		book.Update(server.Board(ctx))
		return func() { show(book) }
	}
	if server.Loading() {
		a.Go(fetch) // This can take a while, so keys are not buffered.
	} else {
		a.Await(fetch)
	}
}
