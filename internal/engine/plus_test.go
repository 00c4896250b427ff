package engine_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/testkit"
)

func plus() *engine.Game {
	g := engine.NewGame(engine.Modern().Plus(), engine.Setup{})
	return &g
}

// publishedTurn names a line of testdata/srs-plus.txt.
type publishedTurn struct {
	pieces   string
	from, to int
}

// publishedKicks reads one source's table, and converts it to the engine's offsets.
func publishedKicks(t *testing.T, source string, ySign int8, first ...engine.Point) map[publishedTurn][]engine.Point {
	t.Helper()
	text, err := os.ReadFile("testdata/srs-plus.txt")
	testkit.Must(t, err)
	table := map[publishedTurn][]engine.Point{}
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] != source {
			continue
		}
		offsets := slices.Clone(first)
		for _, word := range words[4:] {
			var o engine.Point
			_, err := fmt.Sscanf(word, "%d,%d", &o.X, &o.Y)
			testkit.Must(t, err)
			offsets = append(offsets, engine.Point{X: o.X, Y: o.Y * ySign})
		}
		table[publishedTurn{words[1], strings.Index("0R2L", words[2]), strings.Index("0R2L", words[3])}] = offsets
	}
	return table
}

func TestTwoSourcesAndTheEngineAgreeOnSRSPlus(t *testing.T) {
	one, other := publishedKicks(t, "triangle", 1, engine.Point{}), publishedKicks(t, "budget", -1)
	if len(one) != 2*4*3 || len(other) != len(one) {
		t.Fatalf("the sources have %d and %d turns", len(one), len(other))
	}
	shapes := &plus().Rules.Shapes
	for turn, want := range one {
		if !slices.Equal(other[turn], want) {
			t.Errorf("%+v: one source has %v, and the other %v", turn, want, other[turn])
		}
		for _, letter := range turn.pieces {
			kind, _ := engine.KindOf(letter)
			if got := shapes[kind].Kicks[turn.from][(turn.to-turn.from+4)%4]; !slices.Equal(got, want) {
				t.Errorf("%c %+v: %v, want %v", letter, turn, got, want)
			}
		}
	}
}

func TestAHalfTurnKicksSidewaysOnlyUnderSRSPlus(t *testing.T) {
	const atTheWall = "t......... tt........ t........."
	usual, g := modern(""), plus()
	enginetest.Pose(t, usual, atTheWall)
	enginetest.Pose(t, g, atTheWall)
	if usual.Turn(engine.Half) || !g.Turn(engine.Half) {
		t.Fatal("the half turn at the wall must fail under SRS, and kick under SRS+")
	}
	enginetest.WantFloor(t, g, ".t........ tt........ .t........")
}

func TestTheFifthKickOfAHalfTurnLeavesAMiniAMini(t *testing.T) {
	g := plus()
	enginetest.Pose(t, g, `
		..#.......
		..........
		#t#.......
		#tt#......
		#t##......`)
	from := g.Piece
	fifth := g.Rules.Shapes[engine.T].Kicks[from.Form][engine.Half][engine.LastKick-1]
	if !g.Turn(engine.Half) || g.Piece.X-from.X != fifth.X || g.Piece.Y-from.Y != fifth.Y || g.Spin() != engine.MiniSpin {
		t.Errorf("%+v became %+v, with spin %d", from, g.Piece, g.Spin())
	}
}

func TestAWedgedPieceSpinsOnlyWithAllSpins(t *testing.T) {
	for _, tt := range []struct {
		name, picture string
		turn          engine.Turn
		usual, all    int
	}{
		{"S-spin double", "#.s....... ##ss...... ###s.##### ##..######", cw, 300, 1200},
		{"S-spin single", "#.s....... ##ss...... ###s.##### ##...#####", cw, 100, 800},
		{"a turn in the open", "s......... ss........ .s........", cw, 0, 0},
		{"the place of a spin, without a turn", "#......... ###ss##### ##ss######", 0, 300, 300},
		{"a wedged T with two corners", "..t....... #tt.###### ##t######.", ccw, 100, 100},
	} {
		for g, want := range map[*engine.Game]int{modern(""): tt.usual, plus(): tt.all} {
			if c := locks(t, g, tt.picture, tt.turn); c.Points != want {
				t.Errorf("%s with spins %d: %+v, want %d points", tt.name, g.Rules.Scoring.Spins, c, want)
			}
		}
	}
}

func TestAChainOfBackToBacksGrowsItsBonus(t *testing.T) {
	rules := engine.Modern().Plus()
	rules.Levelling, rules.Scoring.Combo = engine.Levelling{}, 0
	g := engine.NewGame(rules, engine.Setup{})
	want := map[int]int{0: 800, 1: 1200, 2: 1200, 3: 1600, 7: 1600, 8: 2000, 23: 2000, 24: 2400, 66: 2400, 67: 2800}
	for chain := range 68 {
		if c := locks(t, &g, tetris, 0); g.Streak.Chain != chain || want[chain] != 0 && c.Points != want[chain] {
			t.Errorf("chain %d is counted as %d, with %d points; want %d", chain, g.Streak.Chain, c.Points, want[chain])
		}
		locks(t, &g, nothing, 0)
	}
	locks(t, &g, single, 0)
	locks(t, &g, tetris, 0)
	if c := locks(t, &g, tetris, 0); c.Points != 1200 {
		t.Errorf("after a plain clear, the chain gives %+v", c)
	}
}

func TestAClearAboveTheFieldSavesThePieceOnlyWithClutch(t *testing.T) {
	stack := strings.Repeat(" #########.", 20)
	for _, tt := range []struct {
		game *engine.Game
		top  string
		over bool
	}{{modern(""), "######iiii", true}, {plus(), "######iiii", false}, {plus(), ".#####iiii", true}} {
		enginetest.Pose(t, tt.game, tt.top+stack)
		if c := tt.game.Lock(); tt.game.Over != tt.over || c.Clutch == tt.over {
			t.Errorf("%s with %+v: over is %v, after %+v", tt.top, tt.game.Rules.TopOut, tt.game.Over, c)
		}
	}
}
