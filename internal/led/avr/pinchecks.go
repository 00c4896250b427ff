package avr

import (
	"math/bits"
	"slices"

	"tetris/internal/led/sim"
)

// pinChecks is a port's state for finding mistakes in wiring. A pin leaves its mask once it has
// been found to be in order, or has been reported.
type pinChecks struct {
	displays, switches byte
	// writes counts the changes to each display pin's pull-up.
	writes [8]uint8
	// misuses has the write that showed the program to be driving each display pin that is no output.
	misuses [8]misuse
	// neededAt is when each display pin's peers were first seen to be busy, or zero.
	neededAt [8]sim.Time
}

// misuse is when and where a pin was written.
type misuse struct {
	at sim.Time
	pc codeAddress
}

const (
	// maxEarlyWrites is how often a pin may be written before pinMode. Libraries do so to avoid a glitch.
	maxEarlyWrites = 4
	// setUpTime is how long pinMode may follow more writes, as when a timer's handler starts before setup has ended.
	setUpTime = 500 * sim.Millisecond
)

// noteWrite is called after a change to some pins. Writing to an input only switches its pull-up.
func (p *port) noteWrite(changed byte) {
	c := &p.checks
	c.displays &^= p.outputs
	for bit := range c.writes {
		if changed&c.displays>>bit&1 != 0 && c.writes[bit] <= maxEarlyWrites {
			c.writes[bit]++
		}
		if c.writes[bit] > maxEarlyWrites {
			p.noteMisuse(1 << bit)
		}
	}
}

// noteMisuse records that the program is plainly trying to drive some pins, in case they feed a display and are not outputs.
func (p *port) noteMisuse(mask byte) {
	for mask &= p.checks.displays; mask != 0; mask &= mask - 1 {
		if first := &p.checks.misuses[bits.TrailingZeros8(mask)]; first.at == 0 {
			*first = misuse{p.m.timeOf(p.m.now), p.m.pc - 1}
		}
	}
}

// checkUnused looks, now and then, for display pins that the program has not made outputs. It
// allows a while for another display on the same bus to be set up first, and longer for a sketch that is slow to start.
func (p *port) checkUnused() {
	const busyRises, afterTraffic, afterPowerOn = 16, sim.Second, 10 * sim.Second
	c, now := &p.checks, p.m.timeOf(p.m.now)
	for mask := c.displays &^ p.outputs; mask != 0; mask &= mask - 1 {
		bit := bits.TrailingZeros8(mask)
		if c.neededAt[bit] == 0 && slices.ContainsFunc(p.connections[bit].Peers, func(w *sim.Wire) bool { return w.Rises >= busyRises }) {
			c.neededAt[bit] = now
		}
		switch written := c.misuses[bit].at != 0; {
		case written && now >= c.misuses[bit].at+setUpTime:
			c.displays &^= 1 << bit
			p.m.warn("%v feeds a display and is written %s, but was never made an output: call pinMode with OUTPUT",
				p.m.arduino.Net(p.pins[bit]), p.m.where(c.misuses[bit].pc))
		case !written && (now >= afterPowerOn || c.neededAt[bit] != 0 && now >= c.neededAt[bit]+afterTraffic):
			c.displays &^= 1 << bit
			p.m.warn("%v feeds a display, but was never made an output: check the pin's number, and call pinMode with OUTPUT",
				p.m.arduino.Net(p.pins[bit]))
		}
	}
}

// checkPullUps warns if the program has just acted on the level of a button's pin that floats.
func (p *port) checkPullUps(mask byte) {
	for mask &= p.checks.switches & p.floating; mask != 0; mask &= mask - 1 {
		bit := bits.TrailingZeros8(mask)
		p.checks.switches &^= 1 << bit
		p.m.warn("the button on %v is read %s with no pull-up, so it floats: call pinMode with INPUT_PULLUP",
			p.m.arduino.Net(p.pins[bit]), p.m.here())
	}
}
