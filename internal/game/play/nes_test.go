package play_test

import (
	"math"
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
)

const frame play.Time = 16_639

// nes starts a game with handling that is nothing like the console's.
func nes(level int, pieces engine.Sequence) *play.Player {
	game := mode.Game{Mode: mode.NES, Setup: engine.Setup{Pieces: pieces, ExtraLevels: level}}
	return new(play.New(game.WithHandling(play.Handling{}).Config(0)))
}

// pushDown taps the piece down until it locks, with no time passing.
func pushDown(p *play.Player) {
	for pieces := p.Stats.Pieces; p.Stats.Pieces == pieces; {
		do(p, play.Down)
	}
}

// next waits for the next piece.
func next(p *play.Player) {
	for p.BetweenPieces() {
		p.Advance(p.Deadline())
	}
}

func TestNESForms(t *testing.T) {
	// Each is drawn from two rows above the field, in columns 3 to 6, and turned clockwise.
	for pieces, forms := range map[engine.Sequence]string{
		"T": "..../..../.TTT/..T. ..../..T./.TT./..T. ..../..T./.TTT/.... ..../..T./..TT/..T.",
		"J": "..../..../.JJJ/...J ..../..J./..J./.JJ. ..../.J../.JJJ/.... ..../..JJ/..J./..J.",
		"L": "..../..../.LLL/.L.. ..../.LL./..L./..L. ..../...L/.LLL/.... ..../..L./..L./..LL",
		"S": "..../..../..SS/.SS. ..../..S./..SS/...S",
		"Z": "..../..../.ZZ./..ZZ ..../...Z/..ZZ/..Z.",
		"I": "..../..../IIII/.... ..I./..I./..I./..I.",
		"O": "..../..../.OO./.OO.",
	} {
		p := nes(0, pieces)
		for turns, want := range strings.Fields(forms + " " + forms) {
			var rows []string
			for _, row := range enginetest.Rows(&p.Game, 0, 4) {
				rows = append(rows, strings.ToUpper(row[3:7]))
			}
			if got := strings.Join(rows, "/"); got != want {
				t.Errorf("%s after %d turns is %s, want %s", pieces, turns, got, want)
			}
			do(p, play.TurnClockwise)
		}
	}
}

func TestNESHasNoHoldHardDropHalfTurnOrKick(t *testing.T) {
	p := nes(0, "TI")
	do(p, play.TurnAnticlockwise, play.Left, play.Left, play.Left, play.Left, play.Left)
	before := p.Game
	do(p, play.Hold, play.Drop, play.TurnHalf, play.TurnClockwise)
	if p.Game != before {
		t.Errorf("the piece went from %+v to %+v", before.Piece, p.Game.Piece)
	}
}

func TestNESFramesARow(t *testing.T) {
	want := []play.Time{48, 43, 38, 33, 28, 23, 18, 13, 8, 6}
	for _, band := range []struct{ upTo, frames int }{{12, 5}, {15, 4}, {18, 3}, {28, 2}, {40, 1}} {
		for len(want) <= band.upTo {
			want = append(want, play.Time(band.frames))
		}
	}
	for level, frames := range want {
		p := nes(0, "O")
		p.Game.Lines = 10 * level
		do(p, play.Down)
		if p.Game.ShownLevel() != level || p.Deadline() != frames*frame {
			t.Errorf("level %d: a row takes %d µs, want %d frames", p.Game.ShownLevel(), p.Deadline(), frames)
		}
	}
}

func TestNESFirstPieceWaitsUntilDown(t *testing.T) {
	p := nes(19, "O")
	do(p, play.Left, play.TurnClockwise)
	if p.Deadline() != (96+2)*frame {
		t.Errorf("it first falls at %d µs", p.Deadline())
	}
	p.Apply(10*frame, play.PressDown)
	do(p, play.ReleaseDown)
	if p.Deadline() != (10+2)*frame {
		t.Errorf("after a push it falls at %d µs", p.Deadline())
	}
}

func wantColumn(t *testing.T, p *play.Player, at play.Time, column int8) {
	t.Helper()
	p.Advance(at)
	if p.Game.Piece.X != column {
		t.Errorf("at frame %.2f the piece is in column %d, want %d", float64(at)/float64(frame), p.Game.Piece.X, column)
	}
}

func TestNESHeldMove(t *testing.T) {
	p := nes(0, "O")
	do(p, play.PressLeft)
	wantColumn(t, p, 16*frame-1, 3)
	wantColumn(t, p, 16*frame, 2)
	wantColumn(t, p, 22*frame-1, 2)
	wantColumn(t, p, 22*frame, 1)
}

func TestNESBlockedMoveChargesFully(t *testing.T) {
	p := nes(0, "O")
	do(p, play.Left, play.Left, play.Left, play.Left, play.PressLeft)
	pushDown(p)
	wantColumn(t, p, 10*frame, 3)
	wantColumn(t, p, 16*frame, 2)
}

func TestNESChargeStandsStillBetweenPieces(t *testing.T) {
	for _, turnRound := range []bool{false, true} {
		p, step := nes(0, "O"), int8(-1)
		do(p, play.PressLeft)
		p.Advance(5 * frame)
		pushDown(p)
		p.Advance(8 * frame)
		if turnRound {
			do(p, play.ReleaseLeft, play.PressRight)
			step = 1
		}
		wantColumn(t, p, (16+10)*frame-1, 4)
		wantColumn(t, p, (16+10)*frame, 4+step)
	}
}

func TestNESHeldDown(t *testing.T) {
	p := nes(0, "O")
	do(p, play.PressDown)
	p.Advance(2*17*frame - 1)
	if !p.Game.CanMove(0, 1) {
		t.Fatal("it has landed early")
	}
	p.Advance(2 * 18 * frame)
	if p.Stats.Pieces != 1 || p.Last.At != 2*18*frame || p.Game.Score != 18 {
		t.Fatalf("%d pieces, and %d points", p.Stats.Pieces, p.Game.Score)
	}
	next(p)
	if p.Deadline() != p.Now()+48*frame {
		t.Errorf("still held, it drops the next piece after %d µs", p.Deadline()-p.Now())
	}
	do(p, play.ReleaseDown, play.PressDown)
	if p.Deadline() != p.Now()+2*frame {
		t.Errorf("pressed afresh, it drops it after %d µs", p.Deadline()-p.Now())
	}
}

func TestNESEntryDelay(t *testing.T) {
	for row, frames := range []play.Time{10, 10, 12, 12, 12, 12, 14, 14, 14, 14, 16, 16, 16, 16, 18, 18, 18, 18, 18} {
		p := nes(0, "I")
		enginetest.Fill(&p.Game, strings.Repeat(".....#.... ", row))
		pushDown(p)
		if !p.BetweenPieces() || p.Game.Piece.Kind != engine.None || p.Deadline() != frames*frame {
			t.Errorf("row %d: the next piece comes after %d µs, want %d frames", row, p.Deadline(), frames)
		}
	}
	p := nes(0, "I")
	enginetest.Fill(&p.Game, "###....###")
	pushDown(p)
	if ends, running := p.Clearing(); !running || ends != 18*frame || p.Deadline() != (10+18)*frame {
		t.Errorf("after a clear it comes after %d µs", p.Deadline())
	}
}

// clearWithI has an upright I clear some lines, and returns the points for that.
func clearWithI(p *play.Player, lines int) int {
	enginetest.Fill(&p.Game, strings.Repeat("#####.#### ", lines))
	do(p, play.TurnClockwise)
	pushDown(p)
	return p.Last.Points
}

func TestNESPoints(t *testing.T) {
	for lines, points := range []int{0, 40, 100, 300, 1200} {
		p := nes(7, "I")
		if got := clearWithI(p, lines); got != points*8 || p.Game.Score != got+18 {
			t.Errorf("%d lines at level 7: %d points, and a score of %d", lines, got, p.Game.Score)
		}
	}
	p := nes(0, "I")
	p.Game.Lines = 9
	if clearWithI(p, 4) != 2400 {
		t.Errorf("a tetris into level 1 gives %d", p.Last.Points)
	}
}

func TestNESFirstNewLevel(t *testing.T) {
	for level, lines := range []int{
		10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 100, 100, 100, 100, 100, 100, 110, 120, 130, 140,
		150, 160, 170, 180, 190, 200, 200, 200, 200, 200,
	} {
		g := nes(level, "").Game
		for more, want := range map[int]int{-1: level, 0: level + 1, 9: level + 1, 10: level + 2} {
			g.Lines = lines + more
			if g.ShownLevel() != want {
				t.Errorf("from level %d, %d lines give level %d, want %d", level, g.Lines, g.ShownLevel(), want)
			}
		}
	}
}

func TestNESPieces(t *testing.T) {
	const deals = 200_000
	g := engine.NewGame(engine.NES(), engine.Setup{Seed: 1})
	var counts [engine.Kinds + 1]float64
	repeats := 0.0
	for range deals {
		last := g.Piece.Kind
		g.Spawn()
		counts[g.Piece.Kind]++
		if g.Piece.Kind == last {
			repeats++
		}
	}
	// Two of eight draws are made again, and one in seven of those repeats.
	if share := repeats / deals; math.Abs(share-1.0/28) > 0.002 {
		t.Errorf("%.4f of the pieces are repeats", share)
	}
	for kind := engine.I; kind <= engine.L; kind++ {
		if share := counts[kind] / deals; math.Abs(share-1.0/7) > 0.003 {
			t.Errorf("%.4f of the pieces are %c", share, kind.Letter())
		}
	}
}

func TestNESTopsOutOnlyWhenAPieceLocksOnTheStack(t *testing.T) {
	for _, escapes := range []bool{false, true} {
		p := nes(0, "O")
		enginetest.Fill(&p.Game, strings.Repeat(".....#.... ", 20))
		if escapes {
			do(p, play.Left)
		}
		pushDown(p)
		if p.Ended() == escapes {
			t.Errorf("moved aside: %v, over: %v", escapes, p.Ended())
		}
	}
}

func TestNESFromLevel19WithOnlyOPiecesAndNoKey(t *testing.T) {
	p := nes(19, "O")
	p.Advance(play.Never - 1)
	if p.Outcome != play.ToppedOut || p.Now() != 446*frame {
		t.Errorf("outcome %d after %.2f frames", p.Outcome, float64(p.Now())/float64(frame))
	}
}

func TestTetrisRateAndDrought(t *testing.T) {
	p := nes(0, "IIOO")
	for _, lines := range []int{4, 1} {
		clearWithI(p, lines)
		next(p)
	}
	pushDown(p)
	next(p)
	if p.Stats.TetrisRate() != 80 || p.Stats.Drought != 2 || p.Stats.Dealt[engine.O] != 2 {
		t.Errorf("%+v", p.Stats)
	}
}

func TestTheLongestDroughtCountsEachPieceOnce(t *testing.T) {
	for pieces, want := range map[engine.Sequence]int{"OOOIOI": 3, "O": 11} {
		p := nes(29, pieces)
		p.Advance(play.Never - 1)
		dealt := 0
		for _, count := range p.Stats.Dealt {
			dealt += count
		}
		if p.Stats.LongestDrought != want || dealt != p.Stats.Pieces {
			t.Errorf("%s: %+v, want a longest drought of %d", pieces, p.Stats, want)
		}
	}
}

func TestNESDASCharge(t *testing.T) {
	p := nes(0, "O")
	want := func(at, frames play.Time, rising bool) {
		t.Helper()
		p.Advance(at * frame)
		if charge, rises := p.DASCharge(); charge != frames*frame || rises != rising {
			t.Errorf("at frame %d it is %d µs and rising is %v, want %d frames", at, charge, rises, frames)
		}
	}
	want(1, 0, false)
	do(p, play.PressLeft)
	want(6, 5, true)
	want(17, 10, true)  // a step takes it back to 10
	want(60, 16, false) // at the wall
	do(p, play.ReleaseLeft, play.PressRight)
	want(63, 3, true)
	pushDown(p)
	want(70, 3, false) // between pieces
	want(75, 5, true)
	do(p, play.ReleaseRight)
	want(90, 5, false)
}
