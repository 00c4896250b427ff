package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/testkit"
)

func modern(pieces engine.Sequence) *engine.Game {
	g := engine.NewGame(engine.Modern(), engine.Setup{Pieces: pieces})
	return &g
}

func restingPlaces(start engine.Game) int {
	places, seen := map[string]bool{}, map[engine.Piece]bool{start.Piece: true}
	for queue := []engine.Piece{start.Piece}; len(queue) > 0; queue = queue[1:] {
		for _, move := range []int{0, 1, 2, 3, 5} { // as step numbers them: no half turn
			g := &start
			g.Piece = queue[0]
			if !g.CanMove(0, 1) {
				cells := g.Rules.Cells(g.Piece)
				slices.SortFunc(cells[:], func(a, b engine.Point) int { return int(a.Y-b.Y)*16 + int(a.X-b.X) })
				places[fmt.Sprint(cells)] = true
			}
			step(g, move)
			if !seen[g.Piece] {
				seen[g.Piece], queue = true, append(queue, g.Piece)
			}
		}
	}
	return len(places)
}

func TestTheEnginesMovesReachEveryPlacement(t *testing.T) {
	for _, p := range enginetest.Placements(t, "testdata/placements.txt") {
		g := engine.Prepare(engine.Modern(), engine.Setup{Pieces: engine.Sequence(p.Kind.Letter())})
		enginetest.Fill(&g, p.Field)
		g.Spawn()
		if restingPlaces(g) != p.Count {
			t.Errorf("case %d: %d places, want %d", p.Number, restingPlaces(g), p.Count)
		}
	}
}

// published has the kicks of each turn, with x to the right and y upwards.
var published = []struct {
	from, to     uint8
	others, long string
}{
	{0, 1, "0,0 -1,0 -1,1 0,-2 -1,-2", "0,0 -2,0 1,0 -2,-1 1,2"},
	{1, 0, "0,0 1,0 1,-1 0,2 1,2", "0,0 2,0 -1,0 2,1 -1,-2"},
	{1, 2, "0,0 1,0 1,-1 0,2 1,2", "0,0 -1,0 2,0 -1,2 2,-1"},
	{2, 1, "0,0 -1,0 -1,1 0,-2 -1,-2", "0,0 1,0 -2,0 1,-2 -2,1"},
	{2, 3, "0,0 1,0 1,1 0,-2 1,-2", "0,0 2,0 -1,0 2,1 -1,-2"},
	{3, 2, "0,0 -1,0 -1,-1 0,2 -1,2", "0,0 -2,0 1,0 -2,-1 1,2"},
	{3, 0, "0,0 -1,0 -1,-1 0,2 -1,2", "0,0 1,0 -2,0 1,-2 -2,1"},
	{0, 3, "0,0 1,0 1,1 0,-2 1,-2", "0,0 -1,0 2,0 -1,2 2,-1"},
	{0, 2, "0,0 0,1", "0,0 0,1"},
	{2, 0, "0,0 0,1", "0,0 0,1"},
}

// kickPicture walls a piece in but for where a kick puts it, turns it, and draws
// before and after. It fails if the piece ends up anywhere else.
func kickPicture(from, to engine.Piece) (string, bool) {
	const top, rows = 32, 8
	g := modern("O")
	enginetest.Fill(g, strings.Repeat("########## ", rows))
	for _, p := range []engine.Piece{from, to} {
		for _, c := range g.Rules.Cells(p) {
			g.SetLocked(int(c.X), int(c.Y), engine.None)
		}
	}
	g.Piece = from
	picture := enginetest.Rows(g, top, top+rows)
	g.Turn(engine.Turn((to.Form + 4 - from.Form) % 4))
	for i, row := range enginetest.Rows(g, top, top+rows) {
		picture[i] += "  " + row + "\n"
	}
	return strings.Join(picture, ""), g.Piece == to
}

func TestEveryKick(t *testing.T) {
	var pictures strings.Builder
	for _, turn := range published {
		for _, kind := range []engine.Kind{engine.J, engine.I} {
			offsets := map[engine.Kind]string{engine.J: turn.others, engine.I: turn.long}[kind]
			for i, offset := range strings.Fields(offsets) {
				var dx, dy int
				_, _ = fmt.Sscanf(offset, "%d,%d", &dx, &dy)
				from := engine.Piece{Kind: kind, Form: turn.from, X: 3, Y: 34}
				to := from.Moved(dx, -dy)
				to.Form = turn.to
				picture, ok := kickPicture(from, to)
				for _, other := range []engine.Kind{engine.L, engine.S} {
					if !ok && kind == engine.J { // this shape leaves room for an earlier kick
						from.Kind, to.Kind = other, other
						picture, ok = kickPicture(from, to)
					}
				}
				name := fmt.Sprintf("%c from %c to %c, kick %d: %s", from.Kind.Letter(), "0R2L"[turn.from], "0R2L"[turn.to], i+1, offset)
				if !ok {
					t.Errorf("%s\n%s", name, picture)
				}
				fmt.Fprintf(&pictures, "%s\n%s\n", name, picture)
			}
		}
	}
	testkit.Golden(t, "kicks.txt", pictures.String())
}
