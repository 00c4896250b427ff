package infer

import (
	"tetris/internal/led/avr"
	"tetris/internal/led/part"
)

// findWS2812s adds a chain on each pin whose pulses have the widths of a WS2812's bits.
func (g *guess) findWS2812s() {
	for _, din := range g.freePins((*pin).hasRisen) {
		chain, found := g.pins[din].pulses.Guess(g.kernel.Now())
		if !found || !chain.IsCertain && g.mayClockData(din) {
			continue
		}
		g.add("%s din=%v", g.wiring.Format(part.Part{Kind: part.WS2812, Options: chain.Options}), din)
		g.note("the pins cannot tell the order of a WS2812's colours, so it is taken to be the usual one")
	}
}

// mayClockData reports whether another pin often rises between two quick pulses of a pin, as data does for a clock.
func (t *trial) mayClockData(clock avr.Pin) bool {
	const longestBitMicros, fewest = 3, 2
	var (
		between int
		last    uint32
		crossed bool
	)
	for _, r := range t.log {
		if r.pin() != clock {
			crossed = true
			continue
		}
		if crossed && r.micros-last <= longestBitMicros {
			between++
		}
		last, crossed = r.micros, false
	}
	return between >= fewest
}
