// Package enginetest lets tests write fields and pieces as pictures.
//
// In a picture "." is empty, a capital letter or "#" is a locked cell and a
// small letter is the piece in play. Rows are separated by white space, and
// the last row lies on the floor.
package enginetest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"tetris/internal/engine"
)

// Fill locks the cells of picture into g.
func Fill(g *engine.Game, picture string) {
	rows := strings.Fields(picture)
	for i, row := range rows {
		for x, c := range row {
			kind, isPiece := engine.KindOf(c)
			if !isPiece && c != '.' {
				kind = engine.Garbage
			}
			g.SetLocked(x, g.Rules.Height-len(rows)+i, kind)
		}
	}
}

// Rows draws rows from (inclusive) to to (exclusive) of g.
func Rows(g *engine.Game, from, to int) []string {
	var rows []string
	for y := from; y < to; y++ {
		row := make([]byte, g.Rules.Width)
		for x := range row {
			switch kind := g.At(x, y); {
			case kind == engine.Garbage:
				row[x] = '#'
			case kind != g.Locked(x, y):
				row[x] = kind.Letter() + 'a' - 'A'
			default:
				row[x] = kind.Letter()
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

// WantFloor fails unless the lowest rows of g look like picture.
func WantFloor(t testing.TB, g *engine.Game, picture string) {
	t.Helper()
	WantAt(t, g, g.Rules.Height-len(strings.Fields(picture)), picture)
}

// WantAt fails unless the rows of g from top down look like picture.
func WantAt(t testing.TB, g *engine.Game, top int, picture string) {
	t.Helper()
	want := strings.Fields(picture)
	got := Rows(g, top, top+len(want))
	var both strings.Builder
	same := true
	for i := range want {
		same = same && got[i] == want[i]
		fmt.Fprintf(&both, "%s   %s\n", got[i], want[i])
	}
	if !same {
		t.Errorf("\n%-*s   want\n%s", g.Rules.Width, "got", &both)
	}
}

// Pose is Fill for a picture that also has the piece in play, in small letters.
// Of forms that look alike it takes the first.
func Pose(t testing.TB, g *engine.Game, picture string) {
	t.Helper()
	Fill(g, strings.Map(func(c rune) rune {
		if unicode.IsLower(c) {
			g.Piece.Kind, _ = engine.KindOf(c)
			return '.'
		}
		return c
	}, picture))
	want, r := strings.Fields(picture), g.Rules
	for form := range r.Shapes[g.Piece.Kind].Forms {
		for at := range (r.Width + 2) * (len(want) + 2) {
			g.Piece = engine.Piece{Kind: g.Piece.Kind, Form: uint8(form)}.Moved(at%(r.Width+2)-2, r.Height-1-at/(r.Width+2))
			if r.Fits(&g.Field, g.Piece) && slices.Equal(Rows(g, r.Height-len(want), r.Height), want) {
				return
			}
		}
	}
	t.Fatalf("no piece looks like that in:\n%s", strings.Join(want, "\n"))
}
