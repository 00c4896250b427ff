package infer

import (
	"bytes"
	"cmp"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// slowestBit is the longest time between two bits. Anything slower is more likely LEDs counting in binary.
const slowestBit = 5 * sim.Millisecond

// shiftRegister is what a clock and a latch carried, read as the pins of 74HC595s.
type shiftRegister struct {
	latch avr.Pin
	// frames counts every frame, and valid counts the frames that are whole bytes. chains tallies the
	// valid frames by their number of bytes.
	frames, valid int
	chains        tally
	// changes counts, for each pin, its changes within those frames.
	changes [maxPins]int
	// selected counts the valid frames that came just after the latch rose, and while it was high.
	selected int
}

// isPlausible rules out a device whose frames differ in length, or that is selected by a high level.
func (s *shiftRegister) isPlausible() bool {
	return isMostOf(s.chains[s.chains.commonest()], s.frames) && !isMostOf(s.selected, s.valid)
}

// findHC595 takes the latch that ends the most frames, and the pin that changes most within them.
func (g *guess) findHC595(clock avr.Pin) bool {
	if g.taken.has(clock) && g.selects[clock].isEmpty() || g.isOutpaced(clock) {
		return false
	}
	var best shiftRegister
	for _, latch := range g.freePins((*pin).hasRisen) {
		if latch == clock {
			continue
		}
		if s := g.readHC595(clock, latch, g.selects[clock]); s.isPlausible() && s.valid > best.valid {
			best = s
		}
	}
	// While only zeroes are sent, the data pin is just an output that has no other part.
	candidates := slices.DeleteFunc(g.freePins(func(p *pin) bool { return p.endedAsOutput }), func(id avr.Pin) bool { return id == clock || id == best.latch })
	if slices.Max(best.changes[:]) > 0 {
		candidates = g.dataPins(clock, best.latch)
	}
	if best.valid == 0 || len(candidates) == 0 || g.answers(clock, best.latch) {
		return false
	}
	data := slices.MaxFunc(candidates, func(a, b avr.Pin) int {
		return cmp.Or(best.changes[a]-best.changes[b], g.pins[a].driven-g.pins[b].driven)
	})
	unwired := part.Part{Kind: part.HC595, Options: g.hc595Options(data, clock, best.latch, best.chains.commonest())}
	g.add("%s din=%v clk=%v latch=%v", g.wiring.Format(unwired), data, clock, best.latch)
	g.addToBus(clock, best.latch)
	return true
}

func (t *trial) readHC595(clock, latch avr.Pin, others pinSet) shiftRegister {
	s := shiftRegister{latch: latch, chains: tally{}}
	var latchedAt sim.Time
	for f := range t.frames(clock, latch, others) {
		s.frames++
		n := len(f.bits)
		before, after := f.bits[0].at()-latchedAt, f.latch.at()-f.bits[n-1].at()
		latchedAt = f.latch.at()
		if n%8 != 0 || n/8 > part.MaxHC595Chain || f.bits[7].at()-f.bits[0].at() > 7*slowestBit {
			continue
		}
		s.valid++
		s.chains[n/8]++
		if f.bits[0].high.has(latch) && after > 2*before {
			s.selected++
		}
		for i := 1; i < n; i++ {
			countChanges(&s.changes, &f.bits[i].high, &f.bits[i-1].high)
		}
	}
	return s
}

// isOutpaced reports whether some other pin often rises twice between two rises of a pin. The pin is
// then a data line or a latch, and the other is the clock.
func (t *trial) isOutpaced(id avr.Pin) bool {
	const enoughGaps = 512
	var once pinSet
	gaps, outpaced, twice := 0, 0, false
	for i := 0; i < len(t.log) && gaps < enoughGaps; i++ {
		p := t.log[i].pin()
		if p != id {
			twice = twice || once.has(p)
			once.add(p)
			continue
		}
		gaps++
		if twice {
			outpaced++
		}
		once, twice = pinSet{}, false
	}
	return 2*outpaced > gaps
}

// answers reports whether what the program sends to a device on the SPI bus depends on MISO. A 74HC595 has nothing to say.
func (t *trial) answers(clock, latch avr.Pin) bool {
	if clock != t.sck {
		return false
	}
	const enoughBits = 1024
	miso := t.given.Arduino.MISOPin()
	sentWith := func(level bool) (bits []byte) {
		rerun := t.restart()
		rerun.onRise = func(r rise) {
			if r.pin() == clock && !r.high.has(latch) {
				bits = append(bits, r.bit(t.mosi))
			}
		}
		rerun.pull(miso, level)
		for len(bits) < enoughBits && !rerun.outOfTime(min(t.kernel.Now(), noNewCodeLimit)) {
			rerun.run(stepTime)
		}
		return bits
	}
	if t.pins[miso].isTested() || t.pins[miso].endedAsOutput {
		return false
	}
	low, high := sentWith(false), sentWith(true)
	shared := min(len(low), len(high))
	return !bytes.Equal(low[:shared], high[:shared])
}

// hc595Options returns the options of a chain, which say whether and how it multiplexes a matrix.
func (g *guess) hc595Options(data, clock, latch avr.Pin, chain int) *part.HC595Options {
	var outputs []part.Latched
	for f := range g.frames(clock, latch, g.selects[clock]) {
		outputs = append(outputs, part.Latched{At: f.latch.at(), Outputs: shifted(f.bits, data)})
	}
	scan, isMatrix := part.LikelyScan(outputs, chain)
	if isMatrix {
		g.note("the pins cannot tell whether transistors invert the columns of a 74HC595 matrix")
	}
	return &part.HC595Options{Chain: chain, Matrix: isMatrix, Scan: scan}
}
