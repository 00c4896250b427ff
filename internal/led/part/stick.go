package part

import (
	"cmp"
	"errors"
	"slices"
	"strings"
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

// StraightenStick swaps and reverses a stick's axes to suit its Keys, so that x is the axis that the
// left arrow moves. It then drops the Keys if they are what any stick has.
func StraightenStick(p *Part) {
	o, keys := p.Options.(*stickOptions), p.Keys
	has := func(end int, wanted ...Key) bool {
		return strings.ContainsAny(string(keys[end]), string(KeysOf(wanted...)))
	}
	isSideways := func(axis int) bool { return has(2*axis, LeftArrow, RightArrow) || has(2*axis+1, LeftArrow, RightArrow) }
	axes := len(p.AnalogNets())
	if axes == 2 && isSideways(1) && !isSideways(0) {
		p.Pins["x"], p.Pins["y"] = p.Pins["y"], p.Pins["x"]
		o.leftHigh, o.upHigh = o.upHigh, o.leftHigh
		keys[0], keys[1], keys[2], keys[3] = keys[2], keys[3], keys[0], keys[1]
	}
	reversals, usual := []*bool{&o.leftHigh, &o.upHigh}, []KeySet{KeysOf(LeftArrow), KeysOf(RightArrow), KeysOf(UpArrow), KeysOf(DownArrow)}
	if p.Pins["x"] == "" {
		reversals, usual = reversals[1:], usual[2:]
	}
	for axis := range axes {
		if has(2*axis, RightArrow, DownArrow) || has(2*axis+1, LeftArrow, UpArrow) {
			*reversals[axis] = !*reversals[axis]
			keys[2*axis], keys[2*axis+1] = keys[2*axis+1], keys[2*axis]
		}
	}
	if usual = append(usual[:2*axes], KeysOf(Space)); slices.Equal(keys, usual[:len(keys)]) {
		p.Keys = nil
	}
}
