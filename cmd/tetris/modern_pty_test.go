//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "tetris/internal/testkit/ptytest" //nolint:revive // key names read better bare
)

// sprintKeys finish a sprint with seed 1. In the file < and > move and ! drops.
func sprintKeys(t *testing.T) []string {
	text, err := os.ReadFile("testdata/sprint-seed-1.keys")
	if err != nil {
		t.Fatal(err)
	}
	pieces := strings.Fields(string(text))
	for i := range pieces {
		pieces[i] = strings.NewReplacer("<", Left, ">", Right, "!", " ").Replace(pieces[i])
	}
	return pieces
}

func TestASeededSprintsTimeEntersThePracticeTable(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := startGame(t, 80, 24, "play", "Sprint", "--seed", "1", "--data-dir", dir)
	s.See("SPRINT", "READY")
	s.Until("the clock runs", func(screen string) bool { return !strings.Contains(screen, "0:00.0") })
	s.Type(sprintKeys(t)...)
	clock := regexp.MustCompile(`\d:\d\d\.\d{3}`).FindString(s.See("FINISHED", "Finesse faults", "V review"))
	s.Type(CtrlC)
	s.Wait()
	if r := runProgram(t, "scores", "sprint-practice", "--data-dir", dir); clock == "" || !strings.Contains(r.Stdout, clock) {
		t.Errorf("no %q in %+v", clock, r)
	}
}

func TestTheGameRepeatsAHeldKeyItself(t *testing.T) {
	t.Parallel()
	for args, atTheWall := range map[string]string{"--pieces O": "■ ■ ■   ", "play zen --pieces O": "▐ ▕ ▕"} {
		s := Start(t, withEnv(t, "", strings.Fields(args)...), 80, 30, speaksKitty)
		s.See("Score")
		s.Type("\x1b[1;1:1D")
		s.Until("the piece is at the left wall", func(screen string) bool {
			return strings.Count(screen, "          "+atTheWall) == 2
		})
	}
}

func TestSettingsReachTheGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "my.toml")
	settings := strings.NewReplacer(`name = ""`, `name = "Zoë"`, `"space"`, `"k"`).Replace(runProgram(t, "config").Stdout)
	if err := os.WriteFile(path, []byte(settings), 0o644); err != nil {
		t.Fatal(err)
	}
	s := startGame(t, 80, 24, "play", "marathon", "--config", path, "--data-dir", dir, "--level", "3")
	s.See("K     hard drop")
	s.Type("K", CtrlC)
	s.Wait()
	if got := savedGames(t, dir); len(got) != 1 || got[0].Name != "Zoë" || got[0].Table != "marathon-level3" {
		t.Errorf("saved %+v", got)
	}
}

func TestTheMenuStartsAMode(t *testing.T) {
	t.Parallel()
	s := startGame(t, 80, 24, "menu")
	s.See("Classic", "Modes", "Settings")
	s.Type(Down, Enter, Down, Enter)
	s.See("SPRINT")
	s.Type(Esc)
	s.See("MODES")
	s.Type(Esc)
	s.See("Continue")
	s.Type(Esc)
	s.WantRestored()
}

func TestTheClassicGameIsInChineseWhereAsked(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ env, args, want string }{
		{"", "--lang zh", "下一个方块"},
		{"LANG=zh_CN.UTF-8", "", "下一个方块"},
		{"LANG=zh_CN.UTF-8", "--lang en", "Next block"},
		{"LANG=zh_CN.GBK", "--lang zh", "Next block"},
	} {
		s := Start(t, withEnv(t, c.env, strings.Fields(c.args)...), 60, 29)
		s.See(c.want)
		s.Type(CtrlC)
		s.WantRestored()
	}
	if r := runProgram(t, "--lang", "fr"); r.Code != 2 || !strings.Contains(r.Stderr, `"en", "zh"`) {
		t.Errorf("%+v", r)
	}
}

func TestOwnRulesHaveATableAndAReplayThatVerifiesWithoutTheFile(t *testing.T) {
	t.Parallel()
	dir, path := t.TempDir(), ruleFile(t, "name = 'Two Lines'\nbase = 'sprint'\ncountdown = false\nfield.width = 4\npieces.queue = 'I'\ngoal.lines = 2")
	s := startGame(t, 80, 24, "play", "--rules", path, "--data-dir", dir)
	s.See("TWO LINES", "Lines")
	s.Type(" ", Left, " ")
	s.See("FINISHED", "Your first record")
	s.Type(CtrlC)
	s.Wait()
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{"verify last": "verified: two-lines-", "scores": "(by time)", "stats": "time"} {
		if r := runProgram(t, append(strings.Fields(args), "--data-dir", dir)...); r.Code != 0 || !strings.Contains(r.Stdout, want) || !strings.Contains(r.Stdout, "two-lines-") {
			t.Errorf("%s: %+v", args, r)
		}
	}
}

func TestNESTakesAHeldKeyAndNoHardDrop(t *testing.T) {
	t.Parallel()
	s := Start(t, withEnv(t, "", "play", "nes", "--level", "18", "--pieces", "O"), 80, 24, speaksKitty)
	s.See("Tetris rate", "001")
	s.Type("\x1b[32;1:1u", "\x1b[1;1:1B")
	s.See("002")
	s.Type("\x03")
	s.See("Score: 18") // a point for each row of the soft drop, and none for a hard drop
}
