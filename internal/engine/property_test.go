package engine_test

import (
	"math/bits"
	"testing"

	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func ruleSets() []*engine.Rules {
	// In a narrow well, random play clears lines often.
	narrow := engine.Classic()
	narrow.Width = 4
	for kind := range narrow.Shapes {
		narrow.Shapes[kind].Spawn.X = 0
	}
	return []*engine.Rules{engine.Classic(), narrow, engine.Modern()}
}

func anyGame(t *rapid.T) engine.Game {
	rules := rapid.SampledFrom(ruleSets()).Draw(t, "rules")
	return engine.NewGame(rules, engine.Setup{Seed: rapid.Uint64().Draw(t, "seed")})
}

func step(g *engine.Game, choice int) {
	switch choice {
	case 0, 1:
		g.Move(2*choice-1, 0)
	case 2:
		g.Move(0, 1)
	case 3, 4, 5:
		g.Turn(engine.Turn(choice - 2))
	case 6:
		g.Hold()
	default:
		g.Drop()
		g.Lock()
		g.Spawn()
	}
}

// afterEveryStep plays at random and calls check all the way.
func afterEveryStep(t *testing.T, check func(*rapid.T, *engine.Game)) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGame(t)
		for _, choice := range rapid.SliceOfN(rapid.IntRange(0, 7), 100, 400).Draw(t, "steps") {
			step(&g, choice)
			check(t, &g)
		}
	})
}

func TestFourTurnsGiveTheFirstForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGame(t)
		g.Move(0, 3)
		before := g.Piece
		turn := engine.Turn(rapid.IntRange(1, 3).Draw(t, "turn"))
		for range 4 {
			if !g.Turn(turn) {
				t.Fatal("a turn in the open failed")
			}
		}
		if g.Piece != before {
			t.Fatalf("%+v became %+v", before, g.Piece)
		}
	})
}

func TestAPieceNeverOverlaps(t *testing.T) {
	afterEveryStep(t, func(t *rapid.T, g *engine.Game) {
		if g.Piece.Kind == engine.None {
			return
		}
		for _, c := range g.Rules.Cells(g.Piece) {
			x, y := int(c.X), int(c.Y)
			if x < 0 || x >= g.Rules.Width || y < 0 || y >= g.Rules.Height || g.Locked(x, y) != engine.None {
				t.Fatalf("%+v covers %d,%d", g.Piece, x, y)
			}
		}
	})
}

func TestCellsAreConserved(t *testing.T) {
	lines := 0
	afterEveryStep(t, func(t *rapid.T, g *engine.Game) {
		cells := 0
		for y, row := range g.Field {
			cells += bits.OnesCount32(row)
			for x := range g.Rules.Width {
				if (row>>x&1 == 1) != (g.Locked(x, y) != engine.None) {
					t.Fatalf("occupancy and colour differ at %d,%d", x, y)
				}
			}
		}
		if want := 4*g.Placed - g.Rules.Width*g.Lines; cells != want {
			t.Fatalf("%d cells, want %d", cells, want)
		}
		lines += g.Lines
	})
	if lines == 0 {
		t.Error("no game cleared a line, so clearing went untested")
	}
}

// playOn makes one random step, starting again when the game is over.
func playOn(g *engine.Game, r *engine.Random) {
	if g.Over {
		*g = engine.NewGame(g.Rules, engine.Setup{Seed: r.Next()})
	}
	step(g, r.Below(8))
}

func TestAStepDoesNotAllocate(t *testing.T) {
	for _, rules := range ruleSets() {
		g, r := engine.NewGame(rules, engine.Setup{}), engine.Random(1)
		allocs := testing.AllocsPerRun(1, func() {
			for range 10_000 {
				playOn(&g, &r)
			}
		})
		if allocs != 0 {
			t.Errorf("%v allocations", allocs)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	g, r := engine.NewGame(engine.Classic(), engine.Setup{}), engine.Random(1)
	b.ReportAllocs()
	for b.Loop() {
		playOn(&g, &r)
	}
}
