package part

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tetris/internal/led/sim"
)

// Multiplex is a matrix or seven-segment digits that the program scans, through any mix of pins and
// 74HC595 outputs. An LED is lit while its row or digit is selected and its column or segment is on.
var Multiplex = &Kind{
	Name: "multiplex", Lights: true,
	Pins:     slices.Concat(scanPins("rows"), scanPins("columns"), scanPins("green"), scanPins("digits"), scanPins("segments")),
	Defaults: func() Options { return &MultiplexOptions{LightHigh: true, Colour: red} },
	Wokwi:    Wokwi{Types: []string{"wokwi-7segment"}, OtherTerminals: "A B C D E F G DP CLN COM DIG1 DIG2 DIG3 DIG4"},
}

// MaxScanLines is the most rows, or columns, that a Multiplex can have.
const MaxScanLines = 64

func scanPins(key string) []Pin {
	pins := listPins(key, 0, MaxScanLines)
	for i := range pins {
		pins[i].TakesOutput = true
	}
	return pins
}

// MultiplexOptions are the options of a Multiplex.
type MultiplexOptions struct {
	// SelectHigh is set if a high level selects a row or a digit, and LightHigh if one turns a column or a segment on.
	SelectHigh, LightHigh bool
	Rotate                int
	Colour                sim.RGB
}

// Settings implements Options.
func (o *MultiplexOptions) Settings(*Part) []Setting {
	return []Setting{
		alwaysShown(Switch("select", &o.SelectHigh, "low", "high")),
		alwaysShown(Switch("light", &o.LightHigh, "low", "high")),
		RotateSetting(&o.Rotate),
		ColourSetting(&o.Colour),
	}
}

// Build implements Options.
func (o *MultiplexOptions) Build(h *Hardware, p Part) error {
	rows, columns, green := p.ListedNets("rows"), p.ListedNets("columns"), p.ListedNets("green")
	digits, segments := p.ListedNets("digits"), p.ListedNets("segments")
	isMatrix := rows != nil && columns != nil && digits == nil && segments == nil
	switch {
	case isMatrix && green != nil && len(green) != len(columns):
		return fmt.Errorf("it has %d columns, which are red, but %d green", len(columns), len(green))
	case isMatrix:
	case segments == nil || rows != nil || columns != nil || green != nil:
		return errors.New("it needs rows=PINS and columns=PINS for a matrix, or else segments=PINS and perhaps digits=PINS")
	case len(segments) != 7 && len(segments) != 8 && (digits != nil || len(segments)%8 != 0):
		return fmt.Errorf("it has %d segments; give A to G, and perhaps the point", len(segments))
	case o.Rotate != 0:
		return errors.New("digits cannot be rotated, since they read only one way up")
	default:
		rows, columns = digits, segments
	}
	s := &scannedLEDs{lightHistory: newLightHistory(h.Kernel, max(len(rows), 1), len(columns)), colour: cmp.Or(o.Colour, red)}
	s.memory = longestSweep
	h.Keep(s)
	if rows == nil {
		s.on[selectLines] = 1 // the common pin is tied to a rail
	}
	err := cmp.Or(s.connect(h, selectLines, rows, o.SelectHigh), s.connect(h, redLines, columns, o.LightHigh), s.connect(h, greenLines, green, o.LightHigh))
	if !isMatrix {
		s.light = newDigitRow(s.nRows * ((s.nCols + 1) / 8))
		h.AddDisplay(Fixed(s))
		return err
	}
	s.light = sim.NewLight(sim.LEDs, s.nCols, s.nRows)
	if green != nil {
		s.light.Gamut = sim.RedAndGreen
	}
	h.AddDisplay(Turnable(s, o.Rotate))
	return err
}

// The three sets of lines that a scanned display has.
const (
	selectLines = iota
	redLines
	greenLines
)

// longestSweep is the slowest scan that still shows a whole picture. A real display flickers badly by then.
const longestSweep = 3 * Persistence

// scannedLEDs is the model of a Multiplex.
type scannedLEDs struct {
	lightHistory
	// on has a bit for each line that is at its active level, in each set of lines.
	on     [3]uint64
	lines  []*scanLine
	colour sim.RGB
	light  *sim.Light
}

// scanLine has the latest two times at which a line became active.
type scanLine struct{ latest, previous sim.Time }

func (s *scannedLEDs) connect(h *Hardware, set int, nets []string, activeHigh bool) error {
	for i, net := range nets {
		wire, err := h.lineOn(net)
		if err != nil {
			return err
		}
		line := new(scanLine)
		s.lines = append(s.lines, line)
		update := func() {
			s.on[set] &^= 1 << i
			if wire.Level() == sim.LevelOf(activeHigh) {
				s.on[set] |= 1 << i
				line.latest, line.previous = s.kernel.Now(), line.latest
			}
			s.record(s.on[selectLines], s.on[redLines], s.on[greenLines])
		}
		wire.OnChange(update)
		update()
	}
	return nil
}

// sweep is how far back to look for light: Persistence, or one whole scan if that takes longer.
func (s *scannedLEDs) sweep() sim.Time {
	longest := Persistence
	for _, line := range s.lines {
		if period := line.latest - line.previous; line.previous > 0 && period <= longestSweep && s.kernel.Now()-line.latest <= period {
			longest = max(longest, period)
		}
	}
	return longest
}

// Light implements Display. Sketches light each LED for very different shares of the time, and the eye
// adapts, so each LED is judged against the brightest.
func (s *scannedLEDs) Light() *sim.Light {
	// A row is often selected a moment before its columns are ready. Such ghosts are too faint to see.
	const ghostRatio = 12
	// The time looked at seldom holds a whole number of scans, so some rows have had half as many turns as others.
	const fullShare = 0.45
	exposures := s.measureOver(s.sweep())
	var brightest sim.Time
	for _, e := range exposures {
		brightest = max(brightest, e.red, e.green)
	}
	level := func(lit sim.Time) uint8 {
		if lit*ghostRatio <= brightest {
			return 0
		}
		return brightness(float64(lit) / float64(brightest) / fullShare)
	}
	switch {
	case s.light.Emitter == sim.Segments:
		perDigit := min(s.nCols, len(segmentOrder))
		paintDigitRow(s.light, func(digit, segment int) sim.RGB {
			if segment == perDigit { // the point is not wired
				return sim.RGB{}
			}
			return s.colour.Dimmed(level(exposures[digit*perDigit+segment].red))
		})
	case s.light.Gamut == sim.RedAndGreen:
		for i, e := range exposures {
			s.light.Dots[i] = sim.RGB{R: level(e.red), G: level(e.green)}
		}
	default:
		for i, e := range exposures {
			s.light.Dots[i] = s.colour.Dimmed(level(e.red))
		}
	}
	return s.light
}
