package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
)

func classic(pieces engine.Sequence) *engine.Game {
	g := engine.NewGame(engine.Classic(), engine.Setup{Pieces: pieces})
	return &g
}

func box(f engine.Form) string {
	picture := []byte("..../..../..../....")
	for _, c := range f.Cells {
		picture[c.Y*5+c.X] = '#'
	}
	return string(picture)
}

func TestClassicFormsTurnClockwiseWithTheirBox(t *testing.T) {
	want := map[engine.Kind]string{
		engine.T: "..../###./.#../.... ..#./.##./..#./.... ..../..#./.###/.... ..../.#../.##./.#..",
		engine.L: "..../.#../.#../.##. ..../###./#.../.... .##./..#./..#./.... ..../...#/.###/....",
		engine.J: "..../..#./..#./.##. ..../#.../###./.... .##./.#../.#../.... ..../.###/...#/....",
		engine.Z: "..../##../.##./.... ..#./.##./.#../.... ..../.##./..##/.... ..../..#./.##./.#..",
		engine.S: "..../.##./##../.... .#../.##./..#./.... ..../..##/.##./.... ..../.#../.##./..#.",
		engine.O: "..../.##./.##./.... ..../.##./.##./.... ..../.##./.##./.... ..../.##./.##./....",
		engine.I: ".#../.#../.#../.#.. ..../####/..../.... ..#./..#./..#./..#. ..../..../####/....",
	}
	for kind, forms := range want {
		var got []string
		for _, f := range engine.Classic().Shapes[kind].Forms {
			got = append(got, box(f))
		}
		if strings.Join(got, " ") != forms {
			t.Errorf("%c:\n got %s\nwant %s", kind.Letter(), strings.Join(got, " "), forms)
		}
	}
}

func TestClassicPieceArrivesInTheMiddle(t *testing.T) {
	enginetest.WantAt(t, classic("T"), 0, `
		..................
		.......ttt........
		........t.........`)
}

func TestClassicHasNoKicks(t *testing.T) {
	g := classic("I")
	for g.Move(-1, 0) {
	}
	if g.Turn(engine.Clockwise) {
		t.Error("the I turned through the wall")
	}
	enginetest.WantAt(t, g, 0, strings.Repeat("i................. ", 4))
}

func TestRowsThatAreApartClearAndTheRestMoveDown(t *testing.T) {
	g := classic("I")
	enginetest.Fill(g, `
		T.................
		########.#########
		.SS......ZZ.......
		########.#########
		.#######.#########`)
	g.Drop()
	c := g.Lock()
	enginetest.WantFloor(t, g, `
		..................
		T.................
		.SS.....IZZ.......
		.#######I#########`)
	if want := (engine.Clear{Rows: 1<<24 | 1<<26, Lines: 2, Points: 20}); c != want {
		t.Errorf("got %+v, want %+v", c, want)
	}
}

func TestClassicGivesTenALineWithNoBonus(t *testing.T) {
	for lines := range 5 {
		g := classic("I")
		enginetest.Fill(g, strings.Repeat("########.######### ", lines))
		g.Drop()
		g.Lock()
		if g.Score != 10*lines || g.Lines != lines {
			t.Errorf("%d lines: score %d, lines %d", lines, g.Score, g.Lines)
		}
	}
}

func TestClassicTopOut(t *testing.T) {
	const pillar, almost = "........##........ ", "########..######## "
	tests := []struct {
		name, field string
		pieces      engine.Sequence
		left        int
		over        bool
	}{
		{"a cell locks in row 1", strings.Repeat(pillar, 25), "O", 0, true},
		{"row 1 clears in time", almost + almost + strings.Repeat(pillar, 25), "O", 0, false},
		{"row 2 is allowed", strings.Repeat("##................ ", 24), "O", 8, false},
		{"the next piece does not fit", strings.Repeat(pillar, 25), "OI", 8, true},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			g := classic(tt.pieces)
			enginetest.Fill(g, tt.field)
			for range tt.left {
				g.Move(-1, 0)
			}
			g.Drop()
			g.Lock()
			g.Spawn()
			if g.Over != tt.over {
				t.Errorf("over = %v\n%s", g.Over, strings.Join(enginetest.Rows(g, 0, 6), "\n"))
			}
		})
	}
}

func dealt(r *engine.Rules, s engine.Setup, n int) []string {
	g := engine.NewGame(r, s)
	var pieces []string
	for range n {
		pieces = append(pieces, fmt.Sprintf("%c%d", g.Piece.Kind.Letter(), g.Piece.Form))
		g.Spawn()
	}
	return pieces
}

// What a seed deals is a promise to players. These lists were computed apart
// from the engine, from the description of SplitMix64.
func TestClassicSeedsAreFixedForGood(t *testing.T) {
	for seed, want := range map[uint64]string{
		0:         "T0 T0 T2 O0 O2 J2 O3 T3 Z2 L0 J1 L0",
		42:        "J3 I0 L2 T0 L2 J2 O3 I2 S1 Z0 L1 J1",
		1<<64 - 1: "I1 I2 O3 S0 J0 Z3 I2 S0 I2 J1 O3 S2",
	} {
		if got := strings.Join(dealt(engine.Classic(), engine.Setup{Seed: seed}, 12), " "); got != want {
			t.Errorf("seed %d:\n got %s\nwant %s", seed, got, want)
		}
	}
}

func TestClassicDealsPiecesAndFormsEvenly(t *testing.T) {
	const each = 2000
	counts := map[string]int{}
	for _, piece := range dealt(engine.Classic(), engine.Setup{Seed: 5}, 28*each) {
		counts[piece]++
	}
	if len(counts) != 28 {
		t.Fatalf("%d of 28 forms were dealt", len(counts))
	}
	for piece, n := range counts {
		if n < each*9/10 || n > each*11/10 {
			t.Errorf("%s came %d times, want about %d", piece, n, each)
		}
	}
}

func TestChosenPiecesLoopInTheirFirstForm(t *testing.T) {
	pieces, _, ok := engine.SequenceOf("t, iO")
	got := strings.Join(dealt(engine.Classic(), engine.Setup{Seed: 9, Pieces: pieces}, 7), " ")
	if want := "T0 I0 O0 T0 I0 O0 T0"; !ok || got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if _, bad, ok := engine.SequenceOf("TIé"); ok || bad != 'é' {
		t.Errorf("a wrong letter gave %q, %v", bad, ok)
	}
}

func FuzzSequenceOf(f *testing.F) {
	f.Add("IO tsz,JL")
	f.Fuzz(func(t *testing.T, text string) {
		pieces, _, _ := engine.SequenceOf(text)
		if strings.Trim(string(pieces), "IOTSZJL") != "" {
			t.Errorf("%q gave %q", text, pieces)
		}
	})
}
