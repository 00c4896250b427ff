package part

import (
	"math"

	"tetris/internal/led/sim"
)

// glowLevels has how bright a colour LED looks at each duty cycle, in 255ths. Such LEDs dazzle at
// full power, so programs run them at a few per cent, at which they are still plainly lit.
var glowLevels = func() (levels [256]uint8) {
	const faintest = 96
	for duty := 1; duty < len(levels); duty++ {
		levels[duty] = uint8(faintest + (255-faintest)*math.Cbrt(float64(duty)/255) + 0.5)
	}
	return levels
}()

// glow is how a colour LED looks, given the duty cycles of its dies. It keeps their proportions,
// and so the hue.
func glow(duty sim.RGB) sim.RGB {
	peak := uint(max(duty.R, duty.G, duty.B))
	if peak == 0 {
		return duty
	}
	scale := func(level uint8) uint8 { return uint8(uint(level) * uint(glowLevels[peak]) / peak) }
	return sim.RGB{R: scale(duty.R), G: scale(duty.G), B: scale(duty.B)}
}

// newColourLEDs returns a dark display of LEDs that mix red, green and blue.
func newColourLEDs(cols, rows int) *sim.Light {
	light := sim.NewLight(sim.LEDs, cols, rows)
	light.Gamut = sim.FullColour
	return light
}
