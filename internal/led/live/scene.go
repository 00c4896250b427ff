// Package live plays a board live in the terminal: keys move its controls, and
// its displays take the window, in real pixels or in characters, with a short legend.
package live

import (
	"bytes"
	"time"

	"tetris/internal/background"
	"tetris/internal/led/board"
	"tetris/internal/led/gdb"
	"tetris/internal/led/part"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/led/sound"
	"tetris/internal/tui"
)

const (
	frameTime = 16 * time.Millisecond
	// A sketch is drawn half as often, which leaves time to simulate its processor.
	sketchFrameTime = 2 * frameTime
	// maxSlice is the most that the board runs between two checks of the keyboard. A machine that
	// cannot keep up runs the board slower and still answers keys.
	maxSlice = 100 * sim.Millisecond

	shortStep = sim.Millisecond
	longStep  = 100 * sim.Millisecond
)

// speeds are in hundredths of real time.
var speeds = [...]sim.Time{1, 10, 25, 50, 100, 200, 400, 800}

const realSpeed = 4

// Options say what to play.
type Options struct {
	Board *board.Board
	// PowerOnOptions returns the options for each power-on.
	PowerOnOptions func() board.Options
	// Record keeps what is played, for Close to return.
	Record bool
	// Sketch, unless nil, is the user's own program that the Board was made from.
	Sketch *sketch.Sketch
	// OnSerial, if set, is given what the sketch prints, and may keep it.
	OnSerial func([]byte)
	// Sound, unless nil, is given what the buzzers play.
	Sound *sound.Recorder
	// Print names the sketch's variables that are to be shown.
	Print []string
	// GDB, unless nil, debugs the sketch. It must have been started.
	GDB *gdb.Server
	// Jobs, unless nil, has its results delivered as the scene advances.
	Jobs *background.Jobs
}

// Scene is a board being played. It implements tui.Scene.
type Scene struct {
	options    Options
	keys       keymap
	running    *runningBoard
	repeat     autoRepeat
	recordings []*scenario.Scenario

	speed int
	// last is when Advance last ran, and backlog is how far the board's time lags behind.
	last    time.Duration
	backlog sim.Time
	paused  bool
	// warningsAtPause is how many warnings there had been when the board last ran freely. One that comes during a step takes the notice.
	warningsAtPause int
	done            bool
	// composing is set while keys come from an input method.
	composing bool

	variables []variable
	monitor   monitor
	// unlogged is the serial output since OnSerial was last called.
	unlogged []byte
	// eeprom, unless nil, is what the EEPROM held at the last reset.
	eeprom []byte
	// loadStage is empty unless a new version of the sketch is being loaded.
	loadStage string
	loadError error
	notes     notesPage

	setup   setupPage
	message message

	pane   pane
	layout layout
	// steps says how far the player has adjusted each of the board's displays, and displays are the
	// views that result. Each has an entry in spacers.
	steps    []part.Steps
	displays []part.View
	spacers  []*bandSpacer
}

// New powers a board on. Call Close when done.
func New(o Options) *Scene {
	s := &Scene{options: o, keys: newKeymap(o.Board), speed: realSpeed}
	s.powerOn()
	return s
}

func (s *Scene) powerOn() {
	o := s.options.PowerOnOptions()
	if s.eeprom != nil {
		o.EEPROM = s.eeprom
	}
	s.running = startBoard(s.options, o)
	if mcu := s.running.mcu; mcu != nil {
		mcu.OnSerial = s.receiveSerial
	}
	if mcu := s.program(); mcu != nil {
		s.findVariables()
		if s.options.GDB != nil {
			s.options.GDB.Debug(mcu, s.options.Sketch.Program)
		}
	}
	if s.options.Sound != nil {
		s.options.Sound.Listen(s.running.Kernel, s.running.BuzzerWires())
	}
	s.monitor.printed = sketch.Tail{Size: monitorKept}
	s.repeat, s.backlog, s.warningsAtPause = autoRepeat{}, 0, 0
	s.message = message{}
	s.remount()
}

func (s *Scene) receiveSerial(b byte) {
	s.monitor.printed.Add(b)
	s.monitor.used = true
	if r := s.running.recorder; r != nil {
		r.printed.Add(b)
	}
	if s.options.OnSerial != nil {
		s.unlogged = append(s.unlogged, b)
	}
}

func (s *Scene) logSerial() {
	if s.unlogged != nil {
		s.options.OnSerial(s.unlogged)
		s.unlogged = nil
	}
}

// powerOff keeps the recording of a run in which a control moved.
func (s *Scene) powerOff() {
	s.running.end()
	s.logSerial()
	if a := s.running.mcu; a != nil && !bytes.Equal(a.EEPROM(), s.running.firstEEPROM) {
		s.eeprom = a.EEPROM()
	}
	if r := s.running.recorder; r != nil && r.played {
		s.recordings = append(s.recordings, &r.Scenario)
	}
}

// Close switches the board off and returns the recordings. A scenario has only one power-on, so
// there is a recording for each run between resets in which a control moved. If none moved, the
// last run is returned.
func (s *Scene) Close() []*scenario.Scenario {
	s.powerOff()
	if r := s.running.recorder; r != nil && len(s.recordings) == 0 {
		return []*scenario.Scenario{&r.Scenario}
	}
	return s.recordings
}

// Key implements tui.Scene.
func (s *Scene) Key(now time.Duration, k tui.Key) {
	if k.WentDown() {
		s.composing = k.FromInputMethod
	}
	switch b := s.keys.find(k.Code); {
	case s.notes.open:
		s.notesKey(k)
	case s.setup.open:
		s.setupPageKey(k)
	case s.monitor.typing:
		s.typeKey(k)
	case k.FromInputMethod:
		s.Pause(now)
	case k.Phase == tui.Release:
		s.running.inputs.release(b)
	case k.Ctrl || k.Alt:
	case b == nil:
		if !s.setupCommand(k) {
			s.command(k)
		}
	case b.control.IsKnob:
		s.running.turn(b.control, b.value)
	case k.Phase == tui.Press:
		s.running.inputs.enqueue(b, true)
	case k.Phase == tui.Tap:
		s.repeat.tap(now, b, s.running.inputs)
	}
	s.running.run(0)
}

// command handles the simulator's own keys. Q and R get here unless the board uses them.
func (s *Scene) command(k tui.Key) {
	switch code := k.Code; {
	case k.WentDown() && k.Text == notesKey && s.hasNotes():
		s.releaseControls()
		s.notes = notesPage{open: true}
	case k.WentDown() && (code == monitorKey || k.Text == monitorKey) && s.options.Sketch != nil:
		s.startTyping()
	case code == ',':
		s.step(shortStep)
	case code == '.':
		s.step(longStep)
	case !k.WentDown(), code == tui.Unnamed:
	case code == 'p' && s.awaitsGDB():
		s.options.GDB.Release()
		s.paused = false
	case code == 'p':
		s.paused, s.backlog = !s.paused, 0
	case code == '+', code == '=', k.Text == '+':
		s.speed = min(s.speed+1, len(speeds)-1)
	case code == '-':
		s.speed = max(s.speed-1, 0)
	case code == tui.Tab:
		s.nextPane()
	case code == tui.Backspace, code == 'r':
		s.powerOff()
		s.powerOn()
	case code == tui.Esc, code == 'q':
		s.done = true
	}
}

func (s *Scene) step(d sim.Time) {
	s.paused = true
	s.running.run(d)
	s.serveGDB()
}

// Advance implements tui.Scene.
func (s *Scene) Advance(now time.Duration) {
	if s.options.Jobs != nil {
		s.options.Jobs.Deliver()
	}
	elapsed := sim.Time(now - s.last)
	s.last = now
	if !s.isHalted() {
		s.backlog = min(s.backlog+elapsed*speeds[s.speed]/100, 2*maxSlice)
		slice := min(s.backlog, maxSlice) / sim.Millisecond * sim.Millisecond
		s.backlog -= slice
		s.running.run(slice)
		s.warningsAtPause = s.running.warnings
	}
	s.serveGDB()
	s.logSerial()
	if s.options.Sound != nil {
		s.options.Sound.CatchUp()
	}
	if now >= s.repeat.deadline() {
		s.repeat.end(s.running.inputs)
	}
}

// Deadline implements tui.Scene.
func (s *Scene) Deadline() time.Duration {
	if s.isHalted() {
		return tui.Never
	}
	speed, frame := speeds[s.speed], frameTime
	if s.options.Sketch != nil {
		frame = sketchFrameTime
	}
	nextMillisecond, fullSlice := (sim.Millisecond-s.backlog)*100/speed, (maxSlice-s.backlog)*100/speed
	return s.last + max(min(max(frame, time.Duration(nextMillisecond)), time.Duration(fullSlice)), 0)
}

// Pause implements tui.Scene. A board that gdb is connected to runs on, since gdb has a window of its own.
func (s *Scene) Pause(time.Duration) {
	s.paused = s.paused || s.options.GDB == nil || !s.options.GDB.IsConnected()
	s.releaseControls()
}

func (s *Scene) releaseControls() {
	s.repeat = autoRepeat{}
	s.running.inputs.releaseAll(s.running.Now())
}

// Done implements tui.Scene.
func (s *Scene) Done() bool { return s.done }
