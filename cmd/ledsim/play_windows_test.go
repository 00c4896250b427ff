package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"tetris/internal/testkit"
	"tetris/internal/testkit/wintest"
)

func TestClosingTheConsoleKeepsTheRecording(t *testing.T) {
	wintest.Run(t, func(c *wintest.Console) {
		file := filepath.Join(t.TempDir(), "我的 game.scn")
		before := c.Modes()
		p := c.Play(testkit.Command(t, program, "play", "matrix", "--record", file))
		c.Type(wintest.Left)
		c.Settle()
		p.Control(windows.CTRL_CLOSE_EVENT)
		if code, after := p.Wait(), c.Modes(); code != 0 || after != before {
			t.Errorf("exit code %d; modes went from %#x to %#x", code, before, after)
		}
		if text, err := os.ReadFile(file); err != nil || !strings.Contains(string(text), "set x 0") {
			t.Errorf("recorded %q, %v", text, err)
		}
	})
}
