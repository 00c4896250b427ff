package part

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tetris/internal/led/sim"
)

// Key is a key of the keyboard: a digit, a lower-case letter or one of the constants below.
type Key rune

// The keys that have no letter.
const (
	LeftArrow  Key = '←'
	RightArrow Key = '→'
	UpArrow    Key = '↑'
	DownArrow  Key = '↓'
	Space      Key = ' '
	Enter      Key = '\n'
)

var namedKeys = []Named[Key]{{"left", LeftArrow}, {"right", RightArrow}, {"up", UpArrow}, {"down", DownArrow}, {"space", Space}, {"enter", Enter}}

// characterKey leaves out P, which is the only key that pauses.
var characterKey = regexp.MustCompile(`^[0-9a-oq-z]$`)

// ParseKey reads the grammar's name for a key.
func ParseKey(text string) (Key, error) {
	if lower := strings.ToLower(text); characterKey.MatchString(lower) {
		return Key(lower[0]), nil
	}
	key, err := choose(namedKeys, text)
	if err != nil {
		return 0, fmt.Errorf("%w, a digit, or a letter other than P, which pauses", err)
	}
	return key, nil
}

// String is the grammar's name for the key, or "" for no key.
func (k Key) String() string {
	if k == 0 {
		return ""
	}
	return cmp.Or(nameOf(namedKeys, k), string(rune(k)))
}

// KeySet is some keys that all do the same, with a Key for each character. If it is empty, the live view chooses a key.
type KeySet string

// anyKey is how the grammar writes an empty KeySet.
const anyKey = "-"

// KeysOf makes a set of some keys.
func KeysOf(keys ...Key) (set KeySet) {
	for _, key := range keys {
		set += KeySet(key)
	}
	return set
}

// Keys lists the keys.
func (s KeySet) Keys() []Key { return []Key(s) }

// String is the set as the grammar has it, such as up+enter.
func (s KeySet) String() string {
	return cmp.Or(strings.ReplaceAll(joined(s.Keys(), Key.String), ",", "+"), anyKey)
}

func parseKeySet(text string) (set KeySet, err error) {
	const most = 4
	if text == anyKey {
		return "", nil
	}
	for _, name := range strings.SplitN(text, "+", most) {
		key, err := ParseKey(name)
		if err != nil {
			return "", err
		}
		set += KeysOf(key)
	}
	return set, nil
}

// The range of a control's tap, in milliseconds.
const (
	MinTap = 10
	MaxTap = 5000
)

// keySettings are the settings of any part that has inputs.
func (p *Part) keySettings() []Setting {
	const mostInputs = 256
	keys := listSetting(p.Kind.KeysSetting, &p.Keys, mostInputs, parseKeySet, KeySet.String)
	tap := Number("tap", &p.Tap, MinTap, MaxTap)
	get := tap.Get
	tap.Get = func() string { return either(p.Tap == 0, "", get()) }
	return []Setting{keys, tap}
}

// bindKeys gives a part's keys to its inputs, one for each of their ends. A single anyKey stands for all.
func (p Part) bindKeys(inputs []Input) error {
	ends := 0
	for i := range inputs {
		inputs[i].PressTime = cmp.Or(sim.Time(p.Tap)*sim.Millisecond, inputs[i].PressTime)
		for end := range inputs[i].Ends() {
			if p.Keys != nil {
				inputs[i].Bindings[end] = p.Keys[min(ends, len(p.Keys)-1)]
			}
			ends++
		}
	}
	if p.Keys != nil && len(p.Keys) != ends && !slices.Equal(p.Keys, []KeySet{""}) {
		return fmt.Errorf("%s: there are %d, and the %s has %d", p.Kind.KeysSetting, len(p.Keys), p.Kind, ends)
	}
	return nil
}
