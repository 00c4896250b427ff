//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"tetris/internal/testkit"
	"tetris/internal/testkit/ptytest"
)

func startPlay(t *testing.T, args ...string) *ptytest.Terminal {
	t.Helper()
	s := ptytest.Start(t, testkit.Command(t, program, args...), 80, 24)
	s.See("Esc exit")
	return s
}

// passingRecording returns the text of a scenario that ledsim run accepts.
func passingRecording(t *testing.T, path string) string {
	t.Helper()
	if r := runProgram(t, "run", path); r.Code != 0 {
		t.Fatalf("%+v", r)
	}
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), "expect") {
		t.Fatalf("no picture (%v) in:\n%s", err, text)
	}
	return string(text)
}

func TestPlayIsWhatABareLedsimDoes(t *testing.T) {
	t.Parallel()
	s := startPlay(t)
	s.See("matrix", "fall faster")
	s.Type("\t")
	s.See("intensity 08")
	s.Type("q")
	if code := s.Wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	s.WantRestored()
}

func TestPlaySavesAPassingRecordingOnEveryWayOut(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		board, key, want string
		leave            func(*ptytest.Terminal)
	}{
		{"matrix", ptytest.Left, "set x 0", func(s *ptytest.Terminal) { s.Type(ptytest.Esc) }},
		{"tft", "a", "set a down", func(s *ptytest.Terminal) { s.Type(ptytest.CtrlC) }},
		{"tft-game", ptytest.Up, "\nseed ", func(s *ptytest.Terminal) { s.Signal(syscall.SIGTERM) }},
		{"uttt", "w", "set key6 down", (*ptytest.Terminal).HangUp},
	} {
		t.Run(c.board, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "game.scn")
			s := startPlay(t, "play", c.board, "--record", path)
			s.Type("p\x7f", strings.Repeat(".", 35), c.key, "...")
			s.See("REC", "PAUSED", "3800 ms")
			c.leave(s)
			if code := s.Wait(); code != 0 {
				t.Errorf("exit code %d", code)
			}
			if text := passingRecording(t, path); !strings.Contains(text, c.want) {
				t.Errorf("no %q in:\n%s", c.want, text)
			}
		})
	}
}

func TestPlayHoldsAKeyFromPressToRelease(t *testing.T) {
	t.Parallel()
	const kittyAnswer, press, release = "\x1b[?11u", "\x1b[1;1:1C", "\x1b[1;1:3C"
	path := filepath.Join(t.TempDir(), "held.scn")
	s := startPlay(t, "play", "matrix", "--pieces", "O", "--record", path)
	s.Type("p\x7f...", kittyAnswer, press, "\x1b[46u", strings.Repeat("\x1b[46;1:2u", 6), release)
	s.See("1000 ms")
	s.Type("\x1b[27u")
	s.Wait()
	if text := passingRecording(t, path); !strings.Contains(text, "at 300 set x 1023") || !strings.Contains(text, "at 1000 set x 512") {
		t.Errorf("the key was not held:\n%s", text)
	}
}

func TestPlayRecordsEachRunBetweenResetsAndOverwritesOnlyTheFileNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	older := filepath.Join(dir, "game-2.scn")
	if err := os.WriteFile(older, []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	s := startPlay(t, "play", "matrix", "--seed", "7", "--record", filepath.Join(dir, "game.scn"))
	s.Type("p ..r", ptytest.Left, "..q")
	s.Wait()
	first, second := passingRecording(t, filepath.Join(dir, "game.scn")), passingRecording(t, filepath.Join(dir, "game-3.scn"))
	if !strings.Contains(first, "button down") || !strings.Contains(second, "seed 7") || !strings.Contains(second, "set x 0") {
		t.Errorf("first:\n%s\nsecond:\n%s", first, second)
	}
	if text, err := os.ReadFile(older); string(text) != "mine" {
		t.Errorf("the older file holds %q (%v)", text, err)
	}
}

func TestPlayRescuesARecordingWhoseFolderHasGone(t *testing.T) {
	t.Parallel()
	dir, spare := t.TempDir(), t.TempDir()
	cmd := testkit.Command(t, program, "play", "matrix", "--record", filepath.Join(dir, "game.scn"))
	cmd.Env = append(cmd.Env, "TMPDIR="+spare)
	s := ptytest.Start(t, cmd, 80, 24)
	s.See("REC")
	if err := os.Remove(dir); err != nil {
		t.Fatal(err)
	}
	s.Type(" q")
	code := s.Wait()
	s.See("cannot write")
	rescued, _ := filepath.Glob(filepath.Join(spare, "*.scn"))
	if code != 2 || len(rescued) != 1 {
		t.Fatalf("exit code %d, rescued %q", code, rescued)
	}
	passingRecording(t, rescued[0])
}
