package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tetris/internal/testkit"
)

func TestConfigPrintsAFileThatLoadsAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "mine.toml")
	run := func(args ...string) testkit.Result {
		return testkit.Run(t, testkit.Command(t, program, append([]string{"config", "--config", path}, args...)...))
	}
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := run("--path"); got.Stdout != path+"\n" {
		t.Fatalf("--path gives %+v", got)
	}
	write("Theme = 'COURSE'") // into the folder that --path made
	first := run()
	write(first.Stdout)
	if again := run(); again != first || !strings.Contains(first.Stdout, `theme = "course"`) {
		t.Errorf("first %+v\nthen %+v", first, again)
	}

	write("\npreviews = 9")
	if got := run(); got.Code != 1 || got.Stdout != "" || !strings.Contains(got.Stderr, path+":2: previews") {
		t.Errorf("a broken file gives %+v", got)
	}
	if got := run("--path"); got.Code != 0 || got.Stdout != path+"\n" {
		t.Errorf("--path with a broken file gives %+v", got)
	}
}

func TestConfigFillsTheFileIn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.toml")
	for text, code := range map[string]int{"version = 1\npreviews = 2 # mine\n": 0, "previews = 9 # mine\n": 1} {
		testkit.Must(t, os.WriteFile(path, []byte(text), 0o600))
		r := runProgram(t, "config", "--fill", "--config", path)
		got, _ := os.ReadFile(path)
		filled := strings.HasPrefix(string(got), "version = 3\npreviews = 2 # mine\n") && strings.Contains(string(got), "\n[keys]\nleft = ")
		if r.Code != code || code == 0 && (!filled || r.Stdout != path+"\n") || code != 0 && string(got) != text {
			t.Errorf("%+v leaves:\n%s", r, got)
		}
	}
}
