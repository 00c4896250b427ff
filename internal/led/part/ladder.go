package part

import (
	"fmt"
	"slices"
	"strconv"

	"tetris/internal/led/firmware/hal"
	"tetris/internal/led/sim"
)

// Ladder is buttons on a chain of resistors, each of which puts its own voltage on one analogue pin.
// The inputs are numbered from 1. By default it is the five buttons of the LCD keypad shield.
var Ladder = &Kind{
	Name: "ladder", KeysSetting: "keys", Pins: []Pin{{Name: onlyPin, Analog: true}}, NamedAfterPin: true,
	Defaults: func() Options { return &ladderOptions{rest: hal.ADCMax} },
}

// MaxLadderSteps is the most buttons on a ladder.
const MaxLadderSteps = 16

// The readings of the LCD keypad shield's buttons, and the keys that suit their labels.
var (
	shieldSteps = []int{0, 144, 329, 504, 741}
	shieldKeys  = []Key{RightArrow, UpArrow, DownArrow, LeftArrow, Enter}
)

type ladderOptions struct {
	// steps has the reading of each button, or is nil for the shield's. rest is the reading with no button down.
	steps []int
	rest  int
}

func (o *ladderOptions) readings() []int {
	if o.steps == nil {
		return shieldSteps
	}
	return o.steps
}

func (o *ladderOptions) Settings(*Part) []Setting {
	parse := func(text string) (reading int, err error) {
		err = Number("", &reading, 0, hal.ADCMax).Set(text)
		return reading, err
	}
	return []Setting{
		listSetting("steps", &o.steps, MaxLadderSteps, parse, strconv.Itoa),
		Number("rest", &o.rest, 0, hal.ADCMax),
	}
}

func (o *ladderOptions) Build(h *Hardware, p Part) error {
	steps := o.readings()
	if slices.Contains(steps, o.rest) {
		return fmt.Errorf("a step of %d is the same as no button; give rest=READING", o.rest)
	}
	l := &resistorLadder{net: h.AnalogNet(p.Pins[onlyPin]), steps: steps, rest: o.rest}
	l.update()
	for i := range steps {
		set := func(value int) {
			l.down[i] = value == Down
			l.update()
		}
		input := Input{Name: p.inputName(strconv.Itoa(i + 1))}
		if o.steps == nil {
			input.Bindings[0] = KeysOf(shieldKeys[i])
		}
		if err := h.AddInput(input, set); err != nil {
			return err
		}
	}
	h.Keep(l)
	return nil
}

type resistorLadder struct {
	net   *sim.Analog
	steps []int
	rest  int
	down  [MaxLadderSteps]bool
}

// update gives the net the step farthest from rest, since that button shorts out those behind it.
func (l *resistorLadder) update() {
	distance := func(reading int) int { return max(reading-l.rest, l.rest-reading) }
	reading := l.rest
	for i, step := range l.steps {
		if l.down[i] && distance(step) > distance(reading) {
			reading = step
		}
	}
	l.net.Value = uint16(reading)
}
