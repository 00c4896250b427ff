package live

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/hal"
	"tetris/internal/led/rig"
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

const (
	// keypadKeys are the block of a keyboard that stands for key1 to key16.
	keypadKeys = "1234qwerasdfzxcv"
	keypadSide = 4
	// spareKeys go to controls whose names suggest none.
	spareKeys = "1234567890asdfghjklzxcvbnmwetyuio"

	// With the matrix's stick at softDrop a piece falls 20 rows a second. At the
	// stick's end it falls 100, and a held key would bury several pieces.
	softDrop    = 994
	softDropTap = 110 * sim.Millisecond
)

// binding is keys that move a control to a value.
type binding struct {
	codes   []tui.Code
	control *rig.Control
	value   int
	tap     sim.Time
	// does is the legend's text. Without it the legend leaves the keys out.
	does string
	// pad is the number on a keypad, or 0.
	pad int
}

type keymap []*binding

// newKeymap chooses keys from the controls' names, so that a new board needs no entry here.
func newKeymap(m *rig.Model) keymap {
	var keys keymap
	var unnamed []*rig.Control
	for i := range m.Controls {
		if c := &m.Controls[i]; (m.Name != "matrix" || !keys.bindMatrix(c)) && !keys.bindByName(c) {
			unnamed = append(unnamed, c)
		}
	}
	for _, c := range unnamed {
		if c.Analog {
			keys.bind(c, 0, c.Does, keys.spare())
			keys.bind(c, hal.ADCMax, c.Does, keys.spare())
		} else {
			keys.bindSwitch(c, keys.spare())
		}
	}
	return keys
}

// bindMatrix differs from the defaults in that the stick does nothing when pushed up.
func (k *keymap) bindMatrix(c *rig.Control) bool {
	switch c.Name {
	case "x":
		k.bindAxis(c, tui.Left, tui.Right) // the field's x + 1 is the picture's left
	case "y":
		k.bind(c, softDrop, c.Does, tui.Down).tap = softDropTap
	case "button":
		k.bind(c, rig.Down, c.Does, tui.Up, tui.Space)
	default:
		return false
	}
	return true
}

func (k *keymap) bindByName(c *rig.Control) bool {
	usual := map[string][]tui.Code{
		"left": {tui.Left}, "right": {tui.Right}, "up": {tui.Up}, "down": {tui.Down}, "start": {tui.Enter},
		"button": {tui.Space}, "a": {'a', tui.Space}, "b": {'b'}, "m1": {'1'}, "m2": {'2'},
		"x": {tui.Left, tui.Right}, "y": {tui.Up, tui.Down},
	}
	for i, code := range keypadKeys {
		usual[fmt.Sprint("key", i+1)] = []tui.Code{tui.Code(code)}
	}
	codes, isAxis := usual[c.Name], c.Name == "x" || c.Name == "y"
	switch {
	case codes == nil || c.Analog != isAxis || slices.ContainsFunc(codes, k.has):
		return false
	case isAxis:
		k.bindAxis(c, codes[0], codes[1])
	case strings.HasPrefix(c.Name, "key"):
		k.bind(c, rig.Down, c.Does, codes...).pad = strings.IndexRune(keypadKeys, rune(codes[0])) + 1
	default:
		k.bindSwitch(c, codes...)
	}
	return true
}

func (k *keymap) bindSwitch(c *rig.Control, codes ...tui.Code) {
	k.bind(c, rig.Down, c.Does, codes...)
}

func (k *keymap) bindAxis(c *rig.Control, low, high tui.Code) {
	k.bind(c, 0, c.Does, low)
	k.bind(c, hal.ADCMax, c.Does, high)
}

func (k *keymap) bind(c *rig.Control, value int, does string, codes ...tui.Code) *binding {
	b := &binding{codes: codes, control: c, value: value, tap: c.Tap, does: does}
	*k = append(*k, b)
	return b
}

func (k *keymap) spare() tui.Code {
	for _, code := range spareKeys {
		if !k.has(tui.Code(code)) {
			return tui.Code(code)
		}
	}
	return tui.Unnamed
}

func (k *keymap) has(code tui.Code) bool { return k.find(code) != nil }

func (k *keymap) find(code tui.Code) *binding {
	for _, b := range *k {
		if code != tui.Unnamed && slices.Contains(b.codes, code) {
			return b
		}
	}
	return nil
}

// keyName is what the legend calls a key.
func keyName(d tui.Display, code tui.Code) string {
	switch {
	case code >= tui.Left && code <= tui.Down && d.ASCII:
		return [...]string{"Left", "Right", "Up", "Down"}[code-tui.Left]
	case code >= tui.Left && code <= tui.Down:
		return [...]string{"←", "→", "↑", "↓"}[code-tui.Left]
	case code == tui.Space:
		return "Space"
	case code == tui.Enter:
		return "Enter"
	case code == tui.Unnamed:
		return "no key"
	}
	return strings.ToUpper(string(rune(code)))
}
