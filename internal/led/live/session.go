package live

import (
	"cmp"

	"tetris/internal/led/hal"
	"tetris/internal/led/rig"
	"tetris/internal/led/sim"
)

// session is one run of a board, from power-on to reset, in the board's own time.
type session struct {
	*rig.Rig
	inputs *inputQueue
	// recorder is nil unless the run is being recorded.
	recorder *recorder
	warnings int
	warning  sim.Warning
	// beeped is whether the buzzer has sounded during the latest run, and pitch the last that it had.
	beeped bool
	pitch  float64
	// knobs has the value of each that has been turned.
	knobs map[*rig.Control]int
}

// buzzerCheckEvery is how often the buzzer is checked, so that no beep falls between frames.
const buzzerCheckEvery = 10 * sim.Millisecond

func newSession(m *rig.Model, o rig.Options, record bool) *session {
	s := &session{Rig: m.PowerOn(o), knobs: map[*rig.Control]int{}}
	s.inputs = newInputQueue(s.set)
	s.OnWarning = func(w sim.Warning) { s.warnings, s.warning = s.warnings+1, w }
	if record {
		s.recorder = newRecorder(m, o)
	}
	return s
}

func (s *session) set(c *rig.Control, value int) {
	if s.recorder != nil {
		s.recorder.input(s.Rig, c, value)
	}
	s.Set(c.Name, value)
}

// knob gives the value of a control that stays where it is put.
func (s *session) knob(c *rig.Control) int {
	if value, turned := s.knobs[c]; turned {
		return value
	}
	return c.Rest
}

// turn moves a knob one step towards a value.
func (s *session) turn(c *rig.Control, towards int) {
	const step = (hal.ADCMax + 1) / 16
	value := s.knob(c)
	s.knobs[c] = min(max(towards, value-step), value+step)
	s.set(c, s.knobs[c])
}

// run moves the board on by a whole number of milliseconds, which may be none.
func (s *session) run(d sim.Time) {
	end := s.Now() + d
	if d > 0 {
		s.beeped, s.pitch = false, 0
	}
	for next := s.inputs.update(s.Now()); s.Now() < end; next = s.inputs.update(s.Now()) {
		s.RunUntil(min(next, end, (s.Now()/buzzerCheckEvery+1)*buzzerCheckEvery))
		s.beeped, s.pitch = s.beeped || s.Beeping(), cmp.Or(s.Pitch(), s.pitch)
		if s.recorder != nil && s.Now()%pictureEvery == 0 {
			s.recorder.notePicture(s.Rig)
		}
	}
}

// end completes the recording and switches off.
func (s *session) end() {
	if s.recorder != nil {
		s.recorder.end(s.Rig)
	}
	s.PowerOff()
}
