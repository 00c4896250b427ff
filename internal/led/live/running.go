package live

import (
	"cmp"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/firmware/hal"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
)

// runningBoard is one run of a board, from power-on to reset, in the board's own time.
type runningBoard struct {
	*board.Instance
	inputs *inputQueue
	// recorder is nil unless the run is being recorded.
	recorder *recorder
	warnings int
	// warning is the latest warning, or else the first fault, which is likely to be the cause of the rest.
	warning sim.Warning
	// distinctWarnings has the first warning with each text.
	distinctWarnings []sim.Warning
	// mcu is nil unless the board runs a sketch. firstEEPROM is what its EEPROM held at power-on.
	mcu         *avr.MCU
	firstEEPROM []byte
	// beeped is whether the buzzer has sounded during the latest run, and pitch is the last pitch that it had.
	beeped bool
	pitch  float64
	// knobs has the value of each knob that has been turned.
	knobs map[*board.Control]int
}

// buzzerCheckEvery is how often the buzzer is checked, so that no beep falls between frames.
const buzzerCheckEvery = 10 * sim.Millisecond

const maxDistinctWarnings = 50

func startBoard(play Options, o board.Options) *runningBoard {
	r := &runningBoard{Instance: play.Board.PowerOn(o), knobs: map[*board.Control]int{}}
	r.inputs = &inputQueue{set: r.set, restUntil: map[*board.Control]sim.Time{}}
	r.OnWarning = r.warn
	if play.Record {
		r.recorder = newRecorder(play, o)
	}
	r.mcu = sketch.ProcessorOf(r.Instance)
	if r.mcu != nil {
		r.firstEEPROM = r.mcu.EEPROM()
	}
	return r
}

func (r *runningBoard) warn(w sim.Warning) {
	r.warnings++
	if !r.warning.IsFault {
		r.warning = w
	}
	isKnown := slices.ContainsFunc(r.distinctWarnings, func(old sim.Warning) bool { return old.Text == w.Text })
	if !isKnown && (len(r.distinctWarnings) < maxDistinctWarnings || w.IsFault) {
		r.distinctWarnings = append(r.distinctWarnings, w)
	}
}

func (r *runningBoard) send(text string) {
	if r.recorder != nil {
		r.recorder.input(r.Instance, scenario.Step{Kind: scenario.Send, Text: text})
	}
	r.mcu.SendSerial([]byte(text))
}

func (r *runningBoard) set(c *board.Control, value int) {
	if r.recorder != nil {
		r.recorder.input(r.Instance, scenario.Step{Kind: scenario.Set, Control: c, Value: value})
	}
	r.Set(c.Name, value)
}

// knob gives the value of a control that stays where it is put.
func (r *runningBoard) knob(c *board.Control) int {
	if value, turned := r.knobs[c]; turned {
		return value
	}
	return c.Rest
}

// turn moves a knob one step towards a value.
func (r *runningBoard) turn(c *board.Control, towards int) {
	const step = (hal.ADCMax + 1) / 16
	value := r.knob(c)
	r.knobs[c] = min(max(towards, value-step), value+step)
	r.set(c, r.knobs[c])
}

// run moves the board on by a whole number of milliseconds, which may be none, or until gdb stops it.
func (r *runningBoard) run(d sim.Time) {
	end := r.Now() + d
	if d > 0 {
		r.beeped, r.pitch = false, 0
	}
	for next := r.inputs.update(r.Now()); r.Now() < end && !r.isStopped(); next = r.inputs.update(r.Now()) {
		r.RunUntil(min(next, end, (r.Now()/buzzerCheckEvery+1)*buzzerCheckEvery))
		r.beeped, r.pitch = r.beeped || r.Beeping(), cmp.Or(r.Pitch(), r.pitch)
		if r.recorder != nil && r.Now()%pictureEvery == 0 {
			r.recorder.notePicture(r.Instance)
		}
	}
}

// isStopped reports whether the processor is stopped for gdb.
func (r *runningBoard) isStopped() bool {
	if r.mcu == nil {
		return false
	}
	_, isStopped := r.mcu.Stopped()
	return isStopped
}

// end completes the recording and switches off.
func (r *runningBoard) end() {
	if r.recorder != nil {
		r.recorder.end(r.Instance)
	}
	r.PowerOff()
}
