package part

import (
	"slices"
	"strconv"
)

// Keypad gives the inputs key1, key2 and so on. Each is a switch between a row and a column.
var Keypad = &Kind{
	Name: "keypad", Pins: slices.Concat(listPins("rows", 1, 16), listPins("columns", 1, 16)),
	Defaults: func() Options { return new(keypadOptions) },
	Wokwi:    Wokwi{Types: []string{"wokwi-membrane-keypad"}, OtherTerminals: "R1 R2 R3 R4 C1 C2 C3 C4"},
}

// keypadOptions has the keyboard's key for each of the keypad's, in reading order.
type keypadOptions struct{ keys keyList }

func (o *keypadOptions) Settings(p *Part) []Setting {
	return []Setting{o.keys.setting(p, func() int { return len(p.ListedNets("rows")) * len(p.ListedNets("columns")) })}
}

func (o *keypadOptions) Build(h *Hardware, p Part) error {
	number := 0
	for y, row := range p.ListedNets("rows") {
		for x, column := range p.ListedNets("columns") {
			number++
			input := Input{Name: "key" + strconv.Itoa(number), KeypadKey: number, Row: y, Column: x, Key: o.keys.at(number - 1)}
			if err := h.AddSwitch(input, h.Net(row), h.Net(column)); err != nil {
				return err
			}
		}
	}
	return nil
}
