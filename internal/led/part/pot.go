package part

import "tetris/internal/led/firmware/hal"

// Pot is a potentiometer, which stays where it is put.
var Pot = &Kind{
	Name: "pot", KeysSetting: "keys", Pins: []Pin{{Name: onlyPin, Analog: true, Wokwi: "SIG"}}, NamedAfterPin: true,
	Defaults: func() Options { return &potOptions{start: Centre} },
	Wokwi:    Wokwi{Types: []string{"wokwi-potentiometer", "wokwi-slide-potentiometer"}, OtherTerminals: "VCC GND"},
}

// potOptions has the reading at power-on.
type potOptions struct{ start int }

func (o *potOptions) Settings(*Part) []Setting {
	return []Setting{Number("start", &o.start, 0, hal.ADCMax)}
}

func (o *potOptions) Build(h *Hardware, p Part) error {
	return h.AddAnalog(Input{Name: p.Name, Rest: o.start, IsKnob: true}, p.Pins[onlyPin])
}
