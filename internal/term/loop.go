package term

import (
	"fmt"
	"os"
	"runtime/debug"
	"time"
)

// Run shows a scene until it is done, the player presses Ctrl-C, a signal asks
// the program to end, or the terminal closes.
func (t *Terminal) Run(scene Scene) {
	t.clock = clock{start: time.Now()}
	var now time.Duration
	for first := true; !scene.Done() && !t.quit; first = false {
		fits := t.draw(scene, now)
		if first {
			shrinkHeap()
		}
		due := scene.Deadline()
		timeout := min(due, t.decoder.deadline())
		if timeout != Never {
			timeout = max(timeout-t.clock.now(), 0)
		}
		input, notices := t.device.wait(timeout)
		woke, away := t.clock.wake(max(due, now))
		if away || notices&continued != 0 {
			t.pause(scene, now)
		}
		now = woke
		t.runPosted()
		scene.Advance(now)
		t.handleNotices(scene, now, notices)
		if len(input) > 0 {
			t.handleEvents(scene, now, fits, t.decoder.feed(now, input))
		} else {
			t.handleEvents(scene, now, fits, t.decoder.expire(now))
		}
	}
}

// shrinkHeap has garbage collected sooner. What lives is a few hundred kB, and by
// default Go would let tcell's garbage grow to 4 MB. It starts a collection, so it
// waits until the first frame is out.
func shrinkHeap() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(20)
	}
}

// Post has f run on the goroutine of Run, which then draws. It is how other
// goroutines reach a scene.
func (t *Terminal) Post(f func()) {
	t.mu.Lock()
	t.posted = append(t.posted, f)
	t.mu.Unlock()
	t.device.wake()
}

func (t *Terminal) runPosted() {
	t.mu.Lock()
	posted := t.posted
	t.posted = nil
	t.mu.Unlock()
	for _, f := range posted {
		f()
	}
}

func (t *Terminal) pause(scene Scene, now time.Duration) {
	t.decoder.releaseAll()
	scene.Pause(now)
}

func (t *Terminal) handleNotices(scene Scene, now time.Duration, notices notice) {
	switch {
	case notices&quitAsked != 0:
		t.quit = true
	case notices&suspendAsked != 0:
		t.suspend(scene, now)
	case notices&continued != 0:
		// Stopped without warning: a shell may have reset the terminal meanwhile.
		_, off := t.device.inputModes()
		t.write([]byte(off))
		t.quit = t.enter() != nil
	case notices&resized != 0:
		t.display.Size, t.canvas = t.device.size(), nil
		if t.probeCols < minProbeCols && t.display.Cols >= minProbeCols {
			t.ask()
		}
	}
}

func (t *Terminal) handleEvents(scene Scene, now time.Duration, fits bool, events []event) {
	for _, e := range events {
		switch {
		case e.kind == focusLost:
			scene.Pause(now)
		case e.kind != keyEvent:
			t.learn(e)
		case scene.Done() || t.quit:
		case e.key.isControl('c'), !fits && e.key.Code == Esc && e.key.Struck():
			t.quit = true
		case e.key.isControl('z'):
			t.suspend(scene, now)
			return // what follows was typed for the shell
		case e.key.isControl('l'):
			t.canvas = nil
		case fits:
			scene.Key(now, e.key)
		}
	}
}

func (t *Terminal) suspend(scene Scene, now time.Duration) {
	t.pause(scene, now)
	if t.device.canSuspend() {
		t.leave()
		t.quit = t.quit || !t.device.suspend() || t.enter() != nil
	}
}

// draw sends what has changed, and reports whether the scene fits the window.
func (t *Terminal) draw(scene Scene, now time.Duration) bool {
	t.display.Keyboard = t.decoder.keyboard
	need := scene.Layout(t.display)
	frame, fits := need, t.display.Holds(need)
	if !fits {
		t.pause(scene, now)
		frame = t.display.Size
	}
	if t.canvas == nil || t.canvas.Size != frame {
		t.canvas = NewCanvas(frame, t.display)
		t.painter.reset(frame, t.display.Size)
	}
	t.canvas.Display = t.display
	clear(t.canvas.cells)
	if fits {
		scene.Draw(t.canvas)
	} else {
		drawTooSmall(t.canvas, need)
	}
	t.write(t.painter.paint(t.canvas))
	return fits
}

// drawTooSmall says as much as the window has room for.
func drawTooSmall(c *Canvas, need Size) {
	size := fmt.Sprintf("%dx%d", need.Cols, need.Rows)
	var lines []string
	for _, text := range []string{
		fmt.Sprintf("Paused: the window is too small. It is %dx%d and needs %s. Esc exits.", c.Cols, c.Rows, size),
		"Too small: needs " + size,
		size,
	} {
		if lines = c.Display.Wrap(text, min(c.Cols, 34)); len(lines) <= c.Rows {
			break
		}
	}
	for i, line := range lines {
		c.Centered(0, max(c.Rows-len(lines), 0)/2+i, c.Cols, line, Style{})
	}
}
