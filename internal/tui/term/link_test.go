package term_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tetris/internal/testkit/termtest"
	"tetris/internal/tui"
)

// slowDevice takes all output at once, as the buffers of a network do, and passes it
// on at 10 kB a second.
type slowDevice struct {
	*termtest.Device
	wire chan []byte
}

func newSlowDevice(t *testing.T) slowDevice {
	d := slowDevice{termtest.NewDevice(t, 100, 50), make(chan []byte, 1<<16)}
	go func() {
		for packet := range d.wire {
			time.Sleep(time.Duration(len(packet)) * 100 * time.Microsecond)
			d.Feed(packet)
		}
	}()
	t.Cleanup(func() {
		close(d.wire)
		time.Sleep(time.Minute) // for what is still on its way
	})
	return d
}

func (d slowDevice) Write(b []byte) (int, error) {
	for packet := range slices.Chunk(slices.Clone(b), 10) {
		d.wire <- packet
	}
	return len(b), nil
}

// wall repaints all but its last row for a digit, and shows any other key in that row.
type wall struct {
	termtest.KeyLog
	fill, last atomic.Int32
}

func (*wall) Layout(d tui.Display) tui.Size { return d.Size }

func (w *wall) Key(_ time.Duration, k tui.Key) {
	if k.Code <= '9' {
		w.fill.Store(int32(k.Code))
	} else {
		w.last.Store(int32(k.Code))
	}
}

func (w *wall) Draw(c *tui.Canvas) {
	for y := range c.Rows - 1 {
		c.Text(0, y, strings.Repeat(string(max(w.fill.Load(), ' ')), c.Cols), tui.Plain)
	}
	c.Set(0, c.Rows-1, max(w.last.Load(), ' '), tui.Plain)
}

func TestOnASlowLinkAKeyOvertakesALargeFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newSlowDevice(t)
		termtest.Run(t, d, termtest.Env("TERM=xterm-256color"), new(wall))
		for _, key := range []string{"1", "2"} { // the first is how the link's speed is learnt
			time.Sleep(time.Second)
			d.Type(key)
		}
		time.Sleep(50 * time.Millisecond)
		d.Type("x")
		time.Sleep(100 * time.Millisecond)
		if screen := d.Screen(); !strings.Contains(screen, "x") || !strings.Contains(screen, "1") {
			t.Errorf("the key is not answered in mid-frame:\n%s", screen)
		}
		time.Sleep(time.Second)
		if screen := d.Screen(); strings.Count(screen, "2") != 49*100 {
			t.Errorf("the frame is left unfinished:\n%s", screen)
		}
	})
}
