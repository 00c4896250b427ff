//go:build unix

// Package ptytest runs a program on a pseudo-terminal with an emulator behind
// it, so that a test can type and look as a player does.
package ptytest

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"

	"tetris/internal/testkit"
)

// What a plain terminal sends for its keys.
const (
	Up    = "\x1b[A"
	Down  = "\x1b[B"
	Right = "\x1b[C"
	Left  = "\x1b[D"
	Esc   = "\x1b"
	Enter = "\r"
	CtrlC = "\x03"
	CtrlZ = "\x1a"
)

// Terminal is a running program and its screen.
type Terminal struct {
	Cmd *exec.Cmd

	t             testing.TB
	master, slave *os.File
	original      *term.State
	exited        chan struct{}
	changed       chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	output   []byte
	modes    map[int]bool
}

// Start runs cmd in a window of the given size. Each setup function may adjust
// the emulator first.
func Start(t testing.TB, cmd *exec.Cmd, cols, rows int, setup ...func(*vt.Emulator)) *Terminal {
	t.Helper()
	master, slave, err := open()
	if err != nil {
		t.Fatal(err)
	}
	s := &Terminal{
		Cmd: cmd, t: t, master: master, slave: slave, emulator: vt.NewEmulator(cols, rows),
		exited: make(chan struct{}), changed: make(chan struct{}, 1), modes: map[int]bool{},
	}
	s.emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(m ansi.Mode) { s.modes[m.Mode()] = true },
		DisableMode: func(m ansi.Mode) { s.modes[m.Mode()] = false },
	})
	for _, f := range setup {
		f(s.emulator)
	}
	s.Resize(cols, rows)
	s.original = s.state()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = slave, slave, slave
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	s.must(cmd.Start())
	go func() {
		_ = cmd.Wait() // Wait reports the exit code
		close(s.exited)
	}()
	go s.display()
	go s.answer()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-s.exited
		_, _ = master.Close(), slave.Close()
	})
	return s
}

// open returns a pty whose master end can be closed in the middle of a read.
func open() (master, slave *os.File, err error) {
	blocking, slave, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	syscall.ForkLock.RLock()
	fd, err := syscall.Dup(int(blocking.Fd()))
	syscall.CloseOnExec(fd)
	syscall.ForkLock.RUnlock()
	if err == nil {
		err = syscall.SetNonblock(fd, true)
	}
	_ = blocking.Close()
	return os.NewFile(uintptr(fd), "pty"), slave, err
}

func (s *Terminal) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *Terminal) state() *term.State {
	state, err := term.GetState(int(s.slave.Fd()))
	s.must(err)
	return state
}

func (s *Terminal) display() {
	buf := make([]byte, 1<<16)
	for {
		n, err := s.master.Read(buf)
		if err != nil {
			_ = s.emulator.InputPipe().(io.Closer).Close()
			return
		}
		s.mu.Lock()
		s.output = append(s.output, buf[:n]...)
		_, _ = s.emulator.Write(buf[:n])
		s.mu.Unlock()
		select {
		case s.changed <- struct{}{}:
		default:
		}
	}
}

// answer passes on the emulator's replies to queries.
func (s *Terminal) answer() {
	buf := make([]byte, 256)
	for {
		n, err := s.emulator.Read(buf)
		if err != nil {
			return
		}
		_, _ = s.master.Write(buf[:n]) // the program may have gone
	}
}

// Type sends keys.
func (s *Terminal) Type(keys ...string) {
	s.t.Helper()
	_, err := s.master.WriteString(strings.Join(keys, ""))
	s.must(err)
}

// Signal sends the program a signal.
func (s *Terminal) Signal(sig os.Signal) { s.must(s.Cmd.Process.Signal(sig)) }

// HangUp closes the terminal, as closing its window does.
func (s *Terminal) HangUp() { s.must(s.master.Close()) }

// Resize changes the window's size.
func (s *Terminal) Resize(cols, rows int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emulator.Resize(cols, rows)
	s.must(pty.Setsize(s.slave, &pty.Winsize{Cols: uint16(cols), Rows: uint16(rows)}))
}

// Look calls f with the emulator, which does not change meanwhile.
func (s *Terminal) Look(f func(*vt.Emulator)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f(s.emulator)
}

// Screen returns the text on the screen, without trailing spaces.
func (s *Terminal) Screen() string {
	var screen strings.Builder
	s.Look(func(e *vt.Emulator) {
		for line := range strings.SplitSeq(e.String(), "\n") {
			screen.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	})
	return screen.String()
}

// Output returns every byte that the program has written.
func (s *Terminal) Output() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return bytes.Clone(s.output)
}

// Until waits for the screen to meet a condition, and returns it.
func (s *Terminal) Until(what string, met func(screen string) bool) string {
	s.t.Helper()
	timeout := time.After(testkit.Patience)
	for {
		screen := s.Screen()
		if met(screen) {
			return screen
		}
		select {
		case <-s.changed:
		case <-timeout:
			s.t.Fatalf("gave up waiting until %s. The screen:\n%s", what, screen)
		}
	}
}

// See waits until all the texts are on the screen, and returns it.
func (s *Terminal) See(texts ...string) string {
	s.t.Helper()
	return s.Until("the screen shows "+strings.Join(texts, " and "), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// Gone waits until text is no longer on the screen.
func (s *Terminal) Gone(text string) {
	s.t.Helper()
	s.Until(text+" goes", func(screen string) bool { return !strings.Contains(screen, text) })
}

// Wait returns the exit code once the program has ended.
func (s *Terminal) Wait() int {
	s.t.Helper()
	select {
	case <-s.exited:
	case <-time.After(testkit.Patience):
		s.t.Fatalf("the program did not end. The screen:\n%s", s.Screen())
	}
	return s.Cmd.ProcessState.ExitCode()
}

// WantRestored waits until the terminal is as it was before the program.
func (s *Terminal) WantRestored() {
	s.t.Helper()
	const wrap, focus, paste, win32 = 7, 1004, 2004, 9001
	s.Until("the screen, cursor and keyboard modes are restored", func(string) bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		// The kitty keyboard flags are pushed and popped.
		balanced := bytes.Count(s.output, []byte("\x1b[>")) == bytes.Count(s.output, []byte("\x1b[<"))
		return balanced && !s.emulator.IsAltScreen() && !s.emulator.CursorHidden() &&
			s.modes[wrap] && !s.modes[focus] && !s.modes[paste] && !s.modes[win32]
	})
	testkit.Eventually(s.t, "echo and line editing are restored", func() bool {
		state, err := term.GetState(int(s.slave.Fd()))
		// macOS revokes a terminal when its session ends.
		return err != nil || reflect.DeepEqual(state, s.original)
	})
}
