package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
)

// findGamepads looks for an input that is read at each of eight to sixteen clocks, after a high pulse on a latch.
func (g *guess) findGamepads() {
	const nesBits, snesBits = 8, 16
	found := 0
	for _, data := range g.inOrderOfTests(g.freePins((*pin).isTested)) {
		clock := avr.Pin(slices.Index(g.pins[data].testsAfter[:], slices.Max(g.pins[data].testsAfter[:])))
		if !g.isClockedIn(&g.pins[data], clock) {
			continue
		}
		latch, bits := g.latchBefore(clock)
		if bits < nesBits-1 || bits > snesBits {
			continue
		}
		settings := "type=nes"
		if bits > nesBits {
			settings = "type=snes"
		}
		found++
		if found > 1 {
			settings += g.sprintf(" name=pad%d", found)
		}
		g.add("gamepad latch=%v clk=%v data=%v %s", latch, clock, data, settings)
	}
}

// latchBefore returns the pin that most often rises just before a clock and is low again by then, with
// the usual number of clocks between two of its pulses.
func (g *guess) latchBefore(clock avr.Pin) (latch avr.Pin, bits int) {
	const slowestRead = 3 * sim.Millisecond
	leaders := tally{}
	for i := 1; i < len(g.log); i++ {
		if r, before := &g.log[i], g.log[i-1].pin(); r.pin() == clock && before != clock && !r.high.has(before) && g.pins[before].driven > 0 {
			leaders[int(before)]++
		}
	}
	if len(leaders) == 0 {
		return noPin, 0
	}
	latch = avr.Pin(leaders.commonest())
	lengths := tally{}
	for f := range g.frames(clock, latch, pinSet{}) {
		if f.bits[len(f.bits)-1].at()-f.bits[0].at() < slowestRead {
			lengths[len(f.bits)]++
		}
	}
	return latch, lengths.commonest()
}
