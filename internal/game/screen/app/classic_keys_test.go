package app

import (
	"testing"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

func TestTheClassicKeysAreOfferedOnTheWayToTheFirstModernGame(t *testing.T) {
	p := playClassic(t, engine.Setup{}, 0)
	p.tap(tui.Up)
	p.choose("Modes", "Marathon")
	p.see("Which keys")
	screentest.CheckChinese(t, p)
	p.tap(tui.Enter, tui.Space)
	if placed := p.engine().Placed; p.match().Game.Mode != mode.Marathon || placed != 0 {
		t.Errorf("Space has placed %d pieces in %s", placed, p.match().Game.Mode.Name)
	}
	p.tap(tui.Up)
	p.settle()
	saved, err := config.Load(p.options.SettingsPath)
	testkit.Must(t, err)
	if p.engine().Placed != 1 || !saved.Keys.Equal(config.ClassicKeys.Keys()) {
		t.Errorf("Up has placed %d pieces, and the saved keys are %v", p.engine().Placed, saved.Keys)
	}
}

func TestAPlayerWhoKeepsTheModernKeysIsNotAskedAgain(t *testing.T) {
	p := playClassic(t, engine.Setup{}, 0)
	p.choose("Modes", "Marathon")
	p.tap(tui.Down, tui.Enter, tui.Space)
	if p.engine().Placed != 1 {
		t.Error("Space does not drop")
	}
	p.Close()

	p = open(t, p.dir, 1)
	p.Play(mode.Game{Mode: mode.Classic})
	p.choose("Modes", "Sprint")
	p.see("SPRINT")
}
