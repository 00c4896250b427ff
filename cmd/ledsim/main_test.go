package main

import (
	"strings"
	"testing"

	"tetris/internal/testkit"
)

var program string

func TestMain(m *testing.M) { testkit.MainWithProgram(m, "ledsim", &program) }

func runProgram(t *testing.T, args ...string) testkit.Result {
	t.Helper()
	return testkit.Run(t, testkit.Command(t, program, args...))
}

func TestBoardsListsPartsPinsAndControls(t *testing.T) {
	r := runProgram(t, "boards")
	testkit.Golden(t, "boards.txt", r.Stdout)
	for line := range strings.Lines(r.Stdout) {
		if len([]rune(line)) > 81 {
			t.Errorf("too wide: %s", line)
		}
	}
}
