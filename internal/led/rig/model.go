package rig

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tetris/internal/led/circuit"
	"tetris/internal/led/hal"
	"tetris/internal/led/sim"
)

// minTap is far below any finger's, and so catches only a Tap that is missing or has no unit.
const minTap = 10 * sim.Millisecond

// Model is a Design that New has checked and completed.
type Model struct {
	Design
	// Controls has one for each input of the circuit.
	Controls []Control
}

// Control is an input with its use, whose Tap and Gap are always set.
type Control struct {
	circuit.Input
	Use
}

// New checks a design by building it once. Its error names the board and what that lacks.
func New(d Design) (*Model, error) {
	m := &Model{Design: d}
	if err := m.complete(); err != nil {
		return nil, fmt.Errorf("board %q: %w", d.Name, err)
	}
	return m, nil
}

func (m *Model) complete() error {
	switch {
	case m.Name == "" || strings.ContainsAny(m.Name, " \t\n#"):
		return errors.New("it needs a Name of one word")
	case m.Program == nil:
		return errors.New("it has no Program")
	}
	r, err := m.build(Options{})
	if err != nil {
		return err
	}
	defer r.PowerOff()
	if m.Notation.Write == nil {
		m.Notation = DefaultNotation(r.Displays)
	}
	if err := m.Notation.check(r.Displays); err != nil {
		return err
	}
	return m.deriveControls(r.Inputs)
}

func (m *Model) deriveControls(inputs []circuit.Input) error {
	for _, input := range inputs {
		c := Control{input, m.Uses[input.Name]}
		c.Tap, c.Gap = cmp.Or(c.Tap, m.Tap), cmp.Or(c.Gap, m.Gap)
		switch {
		case c.Tap < minTap:
			return fmt.Errorf("the input %s needs a Tap of %v or more", c.Name, minTap)
		case c.Gap < sim.Millisecond:
			return fmt.Errorf("the input %s needs a Gap of %v or more", c.Name, sim.Millisecond)
		case c.KeyValue < 0 || c.KeyValue > hal.ADCMax:
			return fmt.Errorf("the input %s needs a KeyValue from 0 to %d", c.Name, hal.ADCMax)
		}
		m.Controls = append(m.Controls, c)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Uses)) {
		if !slices.ContainsFunc(inputs, func(input circuit.Input) bool { return input.Name == name }) {
			return fmt.Errorf("it has a use for %q, but no part gives that input", name)
		}
	}
	return nil
}

// Control returns the control with a name, in any letter case.
func (m *Model) Control(name string) (*Control, bool) {
	for i := range m.Controls {
		if strings.EqualFold(m.Controls[i].Name, name) {
			return &m.Controls[i], true
		}
	}
	return nil, false
}
