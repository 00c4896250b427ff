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
