package main

import (
	"strings"
	"testing"

	"tetris/internal/testkit"
)

func TestFumenPrintsOnlyTheField(t *testing.T) {
	for text, want := range map[string]testkit.Result{
		"v115@vhAAgH": {},
		"https://example.org/?v115@9gI8AeI8AeI8AeI8KeAgH": {Stdout: strings.Repeat("XXXXXXXXX.\n", 4)},
		"v115@vh!": {Code: 1, Stderr: "tetris: bad fumen at character 8: '!' cannot be part of one\n"},
	} {
		if got := runProgram(t, "fumen", text); got != want {
			t.Errorf("%s: %+v", text, got)
		}
	}
}
