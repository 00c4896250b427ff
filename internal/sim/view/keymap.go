package view

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/hal"
	"tetris/internal/sim"
	"tetris/internal/sim/rig"
	"tetris/internal/term"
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
	codes   []term.Code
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
		k.bindAxis(c, term.Left, term.Right) // the field's x + 1 is the picture's left
	case "y":
		k.bind(c, softDrop, c.Does, term.Down).tap = softDropTap
	case "button":
		k.bind(c, rig.Down, c.Does, term.Up, term.Space)
	default:
		return false
	}
	return true
}

func (k *keymap) bindByName(c *rig.Control) bool {
	usual := map[string][]term.Code{
		"left": {term.Left}, "right": {term.Right}, "up": {term.Up}, "down": {term.Down}, "start": {term.Enter},
		"button": {term.Space}, "a": {'a', term.Space}, "b": {'b'}, "m1": {'1'}, "m2": {'2'},
		"x": {term.Left, term.Right}, "y": {term.Up, term.Down},
	}
	for i, code := range keypadKeys {
		usual[fmt.Sprint("key", i+1)] = []term.Code{term.Code(code)}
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

func (k *keymap) bindSwitch(c *rig.Control, codes ...term.Code) {
	k.bind(c, rig.Down, c.Does, codes...)
}

func (k *keymap) bindAxis(c *rig.Control, low, high term.Code) {
	k.bind(c, 0, c.Does, low)
	k.bind(c, hal.ADCMax, c.Does, high)
}

func (k *keymap) bind(c *rig.Control, value int, does string, codes ...term.Code) *binding {
	b := &binding{codes: codes, control: c, value: value, tap: c.Tap, does: does}
	*k = append(*k, b)
	return b
}

func (k *keymap) spare() term.Code {
	for _, code := range spareKeys {
		if !k.has(term.Code(code)) {
			return term.Code(code)
		}
	}
	return term.Unnamed
}

func (k *keymap) has(code term.Code) bool { return k.find(code) != nil }

func (k *keymap) find(code term.Code) *binding {
	for _, b := range *k {
		if code != term.Unnamed && slices.Contains(b.codes, code) {
			return b
		}
	}
	return nil
}

// keyName is what the legend calls a key.
func keyName(d term.Display, code term.Code) string {
	switch {
	case code >= term.Left && code <= term.Down && d.ASCII:
		return [...]string{"Left", "Right", "Up", "Down"}[code-term.Left]
	case code >= term.Left && code <= term.Down:
		return [...]string{"←", "→", "↑", "↓"}[code-term.Left]
	case code == term.Space:
		return "Space"
	case code == term.Enter:
		return "Enter"
	case code == term.Unnamed:
		return "no key"
	}
	return strings.ToUpper(string(rune(code)))
}
