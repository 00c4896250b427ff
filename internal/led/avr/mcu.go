// Package avr simulates an AVR microcontroller, as a sim.Processor. A Device describes a
// model of the chip, and an Arduino describes a board that carries one. Arduino.Load reads
// a compiled program, and New connects it to a simulation's wires.
//
// Flash is decoded once into linked instructions, and execute runs them until the next event of a
// peripheral or an access to one. Each peripheral has a file, and keeps the datasheet's names. An
// instruction touches I/O in its first cycle. idle.go and poll.go skip loops that only wait.
// ram.go and stall.go look for faults in the program, and debugger.go stops it for a debugger.
package avr

import (
	"cmp"

	"tetris/internal/led/sim"
)

// The range of Config.Hertz, and its default.
const (
	MinHertz     = 1_000
	MaxHertz     = 100_000_000
	DefaultHertz = 16_000_000
)

// Config is what surrounds the processor. The zero value is a bare chip at 16 MHz.
type Config struct {
	// Hertz is the crystal's frequency. Zero means DefaultHertz, and others are brought within range.
	Hertz int64
	// Bootloader has the Arduino's bootloader run after every reset.
	Bootloader bool
	// NoiseSeed chooses what the ADC reads on open inputs.
	NoiseSeed uint64
	// Pins is indexed by Pin. Any pins past its end are unconnected.
	Pins []Connection
	// Receiver, if set, must be the only chip on MOSI and SCK. The SPI unit hands it
	// whole bytes where their edges would have done the same.
	Receiver sim.Receiver
	// I2C, if set, must be all that is on SDA and SCL. The TWI hands it whole bytes where their edges
	// would have done the same.
	I2C *sim.I2C
	// EEPROM, unless nil, is what the EEPROM starts with in place of the program's own data.
	EEPROM []byte
	// OnEEPROM, if set, is given all of the EEPROM after each change. It must not keep the slice.
	OnEEPROM func([]byte)
	// Observer, if set, is told which pins the program reads.
	Observer Observer
	// OnSink, if set, is told whenever the processor starts or stops driving a pin low.
	OnSink func(pin Pin, low bool)
}

// MCU is an AVR that is running a program. It implements sim.Processor.
type MCU struct {
	cpu
	io []register

	// OnSerial, if set, is given each byte as the first USART finishes sending it.
	OnSerial func(byte)

	kernel  *sim.Kernel
	arduino *Arduino `snapshot:"-"`
	program *Program `snapshot:"-"`
	config  Config   `snapshot:"-"`
	// now is the cycle of the access or event being handled. An event may fall inside the last
	// instruction, so it can be earlier than cycle.
	now int64
	// until is the time that RunUntil is to reach, and end is that time's cycle at the clock's present speed.
	until  sim.Time
	end    int64
	events schedule
	off    bool
	// noShortcuts runs every instruction and every edge, for tests to compare.
	noShortcuts bool

	interrupts interrupts
	clock      clock
	idle       idleDetector
	poll       pollDetector
	power      power
	ports      ports
	timers     []timer
	spi        spi
	usarts     []usart
	adc        adc
	eeprom     eeprom
	twi        twi
	watchdog   watchdog
	warned     map[warning]bool
	crashes    crashWarnings
	ram        ramWatch
	stall      stallDetector
	debugger   debugger `snapshot:"-"`
	// functionWrites keeps what has been worked out about a function, by its first instruction.
	functionWrites map[codeAddress]functionWrites `snapshot:"-"`

	// These are kept only for a processor with an Observer.
	visited          []Address                `snapshot:"-"`
	readSites        map[readSite]siteHistory `snapshot:"-"`
	glanced          []byte                   `snapshot:"-"`
	pinLookUps       int
	highestPinNumber Pin
}

// New powers on a processor. Its first cycle is at the kernel's time 0.
func New(k *sim.Kernel, p *Program, c Config) *MCU {
	c.Hertz = min(max(cmp.Or(c.Hertz, DefaultHertz), MinHertz), MaxHertz)
	d := p.Arduino.Device
	m := &MCU{
		kernel: k, arduino: p.Arduino, program: p, config: c, warned: map[warning]bool{},
		io: make([]register, d.ramStart), timers: make([]timer, len(d.timers)), usarts: make([]usart, len(d.usarts)),
		interrupts: interrupts{sources: make([]interruptSource, len(d.vectors))},
	}
	m.load(p)
	m.idle.memory = make([]byte, len(m.memory))
	if c.Observer != nil {
		m.readSites, m.glanced = map[readSite]siteHistory{}, make([]byte, len(m.memory))
		m.watchCoverage()
		m.watchPinLookUps()
	} else {
		m.hookAllocator()
		m.functionWrites = map[codeAddress]functionWrites{}
	}
	m.watchRAM()
	m.mapCore()
	// Events on one cycle happen in the order in which the peripherals are attached.
	m.clock.attach(m)
	m.power.attach(m)
	m.ports.attach(m)
	m.spi.attach(m)
	for i := range m.timers {
		m.timers[i].attach(m, d.timers[i])
	}
	for i := range m.usarts {
		m.usarts[i].attach(m, d.usarts[i])
	}
	m.adc.attach(m)
	m.eeprom.attach(m)
	m.twi.attach(m)
	m.watchdog.attach(m)
	m.ports.attachHum()
	m.reset(mcusrPORF)
	return m
}

// reset gives every I/O register its initial value. The memories keep their contents.
func (m *MCU) reset(cause byte) {
	m.advanceKernel()
	causes := m.data[m.power.mcusr] | cause
	clear(m.data[ioStart:m.arduino.ramStart])
	m.data[m.power.mcusr] = causes
	m.pc, m.sp, m.sreg = 0, m.arduino.ramEnd, 0
	m.events.clear()
	m.clock.reset()
	m.power.reset()
	for _, u := range m.power.units {
		u.reset()
	}
	m.watchdog.reset()
	m.ports.reset()
	if m.config.Bootloader {
		m.runBootloader()
	}
}

// RunUntil implements sim.Processor. If the processor stops for its debugger, so does the kernel's time.
func (m *MCU) RunUntil(t sim.Time) {
	if t <= m.kernel.Now() || m.debugger.stop.Reason != 0 {
		return
	}
	m.until = t
	if !m.off {
		m.end = m.cycleAt(t)
		m.idle.disturb()
		m.ports.sense()
		m.run()
		m.spi.catchUp(m.end - 1)
		m.now = m.end
	}
	m.kernel.AdvanceTo(m.until)
}

// run does every event, and starts every instruction, that falls before m.end.
func (m *MCU) run() {
	for {
		if next := m.events.next; next <= m.cycle && next < m.end {
			m.now = next
			m.idle.disturb()
			m.idle.events++
			m.events.fire()
			continue
		}
		if m.cycle >= m.end {
			return
		}
		m.now = m.cycle
		m.pending = m.requests()
		limit := min(m.end, m.events.next)
		switch {
		case m.power.asleep:
			m.power.sleepUntil(limit)
		case m.pending != 0 && m.sreg&flagI != 0 && m.cycle == m.enabledAt:
			m.runObserved(m.cycle + 1)
		case m.pending != 0 && m.sreg&flagI != 0:
			m.interrupt()
		case m.cycle >= m.idle.nextProbe && !m.noShortcuts:
			m.probe(limit)
		default:
			m.runTo(min(limit, max(m.idle.nextProbe, m.cycle+minBackoff)))
		}
	}
}

// ShortestPulse implements sim.Processor.
func (m *MCU) ShortestPulse() sim.Time { return m.durationOf(1) }

// PowerOff implements sim.Processor.
func (m *MCU) PowerOff() { m.off = true }

// Cycles counts the clock's cycles since power-on, to the end of the latest instruction.
func (m *MCU) Cycles() int64 { return m.cycle }

// advanceKernel brings the kernel's time up to now. It must be called before any change that the
// parts can see.
func (m *MCU) advanceKernel() {
	m.spi.catchUp(m.now)
	m.kernel.AdvanceTo(m.timeOf(m.now))
}

// connection returns what is soldered to a pin.
func (m *MCU) connection(p Pin) Connection {
	if p == NoPin || int(p) >= len(m.config.Pins) {
		return Connection{}
	}
	return m.config.Pins[p]
}
