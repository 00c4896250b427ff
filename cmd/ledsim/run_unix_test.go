//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"tetris/internal/testkit"
)

func TestAnInterruptedRunLeavesNoFiles(t *testing.T) {
	dir := t.TempDir()
	files := func() int {
		entries, _ := os.ReadDir(dir)
		return len(entries)
	}
	cmd := testkit.Command(t, program, "run", writeScenario(t, "board uttt\n"), "--until", "86400000", "--gif", filepath.Join(dir, "a.gif"))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "the animation is begun", func() bool { return files() == 1 })
	_ = cmd.Process.Signal(os.Interrupt)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || files() != 0 {
		t.Errorf("%v, leaving %d files", err, files())
	}
}
