//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"tetris/internal/game/store/replaystore"
	"tetris/internal/testkit"
	. "tetris/internal/testkit/ptytest" //nolint:revive // key names read better bare
)

// stackOf is the lowest rows of the classic well in a window of 60 by 29.
func stackOf(screen string) (stack string) {
	for _, line := range strings.Split(screen, "\n")[20:28] {
		stack += fmt.Sprintf("%.39s\n", line)
	}
	return stack
}

func TestAKilledGameIsResumedWithItsStackAndScore(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			s := startGame(t, 60, 29, "--pieces", "O", "--data-dir", dir)
			empty := strings.Count(stackOf(s.See("Score: 0", "Record")), "■")
			s.Type(twoLines(), Up, Left, Up, Right, Right, Right, Up)
			stack := stackOf(s.Until("three pieces lie there", func(screen string) bool {
				return strings.Contains(screen, "Score: 20") && strings.Count(stackOf(screen), "■") == empty+12
			}))
			if signal == syscall.SIGKILL {
				testkit.Eventually(t, "the last piece is on disk", func() bool {
					listed := listedReplays(t, dir)
					return len(listed) == 1 && listed[0].Pieces == 12
				})
			}
			s.Signal(signal)
			s.Wait()

			s = startGame(t, 60, 29, "resume", "--data-dir", dir)
			s.See("PAUSED", "Score: 20")
			s.Until("the stack is\n"+stack, func(screen string) bool { return stackOf(screen) == stack })
			s.Type("x", strings.Repeat(Up, 14))
			s.See("GAME OVER")
			s.Type(CtrlC)
			s.Wait()
			if r := runProgram(t, "verify", "last", "--data-dir", dir); !strings.Contains(r.Stdout, ": verified: classic-practice, score 20,") {
				t.Errorf("%+v", r)
			}
		})
	}
}

func TestAResumedGameHasOnePlayerAndOneScoreEntry(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	wantBusy := func() {
		t.Helper()
		if r := runProgram(t, "resume", "--data-dir", dir); r.Code != 1 || !strings.Contains(r.Stderr, "another window") {
			t.Errorf("%+v", r)
		}
	}
	s := scoreTwenty(t, dir)
	testkit.Eventually(t, "the game is on disk", func() bool { return len(listedReplays(t, dir)) == 1 })
	wantBusy()
	s.Type(CtrlC)
	s.Wait()

	s = startGame(t, 80, 24, "resume", "--data-dir", dir)
	s.See("PAUSED")
	wantBusy()
	s.Type("x", twoLines())
	s.See("Score: 40")
	s.Type(CtrlC)
	s.Wait()
	if games, replays := savedGames(t, dir), listedReplays(t, dir); len(games) != 1 || games[0].Score != 40 || len(replays) != 1 || replays[0].Score != 40 {
		t.Errorf("%+v\n%+v", games, replays)
	}
}

func TestADiskThatTakesNoReplayDoesNotInterruptPlay(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]string{
		"full":         "ulimit -f 0",
		"read-only":    "mkdir -m 555 replays",
		"not a folder": ": > replays",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name == "read-only" && os.Geteuid() == 0 {
				t.Skip("root can write to any folder")
			}
			cmd := testkit.Command(t, "/bin/sh", "-c", prepare+`; exec "$0" --pieces O --data-dir .`, program)
			cmd.Dir = t.TempDir()
			s := Start(t, cmd, 200, 30)
			s.See("Score: 0")
			s.Type(twoLines(), twoLines())
			s.See("Score: 40")
			s.Type(CtrlC)
			s.See("Replays are not being saved: ")
			if s.Wait() != 0 {
				t.Error("the exit status is not 0")
			}
		})
	}
}

func TestLeavingPrunesOldReplaysAndKeepsTheirTotals(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for n := range replaystore.Keep + 5 {
		shelve(t, dir, n, pinnedReplay(t, "sprint-1"))
	}
	scores := "tetris-scores 1\nsprint time 1 40 33.0 2026-03-14T15:09:26Z game00000000 \"ada\"\n[end]\n"
	if err := os.WriteFile(filepath.Join(dir, "scores.txt"), []byte(scores), 0o644); err != nil {
		t.Fatal(err)
	}
	s := scoreTwenty(t, dir)
	s.Type(CtrlC)
	s.Wait()
	if left := listedReplays(t, dir); len(left) != replaystore.Keep+2 || left[len(left)-1].ID != "game00000000" {
		t.Errorf("%d are left", len(left))
	}
	if r := runProgram(t, "stats", "--json", "--data-dir", dir); !strings.Contains(r.Stdout, `"games": 106`) {
		t.Errorf("%+v", r)
	}
}

func TestWatchAndTakeOver(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shelve(t, dir, 1, pinnedReplay(t, "sprint-1"))
	s := startGame(t, 80, 24, "watch", "last", "--data-dir", dir)
	s.See("SPRINT", "Zoë", "take over")
	s.Type("\x1b[F")
	s.See("ended", "0:33.7")
	s.Type("5t")
	s.See("PAUSED", "Unranked")
	s.Type("x")
	s.See("READY")
	s.Until("the countdown is over", func(screen string) bool {
		return !strings.Contains(screen, "READY") && !strings.Contains(screen, " GO ")
	})
	s.Type(" ", CtrlC)
	s.Wait()
	if r := runProgram(t, "verify", "last", "--data-dir", dir); !strings.Contains(r.Stdout, "sprint (unranked)") || len(savedGames(t, dir)) != 0 {
		t.Errorf("%+v", r)
	}
}

func TestSeeingAHiddenFieldFromTheCommandLineUnranksItsGame(t *testing.T) {
	t.Parallel()
	for command, unranks := range map[string]bool{
		"watch last": true, "watch copy.replay": true, "export last --fumen": true, "export last -o field.png": true,
		"export last -o figures.json": false, "verify last": false,
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			run := func() *Terminal {
				cmd := testkit.Command(t, program, append(strings.Fields(command), "--data-dir", dir)...)
				cmd.Dir = dir
				return Start(t, cmd, 80, 24)
			}
			paused := startAt80x24(t, "play", "marathon", "--data-dir", dir)
			paused.See("MARATHON")
			paused.Type(" ", "p")
			var all []replaystore.Summary
			list := func() bool {
				all, _ = replaystore.In(dir).Summaries(t.Context())
				return len(all) == 1 && all[0].Err == nil && !all[0].Cut
			}
			testkit.Eventually(t, "the pause is saved", list)
			text, err := os.ReadFile(all[0].Path)
			testkit.Must(t, err)
			testkit.Must(t, os.WriteFile(filepath.Join(dir, "copy.replay"), text, 0o644))
			if s := run(); s.Wait() == 0 == unranks {
				t.Errorf("while the game is in another window:\n%s", s.Screen())
			}
			paused.Type(Esc)
			paused.Wait()

			s := run()
			if strings.HasPrefix(command, "watch") {
				s.See("MARATHON")
				s.Type(Esc)
			}
			if code := s.Wait(); code != 0 || !list() || all[0].Unranked != unranks {
				t.Errorf("it exits with %d, and unranked is %v:\n%s", code, all[0].Unranked, s.Screen())
			}
			if unranks {
				s.See("you have not finished")
			}
		})
	}
}
