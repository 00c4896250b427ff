package part

import "tetris/internal/led/sim"

// Button is a switch to ground or to the supply.
var Button = &Kind{
	Name: "button", KeysSetting: "key", Pins: []Pin{{Name: onlyPin}}, NamedAfterPin: true,
	Defaults: func() Options { return new(ButtonOptions) },
	Wokwi:    Wokwi{Types: []string{"wokwi-pushbutton", "wokwi-pushbutton-6mm"}, OtherTerminals: "1 2"},
}

// ButtonOptions are the options of a Button.
type ButtonOptions struct {
	// A button to the supply always has a pull-down resistor. A button to ground has a pull-up if PullUp is set.
	ToSupply, PullUp bool
}

// Settings implements Options.
func (o *ButtonOptions) Settings(*Part) []Setting {
	return []Setting{railSetting(&o.ToSupply), Switch("pullup", &o.PullUp, "no", "yes")}
}

// Build implements Options.
func (o *ButtonOptions) Build(h *Hardware, p Part) error {
	return o.add(h, p.Name, h.WireOn(p, onlyPin))
}

func (o *ButtonOptions) add(h *Hardware, name string, wire *sim.Wire) error {
	switch {
	case o.ToSupply:
		wire.PullDown(true)
	case o.PullUp:
		wire.PullUp(true)
	default:
		h.groundSwitches = append(h.groundSwitches, wire)
	}
	return h.AddSwitch(Input{Name: name}, wire, h.Kernel.Rail(o.ToSupply))
}
