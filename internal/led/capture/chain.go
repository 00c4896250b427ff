package capture

import (
	"cmp"

	"tetris/internal/led/circuit"
	"tetris/internal/led/sim"
	"tetris/internal/led/vcd"
)

// likelyChain is the number of chips that most of the first frames would fill exactly.
func likelyChain(changes []vcd.Change, clock, latch uint8, chaining circuit.Chaining) int {
	bitsEach, most := chaining.Bits, chaining.Max
	votes := make([]int, most+1)
	var high [maxLines]bool
	// Clocks before the latch falls may be for another device, unless there are no others.
	var clocks, clocksAtFall int
	vote := func() {
		if n := cmp.Or(clocks-clocksAtFall, clocks); n%bitsEach == 0 && n/bitsEach <= most {
			votes[n/bitsEach]++
		}
		clocks, clocksAtFall = 0, 0
	}
	latched := false
	for _, change := range changes {
		if change.First && latched { // only now, since a clock may share the latch's stamp
			vote()
			latched = false
		}
		line, isHigh := change.Probe, change.Level == sim.High
		if isHigh == high[line] {
			continue
		}
		high[line] = isHigh
		switch {
		case line == latch && isHigh:
			latched = true
		case line == latch:
			clocksAtFall = clocks
		case line == clock && isHigh:
			clocks++
		}
	}
	if latched {
		vote()
	}
	best := 1
	for chain := 2; chain <= most; chain++ {
		if votes[chain] > 0 && votes[chain] >= votes[best] {
			best = chain
		}
	}
	return best
}
