// Package live plays a board live in the terminal: keys move its controls, and
// its light is drawn beside a legend and the state of its chips.
package live

import (
	"time"

	"tetris/internal/led/circuit"
	"tetris/internal/led/rig"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

const (
	frameTime = 16 * time.Millisecond
	// maxSlice is the most that the board runs between two looks at the keyboard.
	// A machine that cannot keep up runs the board slower and still answers keys.
	maxSlice = 100 * sim.Millisecond

	shortStep = sim.Millisecond
	longStep  = 100 * sim.Millisecond
)

// speeds are in hundredths of real time.
var speeds = [...]sim.Time{1, 10, 25, 50, 100, 200, 400, 800}

const realSpeed = 4

// Options say what to play.
type Options struct {
	Model *rig.Model
	// Deal gives the options for each power-on.
	Deal func() rig.Options
	// Record keeps what is played, for Close to return.
	Record bool
}

// Scene is a board being played. It implements tui.Scene.
type Scene struct {
	options    Options
	keys       keymap
	board      *session
	repeat     autoRepeat
	recordings []*scenario.Scenario

	speed int
	// last is when Advance last ran, and backlog how far the board's time lags behind.
	last    time.Duration
	backlog sim.Time
	paused  bool
	done    bool
	// composing is set while keys come from an input method.
	composing bool

	pane   paneChoice
	layout layout
	// displays are the board's as the mounting shows them, each with a spacer.
	mounting mounting
	displays []circuit.Display
	spacers  []*bandSpacer
}

// New powers a board on. Call Close when done.
func New(o Options) *Scene {
	s := &Scene{options: o, keys: newKeymap(o.Model), speed: realSpeed}
	s.mounting = s.newMounting()
	s.powerOn()
	return s
}

func (s *Scene) powerOn() {
	s.board = newSession(s.options.Model, s.options.Deal(), s.options.Record)
	s.repeat, s.backlog = autoRepeat{}, 0
	s.remount()
}

// powerOff keeps the recording of a run in which a control moved.
func (s *Scene) powerOff() {
	s.board.end()
	if r := s.board.recorder; r != nil && r.played {
		s.recordings = append(s.recordings, &r.Scenario)
	}
}

// Close switches the board off and returns the recordings. A scenario has only
// one power-on, so there is one for each run between resets in which a control
// moved, or else one for the last run.
func (s *Scene) Close() []*scenario.Scenario {
	s.powerOff()
	if r := s.board.recorder; r != nil && len(s.recordings) == 0 {
		return []*scenario.Scenario{&r.Scenario}
	}
	return s.recordings
}

// Key implements tui.Scene.
func (s *Scene) Key(now time.Duration, k tui.Key) {
	if k.Struck() {
		s.composing = k.Composed
	}
	switch b := s.keys.find(k.Code); {
	case k.Composed:
		s.Pause(now)
	case k.Phase == tui.Release:
		s.board.inputs.release(b)
	case k.Ctrl || k.Alt:
	case b == nil:
		s.command(k)
	case b.control.Stays:
		s.board.turn(b.control, b.value)
	case k.Phase == tui.Press:
		s.board.inputs.enqueue(b, true)
	case k.Phase == tui.Tap:
		s.repeat.tap(now, b, s.board.inputs)
	}
	s.board.run(0)
}

// command handles the simulator's own keys. Q and R get here unless the board uses them.
func (s *Scene) command(k tui.Key) {
	switch code := k.Code; {
	case code == ',':
		s.step(shortStep)
	case code == '.':
		s.step(longStep)
	case !k.Struck(), code == tui.Unnamed:
	case code == s.mounting.layoutKey:
		s.mounting.layouts++
		s.remount()
	case code == s.mounting.turnKey:
		s.mounting.turns++
		s.remount()
	case code == 'p':
		s.paused, s.backlog = !s.paused, 0
	case code == '+', code == '=', k.Text == '+':
		s.speed = min(s.speed+1, len(speeds)-1)
	case code == '-':
		s.speed = max(s.speed-1, 0)
	case code == tui.Tab && s.layout.pane:
		s.pane = paneClosed
	case code == tui.Tab && s.hasPane():
		s.pane = paneOpen
	case code == tui.Backspace, code == 'r':
		s.powerOff()
		s.powerOn()
	case code == tui.Esc, code == 'q':
		s.done = true
	}
}

func (s *Scene) step(d sim.Time) {
	s.paused = true
	s.board.run(d)
}

// Advance implements tui.Scene.
func (s *Scene) Advance(now time.Duration) {
	elapsed := sim.Time(now - s.last)
	s.last = now
	if !s.paused {
		s.backlog = min(s.backlog+elapsed*speeds[s.speed]/100, 2*maxSlice)
		slice := min(s.backlog, maxSlice) / sim.Millisecond * sim.Millisecond
		s.backlog -= slice
		s.board.run(slice)
	}
	if now >= s.repeat.deadline() {
		s.repeat.end(s.board.inputs)
	}
}

// Deadline implements tui.Scene.
func (s *Scene) Deadline() time.Duration {
	if s.paused {
		return tui.Never
	}
	speed := speeds[s.speed]
	nextMillisecond, fullSlice := (sim.Millisecond-s.backlog)*100/speed, (maxSlice-s.backlog)*100/speed
	return s.last + max(min(max(frameTime, time.Duration(nextMillisecond)), time.Duration(fullSlice)), 0)
}

// Pause implements tui.Scene.
func (s *Scene) Pause(time.Duration) {
	s.paused, s.repeat = true, autoRepeat{}
	s.board.inputs.releaseAll(s.board.Now())
}

// Done implements tui.Scene.
func (s *Scene) Done() bool { return s.done }
