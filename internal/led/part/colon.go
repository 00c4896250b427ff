package part

import "tetris/internal/led/sim"

// A clock's face has four digits, with a colon above the point of the second.
const (
	clockDigits      = 4
	digitBeforeColon = 1
	// colonSegment is the segment that paintDigitRow gives for the colon's dots, which are in no digit.
	colonSegment = -1
)

// newClockFace returns a dark clock's face.
func newClockFace() *sim.Light {
	light := newDigitRow(clockDigits)
	for y := range light.Rows {
		if x := (digitBeforeColon+1)*sim.DigitCols - 1; sim.IsColonDot(x, y) {
			light.Fitted[y*light.Cols+x] = true
		}
	}
	return light
}
