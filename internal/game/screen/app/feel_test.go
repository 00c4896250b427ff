package app

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/play"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

// playAsReleased starts a game under the default settings, with some changed.
func playAsReleased(t *testing.T, g mode.Game, changes ...func(*config.Settings)) *player {
	p := open(t, t.TempDir(), 42)
	p.settings.current = config.Default()
	for _, change := range changes {
		change(&p.settings.current)
	}
	p.Play(g)
	return p
}

func (p *player) shows(text string) bool { return strings.Contains(p.canvas(compact).String(), text) }

// runUntil wakes the game at each of its deadlines, as the loop does.
func (p *player) runUntil(end time.Duration) (wakes int) {
	for ; p.Deadline() <= end; wakes++ {
		if p.Deadline() <= p.now {
			p.t.Fatalf("at %v the deadline is %v", p.now, p.Deadline())
		}
		p.wait(p.Deadline() - p.now)
	}
	p.wait(end - p.now)
	return wakes
}

const modernCell = "_▕"

func TestTheCountdownIsOutsideTheClockAndFollowsAPause(t *testing.T) {
	p := playAsReleased(t, mode.Game{Mode: mode.Sprint})
	for round := range play.Time(2) {
		start := p.now
		p.tap(tui.Space)
		if !p.shows("READY") || !p.shows(modernCell) || p.shows("PAUSED") {
			t.Fatalf("\n%s", p.canvas(compact))
		}
		p.runUntil(start + 1199*ms)
		p.see(" GO ")
		p.runUntil(start + 1700*ms)
		if m := p.match(); m.Now() != (round+1)*500*play.Millisecond || m.Locks() != 0 || p.shows(" GO ") {
			t.Fatalf("the clock reads %v, after %d locks", m.Now(), m.Locks())
		}
		p.tap('p')
		p.wait(time.Minute)
		p.tap('x')
	}
}

func TestOnlyRacesCountDown(t *testing.T) {
	for _, m := range mode.Builtin.Current() {
		game := mode.Game{Mode: m}
		if m.IsMatch() {
			game = game.Against(1)
		}
		want := slices.Contains(strings.Fields("sprint sprint-plus ultra dig master versus versus-plus"), string(m.Name))
		if p := playAsReleased(t, game); p.shows("READY") != want {
			t.Errorf("%s:\n%s", m.Name, p.canvas(compact))
		}
		if p := playAsReleased(t, game, func(s *config.Settings) { s.Countdown = 0 }); p.match().Paused() {
			t.Errorf("%s waits with no countdown", m.Name)
		}
	}
}

func TestEachRoundCountsDownAndTakesUpHeldKeys(t *testing.T) {
	p := playAsReleased(t, mode.Game{Mode: mode.Versus}.Against(0))
	p.tap('x')
	p.runUntil(2 * time.Second)
	p.topOut()
	p.key('a', tui.Press)
	p.runUntil(p.now + 2600*ms)
	p.see("READY")
	if m := p.match(); m.Round.Decided || m.Player().Now() != 0 {
		t.Fatalf("the round is at %v", m.Player().Now())
	}
	p.runUntil(p.now + 1600*ms)
	if x := p.engine().Piece.X; x != 0 {
		t.Errorf("the piece is in column %d", x)
	}
}

func TestADirectionHeldThroughTheCountdownStartsCharged(t *testing.T) {
	for m, column := range map[*mode.Mode]int8{mode.Sprint: 0, modetest.First(mode.Sprint): 2} {
		p := playAsReleased(t, mode.Game{Mode: m, Setup: engine.Setup{Pieces: "T"}})
		p.key(tui.Left, tui.Press)
		p.runUntil((1200 + 2*33) * ms)
		if p.engine().Piece.X != column {
			t.Errorf("version %d: the piece is in column %d, want %d", m.Version, p.engine().Piece.X, column)
		}
	}
}

func TestASecondKeyForTheSameMoveStepsAndDoesNotCharge(t *testing.T) {
	p := playAsReleased(t, mode.Game{Mode: mode.Zen, Setup: engine.Setup{Pieces: "T"}}, func(s *config.Settings) { s.Keys = s.Keys.Bind(config.Left, "j") })
	p.key(tui.Left, tui.Press)
	p.key('j', tui.Press)
	p.runUntil(160 * ms)
	if p.engine().Piece.X != 1 {
		t.Errorf("the piece is in column %d", p.engine().Piece.X)
	}
}

func TestAKeyHeldThroughARestartCountsAsHeld(t *testing.T) {
	for _, m := range []*mode.Mode{mode.Classic, mode.Marathon, mode.Sprint} {
		p := playAsReleased(t, mode.Game{Mode: m, Setup: engine.Setup{Pieces: "T"}})
		p.key(tui.Right, tui.Press)
		p.key(tui.Left, tui.Press)
		p.key(tui.Right, tui.Release)
		p.key('r', tui.Press)
		p.runUntil(1700 * ms)
		if player := p.match().Player(); p.engine().Piece.X != 0 || player.Holds(play.Right) {
			t.Errorf("%s: the piece is in column %d", m.Name, p.engine().Piece.X)
		}
		p.key(tui.Left, tui.Release)
		if p.match().Player().Holds(play.Left) {
			t.Errorf("%s: the key stays held", m.Name)
		}
	}
}

func TestAPauseHidesOnlyARankedModernGame(t *testing.T) {
	pauses := map[string]func(*player){
		"key":          func(p *player) { p.tap('s') },
		"focus":        func(p *player) { p.Pause(p.now) },
		"input method": func(p *player) { p.Key(p.now, tui.Key{Code: '你', FromInputMethod: true}) },
		"menu":         func(p *player) { p.choose("Continue") },
	}
	for how, pause := range pauses {
		for m, hidden := range map[*mode.Mode]bool{mode.Sprint: true, mode.Marathon: true, mode.Zen: false} {
			p := playModern(t, m, "")
			p.tap('c', tui.Space)
			pause(p)
			if !p.shows("PAUSED") || p.shows(modernCell) == hidden || hidden && p.shows("░░") {
				t.Errorf("%s, paused by %s:\n%s", m.Name, how, p.canvas(compact))
			}
		}
	}
}

func TestADropJustAfterAPieceLockedByItselfIsIgnored(t *testing.T) {
	for _, c := range []struct {
		guard  play.Time
		after  time.Duration
		placed int
	}{{100, 30 * ms, 1}, {100, 99 * ms, 1}, {100, 100 * ms, 2}, {0, 30 * ms, 2}, {300, 200 * ms, 1}} {
		game := mode.Game{Mode: mode.Marathon, Setup: engine.Setup{ExtraLevels: 19}}
		p := playAsReleased(t, game, func(s *config.Settings) { s.DropGuard = c.guard * play.Millisecond })
		p.runUntil(500*ms + c.after)
		p.key(tui.Space, tui.Press)
		if p.engine().Placed != c.placed {
			t.Errorf("%+v: %d pieces", c, p.engine().Placed)
		}
	}
}

func TestATerminalsRepeatOfTheDropKeyIsIgnored(t *testing.T) {
	for _, c := range []struct {
		phase  tui.Phase
		gaps   []int
		placed int
	}{
		{tui.Tap, []int{33, 33, 0, 66, 10, 70}, 1},
		{tui.Tap, []int{33, 33, 71}, 2},
		{tui.Tap, []int{0, 9, 120}, 4},
		{tui.Press, []int{50, 50}, 3},
	} {
		p := playModern(t, mode.Sprint, "")
		for _, gap := range append([]int{0}, c.gaps...) {
			p.wait(time.Duration(gap) * ms)
			p.key(tui.Space, c.phase)
		}
		if p.engine().Placed != c.placed {
			t.Errorf("%+v: %d pieces", c, p.engine().Placed)
		}
	}
}

func TestDropsWithAnotherKeyBetweenAreNoRepeat(t *testing.T) {
	p := playModern(t, mode.Sprint, "")
	for range 3 {
		p.wait(30 * ms)
		p.tap(tui.Left, tui.Space)
	}
	if p.engine().Placed != 3 {
		t.Errorf("%d pieces", p.engine().Placed)
	}
}

func TestShiftAndCtrlAsKeys(t *testing.T) {
	p := playAsReleased(t, mode.Game{Mode: mode.Zen, Setup: engine.Setup{Pieces: "IT"}}, func(s *config.Settings) {
		s.Keys = config.Guideline.Keys().Bind(config.Right, ".")
	})
	for _, k := range []tui.Key{{Code: tui.Shift}, {Code: tui.Ctrl}, {Code: 'z', Ctrl: true}, {Code: '>', Unshifted: '.', Ctrl: true}} {
		k.Phase = tui.Press
		p.Key(p.now, k)
	}
	p.key('>', tui.Release)
	if g := p.engine(); g.Held != engine.I || g.Piece.Form != 2 || g.Piece.X != 4 || !p.UsesCtrl() || p.match().Player().Holds(play.Right) {
		t.Errorf("held %v, in play %+v", g.Held, g.Piece)
	}
	p.tap('p')
	p.key(tui.Shift, tui.Press)
	if !p.match().Paused() || p.UsesCtrl() {
		t.Error("Shift has ended a pause, or Ctrl-Z does not work in one")
	}

	p = playModern(t, mode.Zen, "T")
	p.Key(p.now, tui.Key{Code: 'z', Ctrl: true, Phase: tui.Press})
	if p.engine().Piece.Form != 0 || p.UsesCtrl() {
		t.Error("a shortcut plays the game")
	}
}

func TestPiecesASecondKeepsCounting(t *testing.T) {
	p := playModern(t, mode.Zen, "")
	p.wait(84 * ms)
	p.tap(tui.Space)
	p.runUntil(5 * time.Second)
	p.see(" 0.20 ")
}

func TestStreaksStayWhileTheyLast(t *testing.T) {
	p := playModern(t, mode.Zen, "I")
	enginetest.Fill(p.engine(), "#......... "+strings.Repeat("#####.#### ", 8))
	for range 2 {
		p.wait(time.Second)
		p.tap('x', tui.Space)
	}
	p.wait(time.Minute)
	if !p.shows("BACK-TO-BACK") || !p.shows("COMBO 1") || p.shows("TETRIS") {
		t.Errorf("\n%s", p.canvas(compact))
	}
	p.tap(tui.Space)
	if !p.shows("BACK-TO-BACK") || p.shows("COMBO") {
		t.Errorf("\n%s", p.canvas(compact))
	}
}

func TestEveryEndComesToRest(t *testing.T) {
	for _, game := range []mode.Game{{Mode: mode.Classic}, {Mode: mode.Marathon}, mode.Game{Mode: mode.Versus}.Against(0)} {
		p := playAsReleased(t, game, func(s *config.Settings) { s.Countdown = 0 })
		p.tap('x')
		for p.topOut(); !p.match().Ended(); p.topOut() {
			p.runUntil(p.now + 3*time.Second)
		}
		wakes := p.runUntil(p.now + 3*time.Second)
		if p.Deadline() != tui.Never || wakes > 3*60 || !p.shows("again") {
			t.Errorf("%s: %d wakes, and next at %v:\n%s", game.Mode.Name, wakes, p.Deadline(), p.canvas(compact))
		}
	}
}

func TestEveryReplayComesToRest(t *testing.T) {
	for _, name := range []string{"classic-1", "sprint-1", "master-1", "zen-1", "versus-1"} {
		p := open(t, t.TempDir(), 0)
		p.settings.current = config.Default()
		p.watch(goldenReplay(t, name))
		p.tap(tui.End, tui.Left)
		if wakes := p.runUntil(10 * time.Second); p.Deadline() != tui.Never || wakes > 6*67 {
			t.Errorf("%s: %d wakes, and next at %v", name, wakes, p.Deadline())
		}
	}
}

func TestAnyKeysInAnyWindow(t *testing.T) {
	codes := []tui.Code{tui.Left, tui.Right, tui.Down, tui.Space, tui.Space, tui.Up, tui.Shift, 'c', 'p', 'r', '?', 'x', 'h'}
	dir := t.TempDir()
	rapid.Check(t, func(rt *rapid.T) {
		p := open(t, dir, 1)
		defer p.Close()
		s := config.Default()
		s.Theme, s.Scale = config.Theme(rapid.IntRange(0, config.Themes-1).Draw(rt, "theme")), rapid.IntRange(0, config.MaxScale).Draw(rt, "scale")
		p.settings.current = s
		p.Play(modetest.AnyGame(rt))
		for range 12 {
			p.key(rapid.SampledFrom(codes).Draw(rt, "key"), tui.Phase(rapid.IntRange(0, 3).Draw(rt, "phase")))
			p.runUntil(p.now + time.Duration(rapid.IntRange(0, 700).Draw(rt, "wait"))*ms)
			d := screentest.Display(rapid.IntRange(80, 260).Draw(rt, "cols"), rapid.IntRange(23, 80).Draw(rt, "rows"))
			d.Colors, d.HalfBlock = rapid.SampledFrom([]int{0, 8, 16, 256}).Draw(rt, "colours"), rapid.IntRange(0, 2).Draw(rt, "half block")
			d.Wide, d.ASCII = d.HalfBlock == 2, d.HalfBlock == 0
			if c := p.canvas(d); !d.Holds(c.Size) || d.ASCII && strings.ContainsFunc(asDrawn(p, d), func(r rune) bool { return r > '~' }) {
				rt.Fatalf("on %+v:\n%s", d, c)
			}
		}
	})
}

// asDrawn is the screen's text with nothing made legible.
func asDrawn(p *player, d tui.Display) string {
	c := tui.NewCanvas(p.Layout(d), d)
	p.Draw(c)
	return c.String()
}

func TestTheResultOffersTheReview(t *testing.T) {
	p := playModern(t, mode.Marathon, "")
	p.topOut()
	p.wait(time.Second)
	p.see("Your first record!")
	p.tap('v')
	p.settle()
	p.see("Mistake 1/")
}

func TestTheWellGrowsWithTheWindow(t *testing.T) {
	for _, c := range []struct{ cols, rows, scale, want int }{
		{80, 24, 0, 23}, {120, 30, 0, 23}, {120, 35, 0, 34}, {200, 55, 0, 45}, {300, 80, 0, 78}, {200, 55, 1, 23}, {200, 55, 2, 34}, {80, 24, 9, 23},
	} {
		p := playAsReleased(t, mode.Game{Mode: mode.Zen}, func(s *config.Settings) { s.Scale = c.scale })
		d := screentest.Display(c.cols, c.rows)
		if size := p.Layout(d); size.Rows != c.want || !d.Holds(size) {
			t.Errorf("%+v: %v", c, size)
		}
	}
}

func TestTheClassicGameInChinese(t *testing.T) {
	p := playAsReleased(t, mode.Game{Mode: mode.Classic}, func(s *config.Settings) { s.Language = config.Chinese })
	wide := full
	wide.Wide, wide.HalfBlock = true, 2
	screens := p.canvas(wide).String() + p.canvas(screentest.Display(40, 15)).String()
	for _, keys := range [][]tui.Code{{tui.Up, 's'}, {'x', '?'}} {
		p.tap(keys...)
		screens += p.canvas(compact).String()
	}
	screens += p.game.Summary(p.Catalog()) + "\n"
	p.tap('x')
	p.topOut()
	testkit.Golden(t, "classic-chinese.txt", screens+p.canvas(full).String())
	if ascii := p.canvas(tui.Display{Size: full.Size, ASCII: true}).String(); !strings.Contains(ascii, "GAME OVER") {
		t.Errorf("\n%s", ascii)
	}
}

func TestTheNextStartOffersTheUnfinishedGame(t *testing.T) {
	p := playClassic(t, engine.Setup{}, 0)
	p.settle()
	if p.shows("resume") || strings.Contains(p.game.Summary(p.Catalog()), "resume") {
		t.Error("there is nothing to resume yet")
	}
	p.tap(tui.Up)
	p.Close()

	p = open(t, p.dir, 1)
	p.Play(mode.Game{Mode: mode.Classic})
	p.Advance(0)
	p.settle()
	p.see("To resume your last game, press M")
	p.tap('s')
	if strings.Contains(p.canvas(roomy).String(), "To resume") {
		t.Error("the offer stays behind a dialog")
	}
	p.tap('s')
	p.choose()
	p.see("an earlier game")
	p.tap(tui.Right)
	p.see("Go back to the game that")
	p.tap(tui.Left, tui.Enter)
	p.settle()
	if p.engine().Placed != 1 {
		t.Errorf("\n%s", p.canvas(compact))
	}
}
