package live

import (
	"cmp"
	"slices"
	"strings"

	"tetris/internal/led/board"
	"tetris/internal/led/part"
	"tetris/internal/tui"
)

// keypadKeys is the block of the keyboard whose top left corner stands for a keypad.
var keypadKeys = [...]string{"12345678", "qwertyui", "asdfghjk", "zxcvbnm"}

// spareKeys go to controls whose names suggest no key.
const spareKeys = "1234567890asdfghjklzxcvbnmwetyuio"

// usualAxisKeys move an analogue control of that name to its ends.
var usualAxisKeys = map[string][2]tui.Code{"x": {tui.Left, tui.Right}, "y": {tui.Up, tui.Down}}

// usualSwitchKeys press a switch of that name.
var usualSwitchKeys = map[string][]tui.Code{
	"left": {tui.Left}, "right": {tui.Right}, "up": {tui.Up}, "down": {tui.Down}, "start": {tui.Enter},
	"button": {tui.Space}, "a": {'a', tui.Space}, "b": {'b'}, "m1": {'1'}, "m2": {'2'},
}

// specialKeys are the keys whose code is not their character.
var specialKeys = map[part.Key]tui.Code{
	part.LeftArrow: tui.Left, part.RightArrow: tui.Right, part.UpArrow: tui.Up, part.DownArrow: tui.Down,
	part.Space: tui.Space, part.Enter: tui.Enter,
}

// binding is a set of keys that move a control to a value.
type binding struct {
	codes   []tui.Code
	control *board.Control
	value   int
}

type keymap []*binding

// newKeymap gives each end of each control the keys that its board or its wiring chose, or else the keys
// that its name suggests, or else a spare key.
func newKeymap(m *board.Board) keymap {
	var wanted, chosen, keys, unbound keymap
	for i := range m.Controls {
		wanted = append(wanted, bindingsOf(&m.Controls[i])...)
	}
	for _, b := range wanted {
		if b.codes != nil {
			chosen = append(chosen, b)
		}
	}
	for _, b := range wanted {
		isChosen := b.codes != nil
		if !isChosen {
			b = &binding{b.suggestedKeys(), b.control, b.value}
		}
		if b.codes == nil || keys.clashes(b) || !isChosen && chosen.clashes(b) {
			unbound = append(unbound, b)
		} else {
			keys = append(keys, b)
		}
	}
	for _, b := range unbound {
		keys = append(keys, &binding{[]tui.Code{keys.spare()}, b.control, b.value})
	}
	return keys
}

// bindingsOf returns a binding for each end of a control, with the keys that were chosen for it, if any.
func bindingsOf(c *board.Control) (bindings []*binding) {
	switch {
	case c.Keys != nil && c.Analog:
		return []*binding{{codesOf(c.Keys), c, c.KeyValue}}
	case c.Keys != nil:
		return []*binding{{codesOf(c.Keys), c, part.Down}}
	}
	for end, value := range c.Ends() {
		bindings = append(bindings, &binding{codesOf(c.Bindings[end].Keys()), c, value})
	}
	return bindings
}

func codesOf(keys []part.Key) (codes []tui.Code) {
	for _, key := range keys {
		codes = append(codes, cmp.Or(specialKeys[key], tui.Code(key)))
	}
	return codes
}

// suggestedKeys is nil if the control's name and place suggest no keys.
func (b *binding) suggestedKeys() []tui.Code {
	c, name := b.control, strings.ToLower(b.control.Name)
	axis, isAxis := usualAxisKeys[name]
	switch {
	case c.Analog && isAxis:
		return []tui.Code{axis[slices.Index(c.Ends(), b.value)]}
	case c.KeypadKey > 0 && c.Row < len(keypadKeys) && c.Column < len(keypadKeys[c.Row]):
		return []tui.Code{tui.Code(keypadKeys[c.Row][c.Column])}
	case !c.Analog:
		return usualSwitchKeys[name]
	}
	return nil
}

func (k keymap) clashes(b *binding) bool { return slices.ContainsFunc(b.codes, k.has) }

func (k keymap) spare() tui.Code {
	for _, code := range spareKeys {
		if !k.has(tui.Code(code)) {
			return tui.Code(code)
		}
	}
	return tui.Unnamed
}

func (k keymap) has(code tui.Code) bool { return k.find(code) != nil }

func (k keymap) find(code tui.Code) *binding {
	for _, b := range k {
		if code != tui.Unnamed && slices.Contains(b.codes, code) {
			return b
		}
	}
	return nil
}

// assign gives a binding one key. If another binding is left with no key, it gets the old keys, and is returned.
func (k keymap) assign(b *binding, code tui.Code) (loser *binding) {
	if other := k.find(code); other != nil && other != b {
		other.codes = slices.DeleteFunc(slices.Clone(other.codes), func(c tui.Code) bool { return c == code })
		if len(other.codes) == 0 {
			other.codes, loser = b.codes, other
		}
	}
	b.codes = []tui.Code{code}
	return loser
}

// exchange has two keys change places.
func (k keymap) exchange(first, second tui.Code) {
	other := map[tui.Code]tui.Code{first: second, second: first}
	for _, b := range k {
		b.codes = slices.Clone(b.codes)
		for i, code := range b.codes {
			b.codes[i] = cmp.Or(other[code], code)
		}
	}
}

// keyOf returns the wiring's key for a code, or 0 if a control cannot have that key.
func keyOf(code tui.Code) part.Key {
	for key, special := range specialKeys {
		if special == code {
			return key
		}
	}
	key, _ := part.ParseKey(string(rune(code))) // which gives 0 with an error
	return key
}

func (b *binding) keySet() (set part.KeySet) {
	for _, code := range b.codes {
		if key := keyOf(code); key != 0 {
			set += part.KeysOf(key)
		}
	}
	return set
}

// name is the control's name, and for an analogue control the end to which the keys move it.
func (b *binding) name() string {
	switch {
	case !b.control.Analog:
		return b.control.Name
	case b.value == 0:
		return b.control.Name + " low"
	}
	return b.control.Name + " high"
}

// ownKey is one of the simulator's keys. A control may take the usual letter, but never the spare key.
type ownKey struct{ usual, spare tui.Code }

func (o ownKey) matches(k tui.Key) bool {
	return k.Code == o.usual || k.Code == o.spare || k.Text == rune(o.spare)
}

// besides returns the usual key, or the spare one if a control has the usual one.
func (o ownKey) besides(controls keymap) tui.Code {
	if controls.has(o.usual) {
		return o.spare
	}
	return o.usual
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
