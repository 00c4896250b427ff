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
	"tetris/internal/tui"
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
	Push(tui.Scene)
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
	// unfinished is the index of the game that Continue is set to.
	unfinished int
	botRecords map[*mode.Mode]replaystore.Records
}

// New returns the main menu.
func New(host Host) *Main {
	m := &Main{host: host, chosen: map[*mode.Mode]*int{}}
	m.Menu = m.newPage("", m.items)
	m.findResumable()
	return m
}

// newPage returns the main menu's first page, or one that it leads to.
func (m *Main) newPage(title string, items func() []Item) *Menu {
	page := NewMenu(items, func() draw.Theme { return m.host.Settings().Theme })
	page.Title = title
	page.SwitchLanguage = func() {
		m.host.SwitchLanguage(func(err error) {
			if err != nil {
				page.Say(fmt.Sprintf("Not saved: %v", err))
			}
		})
	}
	if m.host.IsGuest() {
		page.Note = screen.GuestNote
	}
	return page
}

// currentGame returns the latest game, if it can go on.
func (m *Main) currentGame() (*match.Match, bool) {
	if s := m.host.Session(); s != nil && !s.Match.Over() {
		return s.Match, true
	}
	return nil, false
}

func (m *Main) findResumable() {
	m.resumable, m.resumableAsOf, m.unfinished = nil, m.host.Session(), 0
	currentID := ""
	if game, playing := m.currentGame(); playing {
		currentID = game.Header.ID
		if game.Player().Stats.Pieces == 0 { // A player who comes here at once has come for the earlier game.
			m.unfinished = 1
		}
	}
	replays := m.host.Replays()
	m.host.Await(func(context.Context) func() {
		stored, _ := replays.LatestUnfinished(currentID)
		return func() { m.resumable = stored }
	})
}

// Refresh implements screen.Refresher. Games played since the menu opened change which games can be
// continued.
func (m *Main) Refresh() {
	if m.resumableAsOf != m.host.Session() {
		m.findResumable()
	}
}

func (m *Main) opener(p Page) func() { return func() { m.host.Open(p) } }

func (m *Main) items() (items []Item) {
	if item, found := m.continueItem(); found {
		items = append(items, item)
	}
	classic := m.modeItem(mode.Classic)
	classic.Gap = len(items) > 0
	return append(items, classic,
		Item{Label: "Modes", About: "Marathon, sprint, NES, versus and more, or rules of your own", Do: m.openModes},
		Item{Label: "Practice", About: "Puzzles, openers and finesse, with a new puzzle each day", Do: m.opener(Practice)},
		Item{Label: "Together", About: "Host a room or join one: versus, a race or a contest", Do: m.opener(Together)},
		Item{Label: "Records", About: "Scores, replays and statistics", Gap: true, Do: func() { m.host.Push(m.newPage("RECORDS", m.recordItems)) }},
		Item{Label: "Settings", About: "Name, look, keys and handling", Do: m.opener(Settings)},
		Item{Label: "Exit", About: "Back to the shell", Do: m.host.Exit},
	)
}

func (m *Main) recordItems() []Item {
	return []Item{
		{Label: "Scores", About: "The ten best games of each mode", Do: m.opener(Scores)},
		{Label: "Replays", About: "Watch, resume, verify or export a recorded game", Do: m.opener(Replays)},
		{Label: "Statistics", About: "Your totals, and the trend of each mode", Do: m.opener(Statistics)},
	}
}

// continueItem leads back to the current game or to an earlier unfinished game. If there are both, Left and Right
// choose between them.
func (m *Main) continueItem() (item Item, found bool) {
	var games []Item
	if game, playing := m.currentGame(); playing {
		games = append(games, Item{Detail: game.Game.Mode.Title(), About: "Go back to the game that you left", Do: m.host.BackToGame})
	}
	if s := m.resumable; s != nil {
		about := fmt.Sprintf("Go on with your game of %v, at %d points and %d lines",
			s.Header.Date.Local().Format("2 January"), s.Player().Game.Score, s.Player().Game.Lines)
		games = append(games, Item{Detail: s.Game.Mode.Title(), About: about, Do: m.resume})
	}
	if len(games) == 0 {
		return Item{}, false
	}
	item = games[m.unfinished%len(games)]
	item.Label = "Continue"
	if len(games) > 1 {
		item.Choice = &Choice{Labels: []string{"this game", "an earlier game"}, Index: &m.unfinished}
	}
	return item, true
}

func (m *Main) resume() {
	m.host.Resume(func(err error) {
		m.resumable = nil
		if err != nil {
			m.Say(err.Error())
		}
	})
}
