package app

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tetris/internal/engine"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/movegen"
	"tetris/internal/game/play"
	"tetris/internal/game/practice/opener"
	"tetris/internal/game/practice/progress"
	"tetris/internal/game/practice/puzzle"
	"tetris/internal/game/screen/practice"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

const practiceSeed = 4

var christmas = time.Date(2026, time.December, 25, 12, 0, 0, 0, time.UTC)

func practise(t *testing.T, dir string, screen func(practice.Host) tui.Scene) *player {
	p := open(t, dir, practiceSeed)
	p.options.Today = func() time.Time { return christmas }
	p.Push(screen(p.App))
	p.settle()
	return p
}

func practicePage(host practice.Host) tui.Scene { return practice.NewPage(host) }

func allPuzzles(host practice.Host) tui.Scene { return practice.NewPuzzles(host, puzzle.Packs()) }

func packOf(t *testing.T, text string) func(practice.Host) tui.Scene {
	pack, err := puzzle.ParsePack("pack", []byte(text))
	testkit.Must(t, err)
	return func(host practice.Host) tui.Scene { return practice.NewPuzzles(host, []*puzzle.Pack{pack}) }
}

func openerNamed(name string) func(practice.Host) tui.Scene {
	o, _ := opener.Find(name)
	return func(host practice.Host) tui.Scene { return practice.NewOpener(host, o) }
}

func (p *player) press(actions ...play.Action) {
	keys := map[play.Action]tui.Code{
		play.Left: tui.Left, play.Right: tui.Right, play.Down: tui.Down, play.Drop: tui.Space,
		play.TurnClockwise: 'x', play.TurnAnticlockwise: 'z', play.TurnHalf: 'a', play.Hold: 'c',
	}
	for _, action := range actions {
		p.tap(keys[action])
	}
}

// place presses the keys for a placement, which a twin of the game on the screen works out.
func (p *player) place(twin *play.Player, placement movegen.Placement) {
	for _, action := range movegen.Keys(twin, placement) {
		twin.Apply(0, action)
		p.press(action)
	}
}

func twinOf(g engine.Game) *play.Player {
	twin := play.New(mode.Zen.Config)
	twin.Replace(0, g)
	return &twin
}

func (p *player) solve(z *puzzle.Puzzle) {
	solution, err := z.Check(p.t.Context())
	testkit.Must(p.t, err)
	twin := twinOf(z.Start())
	for _, placement := range solution {
		p.place(twin, placement)
	}
}

func (p *player) seeRows(rows ...string) {
	p.t.Helper()
	text := strings.Join(strings.Fields(p.canvas(compact).String()), " ")
	for _, row := range rows {
		if !strings.Contains(text, row) {
			p.t.Errorf("no %q in:\n%s", row, p.canvas(compact))
		}
	}
}

func TestThePracticePage(t *testing.T) {
	p := playModern(t, mode.Zen, "")
	p.choose("Practice")
	p.seeRows("Tucks 0/12")
	screentest.CheckPage(t, "practice-page.txt", func() tui.Scene { return practise(t, p.dir, practicePage).Top() })
}

func TestThePracticeScreens(t *testing.T) {
	var all strings.Builder
	for _, screen := range []func(practice.Host) tui.Scene{allPuzzles, practice.NewDaily, openerNamed("tki"), practice.NewFinesse} {
		p := practise(t, t.TempDir(), screen)
		all.WriteString(p.canvas(compact).String() + "\n")
		p.tap(tui.Space)
		all.WriteString(p.canvas(tui.Display{Size: tui.Size{Cols: 56, Rows: 23}, ASCII: true}).String() + "\n")
	}
	testkit.Golden(t, "practice.txt", all.String())
}

func TestEveryPuzzleIsSolvedOnTheScreenInTurn(t *testing.T) {
	p := practise(t, t.TempDir(), allPuzzles)
	for _, pack := range puzzle.Packs() {
		for _, z := range pack.Puzzles {
			words := strings.Fields(z.Tip)
			p.seeRows(z.Name, z.Goal.String(), words[len(words)-1])
			p.solve(z)
			p.seeRows("SOLVED", "Tries 1")
			p.tap(tui.Enter)
		}
	}
	p.Close()
	practise(t, p.dir, practicePage).seeRows("Tucks 12/12", "Perfect clears 12/12")
}

func TestPuzzlesGoOnFromTheFirstUnsolved(t *testing.T) {
	p := practise(t, t.TempDir(), allPuzzles)
	p.solve(puzzle.Packs()[0].Puzzles[0])
	p.Close()
	p = practise(t, p.dir, allPuzzles)
	p.seeRows("TUCKS 2/12")
	p.tap('b', 'b')
	p.seeRows("PERFECT CLEARS 12/12")
}

const twoPieces = "puzzle Two\ngoal perfect clear\nqueue OI\nXXXXXXXX..\nXXX....XXX\nXXXXXXXX..\n"

func TestHintsUndoAndRetry(t *testing.T) {
	p := practise(t, t.TempDir(), packOf(t, "puzzle\ngoal 1 line\nqueue OI\nXXX....XXX"))
	hint := func(want ...string) {
		t.Helper()
		p.tap('h')
		p.settle()
		p.seeRows(want...)
	}
	hint("Hold, and put the I", "▏▕▏▕▏▕▏▕")
	p.tap(tui.Space, tui.Space)
	p.seeRows("OUT OF PIECES")
	p.tap('u')
	hint("It cannot be done")
	p.tap('r', 'c', 'u', 'c')
	hint("Put the I on the")
	p.wait(61 * time.Second)
	p.tap(tui.Space)
	p.seeRows("SOLVED", "Time 1:01", "Tries 3", "Hints 2")
}

func TestAHintForAPositionThatHasGoneIsDropped(t *testing.T) {
	p := practise(t, t.TempDir(), allPuzzles)
	p.tap('h', 'n')
	p.settle()
	if screen := p.canvas(compact).String(); strings.Contains(screen, "▏▕") {
		t.Error(screen)
	}
}

func TestTheSolutionPlaysByItselfAndSolvesNothing(t *testing.T) {
	p := practise(t, t.TempDir(), allPuzzles)
	p.tap('v')
	p.settle()
	for p.seeRows("Watch the keys."); p.Deadline() != tui.Never; p.wait(p.Deadline() - p.now) {
		p.tap(tui.Left)
	}
	p.seeRows("That is one way.")
	if screen := p.canvas(compact).String(); strings.Count(screen, "_▕") != 8 || len(p.Practice().Progress.Puzzles) != 0 {
		t.Errorf("one row should be left, and nothing recorded:\n%s", screen)
	}
	p.tap(tui.Enter)
	p.solve(puzzle.Packs()[0].Puzzles[0])
	p.seeRows("SOLVED", "Hints 2")
}

func TestAPuzzleWithNoSolutionSaysSo(t *testing.T) {
	p := practise(t, t.TempDir(), packOf(t, "puzzle \x1b[31m\ngoal tetris\nqueue O"))
	for _, key := range []tui.Code{'h', 'v'} {
		p.tap('r', key)
		p.settle()
		p.seeRows("This puzzle has no", "?[31m")
	}
}

func TestTheDailyPuzzleKeepsAStreakAndLeavesItsLine(t *testing.T) {
	dir, today := t.TempDir(), progress.DayOf(christmas)
	_, _, err := progress.StoreIn(dir).Update(progress.SolvedDaily(today-1, progress.Result{Tries: 1}))
	testkit.Must(t, err)
	z, err := puzzle.Daily(t.Context(), today)
	testkit.Must(t, err)
	for _, took := range []time.Duration{42 * time.Second, time.Second} { // only the first counts
		p := practise(t, dir, practice.NewDaily)
		p.wait(took)
		p.solve(z)
		p.seeRows("Streak 2 days")
		if line, warnings := p.Close(); line != "Tetris daily 2026-12-25: solved in 0:42, try 1, no hints, streak 2" || warnings != nil {
			t.Error(line, warnings)
		}
	}
}

func TestProgressThatCannotBeSavedIsKeptAndTriedAgain(t *testing.T) {
	dir := t.TempDir()
	obstacle := filepath.Join(dir, "practice.txt")
	testkit.Must(t, os.Mkdir(obstacle, 0o755))
	p := practise(t, dir, allPuzzles)
	p.solve(puzzle.Packs()[0].Puzzles[0])
	p.settle()
	p.seeRows("Progress not saved", "Solved 1 of 12")
	if warning := p.Practice().Warning(); !strings.Contains(warning, obstacle) {
		t.Error(warning)
	}
	testkit.Must(t, os.Remove(obstacle))
	_, warnings := p.Close()
	if saved, _, err := progress.StoreIn(dir).Update(); len(saved.Puzzles) != 1 || warnings != nil {
		t.Errorf("%+v, %v, %q", saved, err, warnings)
	}
}

func TestAnOpenerTakesAWrongPieceBack(t *testing.T) {
	for _, o := range opener.Builtin() {
		p := practise(t, t.TempDir(), openerNamed(o.Name))
		before := p.canvas(compact).String()
		p.press(play.TurnClockwise, play.Right, play.Drop)
		p.seeRows("Not there.", "╳╳")
		p.tap('r')
		if p.canvas(compact).String() != before {
			t.Errorf("the piece stayed:\n%s", p.canvas(compact))
		}
		trainer, err := opener.NewTrainer(t.Context(), o)
		testkit.Must(t, err)
		build := trainer.Deal(new(engine.Random(practiceSeed)).Next())
		for twin := twinOf(build.Start()); !build.Done(); build.Judge(twin.Last, twin.Game.Held) {
			p.place(twin, build.Next()[0])
		}
		p.seeRows("BUILT", "Mistakes 1")
		p.Close()
		practise(t, p.dir, practicePage).seeRows(o.Title + " built 1")
	}
}

func TestADrillShowsTheKeysAndDealsThePieceAgain(t *testing.T) {
	p, twin := practise(t, t.TempDir(), practice.NewFinesse), twinOf(puzzle.NewDrill(0, progress.Progress{}).Game())
	drill, rules := puzzle.NewDrill(new(engine.Random(practiceSeed)).Next(), progress.Progress{}), twin.Game.Rules
	first := drill.Target()
	p.press(play.Left, play.Right)
	p.press(append(slices.Clone(twin.FewestKeys(first)), play.Drop)...)
	p.seeRows("S upright, 6-7", "2 keys too many.", "→ right", "↑ turn")
	for drill.Judge(play.Lock{Piece: first.OnFloor(rules), Faults: 2}); !drill.Over(); {
		p.press(append(slices.Clone(twin.FewestKeys(drill.Target())), play.Drop)...)
		drill.Judge(play.Lock{Piece: drill.Target().OnFloor(rules)})
	}
	p.seeRows("First time 29 of 30", "│ ▄ │", "│·····▀█···│ +2")
	p.Close()
	if saved, _, err := progress.StoreIn(p.dir).Update(); len(saved.Misses) != 1 || saved.Misses[first] != 1 {
		t.Errorf("%v, %v", saved.Misses, err)
	}
}

func TestADrillTeachesDASWhereKeysCanBeHeld(t *testing.T) {
	dir, wall := t.TempDir(), play.Spot{Kind: engine.O}
	_, _, err := progress.StoreIn(dir).Update(func(p progress.Progress) { p.Misses[wall] = 6 })
	testkit.Must(t, err)
	p := practise(t, dir, practice.NewFinesse)
	for tries := 0; tries < 100 && !strings.Contains(p.canvas(compact).String(), "O, 1-2"); tries++ {
		p.tap('r')
	}
	p.key('h', tui.Press)
	p.seeRows("← to the left wall")
	p.key(tui.Left, tui.Press)
	p.wait(time.Second)
	p.key(tui.Left, tui.Release)
	p.key(tui.Space, tui.Press)
	p.seeRows("First time 1 of 1")
}

func TestAKeyHeldThroughADropStaysChargedInADrill(t *testing.T) {
	p := practise(t, t.TempDir(), practice.NewFinesse)
	p.key(tui.Left, tui.Press)
	p.wait(time.Second)
	atTheWall := p.canvas(compact).String()[:200]
	p.tap(tui.Space)
	p.wait(time.Second)
	if got := p.canvas(compact).String(); got[:200] != atTheWall || p.Deadline() != tui.Never {
		t.Error(got)
	}
}

func TestAnyKeysAreSafeInThePracticeRoom(t *testing.T) {
	codes := []tui.Code{tui.Left, tui.Right, tui.Down, tui.Space, tui.Space, tui.Enter, 'x', 'c', 'u', 'h', 'r', 'v', 'n', 'b', '?', 0}
	for _, screen := range []func(practice.Host) tui.Scene{packOf(t, twoPieces), openerNamed("pco"), practice.NewFinesse} {
		p := practise(t, t.TempDir(), screen)
		rapid.Check(t, func(rt *rapid.T) {
			for _, code := range rapid.SliceOf(rapid.SampledFrom(codes)).Draw(rt, "keys") {
				if code == 0 {
					p.settle()
				}
				p.key(code, tui.Phase(rapid.IntRange(0, 3).Draw(rt, "phase")))
				p.wait(100 * ms)
				if p.Deadline() <= p.now {
					rt.Fatalf("the loop would spin:\n%s", p.canvas(compact))
				}
			}
			p.canvas(compact)
		})
	}
}

func TestZenAnswersThePerfectClearQuestion(t *testing.T) {
	game := mode.Game{Mode: mode.Zen, Setup: engine.Setup{Pieces: "SISSSSS"}, Position: "XXX....XXX"}
	p := playGame(t, game, scores.Entry{})
	ask := func(want ...string) {
		t.Helper()
		p.tap('f')
		p.settle()
		p.seeRows(want...)
	}
	ask("Perfect clear in 1", "Hold, for the I", "▏▕▏▕▏▕▏▕")
	p.tap('c')
	p.seeRows("Perfect clear in 1", "▏▕▏▕▏▕▏▕")
	p.tap(tui.Left, tui.Space)
	ask("not with these")

	p = playModern(t, mode.Marathon, "O")
	p.tap('f')
	p.settle()
	if screen := p.canvas(compact).String(); strings.Contains(screen, "clear") || !p.Session().Ranking().Ranked() {
		t.Error(screen)
	}
}

func TestFaultsAreShownLiveAndOnTheResult(t *testing.T) {
	for _, m := range []*mode.Mode{mode.Versus, mode.Marathon} {
		game := mode.Game{Mode: m, Setup: engine.Setup{Pieces: "TOI"}}
		if m.IsMatch() {
			game = game.Against(1)
		}
		p := playGame(t, game, scores.Entry{})
		p.tap('x', 'x', 'x', tui.Space)
		if screen := p.canvas(compact).String(); strings.Contains(screen, "+2") {
			t.Errorf("it was not asked for:\n%s", screen)
		}
		p.settings.current.ShowFaults = true
		p.seeRows("+2: turn back")
		if m.IsMatch() {
			continue
		}
		p.tap(tui.Left, tui.Right, tui.Left, tui.Right, tui.Space, 'x', 'z', 'a', 'x', 'x', tui.Space, 'z', 'x', 'x', 'z', 'a', 'a', tui.Space)
		p.topOut()
		testkit.Golden(t, "advice.txt", p.canvas(compact).String())
	}
}

func TestConfettiFallsBehindTheAdvice(t *testing.T) {
	p := playModern(t, mode.Marathon, "T")
	p.settings.current.Effects = true
	p.tap('x', 'x', 'x', tui.Space)
	p.topOut()
	p.wait(draw.FinalEffectsTime.Duration())
	box := regexp.MustCompile(`(?m)^ *│.*│`)
	want, confetti := box.FindAllString(p.canvas(compact).String(), -1), false
	for range draw.CelebrationTime / draw.CelebrationStep {
		p.wait(draw.CelebrationStep.Duration())
		screen := p.canvas(compact).String()
		if got := box.FindAllString(screen, -1); len(got) == 0 || !slices.Equal(got, want) {
			t.Fatalf("\n%s", screen)
		}
		confetti = confetti || strings.Contains(screen, "*")
	}
	if !confetti {
		t.Error("no confetti fell")
	}
}
