package menu

import (
	"context"
	"fmt"
	"slices"

	"tetris/internal/game/mode"
	"tetris/internal/game/store/replaystore"
	"tetris/internal/game/text"
)

// modesPage lists the modes other than the classic game.
type modesPage struct {
	*Menu
	main *Main
}

func (m *Main) openModes() {
	page := modesPage{m.newPage("MODES", m.modeItems), m}
	page.Refresh()
	m.host.Push(page)
}

// Refresh implements screen.Refresher. It counts the wins and losses against bots, in the background.
func (p modesPage) Refresh() {
	replays := p.main.host.Replays()
	p.main.host.Go(func(ctx context.Context) func() {
		against := map[*mode.Mode]replaystore.Records{}
		for _, each := range [...]*mode.Mode{mode.Versus, mode.VersusPlus} {
			against[each], _ = replays.Records(ctx, each) // The statistics page reports any error.
		}
		return func() { p.main.botRecords = against }
	})
}

func (m *Main) modeItems() (items []Item) {
	modes := mode.Builtin.Main()
	for _, each := range modes {
		if each != mode.Classic {
			items = append(items, m.modeItem(each))
		}
	}
	return append(items,
		Item{Label: "Custom", About: "Play by rules of your own", Gap: true, Do: m.opener(Custom)},
		Item{
			Label: "Demo", About: "Watch the computer play", Choice: &Choice{Labels: modes.Names(), Index: &m.demo},
			Do: func() { m.host.Demo(mode.Game{Mode: modes[m.demo]}) },
		},
	)
}

// variant is one way to play a mode.
type variant struct {
	label string
	game  mode.Game
}

// variantsOf lists the variants of a mode that the menu offers, and gives the index of the default.
func variantsOf(m *mode.Mode) (all []variant, usual int) {
	game := mode.Game{Mode: m}
	switch {
	case m.IsMatch():
		for _, bots := range [...]int{1, 3, mode.MaxSeats - 1} {
			for level := 1; level <= mode.MaxBot; level++ {
				label := text.Opponents(replaystore.Opponents{Level: level, Bots: bots})
				all = append(all, variant{label, game.Against(slices.Repeat([]int{level}, bots)...)})
			}
		}
		return slices.Insert(all, mode.MaxBot, variant{"two players", game.Against(0)}), 0
	case m.Lengths != nil:
		for _, length := range m.Lengths {
			all = append(all, variant{fmt.Sprintf("%d lines", length), game.WithLength(length)})
		}
		return all, slices.Index(m.Lengths, m.Length())
	case m.LevelSelectable:
		for ; game.Setup.ExtraLevels < m.Levels(); game.Setup.ExtraLevels++ {
			all = append(all, variant{fmt.Sprintf("level %d", game.FirstLevel()), game})
		}
		if m.CanBeEndless() {
			all = append(all, variant{"endless", mode.Game{Mode: m, Endless: true}})
		}
	}
	return all, 0
}

func (m *Main) modeItem(listed *mode.Mode) Item {
	each, hasPlus := listed.Plus()
	if !m.plus {
		each = listed
	}
	game, item := mode.Game{Mode: each}, Item{Label: each.Title(), About: each.About}
	if hasPlus {
		item.Plus = &m.plus
	}
	if variants, usual := variantsOf(each); variants != nil {
		if m.chosen[listed] == nil {
			m.chosen[listed] = &usual
		}
		item.Choice, game = &Choice{Index: m.chosen[listed]}, variants[*m.chosen[listed]].game
		for _, v := range variants {
			item.Choice.Labels = append(item.Choice.Labels, v.label)
		}
	}
	if best, found := m.host.Records().Best(game, ""); found {
		item.Detail = text.Achievement(each.Rank, best)
	}
	if o, areBots := replaystore.OpponentsOf(game); areBots && m.botRecords[each][o] != (replaystore.Record{}) {
		item.Detail = text.WonAndLost(m.botRecords[each][o])
	}
	item.Do = func() { m.host.PlayFromMenu(game) }
	return item
}
