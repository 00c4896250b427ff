//go:build unix

package tty

import (
	"os"
	"testing"

	"tetris/internal/testkit"
	"tetris/internal/testkit/ptytest"
)

func startEchoScene(t *testing.T) *ptytest.Terminal {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := testkit.Command(t, self)
	cmd.Env = append(cmd.Env, "TEST_SCENE=1")
	s := ptytest.Start(t, cmd, 200, 60)
	s.See("keys:")
	return s
}

func TestAPanicRestoresTheTerminalAndIsStillReported(t *testing.T) {
	s := startEchoScene(t)
	s.Type("p")
	if code := s.Wait(); code != 2 {
		t.Errorf("exit code %d", code)
	}
	s.WantRestored()
	s.See("panic: asked for")
}
