package circuit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/led/sim"
)

// Input is a switch or an axis that a player can move.
type Input struct {
	Name string
	// Analog inputs take 0 to hal.ADCMax; switches take Up and Down.
	Analog bool
	Rest   int
	// KeypadKey is its number on a keypad, from 1 in reading order, or 0.
	KeypadKey int
}

// The values of a switch.
const (
	Up   = 0
	Down = 1
)

const stickAtRest = 512

var (
	keypadRows    = []string{"r0", "r1", "r2", "r3"}
	keypadColumns = []string{"c0", "c1", "c2", "c3"}
)

// Set moves one of the Inputs.
func (h *Hardware) Set(input string, value int) { h.setters[input](value) }

func (h *Hardware) addButton(p Part) error {
	if p.Name == "" {
		return errors.New("it needs a Name for its input")
	}
	return h.addSwitch(Input{Name: p.Name}, h.wireOf(p, "pin"), h.Board.Rail(false))
}

func (h *Hardware) addStick(p Part) error {
	err := cmp.Or(h.addAxis(p, "x"), h.addAxis(p, "y"))
	if button := h.wireOf(p, "button"); button != nil && err == nil {
		return h.addSwitch(Input{Name: "button"}, button, h.Board.Rail(false))
	}
	return err
}

func (h *Hardware) addKeypad(p Part) error {
	number := 0
	for _, row := range keypadRows {
		for _, column := range keypadColumns {
			number++
			key := Input{Name: "key" + strconv.Itoa(number), KeypadKey: number}
			if err := h.addSwitch(key, h.wireOf(p, row), h.wireOf(p, column)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *Hardware) addAxis(p Part, pin string) error {
	axis := h.analogs[p.Pins[pin]]
	axis.Value = stickAtRest
	return h.addInput(Input{Name: pin, Analog: true, Rest: stickAtRest}, func(value int) { axis.Value = uint16(value) })
}

func (h *Hardware) addSwitch(input Input, a, b *sim.Wire) error {
	s := &sim.Switch{A: a, B: b}
	return h.addInput(input, func(value int) { s.Set(value == Down) })
}

// addInput refuses a name that a scenario could not tell from another, or could not write.
func (h *Hardware) addInput(input Input, set func(value int)) error {
	switch {
	case strings.ContainsAny(input.Name, " \t\n#"):
		return fmt.Errorf("the input %q must be named by one word", input.Name)
	case slices.ContainsFunc(h.Inputs, func(other Input) bool { return strings.EqualFold(other.Name, input.Name) }):
		return fmt.Errorf("there is an input %q already", input.Name)
	}
	h.Inputs = append(h.Inputs, input)
	h.setters[input.Name] = set
	return nil
}
