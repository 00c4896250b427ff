package movegen

import (
	"maps"
	"testing"

	"tetris/internal/engine"
)

// restingPlace is a set of cells, whichever form covers them.
type restingPlace struct {
	rows      [4]uint32
	left, top int8
}

func placeOf(r *engine.Rules, p engine.Piece) restingPlace {
	form := r.Form(p)
	return restingPlace{form.Rows, p.X + form.Min.X, p.Y + form.Min.Y}
}

// plainSearch tries each of the engine's moves from every position that the piece in play can
// reach. It returns the resting places, each with the best spin that the engine gives there.
func plainSearch(g *engine.Game, m Motion, turns ...engine.Turn) map[restingPlace]engine.Spin {
	var (
		seen  [4][engine.MaxHeight + margin][engine.MaxWidth + margin]bool
		queue = make([]engine.Piece, 0, 1024)
	)
	places := map[restingPlace]engine.Spin{}
	note := func(moved bool) {
		p := g.Piece
		if !moved {
			return
		}
		if isSeen := &seen[p.Form][p.Y+margin][p.X+margin]; !*isSeen {
			*isSeen, queue = true, append(queue, p)
		}
		if !g.CanMove(0, 1) {
			place := placeOf(g.Rules, p)
			places[place] = max(places[place], g.Spin())
		}
	}
	note(true)
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		g.Piece = from
		falls := g.Move(0, 1)
		note(falls)
		if falls && m == HighGravity {
			continue
		}
		for _, dx := range [...]int{-1, 1} {
			g.Piece = from
			note(g.Move(dx, 0))
		}
		for _, turn := range turns {
			g.Piece = from
			note(g.Turn(turn))
		}
	}
	return places
}

// raggedGame starts a game on a field of any height and density, with no full row.
func raggedGame(r *engine.Rules, random *engine.Random) *engine.Game {
	g := engine.Prepare(r, engine.Setup{Seed: random.Next()})
	percent := 15 + random.Below(45)
	for y := r.Height - random.Below(r.Height-r.Hidden+3); y < r.Height; y++ {
		for x := range r.Width {
			if x != y%r.Width && random.Below(100) < percent {
				g.SetLocked(x, y, engine.Garbage)
			}
		}
	}
	g.Spawn()
	return &g
}

func TestUnderSRSPlusTheGeneratorAgreesWithAPlainSearch(t *testing.T) {
	const fields = 10_000
	r, random := engine.Modern().Plus(), engine.Random(1)
	var (
		gen            Generator
		spins          [engine.Kinds + 1]int
		needsHalfTurns int
	)
	for n := 0; n < fields; {
		g := raggedGame(r, &random)
		if g.Over {
			continue
		}
		n++
		start, motion := *g, FreeMotion
		if n%4 == 0 {
			motion = HighGravity
		}
		listed, got := gen.Append(nil, r, &g.Field, g.Piece, motion), map[restingPlace]engine.Spin{}
		for _, p := range listed {
			got[placeOf(r, p.Piece)] = p.Spin
			spins[p.Piece.Kind] += int(p.Spin)
		}
		want := plainSearch(g, motion, engine.Clockwise, engine.Anticlockwise, engine.Half)
		if !maps.Equal(got, want) || len(listed) != len(want) {
			t.Fatalf("%+v with motion %d on %s:\n got %v\nwant %v", start.Piece, motion, g.Position(), got, want)
		}
		if n%50 == 1 && len(plainSearch(&start, motion, engine.Clockwise, engine.Anticlockwise)) < len(want) {
			needsHalfTurns++
		}
	}
	for _, kind := range [...]engine.Kind{engine.I, engine.T, engine.S, engine.Z, engine.J, engine.L} {
		if spins[kind] == 0 || needsHalfTurns == 0 {
			t.Errorf("the fields had %d spins of the %c, and %d needed a half turn", spins[kind], kind.Letter(), needsHalfTurns)
		}
	}
}
