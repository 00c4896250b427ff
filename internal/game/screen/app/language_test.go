package app

import (
	"strings"
	"testing"

	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/game/practice/opener"
	"tetris/internal/game/practice/puzzle"
	"tetris/internal/game/screen/menu"
	"tetris/internal/game/screen/practice"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

// tour checks the screen in Chinese, now and after each key.
func (p *player) tour(keys ...tui.Code) {
	p.t.Helper()
	p.settle()
	screentest.CheckChinese(p.t, p)
	if len(keys) > 0 {
		p.tap(keys[0])
		p.tour(keys[1:]...)
	}
}

func times(n int, keys ...tui.Code) (all []tui.Code) {
	for range n {
		all = append(all, keys...)
	}
	return all
}

func TestEveryModeInChinese(t *testing.T) {
	for _, m := range mode.Builtin.Current() {
		game := mode.Game{Mode: m}
		if m.IsMatch() {
			game = game.Against(1)
		}
		p := open(t, t.TempDir(), 1)
		p.Play(game)
		p.tour('s', 'x', '?', 'x', 'h', 'f')
		for range 100 { // Zen never ends, and NES has no hard drop.
			p.tap(tui.Space, tui.Up)
			p.wait(5000 * ms)
		}
		p.tour()
		p.Demo(game)
		p.tour('?', 'x', tui.Space)
	}
}

func TestEveryPageInChinese(t *testing.T) {
	p := playClassic(t, mode.Game{}.Setup, 0)
	p.topOut()
	p.Menu()
	p.tour(times(8, tui.Down)...)
	for _, page := range []string{"Modes", "Records"} {
		p.choose(page)
		p.tour(times(12, tui.Right, tui.Left, tui.Down)...)
	}
	for page := menu.Scores; page <= menu.Practice; page++ {
		p.Open(page)
		p.tour(times(32, tui.Down)...)
		p.tap(tui.Esc)
	}
}

func TestEveryExerciseInChinese(t *testing.T) {
	p := open(t, t.TempDir(), 1)
	p.Push(practice.NewPuzzles(p, puzzle.Packs()))
	for _, pack := range puzzle.Packs() {
		p.tour(times(len(pack.Puzzles), 'n')...)
	}
	p.tour('h', '?', 'x', tui.Space, tui.Space, 'v')
	for _, o := range opener.Builtin() {
		p.Push(practice.NewOpener(p, o))
		p.tour('h', tui.Space, tui.Space)
	}
	p.Push(practice.NewFinesse(p))
	p.tour('h', tui.Left, tui.Right, tui.Space)
}

func TestReplaysInChinese(t *testing.T) {
	p := open(t, t.TempDir(), 1)
	for _, name := range []string{"versus-1", "versus-2", "nes-1", "dig-1"} {
		r := goldenReplay(t, name)
		r.Name = "ada"
		p.watch(r)
		p.tour('3', '?', 'x', tui.End)
	}
	p.tour('v', 'n', 'n')
}

func TestTabInTheMenuSwitchesTheLanguageAndOutlastsTheFlag(t *testing.T) {
	p := open(t, t.TempDir(), 1)
	p.options.Languages = Languages{Flag: config.English, System: config.English}
	p.Menu()
	p.settle()
	p.see("Tab 中文")
	p.tap(tui.Tab)
	p.see("模式")
	p.see("Tab English")
	p.settle()
	saved, err := config.Load(p.options.SettingsPath)
	testkit.Must(t, err)
	if saved.Language != config.Chinese {
		t.Errorf("the language is saved as %v", saved.Language)
	}
	p.tap(tui.Tab)
	p.see("Modes")
}

func TestAPlayersOwnWordsAreNotTranslated(t *testing.T) {
	p := open(t, t.TempDir(), 1)
	p.options.Languages.Flag = config.Chinese
	r := goldenReplay(t, "dig-1")
	r.Name = "Exit"
	p.watch(r)
	if got := p.canvas(roomy).String(); !strings.Contains(got, "Exit") || !strings.Contains(got, "退出") {
		t.Errorf("\n%s", got)
	}
}
