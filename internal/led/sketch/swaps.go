package sketch

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// A display on the wrong wires hears nonsense or nothing. If a trial run shows that, the program is tried
// again with each pair of the display's wires exchanged. A pair is named only if that makes the display work.

const (
	// longestSwapTrial allows for a sketch that is slow to start. A display has setUpTime from the first
	// traffic on its pins, since a colour screen takes a second or two.
	longestSwapTrial = 6 * sim.Second
	setUpTime        = 2500 * sim.Millisecond
	swapTrialStep    = 50 * sim.Millisecond
	// trafficRises tells traffic from the edges of pinMode.
	trafficRises = 16
)

// findSwaps returns a warning for each display whose wires look swapped.
func (s *Sketch) findSwaps(ctx context.Context) (warnings []string) {
	for i, p := range s.Parts {
		if !p.Kind.IsChip() {
			continue
		}
		given := s.tryChip(&s.Wiring, i, longestSwapTrial)
		if given.works || !given.hasTraffic {
			continue
		}
		for _, pair := range swappablePins(p) {
			if ctx.Err() != nil {
				return nil
			}
			s.reportStage("Checking the wiring")
			a, b, swapped := pair[0], pair[1], s.Wiring
			swapped.Parts = slices.Clone(s.Parts)
			pins := maps.Clone(p.Pins)
			pins[a], pins[b] = pins[b], pins[a]
			swapped.Parts[i].Pins = pins
			if s.tryChip(&swapped, i, given.limit).works {
				warnings = append(warnings, fmt.Sprintf("%s: the wires to %s and %s look swapped: the display makes no sense of the sketch, but does with %s=%s %s=%s",
					p.Label(), strings.ToUpper(a), strings.ToUpper(b), a, avr.Label(pins[a]), b, avr.Label(pins[b])))
				break
			}
		}
	}
	return warnings
}

// swappablePins lists the pairs of a part's pins that are on different pins of the Arduino. It leaves out the
// lines of a wide data bus, which would take too long to try.
func swappablePins(p part.Part) (pairs [][2]string) {
	const mostPins = 8
	var names []string
	for _, pin := range p.Kind.Pins {
		isOnWideBus := len(p.Nets()) > mostPins && (pin.List != "" || pin.Role == part.Data)
		if p.Pins[pin.Name] == "" || isOnWideBus {
			continue
		}
		for _, other := range names {
			if p.Pins[other] != p.Pins[pin.Name] {
				pairs = append(pairs, [2]string{other, pin.Name})
			}
		}
		names = append(names, pin.Name)
	}
	return pairs
}

// chipTrial is how a chip has fared, in the time that it was allowed.
type chipTrial struct {
	works, hasTraffic bool
	limit             sim.Time
}

// tryChip runs the program on a wiring until one of its parts works, or has had time to.
func (s *Sketch) tryChip(w *circuit.Wiring, index int, limit sim.Time) chipTrial {
	t, rewired := chipTrial{limit: limit}, Sketch{Program: s.Program, Wiring: *w, Hertz: s.Hertz}
	b, err := BoardOf(w, "trial", rewired.newProcessor)
	if err != nil { // as when a pin that cannot be on a rail has been swapped with one that is
		return t
	}
	running := b.PowerOn(board.Options{})
	defer running.PowerOff()
	chip := running.Chips[len(circuit.Circuit{Parts: w.Parts[:index]}.Chips())]
	for t.works = chip.Understands(); !t.works && running.Now() < t.limit; t.works = chip.Understands() {
		running.RunUntil(running.Now() + swapTrialStep)
		if !t.hasTraffic && isBusy(running, chip.Part) {
			t.hasTraffic, t.limit = true, min(limit, running.Now()+setUpTime)
		}
	}
	return t
}

func isBusy(running *board.Instance, p part.Part) bool {
	return slices.ContainsFunc(p.Nets(), func(net string) bool {
		wire := running.Net(net)
		return wire != nil && wire.Rises >= trafficRises
	})
}
