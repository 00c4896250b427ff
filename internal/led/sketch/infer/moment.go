package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
	"tetris/internal/led/snapshot"
)

// moment is the state of a trial while its inputs were at rest.
type moment struct {
	*snapshot.Snapshot
	// reads has the number of times that each pin had been tested or converted by then.
	reads [maxPins]int
}

func (t *trial) saveMoment() moment {
	m, roots := moment{}, []any{&t.kernel, t.mcu, &t.high, &t.standIns}
	for id := range t.pinCount {
		p := &t.pins[id]
		m.reads[id], roots = p.tests+p.readings, append(roots, &p.analog)
	}
	m.Snapshot = snapshot.Take(roots...)
	return m
}

// momentsOf returns up to three moments, from across the trial, after each of which the program soon read a pin.
// A program may act on an input in one way on its title, and in another in its game.
func (t *trial) momentsOf(id avr.Pin) (found []moment) {
	for i := 1; i < len(t.moments); i++ {
		if t.moments[i].reads[id] > t.moments[i-1].reads[id] {
			found = append(found, t.moments[i-1])
		}
	}
	switch n := len(found); {
	case n == 0: // as when the pin only has an interrupt
		return t.moments[len(t.moments)/2:][:min(len(t.moments), 1)]
	case n > 3:
		return []moment{found[n/2], found[0], found[n-1]}
	}
	return found
}

// experiment runs a function that goes back to moments and tries inputs. What the trial has seen of
// its pins is afterwards as it was before.
func (t *trial) experiment(try func()) {
	seen, tests, end := t.pins, t.tests, t.saveMoment()
	t.isAside = true
	try()
	end.Restore()
	t.pins, t.tests, t.isAside = seen, tests, false
}

// path is the instructions that ran during some time, in order of address.
type path []avr.Address

// pathDuring runs the program on, and returns the instructions that it ran.
func (t *trial) pathDuring(duration sim.Time) path {
	t.mcu.ForgetVisits()
	t.run(duration)
	return slices.Sorted(slices.Values(t.mcu.Visited()))
}

func (p path) has(pc avr.Address) bool {
	_, found := slices.BinarySearch(p, pc)
	return found
}

func (p path) without(other path) path { return slices.DeleteFunc(slices.Clone(p), other.has) }

func (p path) shared(other path) path { return p.without(p.without(other)) }
