package infer

import (
	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

const (
	// stepTime is how often a trial looks at what the program has done.
	stepTime = 50 * sim.Millisecond
	// holdTime outlasts the usual debounce and the usual delay in a loop.
	holdTime = 5 * stepTime
	// A trial ends when the program has run no new instruction for noNewCodeLimit, or after
	// longestTrial. A program that has read no input yet may be showing a title, and is given
	// titleLimit.
	noNewCodeLimit = 4 * sim.Second
	titleLimit     = 12 * sim.Second
	longestTrial   = 20 * sim.Second
	// minConversions tells a control from an open pin that is read to seed random numbers.
	minConversions = 4
)

// isTested reports whether the program reads the pin as a control would be read.
func (p *pin) isTested() bool { return p.tests > 0 && !p.jumpered }

// restsHigh reports whether a pull-up, inside the processor or given in the wiring, holds the pin high.
func (p *pin) restsHigh() bool { return p.resistor == sim.High || p.pulledUp && p.resistor != sim.Low }

func (p *pin) isAnalog() bool { return p.conversions >= minConversions && !p.jumpered }

func (p *pin) isOnlyAnalog() bool { return p.isAnalog() && !p.isTested() }

// explore runs the program, and operates each of its inputs in turn. It asks isDone after each turn.
func (t *trial) explore(isDone func() bool) {
	var (
		coverage, turn int
		lastNewCodeAt  sim.Time
	)
	for !t.outOfTime(longestTrial) {
		t.run(holdTime)
		inputs, wait := t.restInputs(), titleLimit
		if !t.isAside { // a second run is never gone back to
			t.moments = append(t.moments, t.saveMoment())
		}
		if len(inputs) > 0 {
			t.operate(inputs[turn%len(inputs)], turn/len(inputs))
			turn++
			wait = max(noNewCodeLimit, 2*holdTime*sim.Time(len(inputs)))
		} else if t.kernel.Now()%sim.Second == 0 {
			t.mcu.SendSerial([]byte("1\n"))
		}
		if len(t.mcu.Visited()) > coverage {
			coverage, lastNewCodeAt = len(t.mcu.Visited()), t.kernel.Now()
		}
		if t.kernel.Now()-lastNewCodeAt >= wait || isDone() {
			break
		}
	}
	for id := range t.pinCount {
		p := &t.pins[id]
		p.endedAsOutput = t.mcu.IsOutput(id)
		p.endedPulledUp = !p.endedAsOutput && p.wire.Level() == sim.High
	}
}

// restInputs lists the inputs known so far, and pulls each tested input to its resting level.
func (t *trial) restInputs() (inputs []avr.Pin) {
	for id := range t.pinCount {
		p := &t.pins[id]
		if t.isSampledForPulses(id) {
			t.pull(id, true) // as an infrared receiver does
			continue
		}
		if p.isTested() {
			t.pull(id, p.restsHigh())
		}
		if p.isTested() || p.isAnalog() {
			inputs = append(inputs, id)
		}
	}
	return inputs
}

// operate holds a button down, or holds a stick at one end, alternating the end with each round.
func (t *trial) operate(id avr.Pin, round int) {
	p := &t.pins[id]
	if p.isTested() {
		t.pull(id, !p.restsHigh())
		defer t.pull(id, p.restsHigh())
	} else {
		p.analog.Value = uint16(round%2) * (2*part.Centre - 1)
		defer func() { p.analog.Value = part.Centre }()
	}
	t.run(holdTime)
}
