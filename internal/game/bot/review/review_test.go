package review

import (
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/movegen"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

func mistakesIn(t testing.TB, r *replay.Replay) []Mistake {
	t.Helper()
	return Mistakes(t.Context(), r, func(play.Time) {})
}

// drop is a piece's form, and the column of its leftmost cell.
type drop struct{ form, column int }

// judged drops some pieces straight down on a field, and returns the mistake that the first is, if any.
func judged(m *mode.Mode, pieces engine.Sequence, field string, prepare func(*play.Player), drops ...drop) []Mistake {
	p := play.New(modetest.Game(m, engine.Setup{Pieces: pieces}).Config(0))
	g := &p.Game
	g.Field = engine.Field{}
	enginetest.Fill(g, field)
	if prepare != nil {
		prepare(&p)
	}
	var placements []placement
	for _, d := range drops {
		piece := engine.Piece{Kind: g.Piece.Kind, Form: uint8(d.form)}
		piece.X, piece.Y = int8(d.column)-g.Rules.Form(piece).Min.X, int8(max(g.Rules.Hidden-4, 0))
		piece = g.Rules.Landing(&g.Field, piece)
		placements = append(placements, placement{before: p, choice: movegen.Choice{Placement: movegen.Placement{Piece: piece}}})
		g.Piece = piece
		g.Lock()
		g.Spawn()
	}
	j := judge{mode: m}
	j.consider(placements)
	return j.worst
}

func TestEachReasonSuitsTheGoal(t *testing.T) {
	well := strings.Repeat("#########. ", 4)
	const sSlot = "#......... ##........ ###..##### ##..######"
	oneLineLeft := func(p *play.Player) { p.Game.Lines = p.Config().Goal.Lines - 1 }
	for name, c := range map[string]struct {
		mode    *mode.Mode
		pieces  engine.Sequence
		field   string
		prepare func(*play.Player)
		drops   []drop
		want    []Reason
	}{
		"a square over the well": {
			mode: mode.Sprint, pieces: "OISZSZS", field: well, drops: []drop{{0, 8}, {0, 0}},
			want: []Reason{{Flaw: CoversHoles, Count: 4}},
		},
		"the last flat place is taken from the square": {
			mode: mode.NES, pieces: "TO", field: ".......#.. #......#.. #.....##.. ##....##.# ##...##### ###..#####", drops: []drop{{1, 2}, {0, 8}},
			want: []Reason{{Flaw: ForcesHoles, Piece: engine.O}},
		},
		"a tetris is put off for good in marathon": {
			mode: mode.Marathon, pieces: "IOOOOOO", field: well, drops: []drop{{0, 0}, {0, 4}, {0, 6}, {0, 0}},
			want: []Reason{{Flaw: MissesTetris}},
		},
		"the same in sprint loses no line": {mode: mode.Sprint, pieces: "IOOOOOO", field: well, drops: []drop{{0, 0}, {0, 4}, {0, 6}, {0, 0}}},
		"the same on sprint's last line": {
			mode: mode.Sprint, pieces: "IOOOOOO", field: well, prepare: oneLineLeft, drops: []drop{{0, 0}, {0, 4}, {0, 6}, {0, 0}},
			want: []Reason{{Flaw: FinishesLater}},
		},
		"an S-spin is passed over under the plus rules": {
			mode: mode.VersusPlus, pieces: "SOOOOOO", field: sSlot, drops: []drop{{1, 0}, {0, 6}, {0, 8}, {0, 6}},
			want: []Reason{{Flaw: MissesSpin, Piece: engine.S}},
		},
		"a hole that the next pieces clear away": {
			mode: mode.Sprint, pieces: "IIO", field: "#########.", drops: []drop{{0, 6}, {0, 0}, {0, 4}},
		},
	} {
		var got []Reason
		for _, m := range judged(c.mode, c.pieces, c.field, c.prepare, c.drops...) {
			got = append(got, m.Reason)
		}
		if len(got) != len(c.want) || len(got) == 1 && got[0] != c.want[0] {
			t.Errorf("%s: the reasons are %+v, want %+v", name, got, c.want)
		}
	}
}

// squares has a seat put four squares side by side, and a fifth that bridges the gap which it should fill.
func squares(game mode.Game, seat uint8) *replay.Replay {
	r := &replay.Replay{Header: replay.Header{Game: game}, End: play.Second}
	for i, shift := range []int{-4, -2, 0, 2, 3} {
		at := play.Time(i+1) * 100 * play.Millisecond
		for range max(shift, -shift) {
			r.Events = append(r.Events, replay.Event{At: at, Seat: seat, Action: map[bool]play.Action{true: play.Left, false: play.Right}[shift < 0]})
		}
		r.Events = append(r.Events, replay.Event{At: at, Seat: seat, Action: play.Drop})
	}
	return r
}

func TestAReviewFindsTheBlunderAndSparesGoodPlay(t *testing.T) {
	mistakes := mistakesIn(t, squares(modetest.Game(mode.Sprint, engine.Setup{Pieces: "O"}), 0))
	if len(mistakes) != 1 || mistakes[0].Number != 5 || mistakes[0].At != 400*play.Millisecond || mistakes[0].Played[0].Piece.X != 7 {
		t.Fatalf("%d mistakes: %+v", len(mistakes), mistakes)
	}
	if better := mistakes[0].Better[0].Piece; better.X != 8 || better.Y != 38 {
		t.Errorf("better is %+v", better)
	}
}

func TestARoomsReplayIsReviewedFromItsOwnersSeat(t *testing.T) {
	game := modetest.Game(mode.Race, engine.Setup{Pieces: "O"}, 0, 0)
	game.Linked, game.Seats[0].Name, game.Seats[1].Name = true, "ada", "bo"
	r := squares(game, 1)
	for name, want := range map[string]int{"ada": 0, "bo": 1} {
		if r.Name = name; len(mistakesIn(t, r)) != want {
			t.Errorf("%s has %d mistakes, want %d", name, len(mistakesIn(t, r)), want)
		}
	}
}

// Whatever the weights are, no picture may contradict the verdict.
func TestTheMistakesOfRecordedGamesCanBeSeen(t *testing.T) {
	total := 0
	for name := range strings.FieldsSeq("sprint-2 dig-2 marathon-2 combo-1 nes-1 classic-1 zen-1-mashed versus-2 sprint-plus-1") {
		r, err := replay.Load("../../match/testdata/" + name + ".replay")
		if err != nil {
			t.Fatal(err)
		}
		r.End = min(r.End, 30*play.Second)
		locks := map[int]engine.Piece{}
		for p := range match.Placements(r) {
			locks[len(locks)+1] = p.After.Last.Piece
		}
		for _, m := range mistakesIn(t, r) {
			total++
			for i, step := range m.Played {
				if step.Piece != locks[m.Number+i] {
					t.Errorf("%s, piece %d: the played line has %+v, but the game had %+v", name, m.Number+i, step.Piece, locks[m.Number+i])
				}
			}
			isGraver := m.Reason.Flaw < CoversHoles
			if own, best := m.Played.last(), m.Better.last(); best.newHoles > own.newHoles && !isGraver || best.ToppedOut {
				t.Errorf("%s, piece %d: the better line ends with %+v, and the played line with %+v", name, m.Number, best.Tally, own.Tally)
			}
			if seen := 1 + m.Better[0].Game.Rules.Queue.Previews; len(m.Better) > seen {
				t.Errorf("%s, piece %d: the better line has %d pieces, and the player saw %d", name, m.Number, len(m.Better), seen)
			}
		}
	}
	if total < 10 {
		t.Errorf("only %d mistakes were found", total)
	}
}
