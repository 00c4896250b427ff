// Package rig has the boards. A Design is a circuit and the program that drives it; New
// checks one and makes it a Model; PowerOn makes that a running Rig. What a rig shows is
// always the light of its chips. boards.go lists the built-in boards.
package rig

import (
	"errors"

	"tetris/internal/led/circuit"
	"tetris/internal/led/sim"
)

// Rig is one board, powered on.
type Rig struct {
	*sim.Board
	*circuit.Hardware
	sim.Processor
	Model *Model
}

// PowerOn builds the board at time 0. Call PowerOff when done with it.
func (m *Model) PowerOn(o Options) *Rig {
	r, err := m.build(o)
	if err != nil {
		panic(err) // New has built the same design
	}
	return r
}

func (m *Model) build(o Options) (r *Rig, err error) {
	r = &Rig{Board: new(sim.Board), Model: m}
	if r.Hardware, err = m.Circuit.Build(r.Board); err != nil {
		return nil, err
	}
	if r.Processor, err = m.Program(r.Hardware, o); err != nil {
		return nil, err
	}
	if r.Processor == nil {
		return nil, errors.New("its Program gives no processor")
	}
	return r, nil
}

// Lights returns what each display gives off now. They are valid until the next call.
func (r *Rig) Lights() []*sim.Light { return circuit.Lights(r.Displays) }

// Picture returns the displays as a scenario writes it.
func (r *Rig) Picture() Picture { return r.Model.Notation.Write(r.Displays) }

// Resolution is a time step, a power of ten, that tells any two edges apart.
func (r *Rig) Resolution() sim.Time {
	step := sim.Millisecond // inputs move on whole milliseconds
	for step > sim.Nanosecond && step > r.ShortestPulse() {
		step /= 10
	}
	return step
}
