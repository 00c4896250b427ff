package infer

import (
	"iter"
	"maps"
	"slices"

	"tetris/internal/led/avr"
)

// frame is the clock's rising edges between two rises of a latch.
type frame struct {
	bits  []rise
	latch rise
}

// clocks lists the pins that have risen often enough to send a byte. Displays may share a clock.
func (g *guess) clocks() (pins pinList) {
	for id := range g.pinCount {
		if g.pins[id].rises >= 8 && (!g.taken.has(id) || !g.selects[id].isEmpty()) {
			pins = append(pins, id)
		}
	}
	return pins
}

// dataPins lists the pins that could carry data for a clock and a latch. Displays may share a data pin.
func (g *guess) dataPins(clock, latch avr.Pin) (pins pinList) {
	for id := range g.pinCount {
		if g.pins[id].rises > 0 && id != clock && id != latch {
			pins = append(pins, id)
		}
	}
	return pins
}

func (p *pin) hasRisen() bool { return p.rises > 0 }

// addToBus records that a display uses a clock while its select pin is low.
func (g *guess) addToBus(clock, chipSelect avr.Pin) { g.selects[clock].add(chipSelect) }

// frames splits a clock's edges into frames at each rise of a latch, as far as the log has both
// pins. It leaves out edges that are for another device: those that come while one of the other
// selects is low, or before the latch falls. All calls share one buffer, so a frame is valid only
// until the next frame.
func (t *trial) frames(clock, latch avr.Pin, others pinSet) iter.Seq[frame] {
	return func(yield func(frame) bool) {
		bits := t.frameBits[:0]
		clocks := 0
		for i := range t.log {
			r := &t.log[i]
			switch r.pin() {
			case clock:
				clocks++
				if clocks == maxRises {
					return
				}
				if r.high.hasAll(&others) {
					bits = append(bits, *r)
				}
			case latch:
				if fall := slices.IndexFunc(bits, func(b rise) bool { return !b.high.has(latch) }); fall > 0 {
					bits = slices.Delete(bits, 0, fall)
				}
				if len(bits) > 0 && !yield(frame{bits, *r}) {
					return
				}
				bits = bits[:0]
			}
		}
	}
}

// shifted is the last 64 bits that a pin carried.
func shifted(bits []rise, data avr.Pin) (value uint64) {
	for i := range bits {
		value = value<<1 | uint64(bits[i].bit(data))
	}
	return value
}

// tally counts how often each value comes.
type tally map[int]int

// commonest is the value that came most, or the largest of those that tie.
func (t tally) commonest() (value int) {
	for _, v := range slices.Sorted(maps.Keys(t)) {
		if t[v] >= t[value] {
			value = v
		}
	}
	return value
}

func (t tally) sum() (total int) {
	for _, n := range t {
		total += n
	}
	return total
}

// isMostOf reports whether a part is at least four fifths of a whole that is not empty.
func isMostOf(part, whole int) bool { return whole > 0 && 5*part >= 4*whole }

// clocked returns the log as far as it has every rise of a clock.
func (t *trial) clocked(clock avr.Pin) []rise {
	end := len(t.log)
	for end > 0 && t.log[end-1].pin() != clock {
		end--
	}
	return t.log[:end]
}
