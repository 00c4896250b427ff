package part

import (
	"slices"
	"strconv"
)

// Keypad gives the inputs key1, key2 and so on. Each is a switch between a row and a column.
var Keypad = &Kind{
	Name: "keypad", KeysSetting: "keys", Pins: slices.Concat(listPins("rows", 1, 16), listPins("columns", 1, 16)),
	Defaults: func() Options { return new(keypadOptions) },
	Wokwi:    Wokwi{Types: []string{"wokwi-membrane-keypad"}, OtherTerminals: "R1 R2 R3 R4 C1 C2 C3 C4"},
}

type keypadOptions struct{}

func (*keypadOptions) Settings(*Part) []Setting { return nil }

func (*keypadOptions) Build(h *Hardware, p Part) error {
	number := 0
	for y, row := range p.ListedNets("rows") {
		for x, column := range p.ListedNets("columns") {
			number++
			input := Input{Name: "key" + strconv.Itoa(number), KeypadKey: number, Row: y, Column: x}
			if err := h.AddSwitch(input, h.Net(row), h.Net(column)); err != nil {
				return err
			}
		}
	}
	return nil
}
