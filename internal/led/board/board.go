// Package board joins a circuit to the program that drives it, and has the built-in boards.
// An author writes a Design, New checks it and makes a Board, and PowerOn gives a running
// Instance. What an instance shows is always the light of its chips.
package board

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tetris/internal/led/firmware/hal"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// minTap is far shorter than any real tap, so it catches only a Tap that is missing or has no unit.
const minTap = 10 * sim.Millisecond

// Board is a Design that New has checked and completed.
type Board struct {
	Design
	// Controls has a control for each input of the circuit.
	Controls []Control
}

// Control is an input with its use, whose Tap and Gap are always set.
type Control struct {
	part.Input
	Use
}

// New checks a design by building it once. Its error names the board and what it lacks.
func New(d Design) (*Board, error) {
	b := &Board{Design: d}
	if err := b.complete(); err != nil {
		return nil, fmt.Errorf("board %q: %w", d.Name, err)
	}
	return b, nil
}

func (b *Board) complete() error {
	switch {
	case b.Name == "" || strings.ContainsAny(b.Name, " \t\n#"):
		return errors.New("it needs a Name of one word")
	case b.Program == nil:
		return errors.New("it has no Program")
	}
	r, err := b.build(Options{})
	if err != nil {
		return err
	}
	defer r.PowerOff()
	if b.Notation.Write == nil {
		b.Notation = DefaultNotation(r.Displays)
	}
	if err := b.Notation.check(r.Displays); err != nil {
		return err
	}
	return b.deriveControls(r.Inputs)
}

func (b *Board) deriveControls(inputs []part.Input) error {
	for _, input := range inputs {
		c := Control{input, b.Uses[input.Name]}
		if b.UserWired {
			c.Action = input.Name
			if input.KeypadKey > 0 {
				c.Action = "keypad"
			}
		}
		c.Tap, c.Gap = cmp.Or(c.Tap, input.PressTime, b.Tap), cmp.Or(c.Gap, b.Gap)
		switch {
		case c.Tap < minTap:
			return fmt.Errorf("the input %s needs a Tap of %v or more", c.Name, minTap)
		case c.Gap < sim.Millisecond:
			return fmt.Errorf("the input %s needs a Gap of %v or more", c.Name, sim.Millisecond)
		case c.KeyValue < 0 || c.KeyValue > hal.ADCMax:
			return fmt.Errorf("the input %s needs a KeyValue from 0 to %d", c.Name, hal.ADCMax)
		}
		b.Controls = append(b.Controls, c)
	}
	for _, name := range slices.Sorted(maps.Keys(b.Uses)) {
		if !slices.ContainsFunc(inputs, func(input part.Input) bool { return input.Name == name }) {
			return fmt.Errorf("it has a use for %q, but no part gives that input", name)
		}
	}
	return nil
}

// Control returns the control with a name, in any letter case.
func (b *Board) Control(name string) (*Control, bool) {
	for i := range b.Controls {
		if strings.EqualFold(b.Controls[i].Name, name) {
			return &b.Controls[i], true
		}
	}
	return nil, false
}

// Instance is a board that has been powered on.
type Instance struct {
	*sim.Kernel
	*part.Hardware
	sim.Processor
	Board *Board
}

// PowerOn builds the board at time 0. Call PowerOff when done with it.
func (b *Board) PowerOn(o Options) *Instance {
	r, err := b.build(o)
	if err != nil {
		panic(err) // New has built the same design
	}
	return r
}

func (b *Board) build(o Options) (r *Instance, err error) {
	r = &Instance{Kernel: new(sim.Kernel), Board: b}
	if r.Hardware, err = b.Circuit.Build(r.Kernel); err != nil {
		return nil, err
	}
	r.Processor, err = b.Program(r.Hardware, o)
	return r, err
}

// RunUntil runs the processor, and the parts that act by themselves, as sim.Processor describes.
func (r *Instance) RunUntil(t sim.Time) { r.Run(r.Processor, t) }

// Lights returns what each display gives off now. They are valid until the next call.
func (r *Instance) Lights() []*sim.Light { return part.Lights(r.Displays) }

// Picture returns the displays as a scenario writes it.
func (r *Instance) Picture() Picture { return r.Board.Notation.Write(r.Displays) }

// Resolution is a time step, a power of ten, that tells any two edges apart.
func (r *Instance) Resolution() sim.Time {
	step := sim.Millisecond // inputs move on whole milliseconds
	for step > sim.Nanosecond && step > r.ShortestPulse() {
		step /= 10
	}
	return step
}
