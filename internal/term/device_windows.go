package term

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

var readConsoleInput = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReadConsoleInputW")

// inputRecord is INPUT_RECORD, with the fields of a key event. A focus event
// keeps its flag where down is.
type inputRecord struct {
	kind                        uint16
	_                           uint16
	down                        int32
	repeat, virtual, scan, char uint16
	state                       uint32
}

// console is a Windows console, in Windows Terminal or the older host. It reads
// key records, which carry releases in both, and writes escape sequences.
type console struct {
	in, out, alarm  windows.Handle
	inMode, outMode uint32
	notices         atomic.Uint32
	records         [256]inputRecord
	// answers wait to be returned by wait, as if the terminal had sent them.
	answers, buffer []byte
}

func openDevice() (device, error) {
	c := &console{in: windows.Handle(os.Stdin.Fd()), out: windows.Handle(os.Stdout.Fd())}
	if windows.GetConsoleMode(c.in, &c.inMode) != nil || windows.GetConsoleMode(c.out, &c.outMode) != nil {
		return nil, ErrNoTerminal
	}
	var err error
	if c.alarm, err = windows.CreateEvent(nil, 0, 0, nil); err != nil {
		return nil, fmt.Errorf("cannot wait for keys: %w", err)
	}
	// Go reports a closed window, a log-off and a shutdown as SIGTERM, and holds
	// Windows off for the few seconds it allows while the game is saved.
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
	for text := utf16.Encode([]rune(string(b))); len(text) > 0; {
		var written uint32
		if err := windows.WriteConsole(c.out, &text[0], uint32(len(text)), &written, nil); err != nil {
			return 0, err
		}
		text = text[written:]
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
	return Size{int(w.Right-w.Left) + 1, int(w.Bottom-w.Top) + 1}
}

func (c *console) enter() error {
	const output = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING |
		windows.DISABLE_NEWLINE_AUTO_RETURN
	if windows.SetConsoleMode(c.out, output) != nil {
		return errors.New(`this console has no escape sequences: it needs Windows 10 or later, with "Use legacy console" off`)
	}
	// Extended flags without Quick Edit: a stray click must not freeze the game.
	if err := windows.SetConsoleMode(c.in, windows.ENABLE_WINDOW_INPUT|windows.ENABLE_EXTENDED_FLAGS); err != nil {
		c.leave()
		return fmt.Errorf("cannot read single keys: %w", err)
	}
	return nil
}

func (c *console) leave() {
	// These fail only if the console has gone.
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
	millis := uint32(windows.INFINITE)
	if timeout != Never {
		millis = uint32((min(max(timeout, 0), time.Hour) + time.Millisecond - 1) / time.Millisecond)
	}
	which, err := windows.WaitForMultipleObjects([]windows.Handle{c.in, c.alarm}, false, millis)
	if err != nil {
		return nil, quitAsked
	}
	c.buffer = c.buffer[:0]
	if which == windows.WAIT_OBJECT_0 {
		c.read()
	}
	return c.buffer, notice(c.notices.Swap(0))
}

func (c *console) read() {
	var n uint32
	ok, _, _ := readConsoleInput.Call(uintptr(c.in),
		uintptr(unsafe.Pointer(&c.records[0])), uintptr(len(c.records)), uintptr(unsafe.Pointer(&n)))
	if ok == 0 {
		c.notices.Or(uint32(quitAsked))
		return
	}
	for _, r := range c.records[:n] {
		switch {
		case r.kind == windows.KEY_EVENT:
			c.buffer = fmt.Appendf(c.buffer, "\x1b[%d;%d;%d;%d;%d;%d_", r.virtual, r.scan, r.char, r.down, r.state, r.repeat)
		case r.kind == windows.FOCUS_EVENT && r.down == 0:
			c.buffer = append(c.buffer, "\x1b[O"...)
		case r.kind == windows.WINDOW_BUFFER_SIZE_EVENT:
			c.notices.Or(uint32(resized))
		}
	}
}

func (c *console) wake() {
	_ = windows.SetEvent(c.alarm) // the handle is never closed
}

func (c *console) canSuspend() bool { return false }
func (c *console) suspend() bool    { return true }
