package capture

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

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

// role is what a pin does.
type role uint8

const (
	roleData role = iota
	roleClock
	roleSelect
	roleLatch
	roleDC
	roleReset
	roleEnable
	roles
)

// socket is a pin of a chip.
type socket struct {
	role role
	// usual and rare are what its signal may be called, in the form that bare
	// gives. The first is the pin's own name. A rare one counts only if no usual one is there.
	usual, rare string
	optional    bool
}

func (s socket) name() string { return strings.Fields(s.usual)[0] }

func (s socket) answersTo(name string) bool { return listed(s.usual+" "+s.rare, name) }

func listed(list, name string) bool { return slices.Contains(strings.Fields(list), bare(name)) }

// bare drops the case and the punctuation of a name, so that CS#, /CS and cs agree.
func bare(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// source is the signal chosen for a pin.
type source struct {
	name string
	bit  vcd.Bit
}

// signals is what a file declares.
type signals []vcd.Signal

// choose finds the signal for each socket: by the user's word, or else by its name.
func (all signals) choose(sockets []socket, pins []Pin) (chosen [roles]*source, err error) {
	var settled [roles]bool
	for _, p := range pins {
		i := slices.IndexFunc(sockets, func(s socket) bool { return s.answersTo(p.Name) })
		if i < 0 {
			return chosen, fmt.Errorf("the chip has no pin %q; it has %s", p.Name, socketNames(sockets))
		}
		s := sockets[i]
		if settled[s.role] {
			return chosen, fmt.Errorf("--pin names the signal for %s twice", s.name())
		}
		if settled[s.role] = true; s.optional && strings.EqualFold(p.Signal, noSignal) {
			continue
		}
		switch found := all.named(p.Signal); len(found) {
		case 0:
			return chosen, fmt.Errorf("there is no one-bit signal %q\n%v", p.Signal, all)
		case 1:
			chosen[s.role] = &found[0]
		default:
			return chosen, fmt.Errorf("%q may be %s; give its scope too", p.Signal, sourceNames(found))
		}
	}
	var faults []string
	for _, s := range sockets {
		if settled[s.role] {
			continue
		}
		switch found := all.suiting(s, chosen[:]); {
		case len(found) == 1:
			chosen[s.role] = &found[0]
		case len(found) > 1:
			faults = append(faults, fmt.Sprintf("%s may be %s; choose with --pin %[1]s=SIGNAL", s.name(), sourceNames(found)))
		case !s.optional:
			faults = append(faults, fmt.Sprintf("cannot tell which signal is %s; name it with --pin %[1]s=SIGNAL", s.name()))
		}
	}
	if faults != nil {
		return chosen, fmt.Errorf("%s\n%v", strings.Join(faults, "\n"), all)
	}
	return chosen, nil
}

// suiting finds the wires not yet taken whose names best suit a socket.
func (all signals) suiting(s socket, taken []*source) []source {
	hasWord := func(name string) bool {
		words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("_-. ()", r) })
		return slices.ContainsFunc(words, func(word string) bool { return listed(s.usual, word) })
	}
	for _, suits := range []func(string) bool{
		func(name string) bool { return listed(s.usual, name) },
		hasWord, // as in SPI_MOSI
		s.answersTo,
	} {
		found := all.matching(func(signal vcd.Signal) (int, bool) { return signal.Right, signal.Width == 1 && suits(signal.Name) })
		found = slices.DeleteFunc(found, func(f source) bool {
			return slices.ContainsFunc(taken, func(t *source) bool { return t != nil && t.bit == f.bit })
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

// matching gives the bits that pick chooses, once each however many names they have.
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

func socketNames(sockets []socket) string { return list(sockets, ", ", socket.name) }

func sourceNames(found []source) string {
	return list(found, " or ", func(s source) string { return s.name })
}

// list names no more items than a person would read.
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
