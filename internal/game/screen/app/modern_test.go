package app

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

func TestModernGoldenScreens(t *testing.T) {
	small := tui.Display{Size: tui.Size{Cols: 56, Rows: 23}, ASCII: true, Colors: 8}
	for name, d := range map[string]tui.Display{"80x24": compact, "56x23-ascii": small} {
		p := playGame(t, mode.Game{Mode: mode.Sprint, Setup: engine.Setup{Seed: 42}}, scores.Entry{Score: 9000, Lines: 40, Played: 75 * time.Second})
		p.tap('c')
		p.engine().Streak = engine.Streak{Clears: 1, Difficult: true}
		enginetest.Pose(t, p.engine(), "JJt....... Jtt.SSLLLI JZtOOSSLII ZZ.OOIIIII")
		p.wait(400 * ms)
		p.tap('z', tui.Space)
		p.wait(1500 * ms)
		screens := p.canvas(d).String()
		p.tap('?')
		screens += p.canvas(d).String()
		p.tap('x')
		p.wait(59 * time.Second)
		p.engine().Lines = 40
		p.tap(tui.Space)
		testkit.Golden(t, "sprint-"+name+".txt", screens+p.canvas(d).String())
	}
}

func TestEveryModeFits80x23AndShowsItsPanel(t *testing.T) {
	d := compact
	d.Rows = 23
	for _, m := range mode.Builtin.Current() {
		if m.Layout != mode.ModernLayout {
			continue
		}
		for theme := config.Standard; theme <= config.Monochrome; theme++ {
			p := playModern(t, m, "")
			p.settings.current.Theme = theme
			screen := p.canvas(d).String()
			for _, want := range []string{strings.ToUpper(m.Title()), "Lines", "Time", "Pieces/s", "hard drop", "Esc"} {
				if !strings.Contains(screen, want) || !d.Holds(p.Layout(d)) {
					t.Errorf("no %q in:\n%s", want, screen)
				}
			}
		}
	}
}

func TestAPanelShowsEachFigureOnceAndOnlyIfItMatters(t *testing.T) {
	for m, want := range map[*mode.Mode]string{
		mode.Sprint: "Lines Time Pieces/s", mode.Dig: "Lines Level Time Pieces/s",
		mode.Marathon: "Lines Score Level Time Pieces/s", mode.Ultra: "Time Score Lines Level Pieces/s",
	} {
		screen := playModern(t, m, "").canvas(compact).String()
		if got := regexp.MustCompile(`Lines|Score|Level|Time|Pieces/s|Garbage`).FindAllString(screen, -1); strings.Join(got, " ") != want {
			t.Errorf("want %s in:\n%s", want, screen)
		}
	}
}

func TestTheLegendCanBeHidden(t *testing.T) {
	for _, game := range []mode.Game{{Mode: mode.Sprint}, {Mode: mode.NES}, mode.Game{Mode: mode.Versus}.Against(1)} {
		p := playGame(t, game, scores.Entry{})
		p.see("pause")
		p.settings.current.Legend = false
		if p.shows("pause") {
			t.Errorf("\n%s", p.canvas(roomy))
		}
		p.tap('?')
		p.see("Pause")
	}
}

func TestTheMenuIsShort(t *testing.T) {
	p := open(t, t.TempDir(), 1)
	p.choose()
	var labels []string
	for range 8 {
		labels = append(labels, regexp.MustCompile(`> (\w+)`).FindStringSubmatch(p.canvas(roomy).String())[1])
		p.tap(tui.Down)
	}
	if got := strings.Join(labels, " "); got != "Classic Modes Practice Together Records Settings Exit Classic" {
		t.Error(got)
	}
}

func TestARunningClockRedrawsOnlyItselfTenTimesASecond(t *testing.T) {
	p := playModern(t, mode.Zen, "")
	p.wait(30 * ms)
	p.tap(tui.Space)
	wakes := 0
	for last := strings.Split(p.canvas(compact).String(), "\n"); p.now < 2*time.Second; wakes++ {
		p.wait(p.Deadline() - p.now)
		next := strings.Split(p.canvas(compact).String(), "\n")
		for i := range next {
			if changed := next[i] != last[i]; changed != strings.Contains(next[i], "Time") && !strings.Contains(next[i], "Pieces/s") {
				t.Fatalf("at %v:\n%s\n%s", p.now, last[i], next[i])
			}
		}
		last = next
	}
	p.tap('p')
	if wakes != 20 || p.Deadline() != tui.Never {
		t.Errorf("%d wakes in two seconds; paused, the deadline is %v", wakes, p.Deadline())
	}
}

func TestAHeldKeyAcrossPauseAndFocusLoss(t *testing.T) {
	tests := map[string]struct {
		meanwhile func(*player)
		column    int8
	}{
		"still held":              {func(p *player) { p.tap('p') }, 0},
		"let go in a pause":       {func(p *player) { p.tap('p'); p.key(tui.Left, tui.Release) }, 3},
		"let go with Ctrl":        {func(p *player) { p.tap('p'); p.Key(p.now, tui.Key{Code: tui.Left, Phase: tui.Release, Ctrl: true}) }, 3},
		"the focus was lost":      {func(p *player) { p.Pause(p.now) }, 3},
		"an input method came on": {func(p *player) { p.Key(p.now, tui.Key{Code: tui.Unnamed, FromInputMethod: true}) }, 3},
		"the menu was open":       {func(p *player) { p.tap('m', tui.Esc) }, 3},
	}
	for name, tt := range tests {
		p := playModern(t, mode.Zen, "O")
		p.key(tui.Left, tui.Press)
		p.wait(100 * ms)
		tt.meanwhile(p)
		p.wait(time.Minute)
		if p.engine().Piece.X != 3 {
			t.Errorf("%s: the piece moved in the pause", name)
		}
		p.tap(tui.Enter)
		p.key(tui.Left, tui.Repeat)
		p.wait(time.Second)
		if p.engine().Piece.X != tt.column {
			t.Errorf("%s: column %d, want %d", name, p.engine().Piece.X, tt.column)
		}
	}
}

func TestWhichGamesEnterWhichTable(t *testing.T) {
	tests := []struct {
		game  mode.Game
		table string
	}{
		{mode.Game{Mode: mode.Marathon}, "marathon"},
		{mode.Game{Mode: mode.Marathon, Endless: true, Setup: engine.Setup{ExtraLevels: 4}}, "marathon-endless-level5"},
		{mode.Game{Mode: mode.Ultra, Setup: engine.Setup{Pieces: "I"}}, "ultra-practice"},
		{mode.Game{Mode: mode.Sprint}, ""}, // not finished
		{mode.Game{Mode: mode.Master}, ""}, // no line
		{mode.Game{Mode: mode.Zen}, ""},
	}
	for _, tt := range tests {
		p := playGame(t, tt.game, scores.Entry{})
		p.tap(tui.Space, tui.Esc)
		got := ""
		for _, table := range p.tables() {
			got += table.Name
		}
		if got != tt.table {
			t.Errorf("%s went to %q, want %q", tt.game.Table(), got, tt.table)
		}
	}
}

func TestTheMenuLeadsToGamesAndBack(t *testing.T) {
	p := playClassic(t, engine.Setup{}, 0)
	p.tap(tui.Up, 'm')
	p.settle()
	p.see("Continue")
	p.tap(tui.Enter)
	p.see("PAUSED")
	if p.engine().Placed != 1 {
		t.Error("Continue did not go back to the game")
	}
	p.choose("Modes")
	p.tap(tui.Right, tui.Right, tui.Enter)
	p.settle()
	p.see("Which keys")
	p.tap(tui.Down, tui.Enter)
	p.see("MARATHON")
	if p.engine().Level() != 3 {
		t.Errorf("level %d", p.engine().Level())
	}
	p.tap(tui.Esc)
	p.settle()
	p.see("MODES")
	p.tap(tui.Esc)
	p.settle()
	p.see("Continue")
	p.tap(tui.Esc)
	if !p.Done() {
		t.Error("Esc did not leave the menu")
	}
}

func TestAnInputMethodPausesAndIsExplainedUntilItIsOff(t *testing.T) {
	for _, m := range []*mode.Mode{mode.Classic, mode.Sprint} {
		p := playModern(t, m, "")
		for range 2 {
			p.Key(p.now, tui.Key{Code: '你', Text: '你', FromInputMethod: true})
			if screen := p.canvas(compact).String(); !p.match().Paused() || !strings.Contains(screen, "English") {
				t.Errorf("\n%s", screen)
			}
		}
		p.tap('x', 's')
		if screen := p.canvas(compact).String(); strings.Contains(screen, "English") {
			t.Errorf("the advice has stayed:\n%s", screen)
		}
	}
}
