package screen

import (
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/game/replaystore"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

var (
	full    = tui.Display{Size: tui.Size{Cols: 60, Rows: 29}, Colors: 256, HalfBlock: 1}
	roomy   = tui.Display{Size: tui.Size{Cols: 120, Rows: 40}, Colors: 256, HalfBlock: 1}
	compact = tui.Display{Size: tui.Size{Cols: 80, Rows: 24}, Colors: 256, HalfBlock: 1}
)

// sitting plays a scene by hand, with a clock of its own.
type sitting struct {
	*App
	t   *testing.T
	now time.Duration
	// posted has what background work wants run.
	posted chan func()
}

func sit(t *testing.T, setup engine.Setup, record int) *sitting {
	return sitAt(t, mode.Game{Mode: mode.Classic, Setup: setup}, scores.Entry{Score: record})
}

func sitAt(t *testing.T, game mode.Game, record scores.Entry) *sitting {
	dir := t.TempDir()
	store := scores.NewStore(dir)
	if record.ID = "old"; record.Score > 0 {
		if _, err := store.Save(game.Table(), rankingOf(game.Mode), record); err != nil {
			t.Fatal(err)
		}
	}
	book := OpenScorebook(store, func(func()) {})
	posted := make(chan func(), 100)
	app := New(Options{
		Settings: config.Default(), SaveSettings: func(config.Settings) error { return nil },
		Name:   func(config.Settings) string { return "ada" },
		Scores: book, Seed: func() uint64 { return game.Setup.Seed }, Today: time.Now,
		Replays: replaystore.In(dir), Post: func(f func()) { posted <- f },
	})
	t.Cleanup(func() { app.Close() })
	app.Play(0, game)
	return &sitting{t: t, App: app, posted: posted}
}

func (s *sitting) tap(codes ...tui.Code) {
	for _, code := range codes {
		s.Key(s.now, tui.Key{Code: code})
	}
}

func (s *sitting) wait(d time.Duration) {
	s.now += d
	s.Advance(s.now)
}

func (s *sitting) engine() *engine.Game { return &s.game.player().Game }

func (s *sitting) canvas(d tui.Display) *tui.Canvas {
	c := tui.NewCanvas(s.Layout(d), d)
	s.Draw(c)
	return c
}

func (s *sitting) see(text string) {
	s.t.Helper()
	if screen := s.canvas(roomy).String(); !strings.Contains(screen, text) {
		s.t.Errorf("no %q in:\n%s", text, screen)
	}
}

func (s *sitting) topOut() {
	for !s.game.player().Ended() {
		s.game.act(s.now, binding{command: config.HardDrop}, tui.Tap)
	}
}

func TestGoldenScreens(t *testing.T) {
	ascii := func(d tui.Display) tui.Display {
		d.ASCII, d.HalfBlock = true, 0
		return d
	}
	wide := compact
	wide.Wide, wide.HalfBlock = true, 2
	displays := map[string]tui.Display{
		"60x29": full, "80x24": compact, "60x29-ascii": ascii(full), "80x24-ascii": ascii(compact), "80x24-wide": wide,
	}
	for name, d := range displays {
		s := sit(t, engine.Setup{Seed: 42}, 120)
		enginetest.Fill(s.engine(), `
			L.............Z...
			L...OO...T...ZZ..I
			LL..OO..TTT..ZSS.I
			JJJIIII.OOLLLSS..I
			ZZJTTTS.OOLIIIIJJI`)
		s.wait(3 * time.Second)
		screens := s.canvas(d).String()
		s.tap('s')
		screens += s.canvas(d).String()
		s.tap('x', '?')
		screens += s.canvas(d).String()
		s.tap('x')
		s.topOut()
		testkit.Golden(t, "classic-"+name+".txt", screens+s.canvas(d).String())
	}
}

func TestPieceColours(t *testing.T) {
	for letter, want := range map[engine.Sequence]tui.Color{
		"T": tui.BrightMagenta, "L": tui.BrightRed, "J": tui.BrightRed, "S": tui.BrightGreen,
		"Z": tui.BrightGreen, "O": tui.BrightYellow, "I": tui.BrightCyan,
	} {
		s := sit(t, engine.Setup{Pieces: letter}, 0)
		cell := s.engine().Rules.Form(s.engine().Piece).Cells[0]
		light := full
		light.Light = true
		for d, want := range map[tui.Display]tui.Color{full: want, light: want.Dark()} {
			c := s.canvas(d)
			_, inWell := c.At(2*(8+int(cell.X)), int(cell.Y))
			_, inPanel := c.At(2*(23+int(cell.X)), 3+int(cell.Y))
			if inWell.Fg != want || inPanel.Fg != want {
				t.Errorf("%s is %d and %d, want %d", letter, inWell.Fg, inPanel.Fg, want)
			}
		}
	}
}

func TestAPauseStopsTimeAndItsLastKeyDoesNothingElse(t *testing.T) {
	s := sit(t, engine.Setup{}, 0)
	before := s.engine().Piece
	s.wait(200 * time.Millisecond)
	s.tap('s')
	if s.Deadline() != tui.Never {
		t.Errorf("a paused game wants to wake at %v", s.Deadline())
	}
	s.wait(time.Hour)
	s.Key(s.now, tui.Key{Code: 's', Phase: tui.Repeat})
	s.Key(s.now, tui.Key{Code: 's', Phase: tui.Release})
	s.see("PAUSED")
	s.tap(tui.Left)
	if s.engine().Piece != before || s.Deadline() != s.now+300*time.Millisecond {
		t.Errorf("piece %+v, deadline in %v", s.engine().Piece, s.Deadline()-s.now)
	}
}

func TestRestartAndExitWorkInAPause(t *testing.T) {
	s := sit(t, engine.Setup{}, 0)
	s.tap(tui.Up, 's', 'r')
	if s.engine().Placed != 0 || s.game.match.Paused() {
		t.Error("R did not restart")
	}
	if s.tap('s', tui.Esc); !s.Done() {
		t.Error("Esc did not exit")
	}
}

func TestGameOverIgnoresKeysForHalfASecond(t *testing.T) {
	s := sit(t, engine.Setup{}, 0)
	s.topOut()
	s.wait(499 * time.Millisecond)
	s.tap('y', 'n', 'r', tui.Esc)
	if s.see("GAME OVER"); s.Done() {
		t.Error("a key got through")
	}
	s.wait(time.Millisecond)
	if s.tap('n'); !s.Done() {
		t.Error("N did not exit")
	}
}

func TestGameOverComparesWithTheRecord(t *testing.T) {
	for score, want := range map[int][2]string{80: {"beaten", "by 30"}, 50: {"tied", "at 50"}, 10: {"missed", "by 40"}} {
		s := sit(t, engine.Setup{}, 50)
		s.engine().Score = score
		s.wait(0)
		s.topOut()
		s.see(want[0])
		s.see(want[1])
	}
}

func TestLongNumbersNeverTouchTheWall(t *testing.T) {
	for _, record := range []int{99_999, 100_000, 999_999_999, 1<<31 - 1} {
		c := sit(t, engine.Setup{}, record).canvas(full)
		left, _ := c.At(38, 24)
		gap, _ := c.At(57, 24)
		if left != "■" || gap != " " {
			t.Errorf("record %d:\n%s", record, c)
		}
	}
}
