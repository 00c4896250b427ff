package enginetest

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tetris/internal/engine"
)

// Placement is a field, and how many resting places a piece can reach on it.
type Placement struct {
	Number, Count int
	Kind          engine.Kind
	Field         string
}

// Placements reads a file of such cases.
func Placements(t testing.TB, path string) []Placement {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var cases []Placement
	for _, text := range strings.Split(string(data), "\ncase ")[1:] {
		var p Placement
		var letter rune
		head, rest, _ := strings.Cut(text, "\n")
		if _, err := fmt.Sscanf(head, "%d piece %c count %d", &p.Number, &letter, &p.Count); err != nil {
			t.Fatalf("%s: %v", head, err)
		}
		p.Kind, _ = engine.KindOf(letter)
		p.Field, _, _ = strings.Cut(rest, "end")
		cases = append(cases, p)
	}
	if len(cases) == 0 {
		t.Fatalf("%s has no cases", path)
	}
	return cases
}
