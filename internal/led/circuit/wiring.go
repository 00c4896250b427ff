package circuit

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// Limits on a Wiring.
const (
	maxParts = 64
	maxChips = 8
)

// Wiring is parts on the pins of an Arduino. They can always be built together.
type Wiring struct {
	Arduino *avr.Arduino
	Parts   []part.Part
	// Chosen is set once the user has named the Arduino, in a flag or a file.
	Chosen bool
}

// Choose puts the wiring on the Arduino that the user has named.
func (w *Wiring) Choose(a *avr.Arduino) error {
	switch {
	case a == w.Arduino:
	case w.Chosen:
		return fmt.Errorf("this is for the board %s, but %s has been chosen already", a.ID, w.Arduino.ID)
	case len(w.Parts) > 0:
		return fmt.Errorf("the board %s must be named before any part", a.ID)
	}
	w.Arduino, w.Chosen = a, true
	return nil
}

// ChooseByName is Choose with a name that avr.FindArduino takes.
func (w *Wiring) ChooseByName(name string) error {
	a, err := avr.FindArduino(name)
	if err != nil {
		return err
	}
	return w.Choose(a)
}

// Add reads a part in the grammar, and adds it if it suits the parts that are there.
func (w *Wiring) Add(text string) error {
	p, err := w.parse(text)
	if err != nil {
		return err
	}
	more := *w
	more.Parts = append(slices.Clip(w.Parts), p)
	if err := more.check(); err != nil {
		return err
	}
	*w = more
	return nil
}

// Clone returns a copy whose parts can be changed without changing the original's.
func (w *Wiring) Clone() *Wiring {
	clone := &Wiring{Arduino: w.Arduino, Chosen: w.Chosen}
	for _, p := range w.Parts {
		copied, err := w.parse(w.Format(p))
		if err != nil {
			panic(err) // the grammar reads all that it writes
		}
		clone.Parts = append(clone.Parts, copied)
	}
	return clone
}

// AddLines takes the board and the parts in the text of a wiring file. The name is for messages.
func (w *Wiring) AddLines(name, text string) error {
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		var err error
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case strings.EqualFold(words[0], boardKeyword):
			err = w.ChooseByName(strings.Join(words[1:], " "))
		default:
			err = w.Add(line)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	return nil
}

func (w *Wiring) check() error {
	c := w.Circuit()
	switch {
	case len(w.Parts) > maxParts:
		return fmt.Errorf("there are more than %d parts", maxParts)
	case len(c.Chips()) > maxChips:
		return fmt.Errorf("there are more than %d displays on a bus", maxChips)
	}
	if err := w.checkSharing(); err != nil {
		return err
	}
	_, err := c.Build(new(sim.Kernel))
	return err
}

// checkSharing lets parts share a pin, as on a bus, unless one of them sets the pin's voltage.
func (w *Wiring) checkSharing() error {
	for i, p := range w.Parts {
		for _, net := range p.AnalogNets() {
			for j, other := range w.Parts {
				if j != i && slices.Contains(other.Nets(), net) {
					return fmt.Errorf("the %s needs %s to itself, but the %s is on it too", p.Kind, net, other.Kind)
				}
			}
		}
	}
	return nil
}

// Circuit puts the parts on a net for each of the Arduino's pins.
func (w *Wiring) Circuit() Circuit { return Circuit{Nets: w.Arduino.Nets(), Parts: w.Parts} }

// Text returns the wiring as a file or a scenario has it. The Uno is the default, and is not named.
func (w *Wiring) Text() string {
	if w.Arduino == avr.Uno {
		return w.Lines()
	}
	return fmt.Sprintln(boardKeyword, w.Arduino.ID) + w.Lines()
}

// Lines returns a "part" line for each part, as in a wiring file or a scenario.
func (w *Wiring) Lines() string {
	var out strings.Builder
	for _, p := range w.Parts {
		fmt.Fprintln(&out, keyword, w.Format(p))
	}
	return out.String()
}
