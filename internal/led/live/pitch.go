package live

import (
	"fmt"
	"math"
)

// pitchName gives a frequency with the nearest note, as in "440 Hz A4".
func pitchName(hertz float64) string {
	const a4, a4AboveC0, octave = 440, 57, 12
	notes := [octave]string{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"}
	aboveC0 := max(a4AboveC0+int(math.Round(octave*math.Log2(hertz/a4))), 0)
	return fmt.Sprintf("%.0f Hz %s%d", hertz, notes[aboveC0%octave], aboveC0/octave)
}
