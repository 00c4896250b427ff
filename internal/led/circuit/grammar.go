package circuit

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
)

// In a file, keyword starts a part's line, and boardKeyword starts the line that names the Arduino.
const (
	keyword      = "part"
	boardKeyword = "board"
)

// looseJoint matches the space that people leave around = and a comma.
var looseJoint = regexp.MustCompile(`\s*([=,])\s*`)

// parse reads one part, with or without the keyword before it. Letter case counts only in a name.
func (w *Wiring) parse(text string) (part.Part, error) {
	words := strings.Fields(looseJoint.ReplaceAllString(text, "$1"))
	if len(words) > 0 && strings.EqualFold(words[0], keyword) {
		words = words[1:]
	}
	if len(words) == 0 {
		return part.Part{}, errors.New(`want a part and its pins, such as "led pin=13"`)
	}
	kind := part.Find(words[0])
	if kind == nil {
		var names []string
		for _, k := range part.Kinds {
			names = append(names, k.Name)
		}
		return part.Part{}, fmt.Errorf("there is no part %.40q; the parts are %s", words[0], strings.Join(names, ", "))
	}
	p := kind.On(part.Pins{})
	if err := w.apply(&p, words[1:]); err != nil {
		return part.Part{}, fmt.Errorf("%s: %w", kind, err)
	}
	return p, nil
}

// apply gives a part the values of some KEY=VALUE words.
func (w *Wiring) apply(p *part.Part, words []string) error {
	settings := w.settings(p)
	given, err := splitValues(words, settings)
	if err != nil {
		return err
	}
	inUse := p.Kind.PinsInUse(func(pin part.Pin) bool { return given[keyOf(pin)] != "" })
	if slices.Contains(inUse, part.SDA) && given[part.SDA.Name] == "" && given[part.SCL.Name] == "" {
		sda, scl := w.Arduino.TWIPins()
		given[part.SDA.Name], given[part.SCL.Name] = w.Arduino.Net(sda), w.Arduino.Net(scl)
	}
	for _, s := range settings {
		value, found := given[s.Key]
		if found {
			err = s.Set(value)
		} else if slices.ContainsFunc(inUse, func(pin part.Pin) bool { return keyOf(pin) == s.Key && !pin.Optional }) {
			return fmt.Errorf("it needs %s=PIN", s.Key)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s.Key, err)
		}
	}
	if p.Kind.NamedAfterPin && p.Name == "" {
		p.Name = strings.ToLower(p.Nets()[0])
	}
	return checkPinsDiffer(*p)
}

// splitValues returns the value of each KEY=VALUE word, and checks that the keys are those of some settings.
func splitValues(words []string, settings []part.Setting) (map[string]string, error) {
	var keys []string
	for _, s := range settings {
		keys = append(keys, s.Key)
	}
	given := map[string]string{}
	for _, word := range words {
		key, value, _ := strings.Cut(word, "=")
		key = strings.ToLower(key)
		switch {
		case value == "":
			return nil, fmt.Errorf("%.40q is not KEY=VALUE", word)
		case !slices.Contains(keys, key):
			return nil, fmt.Errorf("there is no key %.40q; the keys are %s", key, strings.Join(keys, ", "))
		case given[key] != "":
			return nil, fmt.Errorf("%s is given twice", key)
		}
		given[key] = value
	}
	return given, nil
}

// checkPinsDiffer lets no two pins of a part share a net, except a latch that is tied to the clock.
func checkPinsDiffer(p part.Part) error {
	nets := p.NetsWhere(func(pin part.Pin) bool { return pin.Role != part.Latch || p.Pins[pin.Name] != p.NetFor(part.Clock) })
	for i, net := range nets {
		if slices.Contains(nets[:i], net) {
			return fmt.Errorf("it is on pin %s twice", avr.Label(net))
		}
	}
	return nil
}

// settings returns all of a part's keys, in the order in which they are applied and printed.
func (w *Wiring) settings(p *part.Part) (all []part.Setting) {
	if p.Kind.NamedAfterPin {
		all = append(all, p.NameSetting())
	}
	for _, pin := range p.Kind.Pins {
		if len(all) == 0 || all[len(all)-1].Key != keyOf(pin) {
			all = append(all, w.pinSetting(p, keyOf(pin)))
		}
	}
	return append(all, p.Settings()...)
}

func keyOf(pin part.Pin) string { return cmp.Or(pin.List, pin.Name) }

// pinSetting returns the setting for one pin, or for a list of pins with commas between them.
func (w *Wiring) pinSetting(p *part.Part, key string) part.Setting {
	pins := slices.DeleteFunc(slices.Clone(p.Kind.Pins), func(pin part.Pin) bool { return keyOf(pin) != key })
	set := func(value string) (err error) {
		names := []string{value}
		if len(pins) > 1 {
			names = expandRanges(value, len(pins)+1)
		}
		if len(names) > len(pins) {
			return fmt.Errorf("there are more than %d", len(pins))
		}
		if len(names) < len(pins) && !pins[len(pins)-1].Optional {
			return fmt.Errorf("it needs %d pins, with commas between them", len(pins))
		}
		for i := 0; i < len(names) && err == nil; i++ {
			p.Pins[pins[i].Name], err = w.parseNet(pins[i], names[i])
		}
		return err
	}
	get := func() string {
		var labels []string
		for _, net := range p.NetsWhere(func(pin part.Pin) bool { return keyOf(pin) == key }) {
			labels = append(labels, avr.Label(net))
		}
		if pins[0].TakesOutput { // such lists are long
			labels = contractRanges(labels)
		}
		return strings.Join(labels, ",")
	}
	return part.Setting{Key: key, Set: set, Get: get}
}

// parseNet reads where a part's pin is connected.
func (w *Wiring) parseNet(pin part.Pin, text string) (net string, err error) {
	a := w.Arduino
	id, err := a.ParsePin(text)
	output, isOutput := part.ParseOutputNet(text)
	switch lower := strings.ToLower(text); {
	case pin.TakesOutput && isOutput:
		return part.OutputNet(output), nil
	case pin.TakesRail && isRail(lower):
		return lower, nil
	case pin.TakesRail && err != nil:
		return "", fmt.Errorf("%.40q is not one of %s, %s, or a pin", text, part.Ground, part.Supply)
	case err != nil:
		return "", w.suggestMega(text, err)
	case pin.Analog && id < a.A0():
		return "", fmt.Errorf("pin %s cannot read a voltage; use one of %s to %s", text, a.Net(a.A0()), a.Net(a.PinCount()-1))
	}
	return a.Net(id), nil
}

// suggestMega adds advice to the error for a pin that a Mega has, if the Uno is only the default.
func (w *Wiring) suggestMega(pin string, err error) error {
	if id, megaErr := avr.Mega.ParsePin(pin); megaErr == nil && id >= avr.Uno.PinCount() && w.Arduino == avr.Uno && !w.Chosen {
		return fmt.Errorf("%w; for a Mega's pins, choose the board %s", err, avr.Mega.ID)
	}
	return err
}

// Format writes a part in the grammar, leaving out settings that have their defaults.
func (w *Wiring) Format(p part.Part) string {
	blank := p.Kind.On(nil)
	words, defaults := []string{p.Kind.Name}, w.settings(&blank)
	for i, s := range w.settings(&p) {
		if value := s.Get(); value != "" && (s.AlwaysShown || value != defaults[i].Get()) {
			words = append(words, s.Key+"="+value)
		}
	}
	return strings.Join(words, " ")
}
