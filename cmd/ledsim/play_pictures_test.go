//go:build unix

package main

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"tetris/internal/testkit"
	"tetris/internal/testkit/ptytest"
)

func TestPixelsAreSentAndTheTerminalIsLeftClean(t *testing.T) {
	t.Parallel()
	const deleteAll = "\x1b_Gq=2,d=A,a=d\x1b\\"
	for way, start := range map[string]string{"kitty": "a=T", "sixel": "\x1bP0;1q"} {
		s := ptytest.Start(t, testkit.Command(t, program, "play", "matrix", "--pictures", way), 80, 24)
		s.Until("a picture is sent", func(string) bool { return bytes.Contains(s.Output(), []byte(start)) })
		s.Type("q")
		if code := s.Wait(); code != 0 {
			t.Errorf("%s: exit code %d", way, code)
		}
		s.WantRestored()
		if output := string(s.Output()); way == "kitty" && strings.LastIndex(output, deleteAll) < strings.LastIndex(output, start) {
			t.Errorf("the pictures are left behind: %q", output[max(len(output)-300, 0):])
		}
	}
}

func TestTheNextStartFindsTheWiringThatWasSavedInPlay(t *testing.T) {
	t.Parallel()
	path := save(t, filepath.Join(t.TempDir(), "a.hex"), contents(t, snakeHEX))
	s := startPlay(t, "play", path, "--part", snakeModules)
	s.Type("o")
	s.See("rotate=90")
	s.Type("s")
	s.See("Saved")
	s.Type("q")
	s.Wait()
	wantResult(t, runProgram(t, "wiring", path), 0, snakeModules+" layout=fc16 rotate=90", "a.ledsim.wiring")
}
