package server

import (
	"bytes"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tetris/internal/background"
	"tetris/internal/tui"
	"tetris/internal/tui/term"
)

// device is a client's terminal, as a term.Device.
type device struct {
	c     *connection
	size  tui.Size
	input chan []byte
	woken background.Signal
	timer *time.Timer
	// keys also counts changes of size, each of which costs a whole frame.
	keys *rate.Limiter
	// written wakes the writer, which closes flushed when it has sent the last of it.
	written background.Signal
	flushed chan struct{}

	mu sync.Mutex
	// backlog is output that the writer has not taken, and sending is set while it has some.
	backlog []byte
	sending bool
	// awaited is set when Busy has returned true, so that the loop is woken when the output has drained.
	awaited bool
}

func (c *connection) openDevice() *device {
	select {
	case <-c.terminal.resized: // that was the first size
	default:
	}
	d := &device{
		c: c, size: c.terminal.window(), input: make(chan []byte), woken: background.NewSignal(), timer: time.NewTimer(tui.Never),
		written: background.NewSignal(), flushed: make(chan struct{}), keys: rate.NewLimiter(keyRate, keyBurst),
	}
	c.spawn(func() {
		if err := d.read(); err != nil {
			c.end(err)
		}
	})
	c.spawn(d.write)
	return d
}

// close waits until all output has been sent, or the connection has been given up.
func (d *device) close() {
	d.timer.Stop()
	close(d.written)
	<-d.flushed
}

func (d *device) read() error {
	buffer := make([]byte, 256)
	for {
		n, err := d.c.channel.Read(buffer)
		if err != nil {
			return errGone
		}
		if err := d.count(countKeys(buffer[:n])); err != nil {
			return err
		}
		d.c.noteInput()
		select {
		case d.input <- bytes.Clone(buffer[:n]):
		case <-d.flushed: // the game has ended, and its last words are being said
			return nil
		}
	}
}

func (d *device) count(keys int) error {
	if !d.keys.AllowN(time.Now(), keys) {
		return refusef("you have sent more than %d keys a second", keyRate)
	}
	return nil
}

// countKeys counts an escape sequence as about one key, and other bytes as one each.
func countKeys(input []byte) (keys int) {
	const esc, longest = 0x1b, 32
	for parameters, i := 0, 0; i < len(input); i++ {
		switch b := input[i]; {
		case b == esc && i+1 < len(input) && input[i+1] == '[':
			parameters = longest
			i++
		case parameters > 0 && b >= '0' && b <= '?':
			parameters--
		default:
			parameters = 0
			keys++
		}
	}
	return max(keys, len(input)/longest)
}

func (d *device) write() {
	defer close(d.flushed)
	var output []byte
	for range d.written {
		for output = d.swap(output); len(output) > 0; output = d.swap(output) {
			if _, err := d.c.Write(output); err != nil {
				d.c.end(errGone)
			}
		}
	}
}

// swap takes the backlog, in exchange for a buffer that has been sent.
func (d *device) swap(sent []byte) (output []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	output, d.backlog = d.backlog, sent[:0]
	d.sending = len(output) > 0
	if !d.sending && d.awaited {
		d.awaited = false
		d.Wake()
	}
	return output
}

// Write implements term.Device.
func (d *device) Write(b []byte) (int, error) {
	d.mu.Lock()
	d.backlog = append(d.backlog, b...)
	d.mu.Unlock()
	d.written.Raise()
	return len(b), nil
}

// Busy implements term.Device. A stalled link counts, so that the game is paused.
func (d *device) Busy() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.awaited = d.sending || len(d.backlog) > 0
	return d.awaited || d.c.stalled.Load()
}

// Size implements term.Device.
func (d *device) Size() tui.Size { return d.size }

// Wait implements term.Device.
func (d *device) Wait(timeout time.Duration) ([]byte, term.Notice) {
	d.timer.Reset(timeout)
	select {
	case input := <-d.input:
		return input, 0
	case <-d.c.terminal.resized:
		if err := d.count(1); err != nil {
			d.c.end(err)
			return nil, 0
		}
		d.size = d.c.terminal.window()
		return nil, term.Resized
	case <-d.woken:
	case <-d.c.recovered:
	case <-d.timer.C:
	}
	return nil, 0
}

// Wake implements term.Device.
func (d *device) Wake() { d.woken.Raise() }
