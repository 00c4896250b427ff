package avr

import (
	"math/bits"

	"tetris/internal/led/sim"
)

// portsConfig describes the I/O ports, and the interrupts that their pins raise.
type portsConfig struct {
	pinRegisters []pinRegister
	// mcucr has the writable bits of the register that holds PUD.
	mcucr field

	// intPads has the pads of INT0, INT1 and so on. EICRB, if there is one, follows EICRA.
	intPads            []pad
	eicra, eimsk, eifr uint16
	// pcintPads has the pads of each pin-change interrupt, by their bits in its PCMSK register.
	pcintPads    [][]pad
	pcmsk        []uint16
	pcicr, pcifr uint16
}

// pinRegister is the address of a port's PIN register, which its DDR and PORT follow.
type pinRegister struct {
	letter  byte
	address uint16
}

// HumPeriod is the period of the mains, which a floating wire picks up.
const HumPeriod = 20 * sim.Millisecond

// ports is all the I/O ports.
type ports struct {
	m *MCU
	portsConfig
	list []port
	// fresh has the bit of each port whose levels are all up to date.
	fresh uint16
	// watchedWireChanged is set if a wire that is or was watched has changed since the pins were sampled.
	watchedWireChanged bool
	// hum is the level that a floating wire reads now.
	hum      bool
	humEvent event

	external []externalInterrupt
	// pcintPins has the pins of pcintPads.
	pcintPins [][]portBit
}

// portBit is one pin of a port. The zero value stands for a pad that is on no port.
type portBit struct {
	port *port
	mask byte
}

func (b portBit) pin() Pin { return b.port.pins[bits.TrailingZeros8(b.mask)] }

func (b portBit) connection() *Connection { return &b.port.connections[bits.TrailingZeros8(b.mask)&7] }

// isHigh is the pin's level when it was last sampled.
func (b portBit) isHigh() bool { return b.port.levels&b.mask != 0 }

// isAmong reports whether the pin is one of some pins of a port.
func (b portBit) isAmong(p *port, mask byte) bool { return b.port == p && b.mask&mask != 0 }

// port is eight pins. Its masks have a bit for each pin.
type port struct {
	m *MCU
	pinRegister
	// pins has the Arduino's pin on each bit, and connections has what is soldered to it.
	pins        [8]Pin
	connections [8]Connection
	// connected are the pins with a wire or a voltage.
	connected byte

	// A peripheral that has taken a pin sets its value in place of PORT, or its direction in place of DDR.
	overridden, override byte
	forcedOut, forcedIn  byte
	// outputs are the pins being driven. A pin in high is driven high if it is an output, and is
	// otherwise pulled up.
	outputs, high byte

	// levels are the pins' levels when they were last sampled. They are always up to date for the
	// watched pins, whose edges have an effect, and for the other pins only while the port is fresh.
	levels, floating, watched byte
	// listenedTo are the pins whose wires report their changes.
	listenedTo byte
	// bit is the port's own bit in ports.fresh.
	bit uint16
	// inputsDisabled are the pins that DIDR makes read as low.
	inputsDisabled byte
	// pinChanges are the pins that PCMSK selects, and pinChangeVector is the interrupt that they raise.
	pinChanges      byte
	pinChangeVector vector

	checks pinChecks
}

func (ps *ports) attach(m *MCU) {
	ps.m, ps.portsConfig = m, m.arduino.ports
	ps.list = make([]port, len(ps.pinRegisters))
	for i, register := range ps.pinRegisters {
		ps.list[i] = port{m: m, pinRegister: register, bit: 1 << i}
		ps.list[i].attach()
	}
	m.mapSetting(ps.mcucr.address, ps.mcucr.mask, func() {
		if m.data[ps.mcucr.address]&mcucrIVSEL != 0 {
			m.warnUnmodelled("moving the vectors to the boot section (IVSEL)")
		}
		ps.update()
	})
	ps.mapInterrupts()
}

func (ps *ports) attachHum() {
	ps.humEvent = ps.m.events.add(func() {
		ps.m.spi.catchUp(ps.m.now)
		ps.hum = !ps.hum
		ps.sense()
		for i := range ps.list {
			ps.list[i].checkUnused()
		}
		ps.m.checkAllocation()
		ps.m.checkStall()
		ps.scheduleHum()
	})
}

func (p *port) attach() {
	m := p.m
	for bit, name := range portPads(p.letter) {
		p.pins[bit] = m.arduino.pinOn(name)
		c := m.connection(p.pins[bit])
		p.connections[bit] = c
		p.connected = withBits(p.connected, 1<<bit, c.Wire != nil || c.Analog != nil)
		p.checks.displays = withBits(p.checks.displays, 1<<bit, c.FeedsDisplay)
		p.checks.switches = withBits(p.checks.switches, 1<<bit, c.SwitchToGround)
	}
	m.onRead(p.address, p.read)
	m.onWrite(p.address, func(toggles byte) {
		m.data[p.address+2] ^= toggles
		p.update()
	})
	m.io[p.address].strobes, m.io[p.address].port = 0xFF, p
	m.mapSetting(p.address+1, 0xFF, p.update)
	m.mapSetting(p.address+2, 0xFF, p.update)
	m.io[p.address+1].drives, m.io[p.address+2].drives = p, p
}

func (ps *ports) reset() {
	for i := range ps.list {
		p := &ps.list[i]
		p.overridden, p.forcedOut, p.forcedIn, p.watched, p.inputsDisabled = 0, 0, 0, 0, 0
	}
	ps.update()
	ps.watch()
	ps.scheduleHum()
}

func (ps *ports) scheduleHum() {
	ps.m.events.set(ps.humEvent, ps.m.cycleIn(HumPeriod/2))
}

// find returns the port and the bit of a pad.
func (ps *ports) find(name pad) portBit {
	for i := range ps.list {
		if p := &ps.list[i]; len(name) == len("PB0") && name[1] == p.letter {
			return portBit{p, 1 << (name[2] - '0')}
		}
	}
	return portBit{}
}

func (ps *ports) update() {
	for i := range ps.list {
		ps.list[i].update()
	}
}

// update drives the wires as the registers and the peripherals now ask for.
func (p *port) update() {
	p.m.advanceKernel()
	p.drive()
}

// drive is update for a caller that has already advanced the kernel's time.
func (p *port) drive() {
	m := p.m
	ddr, latch := m.data[p.address+1], m.data[p.address+2]
	outputs := (ddr | p.forcedOut) &^ p.forcedIn
	high := (latch&^p.overridden | p.override&p.overridden) & outputs
	if m.data[m.ports.mcucr.address]&mcucrPUD == 0 {
		high |= latch &^ outputs
	}
	changed := (outputs ^ p.outputs) | (high ^ p.high)
	if changed == 0 {
		return
	}
	if m.config.OnSink != nil {
		p.reportSinks(outputs &^ high)
	}
	p.outputs, p.high = outputs, high
	for rest := changed; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros8(rest) & 7
		switch w, isHigh := p.connections[bit].Wire, high>>bit&1 != 0; {
		case w == nil:
		case outputs>>bit&1 != 0:
			w.Drive(sim.LevelOf(isHigh))
		default:
			w.Release(isHigh)
		}
	}
	if p.checks.displays&changed != 0 {
		p.noteWrite(changed)
	}
	// A closed switch or a chip may carry the change to any other pin.
	m.ports.fresh = 0
	if changed&p.watched != 0 || m.ports.watchedWireChanged {
		m.ports.sense()
	}
}

// writeDriver is MCU.write for the DDR and PORT registers, with which programs that drive a display spend
// their time. It reports whether the write has moved an event or changed the requests for interrupts.
func (p *port) writeDriver(address uint16, v byte) (mustStop bool) {
	m := p.m
	next := m.events.next
	if m.data[address] != v {
		m.data[address], m.stall.touched = v, true
		m.idle.disturb()
		m.advanceKernel()
		p.drive()
	}
	return m.events.next != next || m.requests() != m.pending
}

// overridePin gives a pin's value to a peripheral, or back to PORT. An update must follow.
func (p *port) overridePin(mask byte, taken, high bool) {
	p.overridden, p.override = withBits(p.overridden, mask, taken), withBits(p.override, mask, high)
}

// sense samples the watched pins and acts on their edges. It must follow anything that may have
// changed a wire.
func (ps *ports) sense() {
	ps.fresh, ps.watchedWireChanged = 0, false
	for i := range ps.list {
		p := &ps.list[i]
		if p.watched == 0 {
			continue
		}
		before := p.levels
		p.sample(p.watched)
		if edges := before ^ p.levels; edges != 0 {
			ps.onEdges(p, edges)
		}
	}
}

// sample brings some pins' levels up to date. A pin on no wire sees only its own driver.
func (p *port) sample(mask byte) {
	levels, floating := p.levels&^mask|p.high&mask, p.floating&^mask
	for rest := mask & p.connected; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros8(rest) & 7
		var high bool
		switch c := &p.connections[bit]; {
		case c.Wire == nil && p.outputs>>bit&1 != 0:
			continue
		case c.Wire == nil:
			high = c.Analog.Value > adcMax/2
		case c.Wire.Level() == sim.Floating:
			high, floating = p.m.ports.hum, floating|1<<bit
		default:
			high = c.Wire.High()
		}
		levels = withBits(levels, 1<<bit, high)
	}
	p.levels, p.floating = levels&^(p.inputsDisabled&mask), floating
}

// read handles a read of the PIN register.
func (p *port) read() byte {
	p.m.stall.touched = true
	p.m.spi.catchUp(p.m.now)
	if p.m.spi.busy {
		p.m.idle.disturb() // the SPI's pins change without an event
	}
	if p.m.ports.fresh&p.bit == 0 {
		p.sample(^p.watched)
		p.m.ports.fresh |= p.bit
	}
	return p.levels
}
