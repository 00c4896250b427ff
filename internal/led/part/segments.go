package part

import (
	"strings"

	"tetris/internal/led/sim"
)

// segmentOrder names the segment of each bit of a digit, from bit 0, as most chips and sketches have them.
const segmentOrder = "ABCDEFGP"

// newDigitRow returns a row of dark seven-segment digits.
func newDigitRow(digits int) *sim.Light {
	light := sim.NewLight(sim.Segments, digits*sim.DigitCols, sim.DigitRows)
	light.Fitted = make([]bool, len(light.Dots))
	for i := range light.Fitted {
		light.Fitted[i] = segmentOfDot(i%light.Cols, i/light.Cols) >= 0
	}
	return light
}

// segmentOfDot returns the place in segmentOrder of the segment at a dot of a row of digits, or -1.
func segmentOfDot(x, y int) int {
	return strings.IndexByte(segmentOrder, sim.DigitShape[y*sim.DigitCols+x%sim.DigitCols])
}

// paintDigitRow colours each segment of a row of digits. Digit 0 is at the left.
func paintDigitRow(light *sim.Light, colour func(digit, segment int) sim.RGB) {
	for i := range light.Dots {
		x, y := i%light.Cols, i/light.Cols
		if light.Fitted[i] {
			light.Dots[i] = colour(x/sim.DigitCols, segmentOfDot(x, y))
		}
	}
}
