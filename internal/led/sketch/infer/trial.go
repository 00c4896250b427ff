package infer

import (
	"cmp"
	"math/bits"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

const (
	// maxRises is how many of a pin's rising edges are kept: enough for the set-up of 64 MAX7219s.
	maxRises = 1 << 15
	// maxLogged bounds the memory for all of them.
	maxLogged = 8 * maxRises
)

// trial is a program running with no display or control on its pins, and what it has been seen to do.
type trial struct {
	// given has the wires and resistors that are known to be fitted.
	given               circuit.Wiring
	program             *avr.Program
	hertz               int64
	kernel              sim.Kernel
	hardware            *part.Hardware
	mcu                 *avr.MCU
	pins                [maxPins]pin
	pinCount, sck, mosi avr.Pin
	// high has the pins that a chip would read as high.
	high pinSet
	log  []rise
	// frameBits is room for the longest frame, so that searching the log makes no garbage.
	frameBits []rise
	// isOperating is set while the trial itself changes a wire.
	isOperating bool
	// tests counts the tests of all inputs.
	tests int
	// lastEdge is the output that changed last, at lastEdgeAt.
	lastEdge   avr.Pin
	lastEdgeAt sim.Time
	// moments are where the trial can go back to, to try its inputs in other ways.
	moments []moment
	// isAside is set for a second run or an experiment, which keeps no log. onRise, if set, is then given each rising edge.
	isAside bool
	onRise  func(rise)
	// ignored are the pins of displays that are known already, and fittings put on a new trial those that must answer.
	ignored  pinSet
	fittings []func(*trial)
	// buses are the two-wire buses that are known already, and standIns answer on them. spotter looks for more.
	buses    []busPins
	standIns []*standIn
	spotter  busSpotter
}

// rise is a rising edge on one pin, with the levels of all.
type rise struct {
	micros uint32
	high   pinSet
	id     uint8
}

func (r *rise) pin() avr.Pin { return avr.Pin(r.id) }

func (r *rise) at() sim.Time { return sim.Time(r.micros) * sim.Microsecond }

func (r *rise) bit(p avr.Pin) byte { return r.high.bit(p) }

// pin is one pin of a trial.
type pin struct {
	wire   *sim.Wire
	analog sim.Analog
	// jumpered is set if a given wire is on the pin, and resistor is the level to which a given resistor pulls it.
	jumpered bool
	resistor sim.Level
	// rises counts the rising edges that the program made, and driven counts those made while the pin
	// was an output.
	rises, driven int
	wave          wave
	strobes       strobeLog
	pulses        part.PulseWatcher
	// takesTurns is set for an output that is scanned with others, though no display was found on them.
	takesTurns bool
	// endedAsOutput and endedPulledUp say whether the pin ended the trial as an output, or as an input
	// with its pull-up on.
	endedAsOutput, endedPulledUp bool

	// tests counts how often the program tested the pin, and firstTest is the number of the first
	// among all tests.
	tests, firstTest int
	firstTestAt      sim.Time
	// testsAfter counts the tests that came just after an edge on each output, and handlerTests those
	// made in an interrupt's handler.
	testsAfter    [maxPins]int
	handlerTests  int
	pulledUpTests int
	pulledUp      bool
	scan          scanLine
	// conversions counts the periods of stepTime in which the ADC measured the pin. The last began at
	// convertedAt.
	conversions int
	convertedAt sim.Time
	// readings counts every conversion.
	readings int
	use      analogUse
}

func newTrial(given circuit.Wiring, program *avr.Program, hertz int64, buses []busPins) *trial {
	a := given.Arduino
	t := &trial{given: given, program: program, hertz: cmp.Or(hertz, avr.DefaultHertz), pinCount: a.PinCount(), buses: buses}
	t.sck, t.mosi = a.SPIPins()
	hardware, err := given.Circuit().Build(&t.kernel)
	if err != nil {
		panic(err) // a Wiring can always be built
	}
	t.hardware = hardware
	config := avr.Config{Hertz: hertz, Bootloader: true, Observer: t, Receiver: t, Pins: make([]avr.Connection, t.pinCount)}
	config.I2C, config.OnSink = t.fitBuses(hardware), t.sank
	for id := range t.pinCount {
		p := &t.pins[id]
		p.wire = hardware.Net(a.Net(id))
		p.wire.OnRise(func() { t.rose(id) })
		p.wire.OnFall(func() { t.fell(id) })
		p.jumpered = slices.ContainsFunc(given.Parts, func(w part.Part) bool { return w.Kind == part.Wire && slices.Contains(w.Nets(), a.Net(id)) })
		if !p.jumpered {
			p.resistor = p.wire.Level()
		}
		if p.wire.High() {
			t.high.add(id)
		}
		config.Pins[id].Wire = p.wire
		if id >= a.A0() && !p.jumpered {
			p.analog.Value, config.Pins[id].Analog = part.Centre, &p.analog
		}
	}
	t.mcu = avr.New(&t.kernel, program, config)
	return t
}

// restart begins another trial of the same program, which keeps no log.
func (t *trial) restart() *trial {
	rerun := newTrial(t.given, t.program, t.hertz, t.buses)
	rerun.isAside, rerun.ignored, rerun.fittings = true, t.ignored, t.fittings
	for _, fit := range t.fittings {
		fit(rerun)
	}
	return rerun
}

func (t *trial) run(duration sim.Time) { t.kernel.Run(t.mcu, t.kernel.Now()+duration) }

// outOfTime reports whether the trial has reached a time, or the cycle that a 16 MHz chip would have by then. A
// program that is unusually costly to simulate, as when a timer runs wild, gets less.
func (t *trial) outOfTime(limit sim.Time) bool {
	cycles := int64(limit) * avr.DefaultHertz / int64(sim.Second)
	return t.kernel.Now() >= limit || t.mcu.Cycles() >= cycles || t.mcu.Work() >= 2*cycles
}

func (t *trial) rose(id avr.Pin) {
	t.high.add(id)
	if t.isOperating || t.ignored.has(id) {
		return
	}
	if p := &t.pins[id]; t.mcu.IsOutput(id) {
		p.driven++
		p.wave.rise(t.kernel.Now())
		t.lastEdge, t.lastEdgeAt = id, t.kernel.Now()
	}
	t.record(id)
}

func (t *trial) fell(id avr.Pin) {
	t.high.remove(id)
	if t.ignored.has(id) {
		return
	}
	t.noteStrobe(id)
	p := &t.pins[id]
	p.wave.fellAt = t.kernel.Now()
	if p.driven > 0 {
		p.pulses.Pulse(p.wave.roseAt, p.wave.fellAt)
	}
	if !t.isOperating {
		t.lastEdge, t.lastEdgeAt = id, t.kernel.Now()
	}
}

func (t *trial) record(id avr.Pin) {
	r, p := rise{uint32(t.kernel.Now() / sim.Microsecond), t.high, uint8(id)}, &t.pins[id]
	p.rises++
	switch {
	case t.onRise != nil:
		t.onRise(r)
	case t.hasRoomFor(p.rises):
		t.log = append(t.log, r)
	}
}

// hasRoomFor reports whether the log takes a pin's nth rise.
func (t *trial) hasRoomFor(n int) bool { return !t.isAside && n <= maxRises && len(t.log) < maxLogged }

// Receive implements sim.Receiver, which spares the SPI unit from making edges.
func (t *trial) Receive(data []byte, _, _ sim.Time) {
	for _, value := range data {
		if sck := &t.pins[t.sck]; t.onRise == nil && !t.hasRoomFor(sck.rises+1) { // as while a screen is filled
			sck.rises += 8
			t.pins[t.mosi].rises += bits.OnesCount8(value &^ (t.high.bit(t.mosi)<<7 | value>>1))
			t.high.remove(t.mosi)
			if value&1 != 0 {
				t.high.add(t.mosi)
			}
			continue
		}
		for bit := 7; bit >= 0; bit-- {
			if value>>bit&1 == 0 {
				t.high.remove(t.mosi)
			} else if !t.high.has(t.mosi) {
				t.high.add(t.mosi)
				t.record(t.mosi)
			}
			t.record(t.sck)
		}
	}
}

// Tested implements avr.Observer.
func (t *trial) Tested(id avr.Pin, pulledUp bool) {
	if t.ignored.has(id) {
		return
	}
	t.tests++
	p := &t.pins[id]
	if p.tests == 0 {
		p.firstTest, p.firstTestAt = t.tests, t.kernel.Now()
	}
	p.tests++
	if pulledUp {
		p.pulledUpTests++
	}
	// A program that writes whole ports, as for a HUB75 panel, switches the pull-up by accident.
	p.pulledUp = 4*p.pulledUpTests > 3*p.tests || p.pulledUp && p.rises < 8
	if t.kernel.Now()-t.lastEdgeAt < longestBit {
		p.testsAfter[t.lastEdge]++
	}
	if t.mcu.InHandler() {
		p.handlerTests++
	}
	t.noteScan(id)
}

// Converted implements avr.Observer.
func (t *trial) Converted(id avr.Pin) {
	t.pins[id].readings++
	if p := &t.pins[id]; p.conversions == 0 || t.kernel.Now()-p.convertedAt >= stepTime {
		p.conversions, p.convertedAt = p.conversions+1, t.kernel.Now()
	}
}

// pull fits a resistor to an input. A resistor to ground outweighs the pin's own pull-up, so it
// serves as a button.
func (t *trial) pull(id avr.Pin, high bool) {
	t.isOperating = true
	t.pins[id].wire.PullUp(high)
	t.pins[id].wire.PullDown(!high)
	t.isOperating = false
}
