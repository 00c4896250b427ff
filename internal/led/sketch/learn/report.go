package learn

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/part"
)

// Report says what playing has shown.
type Report struct {
	// Seen has the guesses that were seen to work, and Defaults those that nothing has confirmed.
	Seen, Defaults []string
}

func (l *lesson) reportKeys(keys map[action]part.KeySet, r *Report) {
	var unknown []string
	for _, a := range l.actions {
		var deeds []string
		if l.roles[a] != noRole {
			deeds = append(deeds, roleNames[l.roles[a]])
		}
		if a == l.starter {
			deeds = append(deeds, "leaves the title")
		}
		switch {
		case deeds != nil:
			r.Seen = append(r.Seen, fmt.Sprintf("%s %s", l.describe(a), strings.Join(deeds, " and ")))
		case keys[a] != "":
			unknown = append(unknown, l.describe(a))
		}
	}
	if unknown != nil {
		r.Defaults = append(r.Defaults, "the keys of "+strings.Join(unknown, ", "))
	}
}

// describe names an action. An axis is named by its pin, since a stick's axes may be swapped.
func (l *lesson) describe(a action) string {
	if !a.control.Analog {
		return a.control.Name
	}
	p := l.wiring.Parts[a.control.Part]
	net := p.AnalogNets()[0]
	if strings.HasSuffix(a.control.Name, "y") && p.Kind == part.Stick {
		net = p.Pins["y"]
	}
	return fmt.Sprint(net, " at ", a.value)
}

func (l *lesson) reportPolarity(r *Report) {
	buttons := guessedResistors(l.wiring)
	if len(buttons) == 0 {
		return
	}
	resistors := "pull-up resistors on the buttons that lack INPUT_PULLUP"
	if buttons[0].Options.(*part.ButtonOptions).ToSupply {
		resistors = "pull-down resistors on the buttons that lack INPUT_PULLUP"
	}
	if slices.ContainsFunc(l.actions, func(a action) bool { return a.control.Name == buttons[0].Name && l.roles[a] != noRole }) {
		r.Seen = append(r.Seen, resistors)
	} else {
		r.Defaults = append(r.Defaults, resistors)
	}
}
