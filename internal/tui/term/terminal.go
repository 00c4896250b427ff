package term

import (
	"bytes"
	"time"

	"tetris/internal/tui"
)

// These sequences switch the input modes that the decoder needs: focus reports, bracketed paste,
// win32-input-mode and all the kitty keyboard flags. The kitty flags for shifted keys and text make
// "?" and names work on any keyboard layout. xterm's modifyOtherKeys reports no releases, so it is
// turned off.
const (
	inputModesOn  = "\x1b[>4;0m\x1b[?1004h\x1b[?2004h\x1b[?9001h\x1b[>31u"
	inputModesOff = "\x1b[<u\x1b[?9001l\x1b[?2004l\x1b[?1004l"
)

// With alternate scroll on, the mouse wheel arrives as arrow keys, and Up drops a piece.
// Not every terminal can turn it off, so mouse reports are taken too, and discarded.
const (
	alternateScroll    = 1007
	alternateScrollOff = "\x1b[?1007l"
	alternateScrollOn  = "\x1b[?1007h"
	mouseOn            = "\x1b[?1000h\x1b[?1006h"
	mouseOff           = "\x1b[?1006l\x1b[?1000l"
)

// largestWindow bounds tcell's cells, of about 200 bytes each, whatever a device claims.
var largestWindow = tui.Size{Cols: 1000, Rows: 400}

// terminal is a Device while it is in use.
type terminal struct {
	device   Device
	env      Env
	display  tui.Display
	decoder  decoder
	queries  queries
	clock    clock
	link     link
	graphics graphicsState
	// wheelWasOff is set if the terminal has said that it started without alternate scroll.
	wheelWasOff bool
	// screen is nil while the terminal is not ours.
	screen *screen
	// out is what the next flush sends.
	out  bytes.Buffer
	quit bool
}

func newTerminal(device Device, env Env) *terminal {
	t := &terminal{device: device, env: env, display: env.Display(), clock: clock{start: time.Now()}}
	t.decoder.guesser.likeliest = layoutOf(env.Locale)
	return t
}

// hasInputModes reports whether to send inputModesOn. A primitive terminal would print the sequences,
// and a console does not need them.
func (t *terminal) hasInputModes() bool {
	_, isConsole := t.device.(Console)
	return !isConsole && !t.env.isPrimitive()
}

// hasAlternateScroll reports whether the sequences for alternate scroll may be sent.
func (t *terminal) hasAlternateScroll() bool {
	_, lacksSequences := t.device.(CellConsole)
	return !lacksSequences && !t.env.isPrimitive()
}

func (t *terminal) measureWindow() {
	size := t.device.Size()
	t.display.Size = tui.Size{Cols: min(max(size.Cols, 1), largestWindow.Cols), Rows: min(max(size.Rows, 1), largestWindow.Rows)}
	t.chooseGraphics()
}

// enter takes the terminal over.
func (t *terminal) enter() error {
	t.measureWindow()
	painter, err := t.newPainter()
	if err != nil {
		return err
	}
	t.screen = &screen{painter: painter, window: t.display.Size}
	if t.hasInputModes() {
		t.out.WriteString(inputModesOn + mouseOn)
	}
	t.sendQueries()
	if t.hasAlternateScroll() {
		t.out.WriteString(alternateScrollOff) // This must follow the query for the mode's original state.
	}
	return nil
}

// leave gives the terminal back as it was.
func (t *terminal) leave() {
	if t.screen == nil {
		return
	}
	if t.hasInputModes() {
		t.out.WriteString(mouseOff + inputModesOff)
	}
	t.finishQueries()
	if t.hasAlternateScroll() && !t.wheelWasOff {
		t.out.WriteString(alternateScrollOn)
	}
	t.erasePictures()
	t.screen.painter.close()
	t.screen = nil
	t.flush()
}

// show sends a frame, or over a slow link only its most urgent rows. It reports whether any rows are
// left to send.
func (t *terminal) show(c *tui.Canvas) (more bool) {
	t.placePictures(c)
	picturesDue := t.picturesDue()
	if t.link.slow() {
		more = t.screen.showPart(c, t.link.cellsPerWrite())
	} else {
		t.screen.show(c)
	}
	size := t.out.Len()
	t.link.sent(size, t.clock.now())
	if size >= minSample && t.queries.rounds > 0 && t.queries.unanswered == 0 {
		frame := bytes.Clone(t.out.Bytes())
		t.out.Reset()
		t.endRound()
		t.out.Write(frame)
		t.link.startSample(len(frame), t.endRound())
	} else if size > 0 {
		t.sendHeartbeat()
	}
	// Pictures come after the sample, since a terminal that is slow to draw them is not on a slow link.
	// They also come after all the cells, which would erase a sixel.
	if more {
		picturesDue = tui.Never
	}
	t.showPictures(picturesDue)
	t.flush()
	return more
}

func (t *terminal) flush() {
	if t.out.Len() == 0 {
		return
	}
	if _, err := t.out.WriteTo(t.device); err != nil {
		t.out.Reset()
		t.quit = true // the terminal has closed
	}
}

// Inspect asks a terminal about itself, and reports whether it answered.
func Inspect(device Device, env Env) (d tui.Display, answered bool, err error) {
	t := newTerminal(device, env)
	if err := t.enter(); err != nil {
		return t.display, false, err
	}
	defer t.leave()
	t.awaitAnswers(sequenceWait)
	t.display.Keyboard = t.decoder.keyboard
	return t.display, t.queries.unanswered == 0, nil
}
