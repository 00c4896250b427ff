package infer

import (
	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
)

// The periods of audible tones.
const shortestTone, longestTone = 100 * sim.Microsecond, 33 * sim.Millisecond

const (
	// A bit on a wire lasts less than longestBit. The eye cannot follow a flash shorter than shortestBlink.
	longestBit    = sim.Millisecond
	shortestBlink = 10 * sim.Millisecond
	// No PWM that dims an LED changes its width from one cycle to the next as fast as this.
	fastestPWM = 20 * sim.Microsecond
)

// analogWritePeriods are the periods of the Arduino's PWM, in cycles. At half brightness it is a
// square wave, but not a tone.
var analogWritePeriods = [...]int64{64 * 256, 64 * 510}

// wave follows an output's cycles.
type wave struct {
	roseAt, fellAt, period, width sim.Time
	// square counts the cycles that were half high, audible and as long as the one before.
	square int
	// squarePeriod is the length of the latest such cycle, and varies is set once that length has changed.
	squarePeriod sim.Time
	varies       bool
	// bits counts the cycles that had a phase as short as a bit, and were unlike the cycle before.
	// flashes counts those with a phase too short to see.
	bits, flashes int
}

func (w *wave) rise(now sim.Time) {
	period, width := now-w.roseAt, w.fellAt-w.roseAt
	if period >= shortestTone && period <= longestTone && near(period, w.period) && near(period, 2*width) {
		w.varies = w.varies || w.square > 0 && !near(period, w.squarePeriod)
		w.square, w.squarePeriod = w.square+1, period
	}
	shortest := min(width, period-width)
	if shortest < shortestBlink {
		w.flashes++
	}
	if shortest < longestBit && (!near(period, w.period) || period < fastestPWM && !near(width, w.width)) {
		w.bits++
	}
	w.roseAt, w.period, w.width = now, period, width
}

func near(a, b sim.Time) bool { return 16*max(a-b, b-a) <= a }

func isAnalogWrite(period sim.Time, hertz int64) bool {
	for _, cycles := range analogWritePeriods {
		if pwm := sim.Time(cycles) * sim.Second / sim.Time(hertz); 500*max(pwm-period, period-pwm) <= pwm {
			return true
		}
	}
	return false
}

// isTone reports whether a pin mostly carries a square wave that can be heard. An LED that follows
// a floating input does not count.
func (p *pin) isTone(hertz int64) bool {
	const fewestCycles, cyclesOfATune = 8, 100
	w := &p.wave
	// Some programs fill the rests of a tune with a pitch too high to hear.
	isTune := w.varies && w.square >= cyclesOfATune && w.bits < w.square/8
	return isTune || w.square >= fewestCycles && 2*w.square >= p.driven && (w.varies || !isAnalogWrite(w.squarePeriod, hertz) && !near(w.squarePeriod, avr.HumPeriod))
}
