package main

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"tetris/internal/testkit"
	"tetris/internal/testkit/wintest"
)

func startOnConPTY(t *testing.T, dir string) *wintest.Terminal {
	t.Helper()
	return wintest.StartTerminal(t, testkit.Command(t, program, "--pieces", "O", "--name", "李雷", "--data-dir", dir), 80, 24)
}

// leaveWithTwenty exits a game of two lines with Esc, and checks that it is saved.
func leaveWithTwenty(t *testing.T, s *wintest.Terminal, encoding wintest.Encoding, dir string) {
	t.Helper()
	s.Type(encoding, wintest.Esc)
	if code := s.Wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	want := []savedGame{{"classic-practice", "李雷", 20, 2}}
	if got := savedGames(t, dir); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAGameThroughConPTYIsDrawnResizedAndCleanedUp(t *testing.T) {
	if wintest.UnderWine() {
		t.Skip("Wine's pseudoconsole has no escape sequences in output, no resizing and no win32-input-mode")
	}
	for name, encoding := range map[string]wintest.Encoding{"plain VT": wintest.PlainVT, "win32-input-mode": wintest.Win32InputMode} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			s := startOnConPTY(t, dir)
			s.See("Score: 0", "Record: 0", "Next block:", "█")
			s.WantCursorHidden()
			s.Type(encoding, twoLinesOfKeys()...)
			s.See("Score: 20")

			s.Resize(120, 40)
			s.Gone("█")
			s.See("■", "Score: 20")

			leaveWithTwenty(t, s, encoding, dir)
			testkit.Eventually(t, "only the result is left on the screen", func() bool {
				return strings.TrimSpace(s.Screen()) == "Score: 20  Record: 20  To go on: tetris resume"
			})
			s.WantRestored()
		})
	}
}

// This one does not read the screen, so that Wine can run it too.
func TestKeysThroughConPTYScore(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := startOnConPTY(t, dir)
	testkit.Eventually(t, "the game is drawn", func() bool { return bytes.ContainsRune(s.Output(), '█') })
	s.Type(wintest.PlainVT, twoLinesOfKeys()...)
	testkit.Eventually(t, "the running game is on disk", func() bool { return len(savedGames(t, dir)) == 1 })
	leaveWithTwenty(t, s, wintest.PlainVT, dir)
}
