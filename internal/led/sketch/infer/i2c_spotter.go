package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
)

// busPins are the two pins of an I²C bus, or of a TM1637.
type busPins struct{ sda, scl avr.Pin }

// busSpotter finds the two-wire buses that a program drives with plain pins. It goes by when the
// program holds each pin low, since an open-drain pin makes no edges until it has been given a pull-up.
type busSpotter struct {
	low pinSet
	// last is the pin that changed last, at lastAt.
	last   avr.Pin
	lastAt sim.Time
	clocks [maxPins]clockWatch
	// clockOf has the clock of the latest transfer in which each pin seemed to be SDA.
	clockOf [maxPins]avr.Pin
	found   []busPins
}

// clockWatch follows a pin as if it were SCL.
type clockWatch struct {
	// inTransfer is set from a START on sda until the transfer ends or breaks the rules.
	inTransfer bool
	sda        avr.Pin
	// pulses and dataChanges count the edges in this transfer.
	pulses, dataChanges int
	// allPulses counts every pulse, and soundPulses those in transfers that kept the rules.
	allPulses, soundPulses int
}

// see is told whenever the program starts or stops holding a pin low.
func (s *busSpotter) see(id avr.Pin, low bool, now sim.Time) {
	if scl := s.clockOf[id]; s.clocks[scl].inTransfer && s.clocks[scl].sda == id {
		s.seeData(scl)
	}
	c := &s.clocks[id]
	if low {
		s.low.add(id)
		// SDA has fallen while this pin was high, which is a START.
		if s.last != id && s.low.has(s.last) && now > s.lastAt && (!c.inTransfer || c.sda != s.last) {
			c.inTransfer, c.sda, c.pulses, c.dataChanges = true, s.last, 0, 0
			s.clockOf[s.last] = id
		}
	} else {
		s.low.remove(id)
		c.pulses++
		c.allPulses++
	}
	s.last, s.lastAt = id, now
}

// seeData handles a change of SDA during a transfer. While SCL is high, that must be a STOP or a
// repeated START after whole bytes, though some programs also turn the pin round during an acknowledgement.
func (s *busSpotter) seeData(scl avr.Pin) {
	// A program may first pulse SCL to free a bus that is stuck.
	const recoveryPulses = 20
	c := &s.clocks[scl]
	switch {
	case s.low.has(scl):
		c.dataChanges++
	case c.pulses > 0 && c.pulses%sim.I2CFrameBits == 0:
	case c.pulses > sim.I2CFrameBits && c.pulses%sim.I2CFrameBits == 1:
		c.inTransfer, c.soundPulses = false, c.soundPulses+c.pulses
		bus := busPins{c.sda, scl}
		if c.dataChanges >= 2 && isMostOf(c.soundPulses+recoveryPulses, c.allPulses) && !slices.Contains(s.found, bus) {
			s.found = append(s.found, bus)
		}
	default:
		c.inTransfer = false
	}
}
