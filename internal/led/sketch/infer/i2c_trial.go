package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// maxBuses bounds how often a trial starts again.
const maxBuses = 6

// findBus takes the pins of a two-wire bus that the program has used, and reports whether there was a
// new one. The trial must then start again with the bus fitted, since a library that gets no answer may give up.
func (g *guess) findBus() bool {
	seen := g.spotter.found
	if _, hasStarted := g.mcu.TWIUse(); hasStarted {
		seen = append([]busPins{g.twiPins()}, seen...)
	}
	i := slices.IndexFunc(seen, func(bus busPins) bool { return !slices.Contains(g.buses, bus) })
	if i < 0 || len(g.buses) == maxBuses {
		return false
	}
	g.buses = append(g.buses, seen[i])
	g.taken.add(seen[i].sda, seen[i].scl)
	return true
}

func (t *trial) twiPins() busPins {
	sda, scl := t.given.Arduino.TWIPins()
	return busPins{sda, scl}
}

// sank is avr.Config.OnSink.
func (t *trial) sank(id avr.Pin, low bool) {
	if !t.isAside {
		t.spotter.see(id, low, t.kernel.Now())
	}
}

// fitBuses gives each bus its pull-ups and a stand-in for its devices. It returns the TWI's bus, or nil.
func (t *trial) fitBuses(hardware *part.Hardware) (twi *sim.I2C) {
	a := t.given.Arduino
	for _, pins := range t.buses {
		s := &standIn{record: &busRecord{busPins: pins, trial: t, mayBeTM1637: true}}
		s.bus = sim.NewI2C(hardware.Net(a.Net(pins.sda)), hardware.Net(a.Net(pins.scl)))
		s.bus.Add(s)
		t.standIns = append(t.standIns, s)
		if pins == t.twiPins() {
			twi = s.bus
		}
	}
	return twi
}

// addressCount is the number of seven-bit addresses.
const addressCount = 128

// standIn answers for whatever devices are on a bus. Each is a bank of registers, of which the first
// byte of a write chooses one, since libraries read back what they have written to an expander.
type standIn struct {
	bus       *sim.I2C
	record    *busRecord `snapshot:"-"`
	registers [addressCount][16]byte
	pointers  [addressCount]byte
	// address is that of the latest transfer, and length counts its later bytes.
	address byte
	length  int
	// scanned counts the transfers in a row that have had no bytes, each to the address after the last.
	scanned int
}

// Select implements sim.I2CTarget.
func (s *standIn) Select(first byte) sim.I2CRole {
	const firstUnreserved, lastUnreserved, shortestScan = 0x08, 0x77, 3
	address := first >> 1
	if s.length > 0 || address != s.address+1 {
		s.scanned = 0
	}
	s.address, s.length, s.scanned = address, 0, s.scanned+1
	isScan := s.scanned >= shortestScan
	s.record.start(first, isScan)
	switch {
	case s.record.mayBeTM1637:
		return sim.Listen
	case address < firstUnreserved || address > lastUnreserved, isScan && !isUsualAddress(address):
		return sim.Ignore
	}
	return sim.I2CRoleAt(address, first)
}

// isUsualAddress reports whether a scan finds a device at an address, as a program that looks for its display needs to.
func isUsualAddress(address byte) bool {
	return address == part.UsualBackpackAddress || address == part.OLEDAddresses.First || address == part.HT16K33Addresses.First
}

// Write implements sim.I2CTarget.
func (s *standIn) Write(value byte) {
	s.record.add(s.address, busByte{value: value})
	if s.length == 0 {
		s.pointers[s.address] = value
		s.length++
		return
	}
	*s.nextRegister() = value
}

// Read implements sim.I2CTarget.
func (s *standIn) Read() byte {
	s.record.devices[s.address].hasData = true
	return *s.nextRegister()
}

func (s *standIn) nextRegister() *byte {
	bank := &s.registers[s.address]
	register := &bank[int(s.pointers[s.address])%len(bank)]
	s.pointers[s.address]++
	s.length++
	return register
}

// busByte is a byte that a controller sent.
type busByte struct {
	value byte
	// isFirst is set for the byte after a START.
	isFirst bool
}

// busRecord is what the first trial's program sent on one bus.
type busRecord struct {
	busPins
	trial   *trial
	bytes   []busByte
	devices [addressCount]deviceRecord
	// mayBeTM1637 is set while every transfer has begun with one of that chip's commands.
	mayBeTM1637, wasScanned bool
}

type deviceRecord struct {
	// bytes counts the device's share of the record, which began at firstAt.
	bytes   int
	firstAt sim.Time
	hasData bool
}

func (r *busRecord) start(first byte, isScan bool) {
	twiEnabled, _ := r.trial.mcu.TWIUse()
	isFromTWI := twiEnabled && r.busPins == r.trial.twiPins()
	r.mayBeTM1637 = r.mayBeTM1637 && part.IsTM1637Command(first) && !isFromTWI
	r.wasScanned = r.wasScanned || isScan
	r.add(first>>1, busByte{first, true})
}

func (r *busRecord) add(address byte, b busByte) {
	// A device's share holds a whole trial at 100 kHz.
	const longestShare, longest = 1 << 18, 1 << 20
	d := &r.devices[address]
	if r.trial.isAside || d.bytes == longestShare || len(r.bytes) == longest {
		return
	}
	if !d.hasData {
		d.firstAt = r.trial.kernel.Now()
	}
	d.bytes, d.hasData = d.bytes+1, d.hasData || !b.isFirst
	r.bytes = append(r.bytes, b)
}

// replay sends a model all that was written.
func (r *busRecord) replay(model sim.I2CTarget) {
	role := sim.Ignore
	for _, b := range r.bytes {
		if b.isFirst {
			role = model.Select(b.value)
		} else if role == sim.Listen {
			model.Write(b.value)
		}
	}
}
