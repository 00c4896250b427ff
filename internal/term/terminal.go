package term

import (
	"errors"
	"io"
	"os"
	"sync"
	"time"
)

// ErrNoTerminal is returned by Open when there is no screen to play on.
var ErrNoTerminal = errors.New("standard input and output must be a terminal, not a pipe or a file")

var errDumb = errors.New("this terminal cannot move its cursor (TERM=dumb); try TERM=xterm-256color")

// notice is a set of things that the operating system reported.
type notice uint8

const (
	resized notice = 1 << iota
	continued
	suspendAsked
	quitAsked
)

// device is the terminal as one operating system presents it.
type device interface {
	io.Writer
	size() Size
	// enter switches to raw input, and leave undoes that.
	enter() error
	leave()
	// inputModes returns the sequences that ask for releases, focus and marked
	// pastes, and those that undo them.
	inputModes() (on, off string)
	// ask has the terminal's properties reported through wait, as the answers to
	// probes and queries and then an attributesReport.
	ask(probe bool)
	// wait returns when there is input, a notice or a call of wake, or after timeout.
	wait(timeout time.Duration) ([]byte, notice)
	wake()
	// canSuspend reports whether a shell is there to take over and to resume.
	canSuspend() bool
	// suspend stops the process. It returns false if it is to quit, not go on.
	suspend() bool
}

const (
	// The other screen, no cursor, and no wrapping, so that the last cell cannot scroll.
	screenOn  = "\x1b[?1049h\x1b[?25l\x1b[?7l"
	screenOff = "\x1b[?7h\x1b[?25h\x1b[?1049l"

	// answerWait is how long to wait on the way out for answers under way, which
	// would otherwise be typed into the shell.
	answerWait = 300 * time.Millisecond
)

// probes are printed at the start, to see how far each moves the cursor.
var probes = [...]string{"■", "▀▄█"}

// Options are the choices for Open.
type Options struct {
	// ASCII draws nothing else, even where more would work.
	ASCII bool
	// Meanwhile, unless nil, is run while Open would otherwise wait for the system.
	// Of the Terminal it may use only Post.
	Meanwhile func(*Terminal)
}

// Terminal is the screen and keyboard, taken over from Open until Close.
type Terminal struct {
	device  device
	painter *painter
	decoder decoder
	clock   clock
	display Display
	canvas  *Canvas
	entered bool
	quit    bool

	// unanswered counts the rounds of queries still open, and probed the probes
	// answered in the current one.
	unanswered, probed int
	// probeCols is the window's width at the latest probe.
	probeCols int

	mu     sync.Mutex
	posted []func()
}

// Open takes over the terminal. Defer Close at once, so that a panic restores it too.
func Open(o Options) (*Terminal, error) {
	dev, err := openDevice()
	if err != nil {
		return nil, err
	}
	if os.Getenv("TERM") == "dumb" {
		return nil, errDumb
	}
	return start(dev, o)
}

func start(dev device, o Options) (*Terminal, error) {
	d := guessDisplay(o.ASCII)
	painter, err := newPainter(d.Colors)
	if err != nil {
		return nil, err
	}
	t := &Terminal{device: dev, painter: painter, display: d, clock: clock{start: time.Now()}}
	if o.Meanwhile != nil {
		o.Meanwhile(t)
	}
	if err := t.enter(); err != nil {
		painter.close()
		return nil, err
	}
	return t, nil
}

// Close gives the terminal back as it was. It may be called twice.
func (t *Terminal) Close() {
	t.leave()
	t.painter.close()
}

func (t *Terminal) enter() error {
	if err := t.device.enter(); err != nil {
		return err
	}
	t.entered = true
	on, _ := t.device.inputModes()
	t.write([]byte(screenOn + on))
	t.display.Size = t.device.size()
	t.ask()
	return nil
}

func (t *Terminal) ask() {
	t.device.ask(!t.display.ASCII)
	t.unanswered++
	t.probed, t.probeCols = 0, t.display.Cols
	t.canvas = nil // the probes were printed over it
}

func (t *Terminal) leave() {
	if !t.entered {
		return
	}
	t.entered = false
	_, off := t.device.inputModes()
	t.write([]byte(off))
	if t.decoder.keyboard != Taps && off != "" {
		// The release of the last key may be on its way; an answer comes after it.
		t.write([]byte(attributesQuery))
		t.unanswered++
	}
	// A terminal that has been silent for this long is not going to answer.
	if t.decoder.keyboard != Taps || t.clock.now() < sequenceWait {
		t.awaitAnswers(answerWait)
	}
	t.unanswered = 0
	t.write([]byte(clearScreen + screenOff))
	t.device.leave()
}

const attributesQuery = "\x1b[c"

// awaitAnswers takes in the open answers, dropping the keys among them.
func (t *Terminal) awaitAnswers(patience time.Duration) {
	for end := t.clock.now() + patience; t.unanswered > 0 && t.clock.now() < end; {
		input, notices := t.device.wait(end - t.clock.now())
		if notices&quitAsked != 0 {
			t.quit = true
			return
		}
		for _, e := range t.decoder.feed(t.clock.now(), input) {
			t.learn(e)
		}
	}
}

// learn takes note of the terminal's answer to a query.
func (t *Terminal) learn(e event) {
	switch e.kind {
	case cursorReport:
		t.learnWidth(e.value - 1)
	case backgroundReport:
		t.display.Light = e.value > 127
	case attributesReport:
		t.unanswered = max(t.unanswered-1, 0)
	}
}

// minProbeCols is the narrowest window in which the probes do not hit the edge.
const minProbeCols = 10

func (t *Terminal) learnWidth(width int) {
	d := &t.display
	probe := t.probed
	t.probed++
	if d.ASCII || t.probeCols < minProbeCols {
		return
	}
	switch {
	case probe == 0 && width == len(probes[0]): // a column a byte: not UTF-8 after all
		d.ASCII, d.HalfBlock = true, 0
	case probe == 0:
		d.Wide = width == 2
	case probe == 1 && width == 6:
		d.HalfBlock = 2
	case probe == 1 && width > 3: // the three differ, so no grid can be made of them
		d.HalfBlock = 0
	}
}

func (t *Terminal) write(b []byte) {
	if len(b) == 0 {
		return
	}
	if _, err := t.device.Write(b); err != nil {
		t.quit = true // the terminal has closed
	}
}

// Inspect asks the terminal about itself, and reports whether it answered. With
// an error, the Display is what the environment alone suggests.
func Inspect() (d Display, answered bool, err error) {
	t, err := Open(Options{})
	if err != nil {
		return guessDisplay(false), false, err
	}
	defer t.Close()
	t.awaitAnswers(sequenceWait)
	t.display.Keyboard = t.decoder.keyboard
	return t.display, t.unanswered == 0, nil
}
