package screen

import (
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

const ms = time.Millisecond

func sitModern(t *testing.T, m *mode.Mode, pieces engine.Sequence) *sitting {
	return sitAt(t, mode.Game{Mode: m, Setup: engine.Setup{Seed: 42, Pieces: pieces}}, scores.Entry{})
}

func (s *sitting) key(code tui.Code, phase tui.Phase) {
	s.Key(s.now, tui.Key{Code: code, Phase: phase})
}

func TestModernGoldenScreens(t *testing.T) {
	small := tui.Display{Size: tui.Size{Cols: 56, Rows: 23}, ASCII: true, Colors: 8}
	for name, d := range map[string]tui.Display{"80x24": compact, "56x23-ascii": small} {
		s := sitAt(t, mode.Game{Mode: mode.Sprint, Setup: engine.Setup{Seed: 42}}, scores.Entry{Score: 9000, Lines: 40, Played: 75 * time.Second})
		s.tap('c')
		s.engine().Streak = engine.Streak{Clears: 1, Difficult: true}
		enginetest.Pose(t, s.engine(), "JJt....... Jtt.SSLLLI JZtOOSSLII ZZ.OOIIIII")
		s.wait(400 * ms)
		s.tap('z', tui.Space)
		s.wait(1500 * ms)
		screens := s.canvas(d).String()
		s.tap('?')
		screens += s.canvas(d).String()
		s.tap('x')
		s.wait(59 * time.Second)
		s.engine().Lines = 40
		s.tap(tui.Space)
		testkit.Golden(t, "sprint-"+name+".txt", screens+s.canvas(d).String())
	}
}

func TestEveryModeFits80x23AndShowsItsPanel(t *testing.T) {
	d := compact
	d.Rows = 23
	for _, m := range mode.All()[1:] {
		if m == mode.Versus {
			continue // it has a screen of its own
		}
		for theme := config.Standard; theme <= config.Monochrome; theme++ {
			s := sitModern(t, m, "")
			s.Settings.Theme = theme
			screen := s.canvas(d).String()
			for _, want := range []string{strings.ToUpper(string(m.Name)), "Score", "Lines", "Level", "Time", "Pieces/s", "hard drop", "Esc"} {
				if !strings.Contains(screen, want) || !d.Holds(s.Layout(d)) {
					t.Errorf("no %q in:\n%s", want, screen)
				}
			}
		}
	}
}

func TestARunningClockRedrawsOnlyItselfTenTimesASecond(t *testing.T) {
	s := sitModern(t, mode.Zen, "")
	s.wait(30 * ms)
	s.tap(tui.Space)
	wakes := 0
	for last := strings.Split(s.canvas(compact).String(), "\n"); s.now < 2*time.Second; wakes++ {
		s.wait(s.Deadline() - s.now)
		next := strings.Split(s.canvas(compact).String(), "\n")
		for i := range next {
			if changed := next[i] != last[i]; changed != strings.Contains(next[i], "Time") {
				t.Fatalf("at %v:\n%s\n%s", s.now, last[i], next[i])
			}
		}
		last = next
	}
	if s.tap('p'); wakes != 20 || s.Deadline() != tui.Never {
		t.Errorf("%d wakes in two seconds; paused, the deadline is %v", wakes, s.Deadline())
	}
}

func TestClearedLinesFlashBriefly(t *testing.T) {
	s := sitModern(t, mode.Sprint, "I")
	enginetest.Fill(s.engine(), "#......... ###....###")
	s.tap(tui.Space, 'p')
	if _, style := s.canvas(compact).At(40, 21); style.Attr&tui.Reverse != 0 {
		t.Error("the flash stays in a pause")
	}
	s.tap('p')
	for _, want := range []bool{true, false} {
		if _, style := s.canvas(compact).At(40, 21); (style.Attr&tui.Reverse != 0) != want {
			t.Errorf("at %v, flashing is not %v", s.now, want)
		}
		s.wait(120 * ms)
	}
}

func TestAHeldKeyAcrossPauseAndFocusLoss(t *testing.T) {
	tests := map[string]struct {
		meanwhile func(*sitting)
		column    int8
	}{
		"still held":         {func(s *sitting) { s.tap('p') }, 0},
		"let go in a pause":  {func(s *sitting) { s.tap('p'); s.key(tui.Left, tui.Release) }, 3},
		"let go with Ctrl":   {func(s *sitting) { s.tap('p'); s.Key(s.now, tui.Key{Code: tui.Left, Phase: tui.Release, Ctrl: true}) }, 3},
		"the focus was lost": {func(s *sitting) { s.Pause(s.now) }, 3},
		"the menu was open":  {func(s *sitting) { s.tap('m', tui.Esc) }, 3},
	}
	for name, tt := range tests {
		s := sitModern(t, mode.Zen, "O")
		s.key(tui.Left, tui.Press)
		s.wait(100 * ms)
		tt.meanwhile(s)
		s.wait(time.Minute)
		if s.engine().Piece.X != 3 {
			t.Errorf("%s: the piece moved in the pause", name)
		}
		s.tap(tui.Enter)
		s.key(tui.Left, tui.Repeat)
		if s.wait(time.Second); s.engine().Piece.X != tt.column {
			t.Errorf("%s: column %d, want %d", name, s.engine().Piece.X, tt.column)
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
		s := sitAt(t, tt.game, scores.Entry{})
		s.tap(tui.Space, tui.Esc)
		got := ""
		for table := range s.Scores.own {
			got += table
		}
		if got != tt.table {
			t.Errorf("%s went to %q, want %q", tt.game.Table(), got, tt.table)
		}
	}
}

func TestTheMenuLeadsToGamesAndBack(t *testing.T) {
	s := sit(t, engine.Setup{}, 0)
	s.tap(tui.Up, 'm')
	s.see("Continue")
	s.tap(tui.Enter)
	if s.see("PAUSED"); s.engine().Placed != 1 {
		t.Error("Continue did not go back to the game")
	}
	s.tap('m', tui.Down, tui.Down, tui.Right, tui.Right, tui.Enter)
	if s.see("MARATHON"); s.engine().Level() != 3 {
		t.Errorf("level %d", s.engine().Level())
	}
	s.tap(tui.Esc)
	s.see("Settings")
	if s.tap(tui.Esc); !s.Done() {
		t.Error("Esc did not leave the menu")
	}
}
