//go:build unix

package main

import (
	"bytes"
	"fmt"
	"image/color"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"tetris/internal/testkit"
	. "tetris/internal/testkit/ptytest" //nolint:revive // key names read better bare
)

// speaksKitty makes the emulator say that it reports key releases.
func speaksKitty(e *vt.Emulator) {
	e.RegisterCsiHandler(ansi.Command('?', 0, 'u'), func(ansi.Params) bool {
		e.SendText("\x1b[?31u")
		return true
	})
}

// reportsColumns answers the probes of width as another kind of terminal would.
func reportsColumns(square, halves string) func(*vt.Emulator) {
	return func(e *vt.Emulator) {
		e.RegisterCsiHandler('n', func(ansi.Params) bool {
			e.SendText("\x1b[1;" + square + "R")
			square, halves = halves, square
			return true
		})
	}
}

func withEnv(t *testing.T, env string, args ...string) *exec.Cmd {
	cmd := testkit.Command(t, program, args...)
	cmd.Env = append(cmd.Env, strings.Fields(env)...)
	return cmd
}

func TestCtrlZAndFg(t *testing.T) {
	t.Parallel()
	shell, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("no bash to do the job control")
	}
	cmd := testkit.Command(t, shell, "--norc", "--noediting", "-i")
	cmd.Env = append(cmd.Env, "GAME="+program, "PS1=ready$ ")
	s := Start(t, cmd, 80, 24)
	s.Type(`"$GAME" --pieces O`, Enter)
	s.See("Score: 0")
	for _, score := range []string{"Score: 20", "Score: 40"} {
		s.Type(CtrlZ)
		s.WantRestored()
		s.Until("the shell has the terminal", func(screen string) bool {
			return strings.Contains(screen, "Stopped") && strings.HasSuffix(strings.TrimSpace(screen), "ready$")
		})
		s.Type("fg", Enter)
		s.See("PAUSED", "Next block:")
		s.Type("x", twoLines())
		s.See(score)
	}
	s.Type(CtrlZ)
	s.WantRestored()
	s.Type("kill %1", Enter)
	s.See("Score: 40  Record: 40")
}

func TestCtrlZWithNoShellOnlyPauses(t *testing.T) {
	t.Parallel()
	s := scoreTwenty(t, t.TempDir())
	s.Type(CtrlZ)
	s.See("PAUSED")
	s.Type("x", twoLines())
	s.See("Score: 40")
}

func TestBeingStoppedOrLosingFocusPauses(t *testing.T) {
	t.Parallel()
	s := scoreTwenty(t, t.TempDir())
	s.Signal(syscall.SIGSTOP)
	s.Signal(syscall.SIGCONT)
	s.See("PAUSED", "Score: 20")
	s.Type("x")
	s.Gone("PAUSED")
	s.Look((*vt.Emulator).Blur)
	s.See("PAUSED")
	s.Type(CtrlC)
	s.WantRestored()
}

func TestAnySizeLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	s := startGame(t, 1, 1, "--seed", "1")
	s.See("4")
	s.Resize(80, 24)
	want := s.See("PAUSED", "? keys")
	for _, size := range [][2]int{{2, 1}, {300, 80}, {1, 50}, {59, 29}, {60, 28}, {60, 29}, {200, 2}, {39, 15}, {40, 15}} {
		s.Resize(size[0], size[1])
		s.Until("it is drawn again", func(screen string) bool {
			return strings.Contains(screen, "PAUSED") == (size[0] >= 40 && size[1] >= 15)
		})
	}
	s.Resize(80, 24)
	s.Until("the screen is as it was", func(screen string) bool { return screen == want })
	s.Resize(5, 5)
	s.See("40x15")
	s.Type(Esc)
	if s.Wait() != 0 {
		t.Error("Esc did not exit cleanly from a small window")
	}
}

func TestADumbTerminalIsRefusedInOneLine(t *testing.T) {
	t.Parallel()
	s := Start(t, withEnv(t, "TERM=dumb"), 200, 24)
	if screen := s.See("TERM=dumb"); s.Wait() != 1 || strings.Count(strings.TrimSpace(screen), "\n") > 0 || bytes.ContainsRune(s.Output(), 0x1b) {
		t.Errorf("%q", s.Output())
	}
}

func TestColoursAndCharacterSets(t *testing.T) {
	t.Parallel()
	// With a T in play, cell is what it is drawn with and colour how.
	const shaded = "95;48;5;90"
	tests := []struct{ env, cell, colour string }{
		{"TERM=", "■", shaded},
		{"TERM=made-up", "■", shaded},
		{"COLORTERM=truecolor", "■", shaded},
		{"TERM=xterm-16color", "■", "95;45"},
		{"TERM=xterm", "■", "35;45"},
		{"TERM=linux", "■", "35;45"},
		{"TERM=vt100", "■", ""},
		{"NO_COLOR=1", "■", ""},
		{"LANG=C", "[]", "95"},
		{"LC_ALL=zh_CN.GBK", "[]", "95"},
		{"LANG=de_DE.ISO-8859-1", "[]", "95"},
		{"LANG=zh_CN.UTF-8 RUNEWIDTH_EASTASIAN=1", "■", shaded},
	}
	for _, tt := range tests {
		t.Run(tt.env, func(t *testing.T) {
			t.Parallel()
			s := Start(t, withEnv(t, tt.env, "--pieces", "T", "--lang", "en"), 60, 29)
			s.See("Score: 0")
			s.Type(Up)
			cell := fmt.Sprintf("%-2s", tt.cell)
			blank := func(n int) string { return strings.Repeat("  ", n) }
			s.See(cell + blank(7) + cell + cell + cell + blank(8) + cell + "  Score: 0        " + tt.cell + "\n" + cell + blank(8) + cell)
			var colours []string
			for _, match := range regexp.MustCompile(`\x1b\[;?([349][0-9;]+)m`).FindAllSubmatch(s.Output(), -1) {
				colours = append(colours, string(match[1]))
			}
			// The walls are grey, so only the T has magenta.
			colours = slices.DeleteFunc(colours, func(c string) bool { return tt.colour != "" && c[1] != '5' })
			if got := strings.Join(slices.Compact(colours), " "); got != tt.colour {
				t.Errorf("colours %q, want %q", got, tt.colour)
			}
			if ascii := !bytes.ContainsFunc(s.Output(), func(r rune) bool { return r > '~' }); ascii != (tt.cell == "[]") {
				t.Errorf("all ASCII: %v", ascii)
			}
		})
	}
}

func TestEveryAmbiguousCharacterIsFollowedByACursorMove(t *testing.T) {
	t.Parallel()
	// So nothing depends on how wide it is, where that is in doubt.
	s := Start(t, withEnv(t, "LANG=ja_JP.UTF-8"), 60, 29, reportsColumns("3", "7"))
	s.See("M menu ?")
	if bad := regexp.MustCompile(`[■←→↓↑](\x1b\[[0-9;]*m)*[^\x1b]`).Find(s.Output()); bad != nil {
		t.Errorf("%q", bad)
	}
}

func TestTheTerminalsAnswersChangeTheDrawing(t *testing.T) {
	t.Parallel()
	Start(t, withEnv(t, ""), 80, 24, reportsColumns("3", "7")).See(strings.Repeat("▀ ", 19) + "▀\n")
	Start(t, withEnv(t, ""), 80, 24, reportsColumns("3", "6")).See(strings.Repeat(`"`, 20))
	Start(t, withEnv(t, ""), 60, 29, reportsColumns("4", "10")).See(strings.Repeat("[]", 30))

	light := Start(t, withEnv(t, "", "--pieces", "O"), 80, 20, func(e *vt.Emulator) { e.SetBackgroundColor(color.White) })
	light.Until("yellow is the darker one", func(string) bool { return bytes.Contains(light.Output(), []byte("33;43m")) })
}

func TestKeysSplitAcrossPacketsAreWhole(t *testing.T) {
	t.Parallel()
	// The emulator's answer to a query could land between the two halves of the key, which
	// a real terminal's cannot. So this one does not answer.
	silent := func(e *vt.Emulator) { e.RegisterCsiHandler('c', func(ansi.Params) bool { return true }) }
	// A busy machine can hold this test up for longer than a lone ESC waits. The game
	// then rightly exits, and the test tries again.
	testkit.Eventually(t, "an arrow in two packets is an arrow", func() bool {
		s := Start(t, withEnv(t, "", "--pieces", "O"), 80, 24, silent)
		s.See("? keys")
		showsOrExited := func(text string) bool {
			return strings.Contains(s.Until(text+" shows", func(screen string) bool {
				return strings.Contains(screen, text) || strings.Contains(screen, "Score: 0  Record")
			}), text)
		}
		// The pause shows that the program has read as far as the ESC.
		s.Type("s", Esc)
		if !showsOrExited("PAUSED") {
			return false
		}
		s.Type("[B", twoLines())
		return showsOrExited("Score: 20")
	})
}

func TestAPasteDoesNotPlayAndExitStillWorks(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("restart, Pause? y/n\n", 5000)
	for name, paste := range map[string]string{"marked": "\x1b[200~" + text + "\x1b[201~", "unmarked": text} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := scoreTwenty(t, t.TempDir())
			s.Type(paste, Esc)
			s.See("Score: 20  Record: 20")
			s.WantRestored()
		})
	}
}

func TestAReleaseIsNeverAPress(t *testing.T) {
	t.Parallel()
	for name, keys := range map[string]*strings.Replacer{
		"kitty": strings.NewReplacer(Left, Left+"\x1b[1;1:3D", Right, Right+"\x1b[1;1:3C", Up, Up+"\x1b[1;1:2A\x1b[1;1:3A"),
		"Windows": strings.NewReplacer(Left, "\x1b[37;0;0;1_\x1b[37;0;0;0_", Right, "\x1b[39;0;0;1_\x1b[39;0;0;0_",
			Up, "\x1b[38;0;0;1_\x1b[38;0;0;1_\x1b[38;0;0;0_"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := Start(t, withEnv(t, "", "--pieces", "O"), 80, 24, speaksKitty)
			s.See("Score: 0")
			s.Type(keys.Replace(twoLines()))
			s.See("Score: 20")
			s.Type("\x1b[27u\x1b[27;1:3u")
			s.WantRestored()
			if screen := strings.TrimSpace(s.See("Record: 20")); screen != "Score: 20  Record: 20  To go on: tetris resume" {
				t.Errorf("left behind: %q", screen)
			}
		})
	}
}

func TestDoctor(t *testing.T) {
	t.Parallel()
	s := Start(t, withEnv(t, "COLORTERM=truecolor", "doctor", "--data-dir", t.TempDir()), 200, 40, speaksKitty, reportsColumns("3", "7"))
	s.See("200x40", "true colour", "UTF-8", "2 columns", "kitty keyboard protocol", "TestDoctor", "nothing to change")
	s.WantRestored()
	Start(t, withEnv(t, "LANG=C TERM=xterm", "doctor", "--data-dir", program), 70, 24).
		See("Enlarge the window", "LANG=C.UTF-8", "xterm-256color", "true held keys", "Scores cannot be saved")
	if r := runProgram(t, "doctor"); r.Code != 0 || !strings.Contains(r.Stdout, "not examined") {
		t.Errorf("with no terminal: %+v", r)
	}
}

func TestEscAndThenAFocusReportExitsCleanly(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shelve(t, dir, 1, pinnedReplay(t, "sprint-1"))
	for _, args := range []string{"", "play sprint", "menu", "watch last", "demo"} {
		s := startGame(t, 80, 24, append(strings.Fields(args), "--data-dir", dir)...)
		s.See("Esc")
		if args == "menu" { // which holds keys while it reads the disk, and a loss of focus drops those
			s.Type(Down)
			s.See("> Modes")
		}
		s.Type(Esc, "\x1b[O")
		if code := s.Wait(); code != 0 {
			t.Errorf("%q: exit code %d:\n%s", args, code, s.Screen())
		}
		s.WantRestored()
	}
}

func TestATerminalThatStopsReadingDoesNotKeepTheGameFromEnding(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*Terminal){
		"SIGTERM": func(s *Terminal) { s.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(s *Terminal) { s.Signal(syscall.SIGHUP) },
		"Ctrl-C":  func(s *Terminal) { s.Type(CtrlC) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const redraw = "\x0c"
			dir := t.TempDir()
			s := scoreTwenty(t, dir)
			resume := s.Stall(redraw)
			end(s)
			if code := s.Wait(); code != 0 {
				t.Errorf("exit code %d", code)
			}
			resume()
			s.WantRestored()
			startGame(t, 80, 24, "resume", "--data-dir", dir).See("PAUSED", "Score: 20")
		})
	}
}
