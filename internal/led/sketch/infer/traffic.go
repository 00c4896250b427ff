package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
)

// findUnexplainedTraffic sets aside the pins of devices that no part stands for, so that they are not
// taken for LEDs, buzzers or buttons, and names them in a note.
func (g *guess) findUnexplainedTraffic() {
	pins := g.freePins(g.carriesBits)
	pins = append(pins, g.strobesNear(pins)...)
	if len(pins) == 0 {
		return
	}
	clock := slices.MaxFunc(pins, func(a, b avr.Pin) int { return g.pins[a].rises - g.pins[b].rises })
	pins = append(pins, g.freePins(func(p *pin) bool { return g.isClockedIn(p, clock) })...)
	slices.Sort(pins)
	g.taken.add(pins...)
	g.note("no part that ledsim knows explains the traffic on %v, so nothing is connected there", slices.Compact(pins))
}

// carriesBits reports whether a pin makes many short pulses that are neither a tone nor steady PWM.
func (t *trial) carriesBits(p *pin) bool {
	const fewestBits = 8
	// The SPI unit's whole bytes count as rises, but make no wave.
	if sentWhole := p.rises - p.driven; sentWhole >= fewestBits && (p == &t.pins[t.sck] || p == &t.pins[t.mosi]) && !p.isTested() {
		return true
	}
	if p.takesTurns {
		return !p.wave.varies || p.wave.period > shortestBlink // a buzzer between two pins plays higher, and changes its pitch
	}
	return p.wave.bits >= fewestBits && 8*p.wave.bits >= p.driven && !p.isTone(t.hertz)
}

// strobesNear returns the free pins that pulse too briefly to see, and mostly do so just before or after some
// unexplained bits, as a chip select or a latch does. Such bits may also be on a display's clock.
func (g *guess) strobesNear(unexplained pinList) pinList {
	const nearby = 100 * sim.Microsecond
	var (
		all, near [maxPins]int
		// waiting has the rises since the latest bit that were not near it.
		waiting []*rise
	)
	bitAt := -nearby - 1
	for i := range g.log {
		r := &g.log[i]
		all[r.id]++
		selects := &g.selects[r.id]
		isBit := slices.Contains(unexplained, r.pin()) || !selects.isEmpty() && r.high.hasAll(selects)
		switch {
		case isBit:
			for _, earlier := range waiting {
				if r.at()-earlier.at() <= nearby {
					near[earlier.id]++
				}
			}
			bitAt, waiting = r.at(), waiting[:0]
		case r.at()-bitAt <= nearby:
			near[r.id]++
		default:
			waiting = append(waiting, r)
		}
		if isBit && all[r.id] == maxRises { // the log has no more of these bits
			break
		}
	}
	return slices.DeleteFunc(g.freePins(g.mayBeStrobe), func(id avr.Pin) bool { return 2*near[id] <= all[id] })
}

func (t *trial) mayBeStrobe(p *pin) bool {
	isDrone := !p.wave.varies && sim.Time(p.wave.square)*p.wave.squarePeriod > t.kernel.Now()/2 // nobody would listen to that
	return p.driven > 2 && 2*p.wave.flashes >= p.driven && (isDrone || !p.isTone(t.hertz)) && !isAnalogWrite(p.wave.period, t.hertz)
}

// isClockedIn reports whether the program reads a pin once for most cycles of a clock, just after an edge.
func (t *trial) isClockedIn(p *pin, clock avr.Pin) bool {
	return p.isTested() && 2*p.testsAfter[clock] > p.tests && 2*p.tests >= t.pins[clock].rises
}
