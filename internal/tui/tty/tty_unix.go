//go:build unix

package tty

import (
	"errors"
	"fmt"
	"image"
	"os"
	"os/signal"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
	xterm "golang.org/x/term"

	"tetris/internal/tui"
	"tetris/internal/tui/term"
)

const stdin, stdout = 0, 1

// Terminal is a Unix terminal. The loop's own goroutine waits in select(2), so no
// hand-over between threads lies between a key and its frame.
type Terminal struct {
	// cooked is the mode to restore, or nil while the terminal is not in raw mode.
	cooked *xterm.State
	// Writing a byte to wakePipe ends a Wait.
	wakePipe [2]int
	notices  atomic.Uint32
	buffer   [4096]byte
	// backlog is the output that the terminal has not taken yet, and tail is the last restoreSize
	// bytes that were written.
	backlog, tail []byte
}

func find() (*Terminal, error) {
	if !xterm.IsTerminal(stdin) || !xterm.IsTerminal(stdout) {
		return nil, ErrNoTerminal
	}
	t := new(Terminal)
	if err := unix.Pipe(t.wakePipe[:]); err != nil {
		return nil, fmt.Errorf("cannot wait for keys: %w", err)
	}
	for _, fd := range t.wakePipe {
		unix.CloseOnExec(fd)
		if err := unix.SetNonblock(fd, true); err != nil {
			return nil, fmt.Errorf("cannot wait for keys: %w", err)
		}
	}
	t.catchSignals()
	return t, nil
}

// catchSignals turns signals into notices. They stay caught after Close, so that a second signal
// cannot interrupt the saving of the game.
func (t *Terminal) catchSignals() {
	signals := make(chan os.Signal, 16)
	signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT, unix.SIGTSTP, unix.SIGINT, unix.SIGTERM, unix.SIGHUP, unix.SIGQUIT)
	go func() {
		for s := range signals {
			t.notices.Or(uint32(noticeOf(s)))
			t.Wake()
		}
	}()
}

func noticeOf(s os.Signal) term.Notice {
	switch s {
	case unix.SIGWINCH:
		return term.Resized
	case unix.SIGCONT:
		return term.Continued
	case unix.SIGTSTP:
		return term.SuspendAsked
	}
	return term.QuitAsked
}

func (t *Terminal) takeNotices() term.Notice { return term.Notice(t.notices.Swap(0)) }

func (t *Terminal) makeRaw() error {
	state, err := xterm.MakeRaw(stdin)
	if err != nil {
		return fmt.Errorf("cannot read single keys: %w", err)
	}
	if t.cooked == nil {
		t.cooked = state
	}
	return nil
}

// Close gives the terminal back as it was. It may be called twice.
func (t *Terminal) Close() {
	if t.cooked == nil {
		return
	}
	t.finishOutput()
	// Unread keys, such as the rest of a paste, must not become shell commands.
	for range 1024 {
		if !t.await(0, true) || len(t.read()) == 0 {
			break
		}
	}
	_ = xterm.Restore(stdin, t.cooked) // fails only if the terminal has gone
	t.cooked = nil
}

// Size implements term.Device.
func (t *Terminal) Size() tui.Size {
	cols, rows, err := xterm.GetSize(stdout)
	if err != nil || cols == 0 || rows == 0 {
		return tui.Size{Cols: 80, Rows: 24} // a serial line, or a pty that nobody has sized
	}
	return tui.Size{Cols: cols, Rows: rows}
}

// CellPixels implements term.CellMeasurer.
func (t *Terminal) CellPixels() image.Point {
	size, err := unix.IoctlGetWinsize(stdout, unix.TIOCGWINSZ)
	if err != nil || size.Col == 0 || size.Row == 0 {
		return image.Point{}
	}
	return image.Pt(int(size.Xpixel/size.Col), int(size.Ypixel/size.Row))
}

// Wait implements term.Device.
func (t *Terminal) Wait(timeout time.Duration) (input []byte, notices term.Notice) {
	if t.await(timeout, true) {
		input = t.read()
	}
	notices = t.takeNotices()
	// A shell that had the terminal meanwhile has set its own mode.
	if notices&term.Continued != 0 && t.makeRaw() != nil {
		notices |= term.QuitAsked
	}
	return input, notices
}

func (t *Terminal) read() []byte {
	n, err := unix.Read(stdin, t.buffer[:])
	if n <= 0 && !isTransient(err) {
		t.notices.Or(uint32(term.QuitAsked))
	}
	return t.buffer[:max(n, 0)]
}

func isTransient(err error) bool { return errors.Is(err, unix.EINTR) || errors.Is(err, unix.EAGAIN) }

// await sleeps until Wake is called, the timeout passes, the terminal can take the backlog or, if keys
// is set, a key arrives. It reports whether there are keys to read. It uses select, because poll does
// not work on macOS terminals.
func (t *Terminal) await(timeout time.Duration, keys bool) bool {
	var readable, writable unix.FdSet
	readable.Set(t.wakePipe[0])
	if keys {
		readable.Set(stdin)
	}
	if t.Busy() {
		writable.Set(stdout)
	}
	var limit *unix.Timeval
	if timeout != tui.Never {
		limit = new(unix.NsecToTimeval(int64(min(max(timeout, 0), time.Hour))))
	}
	if _, err := unix.Select(t.wakePipe[0]+1, &readable, &writable, nil, limit); err != nil {
		if !errors.Is(err, unix.EINTR) {
			t.notices.Or(uint32(term.QuitAsked))
		}
		return false
	}
	if readable.IsSet(t.wakePipe[0]) {
		_, _ = unix.Read(t.wakePipe[0], t.buffer[:])
	}
	if writable.IsSet(stdout) && t.sendBacklog() != nil {
		t.notices.Or(uint32(term.QuitAsked))
	}
	return readable.IsSet(stdin)
}

// Wake implements term.Device.
func (t *Terminal) Wake() {
	_, _ = unix.Write(t.wakePipe[1], []byte{0}) // a full pipe already wakes
}

// WaitIfDoubleClicked does nothing, as only on Windows does a window close with its program.
func WaitIfDoubleClicked(string) {}

// systemLocale is the fallback for when no variable names a locale for messages.
func systemLocale() string { return os.Getenv("LC_CTYPE") }

// adjustEnv has nothing to add to what the environment says.
func adjustEnv(env term.Env) term.Env { return env }

func (t *Terminal) device() (term.Device, term.Env) { return t, Env() }

// prepareWindow does nothing, because the window of a Unix terminal is its user's to arrange.
func (*Terminal) prepareWindow(Options) {}
