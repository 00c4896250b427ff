package puzzle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/movegen"
	"tetris/internal/game/play"
	"tetris/internal/game/practice/progress"
	"tetris/internal/game/practice/solve"
	"tetris/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// prove checks a puzzle and plays its solution with a player's own actions. It reports whether
// that took a soft drop, and a turn after one.
func prove(t *testing.T, p *Puzzle) (descends, spins bool) {
	t.Helper()
	solution, err := p.Check(t.Context())
	if err != nil {
		t.Fatalf("%s: %v", p.Name, err)
	}
	player := play.New(mode.Zen.Config)
	player.Replace(0, p.Start())
	for i, placement := range solution {
		before, down := player.Game, false
		for _, action := range movegen.Keys(&player, placement) {
			player.Apply(0, action)
			down = down || action == play.Down
			descends, spins = descends || down, spins || down && (action == play.TurnClockwise || action == play.TurnAnticlockwise)
		}
		if met := p.Goal.Met(&before, player.Last.Piece, player.Last.Clear); met != (i == len(solution)-1) {
			t.Fatalf("%s: after piece %d of %d, met is %v", p.Name, i+1, len(solution), met)
		}
	}
	return descends, spins
}

func TestEveryPuzzleCanBeSolvedAndTeachesWhatItsPackSays(t *testing.T) {
	ids := map[string]bool{}
	for _, pack := range Packs() {
		teachesSpins, teachesTucks := strings.Contains(pack.Title, "spins"), pack.Title == "Tucks"
		for _, p := range pack.Puzzles {
			ids[p.ID()] = true
			descends, spins := prove(t, p)
			if (teachesSpins || teachesTucks) && (!p.NoDrop || !descends || spins != teachesSpins) {
				t.Errorf("%s in %s: claimed %v, soft drop %v, spin %v", p.Name, pack.Title, p.NoDrop, descends, spins)
			}
			if p.Tip == "" || len(p.Queue) > 1+engine.MaxPreviews {
				t.Errorf("%s has no tip, or pieces out of view", p.Name)
			}
		}
	}
	if len(ids) < 60 {
		t.Errorf("there are %d different puzzles", len(ids))
	}
}

func onePuzzle(t *testing.T, lines ...string) *Puzzle {
	t.Helper()
	pack, err := ParsePack("test", []byte("puzzle\n"+strings.Join(lines, "\n")))
	testkit.Must(t, err)
	return pack.Puzzles[0]
}

func TestCheckFindsFault(t *testing.T) {
	for want, lines := range map[string][]string{
		"cannot be solved": {"goal T-spin double", "queue T", "XXX...XXXX", "XXXX.XXXXX"},
		"straight down":    {"goal 2 lines", "queue T", "drops no", "XXX...XXXX", "XXXX.XXXXX"},
		"be solved":        {"goal perfect clear", "queue SI", "hold no", "XXXXXX...."},
		"it cannot":        {"goal S-spin single", "queue S", "XXXX..XXXX"},
	} {
		if _, err := onePuzzle(t, lines...).Check(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", lines, err)
		}
	}
}

func TestASearchGivesUpAtItsLimit(t *testing.T) {
	p := onePuzzle(t, "goal T-spin triple", "queue OOOT")
	s := p.newSearcher(t.Context(), movegen.FreeMotion, new(solve.Effort))
	s.limit = 10
	s.within(new(p.Start()), len(p.Queue))
	if s.err != nil {
		t.Errorf("a goal that is out of reach took a search: %v", s.err)
	}
	p.Goal.Count = 1
	s.within(new(p.Start()), len(p.Queue))
	if !errors.Is(s.err, ErrTooLarge) {
		t.Error(s.err)
	}
}

// meets tries everything, and prunes nothing.
func meets(goal Goal, g engine.Game) bool {
	if held := g; held.Hold() && meets(goal, held) {
		return true
	}
	return !g.Over && slices.ContainsFunc(movegen.Placements(g.Rules, &g.Field, g.Piece, movegen.FreeMotion), func(p movegen.Placement) bool {
		after := g
		after.Piece = p.Piece
		c := after.Lock()
		c.Spin = p.Spin
		after.Spawn()
		return goal.Met(&g, p.Piece, c) || meets(goal, after)
	})
}

func TestPruningLosesNoSolution(t *testing.T) {
	goals := []Goal{
		{Aim: PerfectClear},
		{Aim: Lines, Count: 2},
		{Aim: Lines, Count: 3},
		{Aim: Combo, Count: 1},
		{Aim: Spin, Piece: engine.T, Count: 1},
		{Aim: Spin, Piece: engine.T, Count: 1, Mini: true},
		{Aim: Spin, Piece: engine.J, Count: 1},
	}
	verdicts := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		random := engine.Random(rapid.Uint64().Draw(t, "seed"))
		p := Puzzle{Position: randomField(&random, 3, 8), Queue: bagged(random.Next(), 2), NoHold: random.Below(3) == 0}
		for _, p.Goal = range goals {
			solution, err := p.Solve(t.Context(), p.Start())
			if want := meets(p.Goal, p.Start()); err != nil || want != (solution != nil) {
				t.Fatalf("%+v: %v, %v", p, solution, err)
			}
			verdicts[solution != nil]++
		}
	})
	if verdicts[true] < 50 || verdicts[false] < 50 {
		t.Errorf("the cases are one-sided: %v", verdicts)
	}
}

// The golden file is what makes each day the same on every machine, and in every version.
func TestAYearOfDailyPuzzles(t *testing.T) {
	first, ids := progress.DayOf(time.Date(2026, time.December, 25, 0, 0, 0, 0, time.UTC)), map[string]bool{}
	var all strings.Builder
	for day := first; day < first+366; day++ {
		p, err := Daily(t.Context(), day)
		testkit.Must(t, err)
		if descends, _ := prove(t, p); p.NoDrop && !descends || ids[p.ID()] {
			t.Errorf("%s is too easy, or has been set before", day)
		}
		ids[p.ID()] = true
		fmt.Fprintln(&all, day, p.Queue, p.Position, p.Goal)
	}
	testkit.Golden(t, "daily.txt", all.String())
}

func TestTheDayIsThatOfUTC(t *testing.T) {
	late := time.Date(2027, time.March, 1, 23, 30, 0, 0, time.FixedZone("", -3600))
	if got := progress.DayOf(late).String(); got != "2027-03-02" {
		t.Error(got)
	}
}

func TestMissedPlacementsComeMoreOften(t *testing.T) {
	spot := play.Spot{Kind: engine.T, Form: 1, Column: 3}
	count := func(p progress.Progress) (n int) {
		for seed := range uint64(100) {
			for _, target := range NewDrill(seed, p).targets {
				if target == spot {
					n++
				}
			}
		}
		return n
	}
	once := progress.Progress{}.With(progress.Missed(spot, missCost))
	if usual, more := count(progress.Progress{}), count(once); usual == 0 || more < 5*usual {
		t.Errorf("%d times as a rule, and %d after a miss", usual, more)
	}
	if cured := once.With(progress.Missed(spot, -1), progress.Missed(spot, -1)); len(cured.Misses) != 0 {
		t.Errorf("%v are left", cured.Misses)
	}
}

func TestADrillDealsAMissAgain(t *testing.T) {
	d := NewDrill(1, progress.Progress{})
	target := d.Target()
	piece := target.OnFloor(mode.Zen.Config.Rules)
	for _, wrong := range []play.Lock{{Piece: piece, Faults: 2}, {Piece: piece.Moved(1, 0)}} {
		if d.Judge(wrong) || d.Target() != target || d.Game().Piece.Kind != target.Kind {
			t.Errorf("%+v was let through", wrong)
		}
	}
	right := d.Judge(play.Lock{Piece: piece})
	if !right || (progress.Progress{}).With(d.Changes...).Misses[target] != 2*missCost || d.Done != 1 || d.Clean != 0 || d.targets[engine.MaxPreviews+1] != target {
		t.Errorf("%v: %+v", right, d.targets)
	}
	if got := d.Waste.Costliest(3); len(got) != 1 || got[0] != (play.Cost{Spot: target, Keys: 3}) {
		t.Error(got)
	}
}

func TestTheSpinsThatThePuzzlesTeachScoreWithAllSpins(t *testing.T) {
	rules, kinds := *mode.Zen.Config.Rules, map[engine.Kind]bool{}
	rules.Scoring.Spins = engine.AllSpins
	for _, pack := range Packs() {
		for _, p := range pack.Puzzles {
			if p.Goal.Aim != Spin || p.Goal.Piece == engine.T {
				continue
			}
			solution, err := p.Check(t.Context())
			testkit.Must(t, err)
			player, start := play.New(mode.Zen.Config), p.Start()
			start.Rules = &rules
			player.Replace(0, start)
			for _, placement := range solution {
				for _, action := range movegen.Keys(&player, placement) {
					player.Apply(0, action)
				}
			}
			kinds[p.Goal.Piece] = true
			if c := player.Last.Clear; c.Spin != engine.FullSpin || c.Points < rules.Scoring.Lines[engine.FullSpin][p.Goal.Count] {
				t.Errorf("%s: %+v", p.Name, c)
			}
		}
	}
	if len(kinds) < 5 {
		t.Errorf("the puzzles spin only %v", kinds)
	}
}
