package sim

import "tetris/internal/led/hal"

// Costs are how long a microcontroller takes over each hal call. None may be
// zero, or a firmware could spin without time passing.
type Costs struct {
	// Pin is a Set, Get or Mode.
	Pin Time
	ADC Time
	// Call is anything else: reading the clock, starting a sleep, a transfer or a loop.
	Call Time
}

// Pin returns a pin of the microcontroller, soldered to a wire.
func (b *Board) Pin(w *Wire) hal.Pin { return &pin{board: b, wire: w, latch: Low} }

type pin struct {
	board  *Board
	wire   *Wire
	latch  Level
	output bool
}

func (p *pin) Mode(m hal.Mode) {
	p.board.spend(p.board.Costs.Pin)
	p.output = m == hal.Output
	p.wire.pullUp = m == hal.InputPullUp
	if p.output {
		p.wire.Drive(p.latch)
	} else {
		p.wire.Drive(Floating)
	}
}

func (p *pin) Set(high bool) {
	p.board.spend(p.board.Costs.Pin)
	p.latch = LevelOf(high)
	switch w := p.wire; {
	case !p.output:
	case len(w.joined) != 0 || p.board.trace != nil:
		w.Drive(p.latch)
	default: // nearly every call of a bit-banged bus, so it skips the general case
		w.drive, w.level = p.latch, p.latch
		if !high && len(w.falling) == 0 { // and half of them are edges that no chip heeds
			w.high = false
		} else {
			w.edge(high)
		}
	}
}

func (p *pin) Get() bool {
	b := p.board
	b.spend(b.Costs.Pin)
	if p.wire.level == Floating {
		// An open input picks up noise, the same on every run.
		b.noise = b.noise*1664525 + 1013904223
		return b.noise>>31 != 0
	}
	return p.wire.high
}

// Analog is a voltage on an ADC pin.
type Analog struct {
	// Value runs from 0 to hal.ADCMax.
	Value uint16
	board *Board
}

// Analog adds an analogue input.
func (b *Board) Analog(value uint16) *Analog { return &Analog{value, b} }

// Read implements hal.ADC.
func (a *Analog) Read() uint16 {
	a.board.spend(a.board.Costs.ADC)
	return a.Value
}

// Clock returns the microcontroller's clock.
func (b *Board) Clock() hal.Clock { return clock{b} }

type clock struct{ board *Board }

func (c clock) Millis() uint32 {
	c.board.spend(c.board.Costs.Call)
	return c.board.ClockStart + uint32(c.board.now/Millisecond)
}

func (c clock) Sleep(micros uint32) {
	c.board.spend(max(Time(micros)*Microsecond, c.board.Costs.Call))
}
