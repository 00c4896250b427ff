package term

import (
	"context"
	"image"
	"time"

	"tetris/internal/tui"
)

// Run shows a scene until it is done, the player presses Ctrl-C, the device asks to
// quit or ctx is cancelled. On every way out, a panic included, it pauses a scene
// that is not done, and then gives the terminal back as it was.
func Run(ctx context.Context, device Device, env Env, scene tui.Scene) error {
	l := &loop{terminal: newTerminal(device, env), scene: scene, busySince: tui.Never}
	if err := l.enter(); err != nil {
		return err
	}
	defer l.leave()
	// The pause comes before leave, because pausing saves a game and a closing window leaves little
	// time.
	defer l.pause()
	defer context.AfterFunc(ctx, device.Wake)()
	for l.running() && ctx.Err() == nil {
		l.draw()
		l.step()
	}
	return nil
}

// loop runs one scene on one terminal.
type loop struct {
	*terminal
	scene tui.Scene
	// now is the time that the scene has been advanced to.
	now    time.Duration
	canvas *tui.Canvas
	// fits is false while the window is too small for the scene.
	fits bool
	// busySince is when the terminal stopped taking output, or tui.Never.
	busySince time.Duration
	// behind is set while a slow link has not been sent all of the latest frame.
	behind bool
}

func (l *loop) running() bool { return !l.quit && !l.scene.Done() }

// pause tells the scene that the player has gone.
func (l *loop) pause() {
	l.decoder.releaseAll()
	if !l.scene.Done() {
		l.scene.Pause(l.now)
	}
}

// draw sends what has changed. It skips frames while the terminal is behind.
func (l *loop) draw() {
	l.display.Keyboard = l.decoder.keyboard
	l.display = l.display.For(l.scene)
	need := l.scene.Layout(l.display)
	frame := need
	l.fits = l.display.Holds(need)
	if !l.fits {
		l.pause()
		frame = l.display.Size
	}
	if l.device.Busy() {
		l.busySince = min(l.busySince, l.now)
		return
	}
	l.busySince = tui.Never
	l.behind = l.clock.now() < l.link.readyAt()
	if l.behind {
		return
	}
	// What was drawn before the widths were known may have spilt over.
	if l.canvas != nil && !sameWidths(l.canvas.Display, l.display) {
		l.clearWindow()
	}
	if l.canvas == nil || l.canvas.Size != frame {
		l.canvas = tui.NewCanvas(frame, l.display)
	}
	l.canvas.Display = l.display
	l.canvas.Clear()
	if l.fits {
		l.scene.Draw(l.canvas)
	} else {
		drawTooSmall(l.canvas, l.scene, need)
	}
	l.behind = l.show(l.canvas)
}

func sameWidths(a, b tui.Display) bool {
	return a.Wide == b.Wide && a.HalfBlock == b.HalfBlock && a.ASCII == b.ASCII
}

// step sleeps until something happens, and passes it on to the scene.
func (l *loop) step() {
	if !l.running() {
		return
	}
	due := l.scene.Deadline()
	timeout := min(due, l.decoder.deadline())
	if l.behind && !l.device.Busy() {
		timeout = min(timeout, l.link.readyAt())
	}
	if l.graphics.owed && !l.behind && !l.device.Busy() {
		timeout = min(timeout, l.picturesDue())
	}
	if timeout != tui.Never {
		timeout = max(timeout-l.clock.now(), 0)
	}
	input, notices := l.device.Wait(timeout)
	woke, away := l.clock.wake(max(due, l.now))
	if len(input) > 0 {
		l.queries.heardAt = woke
	}
	unseen := l.device.Busy() && woke-l.busySince >= awayAfter || l.fellSilent(woke)
	if away || unseen || notices&Continued != 0 {
		l.pause()
	}
	l.now = woke
	if l.running() {
		l.scene.Advance(l.now)
	}
	if notices&(Continued|SuspendAsked) != 0 {
		// Leaving the terminal waits for its answers, which may be in this input, and reuses the input's
		// buffer. Any keys were not typed at the pause that follows, and must not end it.
		l.takeAnswersIn(input)
		input = nil
	}
	l.handleNotices(notices)
	if len(input) > 0 {
		l.handleEvents(l.decoder.feed(l.now, input))
	} else {
		l.handleEvents(l.decoder.expire(l.now))
	}
}

func (l *loop) handleNotices(notices Notice) {
	switch {
	case notices&QuitAsked != 0:
		l.quit = true
	case notices&SuspendAsked != 0:
		l.suspend()
	case notices&Continued != 0:
		l.leave()
		l.reenter()
	case notices&Resized != 0:
		l.redraw()
	}
}

func (l *loop) handleEvents(events []event) {
	for _, e := range events {
		switch {
		case e.kind != keyEvent && e.kind != focusLost && e.kind != pasteEvent:
			l.takeAnswer(e)
		case !l.running():
		case e.kind == pasteEvent:
			if taker, ok := l.scene.(tui.PasteTaker); ok {
				taker.Paste(e.text)
			}
		case e.kind == focusLost:
			l.scene.Pause(l.now)
			// xterm keeps only its latest few sixels, and would lose the rest under another window.
			l.restartPictures(l.screen.frame)
		case e.key.IsControl('c'), !l.fits && e.key.Code == tui.Esc && e.key.WentDown():
			l.quit = true
		case e.key.IsControl('z') && !l.ctrlIsAKey():
			l.suspend()
			return // The remaining keys were typed for the shell.
		case e.key.IsControl('l') && !l.ctrlIsAKey():
			l.redraw()
		case l.fits:
			l.scene.Key(l.now, e.key)
		}
	}
}

func (l *loop) ctrlIsAKey() bool {
	user, ok := l.scene.(tui.CtrlUser)
	return ok && l.decoder.keyboard != tui.Taps && user.UsesCtrl()
}

// redraw starts again on a blank window.
func (l *loop) redraw() {
	l.measureWindow()
	l.clearWindow()
	if l.queries.probeCols < minProbeCols && l.display.Cols >= minProbeCols {
		l.sendQueries()
	} else if l.graphics.reportedCell != (image.Point{}) { // The font may have changed.
		l.out.WriteString(cellSizeQuery)
		l.endRound()
	}
}

func (l *loop) suspend() {
	l.pause()
	if shell, ok := l.device.(JobControl); ok && shell.CanSuspend() {
		l.leave()
		l.quit = l.quit || !shell.Suspend()
		l.reenter()
	}
}

func (l *loop) reenter() { l.quit = l.quit || l.enter() != nil }
