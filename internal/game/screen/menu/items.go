package menu

import (
	"context"
	"fmt"

	"tetris/internal/background"
	"tetris/internal/game/draw"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/screen"
	"tetris/internal/game/session"
	"tetris/internal/game/store/records"
	"tetris/internal/game/store/replaystore"
)

// Page is a screen that the menu leads to.
type Page uint8

// The pages.
const (
	Scores Page = iota
	Replays
	Statistics
	Settings
	Custom
	Together
	Practice
)

// Host is what the menu needs of the program.
type Host interface {
	screen.Host
	Await(background.Work)
	Records() *records.Book
	Replays() replaystore.Store
	// Session is the latest game, or nil.
	Session() *session.Session
	// IsGuest is true on a server for a player with no key, whose games are not kept.
	IsGuest() bool

	PlayFromMenu(mode.Game)
	Demo(mode.Game)
	BackToGame()
	Resume(done func(error))
	Open(Page)
	SwitchLanguage(done func(error))
	Exit()
}

// Main is the main menu, with the choices made on it.
type Main struct {
	*Menu
	host Host
	// chosen has the index of the variant chosen for each mode, and demo the index of the demo's mode.
	chosen map[*mode.Mode]*int
	demo   int
	// plus is set while the modes that can be are played under the plus rules.
	plus bool
	// resumable is the latest unfinished game on the disk, other than the current game. It was looked
	// up while resumableAsOf was the latest session.
	resumable     *match.Match
	resumableAsOf *session.Session
	botRecords    map[*mode.Mode]replaystore.Records
}

// New returns the main menu.
func New(host Host) *Main {
	m := &Main{host: host, chosen: map[*mode.Mode]*int{}}
	m.Menu = NewMenu(m.items, func() draw.Theme { return host.Settings().Theme })
	m.SwitchLanguage = func() {
		host.SwitchLanguage(func(err error) {
			if err != nil {
				m.Say(fmt.Sprintf("Not saved: %v", err))
			}
		})
	}
	if host.IsGuest() {
		m.Note = screen.GuestNote
	}
	m.findResumable()
	m.loadBotRecords()
	return m
}

// currentGame returns the latest game, if it can go on.
func (m *Main) currentGame() (*match.Match, bool) {
	if s := m.host.Session(); s != nil && !s.Match.Over() {
		return s.Match, true
	}
	return nil, false
}

func (m *Main) findResumable() {
	currentID := ""
	if game, playing := m.currentGame(); playing {
		currentID = game.Header.ID
	}
	m.resumable, m.resumableAsOf = nil, m.host.Session()
	replays := m.host.Replays()
	m.host.Await(func(context.Context) func() {
		stored, _ := replays.LatestUnfinished(currentID)
		return func() { m.resumable = stored }
	})
}

// Refresh implements screen.Refresher. Games played since the menu opened change which game Resume
// would continue.
func (m *Main) Refresh() {
	if m.resumableAsOf != m.host.Session() {
		m.findResumable()
	}
	m.loadBotRecords()
}

func (m *Main) items() []Item {
	host, modes := m.host, mode.Builtin.Main()
	items := m.unfinishedItems()
	for i, each := range modes {
		item := m.modeItem(each)
		item.Gap = i == 0 && len(items) > 0
		items = append(items, item)
	}
	open := func(p Page) func() { return func() { host.Open(p) } }
	return append(items,
		Item{Label: "Together", About: "Host a room or join one: versus or a race, for up to eight", Gap: true, Do: open(Together)},
		Item{Label: "Practice", About: "Puzzles, openers and finesse, with a new puzzle each day", Do: open(Practice)},
		Item{Label: "Custom", About: "Play by rules of your own", Do: open(Custom)},
		Item{
			Label: "Demo", About: "Watch the computer play", Choice: &Choice{Labels: modes.Names(), Index: &m.demo},
			Do: func() { host.Demo(mode.Game{Mode: modes[m.demo]}) },
		},
		Item{Label: "Scores", About: "The ten best games of each mode", Foot: true, Do: open(Scores)},
		Item{Label: "Replays", About: "Watch, resume, verify or export a recorded game", Foot: true, Do: open(Replays)},
		Item{Label: "Statistics", About: "Your totals, and the trend of each mode", Foot: true, Do: open(Statistics)},
		Item{Label: "Settings", About: "Name, look, keys and handling", Foot: true, Do: open(Settings)},
		Item{Label: "Exit", About: "Back to the shell", Foot: true, Do: host.Exit},
	)
}

// unfinishedItems returns the items that lead back to the current game and to an earlier unfinished
// game.
func (m *Main) unfinishedItems() (items []Item) {
	if game, playing := m.currentGame(); playing {
		items = append(items, Item{Label: "Continue", Detail: game.Game.Mode.Title(), About: "Go back to the game that you left", Do: m.host.BackToGame})
	}
	if s := m.resumable; s != nil {
		about := fmt.Sprintf("Go on with your game of %v, at %d points and %d lines",
			s.Header.Date.Local().Format("2 January"), s.Player().Game.Score, s.Player().Game.Lines)
		items = append(items, Item{Label: "Resume", Detail: s.Game.Mode.Title(), About: about, Do: m.resume})
	}
	return items
}

func (m *Main) resume() {
	m.host.Resume(func(err error) {
		m.resumable = nil
		if err != nil {
			m.Say(err.Error())
		}
	})
}
