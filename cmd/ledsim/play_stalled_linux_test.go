package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"tetris/internal/testkit/ptytest"
)

// stopReading has the terminal take no more output, as when its buffer is full.
func stopReading(t *testing.T, s *ptytest.Terminal) {
	terminal := s.Cmd.Stdout.(interface{ Fd() uintptr })
	if err := unix.IoctlSetInt(int(terminal.Fd()), unix.TCXONC, unix.TCOOFF); err != nil {
		t.Fatal(err)
	}
}

func TestPlaySavesAndExitsWhenTheTerminalHasStoppedReading(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*ptytest.Terminal){
		"SIGTERM": func(s *ptytest.Terminal) { s.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(s *ptytest.Terminal) { s.Signal(syscall.SIGHUP) },
		"Ctrl-C":  func(s *ptytest.Terminal) { s.Type(ptytest.CtrlC) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "game.scn")
			s := startPlay(t, "play", "matrix", "--record", path)
			s.Type("p\x7f", ptytest.Left, "...")
			s.See("300 ms")
			stopReading(t, s)
			asked := time.Now()
			leave(s)
			if code := s.Wait(); code != 0 || time.Since(asked) > 2*time.Second {
				t.Errorf("exit code %d after %v", code, time.Since(asked))
			}
			if text := passingRecording(t, path); !strings.Contains(text, "set x 0") {
				t.Errorf("the move is not in:\n%s", text)
			}
		})
	}
}
