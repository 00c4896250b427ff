package screen

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/screen/menu"
	"tetris/internal/tui"
)

// mainMenu is the menu with the choices made on it.
type mainMenu struct {
	*menu.Main
	app *App
	// start indexes startLabels.
	start int
	// opponent indexes opponentLabels, and shown the modes of the demo.
	opponent, shown int
	// stored is the latest unfinished game on disk, as it was after the game storedAfter.
	stored      *match.Match
	storedAfter *game
}

// Menu opens the menu, over the game if there is one. It closes every other screen:
// all can be reached again from here, and would otherwise pile up.
func (a *App) Menu() {
	a.screens = slices.DeleteFunc(a.screens, func(s tui.Scene) bool {
		if w, ok := s.(*watch); ok {
			w.close()
		}
		return s != tui.Scene(a.game)
	})
	m := &mainMenu{app: a}
	m.findStored()
	m.Main = menu.NewMain(m.items, func() draw.Theme { return a.Settings.Theme })
	a.push(m)
}

func (m *mainMenu) findStored() {
	a := m.app
	if a.game == nil || a.game.match.Ended() {
		m.storedAfter = a.game
		a.closer.Wait() // for the file of a game just left
		m.stored, _ = a.Replays.LatestUnfinished()
	}
}

// Advance implements tui.Scene. Games played since the menu opened change which
// one Resume would go on with.
func (m *mainMenu) Advance(time.Duration) {
	if m.storedAfter != m.app.game {
		m.findStored()
	}
}

func (m *mainMenu) items() []menu.Item {
	a := m.app
	var items []menu.Item
	if g := a.game; g != nil && !g.match.Ended() {
		items = append(items, menu.Item{
			Label: "Continue", Detail: g.match.Game.Mode.Title(), About: "Go back to the game that you left", Do: m.goBack,
		})
	} else if s := m.stored; s != nil {
		about := fmt.Sprintf("Go on with your game of %s, at %d points and %d lines",
			s.Header.Date.Local().Format("2 January"), s.Player().Game.Score, s.Player().Game.Lines)
		items = append(items, menu.Item{Label: "Resume", Detail: s.Game.Mode.Title(), About: about, Do: m.resume})
	}
	for i, each := range mode.All() {
		item := m.modeItem(each)
		item.Gap = i == 0 && len(items) > 0
		items = append(items, item)
	}
	return append(items,
		menu.Item{
			Label: "Demo", About: "Watch the computer play", Choice: &menu.Choice{Labels: mode.Names(), Index: &m.shown},
			Do: func(now time.Duration) { a.Demo(now, mode.Game{Mode: mode.All()[m.shown]}) },
		},
		menu.Item{Label: "Scores", About: "The ten best games of each mode", Gap: true, Do: m.openScores},
		menu.Item{Label: "Replays", About: "Watch, resume, verify or export a recorded game", Do: m.openReplays},
		menu.Item{Label: "Statistics", About: "Your totals, and the trend of each mode", Do: m.openStatistics},
		menu.Item{Label: "Settings", About: "Name, keys, handling and theme", Do: m.openSettings},
		menu.Item{Label: "Exit", About: "Back to the shell", Do: func(time.Duration) { a.screens = nil }},
	)
}

func (m *mainMenu) goBack(time.Duration) {
	a := m.app
	if slices.Contains(a.screens, tui.Scene(a.game)) {
		a.remove(m)
		return
	}
	a.game.left = false
	a.push(a.game)
}

func (m *mainMenu) resume(time.Duration) {
	m.stored = nil
	if err := m.app.Resume(); err != nil {
		m.Say(err.Error())
	}
}

// startLabels are the ways to start an open mode: at each level, or with no end.
func startLabels() []string {
	var labels []string
	for level := 1; level <= mode.MaxLevel; level++ {
		labels = append(labels, "level "+strconv.Itoa(level))
	}
	return append(labels, "endless")
}

func opponentLabels() []string {
	var labels []string
	for level := 1; level <= mode.MaxBot; level++ {
		labels = append(labels, "bot "+strconv.Itoa(level))
	}
	return append(labels, "two players")
}

func (m *mainMenu) modeItem(each *mode.Mode) menu.Item {
	game := mode.Game{Mode: each}
	item := menu.Item{Label: each.Title(), About: each.About}
	if each.Open {
		item.Choice = &menu.Choice{Labels: startLabels(), Index: &m.start}
		game.Setup, game.Endless = engine.Setup{ExtraLevels: m.start % mode.MaxLevel}, m.start == mode.MaxLevel
	}
	if game.Seats() == 2 {
		item.Choice = &menu.Choice{Labels: opponentLabels(), Index: &m.opponent}
		game.Bot = (m.opponent + 1) % (mode.MaxBot + 1)
	}
	if best, found := m.app.Scores.best(game.Table(), rankingOf(each), ""); found {
		item.Detail = achievement(rankingOf(each), best)
	}
	item.Do = func(now time.Duration) { m.app.Play(now, game) }
	return item
}

func (m *mainMenu) openScores(time.Duration) {
	first := ""
	if g := m.app.game; g != nil {
		first = g.match.Game.Table()
	}
	browser := menu.NewScores(m.app.Scores.tables, first)
	browser.Theme = m.app.Settings.Theme
	browser.Watch = func(now time.Duration, id string) error {
		r, err := m.app.Replays.Find(id)
		if err == nil {
			m.app.Watch(now, r)
		}
		return err
	}
	m.app.push(browser)
}

func (m *mainMenu) openSettings(time.Duration) {
	a := m.app
	a.push(menu.NewSettings(a.Settings, a.Name(config.Settings{}), func(s config.Settings) error {
		a.Settings = s
		return a.SaveSettings(s)
	}))
}
