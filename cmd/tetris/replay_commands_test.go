package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"tetris/internal/testkit"
)

func pinnedReplay(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../internal/game/match/testdata/" + name + ".replay")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// shelve puts text in a data folder as game n, played a minute after the one before.
func shelve(t testing.TB, dir string, n int, text string) string {
	t.Helper()
	id, date := fmt.Sprintf("game%08d", n), time.Date(2026, 3, 14, 0, n, 0, 0, time.UTC)
	_, rest, _ := strings.Cut(text, "\nmode ")
	modeName, _, _ := strings.Cut(rest, " ")
	path := filepath.Join(dir, "replays", "2026-03-14-"+modeName+"-"+id+".replay")
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Replace(text, "k3x9w0c2m7qa", id, 1)), 0o644)
	}
	if err == nil {
		err = os.Chtimes(path, date, date)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

type listedReplay struct {
	Path, ID, Mode, Error string
	Score, Lines, Pieces  int
	Finished              bool
}

func listedReplays(t *testing.T, dir string) (all []listedReplay) {
	t.Helper()
	r := runProgram(t, "replays", "--json", "--data-dir", dir)
	if err := json.Unmarshal([]byte(r.Stdout), &all); err != nil || r.Code != 0 {
		t.Fatalf("%v: %+v", err, r)
	}
	return all
}

func TestReplayCommandsWithNoGames(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]testkit.Result{
		"replays":        {Stdout: "No replays yet.\n"},
		"replays --json": {Stdout: "[]\n"},
		"stats":          {Stdout: "No games yet.\n"},
		"verify last":    {Stderr: "tetris: there are no replays yet\n", Code: 1},
		"resume":         {Stderr: "tetris: there is no unfinished game to resume\n", Code: 1},
	} {
		if got := runProgram(t, strings.Fields(args)...); got != want {
			t.Errorf("%s: %+v", args, got)
		}
	}
}

func TestReplaysListsTheNewestFirstAndWhatItCannotRead(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	sprint := shelve(t, dir, 1, pinnedReplay(t, "sprint-1"))
	shelve(t, dir, 2, "junk")
	shelve(t, dir, 3, pinnedReplay(t, "zen-1"))
	got := listedReplays(t, dir)
	if len(got) != 3 || got[0].Mode != "zen" || got[0].Finished || !strings.Contains(got[1].Error, "not a replay") ||
		got[2].Path != sprint || got[2].Lines != 40 || got[2].Score == 0 || !got[2].Finished {
		t.Errorf("%+v", got)
	}
	r := runProgram(t, "replays", "--data-dir", dir)
	if r.Code != 0 || !strings.Contains(r.Stdout, "unreadable  game00000002") || !strings.Contains(r.Stderr, "game00000002.replay:1: ") {
		t.Errorf("%+v", r)
	}
}

func TestVerifyTellsOfEachFileAndFailsIfOneDoes(t *testing.T) {
	t.Parallel()
	dir, sprint := t.TempDir(), pinnedReplay(t, "sprint-1")
	forged := shelve(t, dir, 1, strings.Replace(sprint, " score ", " score 1", 1))
	cut := shelve(t, dir, 2, sprint[:len(sprint)/2])
	shelve(t, dir, 3, pinnedReplay(t, "zen-1"))
	shelve(t, dir, 4, sprint)
	for _, c := range []struct {
		files       []string
		code        int
		out, errOut string
	}{
		{[]string{"last"}, 0, "game00000004.replay: verified: sprint, score ", ""},
		{[]string{"game00000003"}, 0, "unfinished, and verified as far as it goes: zen", ""},
		{[]string{cut}, 0, "cut short, and checked only as far as it goes", ""},
		{[]string{forged, "last"}, 1, "lines 40, pieces 102", "it claims a score of 1"},
		{[]string{"missing.replay"}, 1, "", "missing.replay"},
		{nil, 2, "", "at least 1"},
	} {
		r := runProgram(t, append([]string{"verify", "--data-dir", dir}, c.files...)...)
		if r.Code != c.code || !strings.Contains(r.Stdout, c.out) || !strings.Contains(r.Stderr, c.errOut) {
			t.Errorf("%q: %+v", c.files, r)
		}
	}
}

func TestStatsInEachForm(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for n, name := range []string{"sprint-1", "sprint-1", "zen-1"} {
		shelve(t, dir, n, pinnedReplay(t, name))
	}
	var stats struct {
		Games, Finished, Lines int
		Tables                 []struct {
			Table, Ranking string
			Trend          []struct{ Value int }
		}
	}
	r := runProgram(t, "stats", "--json", "--data-dir", dir)
	if err := json.Unmarshal([]byte(r.Stdout), &stats); err != nil || stats.Games != 3 || stats.Finished != 2 || stats.Lines != 149 ||
		len(stats.Tables) != 2 || stats.Tables[0].Ranking != "time" || len(stats.Tables[0].Trend) != 2 || len(stats.Tables[1].Trend) != 0 {
		t.Errorf("%v: %+v", err, r)
	}
	for locale, chart := range map[string]string{"C": "  ==\n", "de_DE.ISO-8859-1": "  ==\n", "en_GB.utf8": "  ▅▅\n"} {
		if runtime.GOOS == "windows" {
			chart = "  ==\n"
		}
		cmd := testkit.Command(t, program, "stats", "--data-dir", dir)
		cmd.Env = append(cmd.Env, "LC_ALL="+locale)
		if r := testkit.Run(t, cmd); !strings.HasSuffix(r.Stdout, chart) {
			t.Errorf("%s: %+v", locale, r)
		}
	}
}

func TestTextInAReplayOrItsNameNeverReachesTheTerminal(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := shelve(t, dir, 1, strings.Replace(pinnedReplay(t, "sprint-1"), "Zoë", "\x1b[2J\u009b", 1))
	if err := os.Rename(path, filepath.Join(filepath.Dir(path), "\u009b\u202e.replay")); err != nil {
		t.Fatal(err)
	}
	shelve(t, dir, 0, "tetris-replay 1\n\x1b]0;title\a\n")
	for _, args := range []string{"replays", "replays --json", "stats", "verify last game00000000"} {
		r := runProgram(t, append(strings.Fields(args), "--data-dir", dir)...)
		if r.Stdout == "" || strings.ContainsAny(r.Stdout+r.Stderr, "\x1b\a\u009b\u202e") {
			t.Errorf("%s: %q %q", args, r.Stdout, r.Stderr)
		}
	}
	if _, err := os.Stat(listedReplays(t, dir)[0].Path); err != nil {
		t.Errorf("the path in the JSON is not exact: %v", err)
	}
}
