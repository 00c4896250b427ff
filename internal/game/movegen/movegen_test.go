package movegen

import (
	"testing"

	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestEveryPlacementCount(t *testing.T) {
	for _, p := range enginetest.Placements(t, "../../engine/testdata/placements.txt") {
		g := engine.Prepare(engine.Modern(), engine.Setup{Pieces: engine.Sequence(p.Kind.Letter())})
		enginetest.Fill(&g, p.Field)
		g.Spawn()
		if got := len(Placements(g.Rules, &g.Field, g.Piece, FreeMotion)); got != p.Count {
			t.Errorf("case %d: %d places, want %d", p.Number, got, p.Count)
		}
	}
}

// randomGame starts a game on a random field, full of overhangs.
func randomGame(t *rapid.T) play.Player {
	m := []*mode.Mode{mode.Classic, mode.Sprint, mode.Master, mode.SprintPlus}[rapid.IntRange(0, 3).Draw(t, "mode")]
	random, r := engine.Random(rapid.Uint64().Draw(t, "seed")), m.Config.Rules
	g := engine.Prepare(r, engine.Setup{})
	density := 2 + random.Below(3)
	for y := r.Height - random.Below(20); y < r.Height; y++ {
		for x := range r.Width {
			if x != y%r.Width && random.Below(density) == 0 {
				g.SetLocked(x, y, engine.Garbage)
			}
		}
	}
	return play.New(mode.Game{Mode: m, Setup: engine.Setup{Seed: random.Next()}, Position: g.Position()}.WithHandling(play.Handling{}).Config(0))
}

// The move generator and the pathfinder are separate searches, and a real Player checks both.
func TestTheKeysReachEveryPlacementWithItsSpin(t *testing.T) {
	spins, tucks := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		start := randomGame(t)
		s, motion := &start.Game, MotionOf(&start)
		var pf Pathfinder
		for _, place := range Placements(s.Rules, &s.Field, s.Piece, motion) {
			keys, found := pf.Find(nil, s, motion, place)
			p := start
			for _, key := range keys {
				p.Apply(0, key.Action)
				if key.Action == play.Down {
					tucks++
				}
			}
			if !found || !SameCells(s.Rules, p.Last.Piece, place.Piece) || p.Last.Spin < place.Spin {
				t.Fatalf("%+v: the keys %v led to %+v", place, keys, p.Last)
			}
			spins += int(place.Spin)
		}
	})
	if spins == 0 || tucks == 0 {
		t.Errorf("only %d spins and %d steps down were tried", spins, tucks)
	}
}

func TestNoReachablePlacementIsMissed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := randomGame(t)
		s, motion := &start.Game, MotionOf(&start)
		places := Placements(s.Rules, &s.Field, s.Piece, motion)
		// A target that is nowhere makes the pathfinder visit every position.
		var pf Pathfinder
		pf.Find(nil, s, motion, Placement{Piece: engine.Piece{Kind: s.Piece.Kind, X: 100}})
		for _, point := range pf.queue {
			listed := 0
			for _, place := range places {
				if SameCells(s.Rules, s.Rules.Landing(&s.Field, point.To), place.Piece) {
					listed++
				}
			}
			if listed != 1 {
				t.Fatalf("the place under %+v is listed %d times", point.To, listed)
			}
		}
	})
}
