package avr

import (
	"math/bits"
	"slices"
)

// Observer is told how a program uses its pins as inputs, from which wiring can be guessed.
// It is not told of the laps of an idle loop that are skipped, and must not change a wire.
type Observer interface {
	// Tested is an input that has been tested singly, or given an interrupt.
	Tested(pin Pin, pulledUp bool)
	// Converted is a pin that the ADC has measured.
	Converted(pin Pin)
}

// Address is the place of an instruction in flash, in words.
type Address = codeAddress

// Visited lists the different instructions that have run, in the order in which each first ran. It is empty
// without an Observer. A snapshot does not have it, and it is valid until ForgetVisits is called.
func (m *MCU) Visited() []Address { return m.visited }

// ForgetVisits empties the list that Visited returns.
func (m *MCU) ForgetVisits() {
	for _, pc := range m.visited {
		m.code[pc].runs = opUnvisited
	}
	m.visited = m.visited[:0]
}

// Variables is the part of RAM that holds the program's global variables.
func (m *MCU) Variables() []byte { return m.data[m.arduino.ramStart:m.program.variablesEnd] }

// InHandler reports whether the program seems to be in an interrupt's handler.
func (m *MCU) InHandler() bool { return m.sreg&flagI == 0 && m.sp <= m.interrupts.handlerSP }

// IsOutput reports whether the processor is driving a pin.
func (m *MCU) IsOutput(pin Pin) bool {
	for i := range m.ports.list {
		p := &m.ports.list[i]
		for outputs := p.outputs; outputs != 0; outputs &= outputs - 1 {
			if p.pins[bits.TrailingZeros8(outputs)] == pin {
				return true
			}
		}
	}
	return false
}

// IsSerialOutput reports whether a USART's transmitter has taken a pin.
func (m *MCU) IsSerialOutput(pin Pin) bool {
	return slices.ContainsFunc(m.usarts, func(u usart) bool { return u.txd.pin() == pin && m.data[u.ucsrB]&usartTXEN != 0 })
}

// watchCoverage has execute stop the first time that it comes to each address.
func (m *MCU) watchCoverage() {
	for pc := range m.code {
		m.code[pc].runs = opUnvisited
	}
}

func (m *MCU) noteVisit(in *instruction) {
	m.removeStandIn(in)
	m.visited = append(m.visited, in.pc)
}

// HighestPinNumber is the highest number up to a Mega's last pin that the program has given to pinMode,
// digitalWrite or their like. It is zero without an Observer, or without the symbols of an ELF file.
func (m *MCU) HighestPinNumber() Pin { return m.highestPinNumber }

// watchPinLookUps has execute stop where the program adds the address of the core's table of ports
// to a pin's number. The compiler does so by subtracting the negated address from Z. It must follow watchCoverage.
func (m *MCU) watchPinLookUps() {
	negated := -m.program.portTable
	for pc := 0; negated != 0 && pc+1 < len(m.code); pc++ {
		low, high := &m.code[pc], &m.code[pc+1]
		if low.op == opSUBI && low.d == regZ && low.r == byte(negated) && high.op == opSBCI && high.r == byte(negated>>8) {
			low.op = opPinLookUp
		}
	}
}

// notePinLookUp completes an instruction that watchPinLookUps has marked.
func (m *MCU) notePinLookUp(in *instruction) {
	// A program sets its pins up early, so one that writes to them for ever need not be slowed.
	const enough = 2000
	if pin := Pin(m.data[regZ]); pin < Mega.PinCount() {
		m.highestPinNumber = max(m.highestPinNumber, pin)
	}
	m.data[regZ], m.sreg = m.subtract(m.sreg, m.data[regZ], in.r)
	m.pinLookUps++
	if m.pinLookUps > enough {
		in.op, in.runs = opSUBI, opSUBI
	}
}

// noteLoad is called after a read of the whole of PIN into a register.
func (p *port) noteLoad(register uint8) {
	observed := p.m.config.Observer != nil
	if !observed && p.checks.switches&p.floating == 0 {
		return
	}
	mask := p.m.testedBits(register)
	if mask == 0 && observed {
		mask = p.m.decisiveBits(p, register)
	}
	p.noteTest(mask)
}

func (p *port) noteTest(mask byte) {
	p.checkPullUps(mask)
	p.recordUsage(mask)
}

func (p *port) recordUsage(mask byte) {
	if p.m.config.Observer == nil {
		return
	}
	for mask &^= p.outputs; mask != 0; mask &= mask - 1 {
		bit := bits.TrailingZeros8(mask)
		if p.pins[bit] != NoPin {
			p.m.config.Observer.Tested(p.pins[bit], p.high>>bit&1 != 0)
		}
	}
}

// reportSinks tells Config.OnSink how the pins that are about to be driven low differ from those that are.
func (p *port) reportSinks(low byte) {
	for changed := low ^ p.outputs&^p.high; changed != 0; changed &= changed - 1 {
		bit := bits.TrailingZeros8(changed)
		if p.pins[bit] != NoPin {
			p.m.config.OnSink(p.pins[bit], low>>bit&1 != 0)
		}
	}
}
