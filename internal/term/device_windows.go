package term

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
	"unicode/utf16"

	"github.com/mattn/go-isatty"
	"golang.org/x/sys/windows"
)

// console is a Windows console, in Windows Terminal or the older host. It reads
// key records, which carry releases in both, and writes escape sequences.
type console struct {
	in, out, alarm  windows.Handle
	inMode, outMode uint32
	// timer rings the alarm. The time-out of a wait would be up to 16 ms late.
	timer   *time.Timer
	notices atomic.Uint32
	reader  recordReader
	// measured is what size last returned.
	measured Size
	// answers wait to be returned by wait, as if the terminal had sent them.
	answers []byte
	text    []uint16
}

func openDevice() (device, error) {
	c := &console{in: windows.Handle(os.Stdin.Fd()), out: windows.Handle(os.Stdout.Fd())}
	if windows.GetConsoleMode(c.in, &c.inMode) != nil || windows.GetConsoleMode(c.out, &c.outMode) != nil {
		if isatty.IsCygwinTerminal(uintptr(c.in)) && isatty.IsCygwinTerminal(uintptr(c.out)) {
			return nil, fmt.Errorf("%w; in Git Bash, put winpty before the command, or use Windows Terminal", ErrNoTerminal)
		}
		return nil, ErrNoTerminal
	}
	var err error
	if c.alarm, err = windows.CreateEvent(nil, 0, 0, nil); err != nil {
		return nil, fmt.Errorf("cannot wait for keys: %w", err)
	}
	c.timer = time.AfterFunc(Never, c.wake)
	// Go reports Ctrl-Break as an interrupt and a closed window as SIGTERM. It
	// holds Windows off for the few seconds allowed while the game is saved.
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for range signals {
			c.notices.Or(uint32(quitAsked))
			c.wake()
		}
	}()
	return c, nil
}

// Write sends UTF-16, so the console's code page does not matter.
func (c *console) Write(b []byte) (int, error) {
	c.text = c.text[:0]
	for _, r := range string(b) {
		c.text = utf16.AppendRune(c.text, r)
	}
	for rest := c.text; len(rest) > 0; {
		var written uint32
		if err := windows.WriteConsole(c.out, &rest[0], uint32(len(rest)), &written, nil); err != nil {
			return 0, err
		}
		if written == 0 {
			return 0, io.ErrShortWrite
		}
		rest = rest[written:]
	}
	return len(b), nil
}

func (c *console) info() (info windows.ConsoleScreenBufferInfo) {
	_ = windows.GetConsoleScreenBufferInfo(c.out, &info) // zeroes mean a closed console
	return info
}

// size is that of the window. The buffer behind it may have thousands of rows.
func (c *console) size() Size {
	w := c.info().Window
	c.measured = Size{int(w.Right-w.Left) + 1, int(w.Bottom-w.Top) + 1}
	return c.measured
}

func (c *console) enter() error {
	const output = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING |
		windows.DISABLE_NEWLINE_AUTO_RETURN
	if windows.SetConsoleMode(c.out, output) != nil {
		c.leave() // a refused mode may still have been set in part
		return errors.New(`this console has no escape sequences: it needs Windows 10 or later, with "Use legacy console" off`)
	}
	// The extended flag alone turns off Quick Edit, in which a stray click freezes
	// the game. A console that lacks the flag does not tell whether Quick Edit is
	// on, so there it could not be put back, and is left alone.
	input := windows.ENABLE_WINDOW_INPUT | c.inMode&windows.ENABLE_EXTENDED_FLAGS
	if err := windows.SetConsoleMode(c.in, input); err != nil {
		c.leave()
		return fmt.Errorf("cannot read single keys: %w", err)
	}
	return nil
}

func (c *console) leave() {
	// Unread keys, such as the rest of a paste, must not become shell commands.
	// These calls fail only if the console has gone.
	_ = windows.FlushConsoleInputBuffer(c.in)
	_ = windows.SetConsoleMode(c.in, c.inMode)
	_ = windows.SetConsoleMode(c.out, c.outMode)
}

func (c *console) inputModes() (on, off string) { return "", "" }

// ask measures directly, since the console always knows where its cursor is.
func (c *console) ask(probe bool) {
	if probe {
		for _, text := range probes {
			_, _ = c.Write([]byte("\x1b[H")) // the next frame meets the same error
			from := c.info().CursorPosition.X
			_, _ = c.Write([]byte(text))
			c.answers = fmt.Appendf(c.answers, "\x1b[1;%dR", max(c.info().CursorPosition.X-from, 0)+1)
		}
	}
	const grey = 0x70 // BACKGROUND_RED, GREEN and BLUE
	if c.info().Attributes&grey == grey {
		c.answers = append(c.answers, backgroundReply+"rgb:f/f/f\a"...)
	}
	// The release of Shift tells the decoder that releases come, and is no key.
	c.answers = append(c.answers, "\x1b[16;0;0;0;0;1_\x1b[?1c"...)
}

func (c *console) wait(timeout time.Duration) ([]byte, notice) {
	if answers := c.answers; answers != nil {
		c.answers = nil
		return answers, 0
	}
	c.timer.Reset(timeout)
	_, err := windows.WaitForMultipleObjects([]windows.Handle{c.in, c.alarm}, false, windows.INFINITE)
	c.timer.Stop()
	if err != nil {
		return nil, quitAsked
	}
	input, notices := c.reader.read(c.in)
	// The older host may report a change of the buffer only, not of the window.
	if before := c.measured; c.size() != before {
		notices |= resized
	}
	return input, notices | notice(c.notices.Swap(0))
}

func (c *console) wake() {
	_ = windows.SetEvent(c.alarm) // the handle is never closed
}

func (c *console) canSuspend() bool { return false }
func (c *console) suspend() bool    { return true }
