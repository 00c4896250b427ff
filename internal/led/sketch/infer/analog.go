package infer

import (
	"slices"
	"strconv"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/firmware/hal"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// band is a range of readings for which a program runs the same instructions.
type band struct {
	low, high int
	path      path
}

func (b band) holds(reading int) bool { return b.low <= reading && reading <= b.high }

// reading is a value that is well within the band. At either end of the range, that is the end.
func (b band) reading() int {
	switch {
	case b.low == 0:
		return 0
	case b.high == hal.ADCMax:
		return hal.ADCMax
	}
	return (b.low + b.high) / 2
}

// bandsOf finds how the program divides an analogue pin's readings. It returns the finest division at any moment.
func (t *trial) bandsOf(id avr.Pin) (finest []band) {
	t.experiment(func() {
		for _, m := range t.momentsOf(id) {
			if bands := t.bandsAt(m, id); len(bands) > len(finest) {
				finest = bands
			}
		}
	})
	return finest
}

func (t *trial) bandsAt(m moment, id avr.Pin) []band {
	const (
		tick = sim.Millisecond
		// A program acts on a reading at once, or after it has drawn its picture or waited out a bounce.
		promptly, eventually = 3 * tick, 100 * tick
	)
	p := &t.pins[id]
	// The trials start from just before a reading, to keep them short.
	m.Restore()
	began := t.kernel.Now()
	for readings := p.readings; p.readings == readings && t.kernel.Now() < began+2*holdTime; {
		t.run(tick)
	}
	wait := t.kernel.Now() - began - tick
	m.Restore()
	t.run(wait)
	start := t.saveMoment()
	pathAt := func(reading int, duration sim.Time) path {
		start.Restore()
		p.analog.Value = uint16(reading)
		return t.pathDuring(duration)
	}
	// What runs sooner or later whatever the reading says nothing, even if the end of a trial cuts it off.
	common := pathAt(0, 2*eventually).shared(pathAt(part.Centre, 2*eventually)).shared(pathAt(hal.ADCMax, 2*eventually))
	sweep := func(step int, duration sim.Time) (bands []band) {
		for reading := 0; reading <= hal.ADCMax; reading += step {
			taken := pathAt(reading, duration).without(common)
			if last := len(bands) - 1; last < 0 || !slices.Equal(bands[last].path, taken) {
				bands = append(bands, band{low: max(reading-step/2, 0), path: taken})
			}
			bands[len(bands)-1].high = reading + step/2
		}
		bands[len(bands)-1].high = hal.ADCMax
		return bands
	}
	if bands := sweep(11, promptly); len(bands) > 1 {
		return bands
	}
	return sweep(93, eventually)
}

// analogUse is what kind of control a program takes an analogue pin for.
type analogUse uint8

const (
	// asKnob is for a reading that is used as a number, or of which nothing is known.
	asKnob analogUse = iota
	// asAxis is for a reading that matters only far from the centre.
	asAxis
	// asSwitch is for a reading that has one threshold, and asLadder for one with several steps.
	asSwitch
	asLadder
)

func useOf(bands []band) analogUse {
	const deadZone, asymmetry = 40, 100
	centre := slices.IndexFunc(bands, func(b band) bool { return b.holds(part.Centre-deadZone) && b.holds(part.Centre+deadZone) })
	isMirrored := func(i, j int) bool {
		gap := bands[i].high + bands[j].low - hal.ADCMax
		return max(gap, -gap) < asymmetry
	}
	switch n := len(bands); {
	case n < 2 || n > part.MaxLadderSteps:
		return asKnob
	case n == 2:
		return asSwitch
	case n == 3 && centre == 1, n == 5 && centre == 2 && isMirrored(0, 4) && isMirrored(1, 3):
		return asAxis
	case isEvenlyDivided(bands), len(stepsOf(bands, bands[0])) < 2:
		return asKnob
	}
	return asLadder
}

// isEvenlyDivided reports whether many bands are of one width, as when a knob is scaled to a row of LEDs.
func isEvenlyDivided(bands []band) bool {
	const fewest, slack = 7, 24
	width := (hal.ADCMax + 1) / len(bands)
	return len(bands) >= fewest && !slices.ContainsFunc(bands[1:len(bands)-1], func(b band) bool { return max(b.high-b.low-width, width-b.high+b.low) > slack })
}

// ownCode counts the instructions that run for one band alone.
func ownCode(bands []band, own band) int {
	code := own.path
	for _, b := range bands {
		if b.low != own.low {
			code = code.without(b.path)
		}
	}
	return len(code)
}

// stepsOf gives a reading for each band, other than that at rest, that has code of its own.
func stepsOf(bands []band, rest band) (steps []string) {
	for _, b := range bands {
		if b.low != rest.low && (ownCode(bands, b) > 0 || len(bands) == 2) {
			steps = append(steps, strconv.Itoa(b.reading()))
		}
	}
	return steps
}

// addLadder takes the buttons to rest at the end of the range that has less code of its own.
func (g *guess) addLadder(id avr.Pin, bands []band) {
	rest := bands[len(bands)-1]
	if ownCode(bands, bands[0]) < ownCode(bands, rest) {
		rest = bands[0]
	}
	g.add("ladder pin=%v steps=%s rest=%d", id, strings.Join(stepsOf(bands, rest), ","), rest.reading())
}

// findLadders looks for analogue pins that have buttons on them, and notes how the others are used.
func (g *guess) findLadders() {
	pins := g.freePins((*pin).isOnlyAnalog)
	var bands [maxPins][]band
	for _, id := range pins {
		bands[id] = g.bandsOf(id)
		g.pins[id].use = useOf(bands[id])
	}
	// One threshold may be for a sensor or half of a stick, but on several pins it is for a button on each.
	areButtons := len(pins) > 2 && !slices.ContainsFunc(pins, func(id avr.Pin) bool { return len(bands[id]) > 2 })
	// A wall in the way, or a second speed, gives a stick's axis one band more or less.
	const mostBandsOfAnAxis = 5
	if len(pins) == 2 && g.areReadAlike(pins[0], pins[1]) && max(len(bands[pins[0]]), len(bands[pins[1]])) <= mostBandsOfAnAxis {
		return
	}
	for _, id := range pins {
		if use := g.pins[id].use; use == asLadder || use != asKnob && areButtons {
			g.addLadder(id, bands[id])
		}
	}
}
