package part

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Keypad gives the inputs key1, key2 and so on. Each is a switch between a row and a column.
var Keypad = &Kind{
	Name: "keypad", Pins: slices.Concat(listPins("rows", 1, 16), listPins("columns", 1, 16)),
	Defaults: func() Options { return new(keypadOptions) },
	Wokwi:    Wokwi{Types: []string{"wokwi-membrane-keypad"}, OtherTerminals: "R1 R2 R3 R4 C1 C2 C3 C4"},
}

// anyKey, among a keypad's keys, leaves the choice of key to the live view.
const anyKey = "-"

// keypadOptions has the keyboard's key for each of the keypad's, in reading order. Zero stands for anyKey.
type keypadOptions struct{ keys []Key }

func (o *keypadOptions) Settings(p *Part) []Setting {
	set := func(text string) (err error) {
		names := strings.Split(text, ",")
		if want := len(p.ListedNets("rows")) * len(p.ListedNets("columns")); len(names) != want {
			return fmt.Errorf("there are %d, and the keypad has %d", len(names), want)
		}
		o.keys = make([]Key, len(names))
		for i := 0; i < len(names) && err == nil; i++ {
			if names[i] != anyKey {
				o.keys[i], err = ParseKey(names[i])
			}
		}
		return err
	}
	get := func() string {
		var names []string
		for _, key := range o.keys {
			names = append(names, cmp.Or(key.String(), anyKey))
		}
		return strings.Join(names, ",")
	}
	return []Setting{{Key: "keys", Set: set, Get: get}}
}

func (o *keypadOptions) Build(h *Hardware, p Part) error {
	number := 0
	for y, row := range p.ListedNets("rows") {
		for x, column := range p.ListedNets("columns") {
			number++
			input := Input{Name: "key" + strconv.Itoa(number), KeypadKey: number, Row: y, Column: x}
			if number <= len(o.keys) {
				input.Key = o.keys[number-1]
			}
			if err := h.AddSwitch(input, h.Net(row), h.Net(column)); err != nil {
				return err
			}
		}
	}
	return nil
}
