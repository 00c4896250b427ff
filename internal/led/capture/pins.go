package capture

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tetris/internal/led/part"
	"tetris/internal/led/vcd"
)

// Pin says which signal is on one of the chip's pins.
type Pin struct{ Name, Signal string }

// noSignal, given as a Pin's signal, leaves the pin tied so that the chip works.
const noSignal = "none"

// ParsePin reads NAME=SIGNAL.
func ParsePin(text string) (Pin, error) {
	name, signal, _ := strings.Cut(text, "=")
	p := Pin{strings.TrimSpace(name), strings.TrimSpace(signal)}
	if p.Name == "" || p.Signal == "" {
		return p, fmt.Errorf("%q is not PIN=SIGNAL, such as clk=D5", text)
	}
	return p, nil
}

// source is the signal chosen for a pin.
type source struct {
	name string
	bit  vcd.Bit
}

// signals is what a file declares.
type signals []vcd.Signal

// choose finds the signal for each pin: the one that the user named, or else one that has an alias
// of the pin. The result is indexed by the pin's name.
func (all signals) choose(pins []part.Pin, named []Pin) (map[string]source, error) {
	chosen, settled := map[string]source{}, map[string]bool{}
	for _, given := range named {
		i := slices.IndexFunc(pins, func(p part.Pin) bool { return answersTo(p, given.Name) })
		if i < 0 {
			return nil, fmt.Errorf("the chip has no pin %q; it has %s", given.Name, pinNames(pins))
		}
		pin := pins[i]
		if settled[pin.Name] {
			return nil, fmt.Errorf("--pin names the signal for %s twice", pin.Name)
		}
		settled[pin.Name] = true
		if pin.Optional && strings.EqualFold(given.Signal, noSignal) {
			continue
		}
		switch found := all.named(given.Signal); len(found) {
		case 0:
			return nil, fmt.Errorf("there is no one-bit signal %q\n%v", given.Signal, all)
		case 1:
			chosen[pin.Name] = found[0]
		default:
			return nil, fmt.Errorf("%q may be %s; give its scope too", given.Signal, sourceNames(found))
		}
	}
	var faults []string
	for _, pin := range pins {
		if settled[pin.Name] {
			continue
		}
		switch found := all.candidates(pin, slices.Collect(maps.Values(chosen))); {
		case len(found) == 1:
			chosen[pin.Name] = found[0]
		case len(found) > 1:
			faults = append(faults, fmt.Sprintf("%s may be %s; choose with --pin %[1]s=SIGNAL", pin.Name, sourceNames(found)))
		case !pin.Optional:
			faults = append(faults, fmt.Sprintf("cannot tell which signal is %s; name it with --pin %[1]s=SIGNAL", pin.Name))
		}
	}
	if faults != nil {
		return nil, fmt.Errorf("%s\n%v", strings.Join(faults, "\n"), all)
	}
	return chosen, nil
}

// candidates finds the wires not yet taken whose names best suit a pin.
func (all signals) candidates(pin part.Pin, taken []source) []source {
	hasWord := func(name string) bool {
		words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("_-. ()", r) })
		return slices.ContainsFunc(words, func(word string) bool { return listed(pin.Aliases, word) })
	}
	for _, suits := range []func(string) bool{
		func(name string) bool { return listed(pin.Aliases, name) },
		hasWord, // as in SPI_MOSI
		func(name string) bool { return answersTo(pin, name) },
	} {
		found := all.matching(func(signal vcd.Signal) (int, bool) { return signal.Right, signal.Width == 1 && suits(signal.Name) })
		found = slices.DeleteFunc(found, func(f source) bool {
			return slices.ContainsFunc(taken, func(t source) bool { return t.bit == f.bit })
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// named finds what the user may mean by a name, which may have scopes before it
// and a vector's index after it. The closest kind of match wins.
func (all signals) named(name string) []source {
	vector, indexText, _ := strings.Cut(strings.TrimSuffix(name, "]"), "[")
	index, indexErr := strconv.Atoi(indexText)
	for _, same := range []func(path, name string) bool{
		func(path, name string) bool { return path == name },
		func(path, name string) bool { return strings.HasSuffix(path, "."+name) },
		func(path, name string) bool {
			return strings.HasSuffix("."+strings.ToLower(path), "."+strings.ToLower(name))
		},
	} {
		found := all.matching(func(s vcd.Signal) (int, bool) {
			if s.Width == 1 && same(path(s), name) {
				return s.Right, true
			}
			return index, indexErr == nil && same(path(s), strings.TrimSpace(vector))
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// matching returns the bits that pick chooses. A bit with several names is returned once.
func (all signals) matching(pick func(vcd.Signal) (index int, ok bool)) []source {
	var found []source
	seen := map[vcd.Bit]bool{}
	for _, s := range all {
		index, picked := pick(s)
		if bit, exists := s.Bit(index); picked && exists && !seen[bit] {
			name := path(s)
			if s.Width > 1 {
				name += fmt.Sprintf("[%d]", index)
			}
			seen[bit], found = true, append(found, source{name, bit})
		}
	}
	return found
}

func path(s vcd.Signal) string { return strings.TrimPrefix(s.Scope+"."+s.Name, ".") }

// String lists the signals for a message, with their scopes if there are several.
func (all signals) String() string {
	scoped := slices.ContainsFunc(all, func(s vcd.Signal) bool { return s.Scope != all[0].Scope })
	return "signals found: " + cmp.Or(list(all, ", ", func(s vcd.Signal) string {
		name := s.Name
		if scoped {
			name = path(s)
		}
		if s.Width > 1 {
			name += fmt.Sprintf("[%d:%d]", s.Left, s.Right)
		}
		return name
	}), "none")
}

func pinNames(pins []part.Pin) string {
	return list(pins, ", ", func(p part.Pin) string { return p.Name })
}

func sourceNames(found []source) string {
	return list(found, " or ", func(s source) string { return s.name })
}

// list joins the names of some items, and only counts those past the first 64.
func list[T any](items []T, separator string, name func(T) string) string {
	const most = 64
	var names []string
	for _, item := range items[:min(len(items), most)] {
		names = append(names, name(item))
	}
	if len(items) > most {
		names = append(names, fmt.Sprint(len(items)-most, " more"))
	}
	return strings.Join(names, separator)
}

// Pins returns the pins of a chip that a capture drives: the inputs on its usual bus.
func Pins(kind *part.Kind) []part.Pin {
	return slices.DeleteFunc(kind.UsualPins(), func(pin part.Pin) bool { return pin.IsOutput })
}

// withAliases gives each pin a rare alias: the net that it is on in a known board.
func withAliases(pins []part.Pin, boardNets part.Pins) []part.Pin {
	for i, pin := range pins {
		pins[i].RareAliases += " " + normalize(boardNets[pin.Name])
	}
	return pins
}

func answersTo(p part.Pin, name string) bool {
	return listed(p.Name+" "+p.Aliases+" "+p.RareAliases, name)
}

func listed(list, name string) bool { return slices.Contains(strings.Fields(list), normalize(name)) }

// normalize drops the case and the punctuation of a name, so that CS#, /CS and cs agree.
func normalize(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
