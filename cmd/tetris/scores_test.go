package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/scores"
)

// scoresFolder is a data folder on which a test runs "tetris scores".
type scoresFolder struct {
	t   *testing.T
	dir string
}

func newScoresFolder(t *testing.T) scoresFolder { return scoresFolder{t, t.TempDir()} }

func (f scoresFolder) write(name, text string) string {
	f.t.Helper()
	path := filepath.Join(f.dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		f.t.Fatal(err)
	}
	return path
}

func (f scoresFolder) run(wantCode int, args ...string) (stdout, stderr string) {
	f.t.Helper()
	var (
		g           globals
		out, errOut strings.Builder
	)
	root := &cobra.Command{Use: "tetris"}
	g.register(root)
	root.AddCommand(newScoresCommand(&g))
	root.SetOut(&out)
	root.SetErr(&errOut)
	root.SetArgs(append([]string{"scores", "--data-dir", f.dir, "--name", "李雷"}, args...))
	if code := cli.Run(root, cli.ExitFailure); code != wantCode {
		f.t.Fatalf("scores %q exits %d, want %d\n%s", args, code, wantCode, &errOut)
	}
	return out.String(), errOut.String()
}

func (f scoresFolder) prints(want string, args ...string) {
	f.t.Helper()
	if got, stderr := f.run(cli.ExitOK, args...); !strings.Contains(got, want) || stderr != "" {
		f.t.Errorf("scores %q prints %q and %q, want %q", args, got, stderr, want)
	}
}

func (f scoresFolder) fails(code int, want string, args ...string) {
	f.t.Helper()
	if stdout, got := f.run(code, args...); !strings.Contains(got, want) || stdout != "" {
		f.t.Errorf("scores %q prints %q and %q, want the error %q", args, stdout, got, want)
	}
}

func TestScoresWithNoGames(t *testing.T) {
	f := newScoresFolder(t)
	f.prints("No scores yet.\n")
	f.prints("No scores in sprint yet.\n", "Sprint")
	f.prints("[]\n", "--json")
	f.prints("[]\n", "sprint", "--json")
}

func TestScoresImportTwiceMakesOneEntry(t *testing.T) {
	f := newScoresFolder(t)
	for _, record := range []string{"10\n", "\r\n\x00\x00\x00"} {
		path := f.write("record", record)
		if err := os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
		f.prints("Imported 10 for 李雷: number 1 in classic.\n", "import", path)
	}
	const want = `[{"table":"classic","rank":1,"id":"import10","name":"李雷","score":10,` +
		`"lines":0,"time_ms":0,"date":"2001-09-09T01:46:40Z"}]`
	if got, _ := f.run(cli.ExitOK, "--json"); strings.Join(strings.Fields(got), "") != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	f.prints("1  李雷     10", "CLASSIC")
	f.prints("No scores in sprint yet. Tables with scores: classic.\n", "sprint")
	f.prints("[]\n", "sprint", "--json")
}

func TestScoresImportSaysWhenNothingIsKept(t *testing.T) {
	f := newScoresFolder(t)
	f.prints("nothing to import", "import", f.write("record", "0"))
	for i := range scores.MaxEntries {
		f.prints("number 1 in", "import", f.write("record", strconv.Itoa(100+i)))
	}
	f.prints("not among the 10 best", "import", f.write("record", "5"))
}

func TestScoresReportsDamageApartFromTheJSON(t *testing.T) {
	f := newScoresFolder(t)
	f.write("scores.txt", "rubbish")
	stdout, stderr := f.run(cli.ExitOK, "--json")
	if !json.Valid([]byte(stdout)) || !strings.Contains(stderr, "scores.txt.damaged-1") {
		t.Errorf("stdout %q, stderr %q", stdout, stderr)
	}
}

func TestScoresErrors(t *testing.T) {
	f := newScoresFolder(t)
	f.fails(cli.ExitUsage, "table name", "no such")
	f.fails(cli.ExitUsage, "--help", "classic", "sprint")
	f.fails(cli.ExitUsage, "--help", "import")
	f.fails(cli.ExitFailure, "missing", "import", filepath.Join(f.dir, "missing"))
	f.fails(cli.ExitFailure, "record: expected", "import", f.write("record", "lots"))

	f.write("scores.txt", "tetris-scores 2\n")
	f.fails(cli.ExitFailure, "newer", "--json")
	f.fails(cli.ExitFailure, "newer", "import", f.write("record", "10"))
}
