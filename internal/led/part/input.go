package part

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/firmware/hal"
	"tetris/internal/led/sim"
)

// Input is a switch or an axis that a player can move.
type Input struct {
	Name string
	// Analog inputs take 0 to hal.ADCMax. Switches take Up and Down.
	Analog bool
	Rest   int
	// Reversed is set for an axis that reads highest to the left, or upwards.
	Reversed bool
	// IsKnob is set for a knob, which does not spring back to Rest.
	IsKnob bool
	// Bindings has the keys that the wiring chose for each of the input's Ends.
	Bindings [2]KeySet
	// Part is the index of the input's part in its circuit.
	Part int
	// PressTime, unless zero, is how long to hold the switch for it to act just once.
	PressTime sim.Time
	// KeypadKey is the input's number on a keypad, from 1 in reading order, or 0.
	// Row and Column are then its place, from 0.
	KeypadKey, Row, Column int
}

// Ends gives the values to which keys move the input. For an axis, the left or the top comes first.
func (in Input) Ends() []int {
	switch {
	case !in.Analog:
		return []int{Down}
	case in.Reversed:
		return []int{hal.ADCMax, 0}
	}
	return []int{0, hal.ADCMax}
}

// The values of a switch.
const (
	Up   = 0
	Down = 1
)

// Centre is what a stick reads at rest, and a potentiometer half way.
const Centre = 512

// inputName is what one of the part's inputs is called. The part's name, if it has one, goes before it.
func (p Part) inputName(input string) string { return strings.TrimPrefix(p.Name+"."+input, ".") }

// Set moves one of the Inputs.
func (h *Hardware) Set(input string, value int) { h.setters[input](value) }

// AddAnalog adds an input that sets the voltage on a net.
func (h *Hardware) AddAnalog(input Input, net string) error {
	analog := h.analogs[net]
	input.Analog, analog.Value = true, uint16(input.Rest)
	return h.AddInput(input, func(value int) { analog.Value = uint16(value) })
}

// AddSwitch adds an input that joins two wires while it is down.
func (h *Hardware) AddSwitch(input Input, a, b *sim.Wire) error {
	s := &sim.Switch{A: a, B: b}
	h.Keep(s)
	return h.AddInput(input, func(value int) { s.Set(value == Down) })
}

// AddInput adds an input that calls set when it moves. It refuses a name that a scenario
// could not write, or could not tell from another.
func (h *Hardware) AddInput(input Input, set func(value int)) error {
	switch {
	case input.Name == "":
		return errors.New("it needs a Name for its input")
	case strings.ContainsAny(input.Name, " \t\n#"):
		return fmt.Errorf("the input %q must be named by one word", input.Name)
	case slices.ContainsFunc(h.Inputs, func(other Input) bool { return strings.EqualFold(other.Name, input.Name) }):
		return fmt.Errorf("there is an input %q already", input.Name)
	}
	input.Part = h.building
	h.Inputs = append(h.Inputs, input)
	h.setters[input.Name] = set
	return nil
}
