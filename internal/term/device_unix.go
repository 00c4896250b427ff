//go:build unix

package term

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
	xterm "golang.org/x/term"
)

const stdin, stdout = 0, 1

// tty is a Unix terminal. The loop's own goroutine waits in select(2), so no
// hand-over between threads lies between a key and its frame.
type tty struct {
	saved    *xterm.State
	catching chan struct{}
	// A byte in this pipe ends a wait.
	alarm   [2]int
	notices atomic.Uint32
	buffer  [4096]byte
}

func openDevice() (device, error) {
	if !xterm.IsTerminal(stdin) || !xterm.IsTerminal(stdout) {
		return nil, ErrNoTerminal
	}
	t := &tty{catching: make(chan struct{})}
	if err := unix.Pipe(t.alarm[:]); err != nil {
		return nil, fmt.Errorf("cannot wait for keys: %w", err)
	}
	for _, fd := range t.alarm {
		unix.CloseOnExec(fd)
		if err := unix.SetNonblock(fd, true); err != nil {
			return nil, fmt.Errorf("cannot wait for keys: %w", err)
		}
	}
	go t.catchSignals()
	return t, nil
}

// catchSignals takes a third of a millisecond to set up, so it does that beside
// the rest of the start. The signals stay caught after Close, so that a second
// one cannot cut short the saving of the game.
func (t *tty) catchSignals() {
	signals := make(chan os.Signal, 16)
	signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT, unix.SIGTSTP, unix.SIGINT, unix.SIGTERM, unix.SIGHUP, unix.SIGQUIT)
	close(t.catching)
	for s := range signals {
		t.notices.Or(uint32(noticeOf(s)))
		t.wake()
	}
}

func noticeOf(s os.Signal) notice {
	switch s {
	case unix.SIGWINCH:
		return resized
	case unix.SIGCONT:
		return continued
	case unix.SIGTSTP:
		return suspendAsked
	}
	return quitAsked
}

func (t *tty) Write(b []byte) (int, error) { return os.Stdout.Write(b) }

func (t *tty) size() Size {
	cols, rows, err := xterm.GetSize(stdout)
	if err != nil || cols == 0 || rows == 0 {
		return Size{80, 24} // a serial line, or a pty that nobody has sized
	}
	return Size{cols, rows}
}

func (t *tty) enter() error {
	<-t.catching // before that, a signal would leave the terminal raw
	state, err := xterm.MakeRaw(stdin)
	if err != nil {
		return fmt.Errorf("cannot read single keys: %w", err)
	}
	if t.saved == nil {
		t.saved = state
	}
	return nil
}

func (t *tty) leave() {
	// Unread keys, such as the rest of a paste, must not become shell commands.
	for range 1024 {
		if input, _ := t.wait(0); len(input) == 0 {
			break
		}
	}
	_ = xterm.Restore(stdin, t.saved) // fails only if the terminal has gone
	t.saved = nil
}

// isPlain reports a terminal that may print the sequences it does not know.
func isPlain() bool {
	name := os.Getenv("TERM")
	return name == "linux" || name == "ansi" || strings.HasPrefix(name, "vt1") || strings.HasPrefix(name, "vt2")
}

func (t *tty) inputModes() (on, off string) {
	if isPlain() {
		return "", ""
	}
	// Focus, marked pastes, win32-input-mode, and every kitty flag: the two for
	// shifted keys and text make "?" and names work on any keyboard layout.
	return "\x1b[?1004h\x1b[?2004h\x1b[?9001h\x1b[>31u", "\x1b[<u\x1b[?9001l\x1b[?2004l\x1b[?1004l"
}

func (t *tty) ask(probe bool) {
	var query strings.Builder
	if probe {
		for _, text := range probes {
			query.WriteString("\x1b[H" + text + "\x1b[6n")
		}
	}
	if !isPlain() {
		query.WriteString("\x1b[?u\x1b]11;?\x1b\\")
	}
	query.WriteString(attributesQuery)
	_, _ = os.Stdout.WriteString(query.String()) // the next frame meets the same error
}

func (t *tty) wait(timeout time.Duration) ([]byte, notice) {
	if !t.await(timeout, true) {
		return nil, notice(t.notices.Swap(0))
	}
	n, err := unix.Read(stdin, t.buffer[:])
	if n <= 0 && !errors.Is(err, unix.EINTR) && !errors.Is(err, unix.EAGAIN) {
		return nil, quitAsked
	}
	return t.buffer[:max(n, 0)], notice(t.notices.Swap(0))
}

// await sleeps until the alarm, the timeout or, if wanted, a key. It reports
// whether there are keys to read. Unlike poll, select works on macOS terminals.
func (t *tty) await(timeout time.Duration, keys bool) bool {
	var ready unix.FdSet
	ready.Set(t.alarm[0])
	if keys {
		ready.Set(stdin)
	}
	var limit *unix.Timeval
	if timeout != Never {
		limit = new(unix.NsecToTimeval(int64(min(max(timeout, 0), time.Hour))))
	}
	if _, err := unix.Select(t.alarm[0]+1, &ready, nil, nil, limit); err != nil {
		if !errors.Is(err, unix.EINTR) {
			t.notices.Or(uint32(quitAsked))
		}
		return false
	}
	if ready.IsSet(t.alarm[0]) {
		_, _ = unix.Read(t.alarm[0], t.buffer[:])
	}
	return ready.IsSet(stdin)
}

func (t *tty) wake() {
	_, _ = unix.Write(t.alarm[1], []byte{0}) // a full pipe already wakes
}

// canSuspend is false in the session's first process group, as under "ssh -t"
// or "tmux new tetris": no shell could ever continue it.
func (t *tty) canSuspend() bool {
	session, err := unix.Getsid(0)
	group, _ := unix.Getpgid(0)
	return err == nil && session != group
}

func (t *tty) suspend() bool {
	for {
		// Go cannot give SIGTSTP its default action back. The whole group stops,
		// so that the shell also notices under "make run".
		if unix.Kill(0, unix.SIGSTOP) != nil {
			return true
		}
		seen := notice(0)
		for seen&(continued|quitAsked) == 0 {
			t.await(Never, false)
			seen |= notice(t.notices.Swap(0))
		}
		if seen&quitAsked != 0 {
			return false
		}
		if inForeground() {
			return true
		}
		// Either "bg", or "kill %1" with its SIGTERM close behind.
		t.await(100*time.Millisecond, false)
		if notice(t.notices.Swap(0))&quitAsked != 0 {
			return false
		}
	}
}

func inForeground() bool {
	owner, err := unix.IoctlGetInt(stdin, unix.TIOCGPGRP)
	group, _ := unix.Getpgid(0)
	return err != nil || owner == group
}
