package part

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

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
	// Key, unless zero, is the key of the keyboard that the wiring chose for the input.
	Key Key
	// PressTime, unless zero, is how long to hold the switch for it to act just once.
	PressTime sim.Time
	// KeypadKey is the input's number on a keypad, from 1 in reading order, or 0.
	// Row and Column are then its place, from 0.
	KeypadKey, Row, Column int
}

// The values of a switch.
const (
	Up   = 0
	Down = 1
)

// Centre is what a stick reads at rest, and a potentiometer half way.
const Centre = 512

// Key is a key of the keyboard: a digit, a lower-case letter or one of the constants below.
type Key rune

// The keys that have no letter.
const (
	LeftArrow  Key = '←'
	RightArrow Key = '→'
	UpArrow    Key = '↑'
	DownArrow  Key = '↓'
	Space      Key = ' '
	Enter      Key = '\n'
)

var namedKeys = []Named[Key]{{"left", LeftArrow}, {"right", RightArrow}, {"up", UpArrow}, {"down", DownArrow}, {"space", Space}, {"enter", Enter}}

// characterKey leaves out P, which is the only key that pauses.
var characterKey = regexp.MustCompile(`^[0-9a-oq-z]$`)

// ParseKey reads the grammar's name for a key.
func ParseKey(text string) (Key, error) {
	if lower := strings.ToLower(text); characterKey.MatchString(lower) {
		return Key(lower[0]), nil
	}
	key, err := choose(namedKeys, text)
	if err != nil {
		return 0, fmt.Errorf("%w, a digit, or a letter other than P, which pauses", err)
	}
	return key, nil
}

// String is the grammar's name for the key, or "" for no key.
func (k Key) String() string {
	if k == 0 {
		return ""
	}
	return cmp.Or(nameOf(namedKeys, k), string(rune(k)))
}

// anyKey, in a list of keys, leaves the choice of key to the live view.
const anyKey = "-"

// keyList has the keyboard's key for each of a part's inputs. Zero stands for anyKey.
type keyList []Key

// setting binds the list to the grammar. inputs counts the part's inputs, once its other settings are known.
func (l *keyList) setting(p *Part, inputs func() int) Setting {
	set := func(text string) (err error) {
		names := strings.Split(text, ",")
		if len(names) != inputs() {
			return fmt.Errorf("there are %d, and the %s has %d", len(names), p.Kind, inputs())
		}
		*l = make(keyList, len(names))
		for i := 0; i < len(names) && err == nil; i++ {
			if names[i] != anyKey {
				(*l)[i], err = ParseKey(names[i])
			}
		}
		return err
	}
	get := func() string { return joined(*l, func(k Key) string { return cmp.Or(k.String(), anyKey) }) }
	return Setting{Key: "keys", Set: set, Get: get}
}

// at returns the key for an input, or zero.
func (l keyList) at(input int) Key {
	if input < len(l) {
		return l[input]
	}
	return 0
}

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
	h.Inputs = append(h.Inputs, input)
	h.setters[input.Name] = set
	return nil
}
