//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tetris/internal/testkit"
	. "tetris/internal/testkit/ptytest" //nolint:revive // key names read better bare
)

func TestAPuzzleOfOnesOwnIsSolvedAndRemembered(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := startGame(t, 80, 24, "play", "puzzle", samplePack, "--data-dir", dir)
	s.See("WEEK 1 1/2", "T-spin double")
	s.Type("x", strings.Repeat(Down, 20), "x", " ")
	s.See("SOLVED")
	s.Type(CtrlC)
	s.Wait()
	s.WantRestored()
	startGame(t, 80, 24, "play", "puzzle", samplePack, "--data-dir", dir).See("WEEK 1 2/2", "Clear it all")
}

func TestEachPartOfThePracticeRoomOpens(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"puzzle": "TUCKS 1/", "daily": "One piece is spare", "finesse": "First time",
		"opener DT-Cannon": "of all bags", "opener v115@bhzhPeAgH": "28.6% of all bags", // a lone I, which must be first or second
	} {
		s := startGame(t, 80, 24, append([]string{"play"}, strings.Fields(args)...)...)
		s.See(want)
		s.Type(Esc)
		if code := s.Wait(); code != 0 {
			t.Errorf("%s: exit status %d", args, code)
		}
	}
}

func TestDamagedProgressIsReportedOnExit(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "practice.txt"), []byte("tetris-practice 1\nopener tki 7\nope"), 0o644))
	s := startGame(t, 80, 24, "play", "opener", "tki", "--data-dir", dir)
	s.See("Times")
	s.Type(Esc)
	s.See("practice.txt was damaged")
}

func TestCtrlCStopsALongSearch(t *testing.T) {
	t.Parallel()
	s := startGame(t, 80, 24, "solve", "v115@vhAAgH", "--queue", "*p7,*p4")
	s.See("of 4233600 queues tried")
	s.Signal(os.Interrupt)
	s.See("stopped with")
	if code := s.Wait(); code != exitInterrupted {
		t.Errorf("exit status %d", code)
	}
}
