// Package circuit describes wiring as data: parts, with named pins on named nets. Build
// turns a Circuit into models on wires, which a sim.Processor or a capture then drives.
//
// A user's own circuit is a Wiring: parts on the pins of an Arduino. One grammar describes
// a part wherever it is written. It has the kind, and then KEY=VALUE for each pin and setting:
//
//	max7219 din=11 clk=13 cs=10 chain=4 layout=fc16
package circuit

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// Circuit is some parts and the nets between them.
type Circuit struct {
	// Nets has the name of every net, in the order in which a VCD file lists them.
	Nets []string
	// StartHigh are the nets that are high at power-on, as with a module's own pull-up.
	StartHigh []string
	Parts     []part.Part
}

// Chips lists the parts that are on a bus.
func (c Circuit) Chips() []part.Part {
	return slices.DeleteFunc(slices.Clone(c.Parts), func(p part.Part) bool { return !p.Kind.IsChip() })
}

// Build adds the circuit's wires and parts to a simulation. Its error says what is wrong with the circuit.
func (c Circuit) Build(k *sim.Kernel) (*part.Hardware, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	wires, analogs := map[string]*sim.Wire{}, map[string]*sim.Analog{}
	for _, net := range c.Nets {
		if c.isAnalog(net) {
			analogs[net] = new(sim.Analog)
			continue
		}
		wires[net] = k.Wire(net)
		if slices.Contains(c.StartHigh, net) {
			wires[net].Preset(sim.High)
		}
	}
	return part.Assemble(k, wires, analogs, c.Parts)
}

// check finds the mistakes that any kind of part can have.
func (c Circuit) check() error {
	for i, net := range c.Nets {
		if net == "" || slices.Contains(c.Nets[:i], net) {
			return fmt.Errorf("the net %q needs a name of its own", net)
		}
	}
	for _, net := range c.StartHigh {
		if !slices.Contains(c.Nets, net) {
			return fmt.Errorf("there is no net %q to start high", net)
		}
	}
	for i, p := range c.Parts {
		if p.Kind == nil || reflect.TypeOf(p.Options) != reflect.TypeOf(p.Kind.Defaults()) {
			return fmt.Errorf("part %d has no Kind, or lacks the Options of its Kind", i+1)
		}
	}
	for _, p := range c.Parts {
		if err := cmp.Or(c.checkPins(p), checkOptions(p)); err != nil {
			return fmt.Errorf("%s: %w", p.Label(), err)
		}
	}
	return nil
}

func (c Circuit) checkPins(p part.Part) error {
	for name := range p.Pins {
		if !slices.ContainsFunc(p.Kind.Pins, func(pin part.Pin) bool { return pin.Name == name }) {
			return fmt.Errorf("there is no pin %q", name)
		}
	}
	inUse := p.Kind.PinsInUse(func(pin part.Pin) bool { return p.Pins[pin.Name] != "" })
	for _, pin := range p.Kind.Pins {
		switch net := p.Pins[pin.Name]; {
		case !slices.Contains(inUse, pin):
			if net != "" {
				return fmt.Errorf("the pin %s is for another bus than its other pins", pin.Name)
			}
		case net == "" && pin.Optional, pin.TakesRail && isRail(net), pin.TakesOutput && isOutput(net):
		case net == "":
			return fmt.Errorf("the pin %s is on no net", pin.Name)
		case !slices.Contains(c.Nets, net):
			return fmt.Errorf("the pin %s is on %q, which is not among the Nets", pin.Name, net)
		case c.isAnalog(net) && !pin.Analog:
			return fmt.Errorf("the pin %s is digital, but %s is analogue", pin.Name, net)
		}
	}
	return nil
}

// checkOptions holds options that were written in Go to the ranges that the grammar has.
func checkOptions(p part.Part) error {
	blank := p.Kind.On(p.Pins)
	for _, s := range p.Options.Settings(&p) {
		if fresh, _ := blank.Setting(s.Key); s.Get() != fresh.Get() {
			if err := fresh.Set(s.Get()); err != nil {
				return fmt.Errorf("%s: %w", s.Key, err)
			}
		}
	}
	return nil
}

func isRail(net string) bool { return net == part.Ground || net == part.Supply }

func isOutput(net string) bool {
	_, ok := part.ParseOutputNet(net)
	return ok
}

// isAnalog reports whether some part puts a voltage on a net.
func (c Circuit) isAnalog(net string) bool {
	return slices.ContainsFunc(c.Parts, func(p part.Part) bool { return slices.Contains(p.AnalogNets(), net) })
}
