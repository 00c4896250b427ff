// Package rig wires each firmware to its chips, and names the board's controls
// and its display. What a rig shows is always the light of the chips.
package rig

import (
	"strings"

	"tetris/internal/engine"
	"tetris/internal/led/hal"
	"tetris/internal/led/sim"
)

// Model describes one board.
type Model struct {
	Name, Summary string
	Parts         []string
	Pins          []Pin
	Controls      []Control
	// Shape is the length of each row of a Picture, and Letters what may be in it.
	Shape   []int
	Letters string
	// Deals is set if the firmware deals pieces, so that Options mean something.
	Deals bool
	// Resolution is a time step fine enough to tell any two edges apart.
	Resolution sim.Time

	costs sim.Costs
	wire  func(*Rig, Options) hal.Firmware
}

// Pin is one connection of the microcontroller.
type Pin struct{ Signal, Pin, Note string }

// Control is a switch or an axis of a stick.
type Control struct {
	Name string
	// Does says what the firmware makes of it, in a word or two.
	Does string
	// Analog controls take 0 to hal.ADCMax; switches take Up and Down.
	Analog bool
	Rest   int
	// Tap is how long to hold the control for the firmware to act exactly once,
	// and Gap how long to leave it at rest before the next tap.
	Tap, Gap sim.Time
}

// The values of a switch.
const (
	Up   = 0
	Down = 1
)

// Chip is a part whose state can be looked into.
type Chip interface {
	// Registers describes its state, in lines.
	Registers() []string
	// Traffic describes the latest things that it was sent, oldest first.
	Traffic() []string
}

// Options replace the firmware's own random choices.
type Options struct {
	Pieces engine.Sequence
	// Seed, unless nil, seeds the choice of pieces.
	Seed *uint64
	// ClockStart is what the firmware's clock reads at power-on.
	ClockStart uint32
}

// Rig is one board, powered on.
type Rig struct {
	sim.Board
	Model *Model
	Chips []Chip

	inputs  map[string]func(value int)
	clocks  []*sim.Wire
	light   func() *sim.Light
	picture func() Picture
	buzzer  *sim.Wire
}

// Models lists the boards.
func Models() []*Model { return []*Model{matrixModel(), tftModel(), tftGameModel(), utttModel()} }

// Find returns the board with a name, in any letter case.
func Find(name string) (*Model, bool) {
	for _, m := range Models() {
		if strings.EqualFold(m.Name, name) {
			return m, true
		}
	}
	return nil, false
}

// Names lists the boards for a message.
func Names() string {
	var names []string
	for _, m := range Models() {
		names = append(names, m.Name)
	}
	return strings.Join(names, ", ")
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

// PowerOn builds the board at time 0. Call PowerOff when done with it.
func (m *Model) PowerOn(o Options) *Rig {
	r := &Rig{Model: m, inputs: map[string]func(int){}}
	r.Costs, r.ClockStart = m.costs, o.ClockStart
	r.Boot(m.wire(r, o))
	return r
}

// Set moves one of the model's controls.
func (r *Rig) Set(c *Control, value int) { r.inputs[c.Name](value) }

// Light returns what the display gives off now. It is valid until the next call.
func (r *Rig) Light() *sim.Light { return r.light() }

// Picture returns the display as a scenario writes it.
func (r *Rig) Picture() Picture { return r.picture() }

// Beeping reports whether the board has a buzzer and it is sounding.
func (r *Rig) Beeping() bool { return r.buzzer != nil && r.buzzer.High() }

// BusBits counts the bits sent to the display since power-on.
func (r *Rig) BusBits() (bits int64) {
	for _, clock := range r.clocks {
		bits += clock.Rises
	}
	return bits
}

// button adds a switch from a new wire to ground, and returns the pin on that wire.
func (r *Rig) button(name string) hal.Pin {
	s := &sim.Switch{A: r.Wire(strings.ToUpper(name)), B: r.Rail(false)}
	r.inputs[name] = func(value int) { s.Set(value == Down) }
	return r.Pin(s.A)
}
