package part

import (
	"cmp"
	"errors"
)

// Stick gives an input for each of the pins x, y and button that is on a net.
var Stick = &Kind{
	Name: "stick", KeysSetting: "keys",
	Pins: []Pin{
		{Name: "x", Optional: true, Analog: true, Wokwi: "HORZ"},
		{Name: "y", Optional: true, Analog: true, Wokwi: "VERT"},
		{Name: "button", Optional: true, Wokwi: "SEL"},
	},
	Defaults: func() Options { return new(stickOptions) },
	Wokwi:    Wokwi{Types: []string{"wokwi-analog-joystick"}, OtherTerminals: "VCC GND"},
}

// stickOptions say whether the stick reads highest when it is pushed left, and when it is pushed up.
type stickOptions struct{ leftHigh, upHigh bool }

func (o *stickOptions) Settings(p *Part) []Setting {
	return []Setting{Switch("left", &o.leftHigh, "low", "high"), Switch("up", &o.upHigh, "low", "high"), p.NameSetting()}
}

func (o *stickOptions) Build(h *Hardware, p Part) error {
	if p.AnalogNets() == nil {
		return errors.New("it needs x=PIN, y=PIN or both")
	}
	addAxis := func(pin string, reversed bool) error {
		if p.Pins[pin] == "" {
			return nil
		}
		return h.AddAnalog(Input{Name: p.inputName(pin), Rest: Centre, Reversed: reversed}, p.Pins[pin])
	}
	return cmp.Or(addAxis("x", o.leftHigh), addAxis("y", o.upHigh), h.addKnobButton(p))
}

// addKnobButton adds the switch to ground that pressing a stick or a knob closes, if its pin is on a net.
func (h *Hardware) addKnobButton(p Part) error {
	if wire := h.WireOn(p, "button"); wire != nil {
		return new(ButtonOptions).add(h, p.inputName("button"), wire)
	}
	return nil
}
