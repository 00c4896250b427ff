package menu

import (
	"strings"
	"testing"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func sampleItems() []Item {
	var items []Item
	for label := range strings.FieldsSeq(`Continue Classic Marathon Sprint Ultra Dig Settings Exit`) {
		items = append(items, Item{Label: label, Gap: label == "Classic"})
	}
	items[2].Detail, items[2].About = "1234567", "Clear 150 lines while the pieces fall faster at every level."
	items[2].Choice = &Choice{Labels: []string{"Level 1", "Level 2", "Endless"}, Index: new(int)}
	items[3].Detail = "0:58.204"
	return items
}

func mainOf(items *[]Item) *Menu {
	return NewMenu(func() []Item { return *items }, func() draw.Theme { return config.Standard })
}

func TestPage(t *testing.T) {
	screentest.CheckPage(t, "main.txt", func() tui.Scene {
		m := mainOf(new(sampleItems()))
		screentest.Tap(m, tui.Down, tui.Down)
		return m
	})
}

func TestMainMenu(t *testing.T) {
	items, started := sampleItems(), 0
	items[2].Do = func() { started++ }
	m := mainOf(&items)
	screentest.Tap(m, 'j', 's', 'h')
	screentest.See(t, m, "← Endless →", "Continue", "Exit")

	items = items[1:] // the selection stays on Marathon
	m.Say("It broke.")
	m.Key(0, tui.Key{Code: tui.Enter, Phase: tui.Repeat})
	m.Key(0, tui.Key{Code: tui.Down, Phase: tui.Release})
	screentest.See(t, m, "It broke.", "> Marathon")
	screentest.Tap(m, tui.Enter)
	if started != 1 || strings.Contains(screentest.Text(m), "It broke.") {
		t.Errorf("started %d times, showing:\n%s", started, screentest.Text(m))
	}
	screentest.Tap(m, tui.Up, tui.Up)
	screentest.See(t, m, "> Exit")
	items = items[:2]
	screentest.See(t, m, "> Marathon")
}
