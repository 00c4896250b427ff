package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
)

// findControls makes sticks and pots of the analogue inputs, and buttons of the others.
func (g *guess) findControls() {
	analog := g.freePins(func(p *pin) bool { return p.isAnalog() && !p.isTested() })
	g.assumeUnreadButtons()
	buttons := g.freePins((*pin).isTested)
	// Two pins that are read equally often are the axes of one stick.
	i := 0
	for ; i+1 < len(analog); i++ {
		if x, y := g.pins[analog[i]].conversions, g.pins[analog[i+1]].conversions; isMostOf(min(x, y), max(x, y)) {
			break
		}
	}
	if len(analog) == 2 {
		i = 0
	}
	hasStick := i+1 < len(analog)
	if hasStick {
		if len(buttons) == 1 && g.pins[buttons[0]].restsHigh() {
			g.add("stick x=%v y=%v button=%v", analog[i], analog[i+1], buttons[0])
			buttons = nil
		} else {
			g.add("stick x=%v y=%v", analog[i], analog[i+1])
		}
		g.note("the pins cannot tell which of a stick's axes is which, or which way is left or up")
		analog = slices.Delete(analog, i, i+2)
	}
	for _, id := range analog {
		g.add("pot pin=%v", id)
	}
	g.addButtons(buttons, hasStick)
}

// assumeUnreadButtons takes a pulled-up pin for a button that is read only later, such as after a
// game is lost. If there are many, they are more likely spare pins that were pulled up to save
// power.
func (g *guess) assumeUnreadButtons() {
	const most = 6
	unread := g.freePins(func(p *pin) bool {
		return p.endedPulledUp && p.rises == 1 && !p.jumpered && !p.isTested() && !p.isAnalog()
	})
	if len(unread) > most {
		return
	}
	for _, id := range unread {
		g.Tested(id, true)
	}
}

// keysFor assigns keys to some buttons, in the order in which the program first reads them.
func keysFor(buttons int, hasStick bool) []string {
	others := []string{"space", "enter", "z", "x", "c", "v", "b", "n", "m"}
	switch {
	case hasStick || buttons == 1:
		return others
	case buttons < 4:
		return append([]string{"left", "right"}, others...)
	}
	return append([]string{"left", "right", "up", "down"}, others...)
}

func (g *guess) addButtons(buttons pinList, hasStick bool) {
	slices.SortFunc(buttons, func(a, b avr.Pin) int { return g.pins[a].firstTest - g.pins[b].firstTest })
	bare := slices.DeleteFunc(slices.Clone(buttons), func(id avr.Pin) bool { return g.pins[id].pulledUp || g.pins[id].resistor != sim.Floating })
	resistor := ""
	switch {
	case len(bare) == 0:
	case g.seemToRestHigh(bare):
		resistor = "pullup=yes"
		g.note("with no INPUT_PULLUP on %v, a pull-up resistor is taken to be fitted", bare)
	default:
		resistor = "to=supply"
		g.note("with no INPUT_PULLUP on %v, a pull-down resistor is taken to be fitted", bare)
	}
	keys := keysFor(len(buttons), hasStick)
	for i, id := range buttons {
		settings := ""
		if i < len(keys) {
			settings = "key=" + keys[i]
		}
		if slices.Contains(bare, id) {
			settings += " " + resistor
		} else if g.pins[id].resistor == sim.Low {
			settings += " to=supply"
		}
		g.add("button pin=%v %s", id, settings)
	}
	if len(buttons) > 1 {
		g.note("the pins cannot tell what each button does, so keys are dealt in the order in which they are read")
	}
}

// seemToRestHigh works out the level at which buttons with external resistors rest. A press runs
// code that rest does not, unless the program does nothing else until the press ends.
func (t *trial) seemToRestHigh(buttons pinList) bool {
	low, high := t.holdAt(buttons, false), t.holdAt(buttons, true)
	if low.read != high.read {
		return high.read > low.read
	}
	return high.coverage < low.coverage
}

// response is what a program does with some inputs held at one level from reset.
type response struct {
	coverage int
	// read counts the inputs that the program still reads after they have been at the other level for a while.
	read int
}

func (t *trial) holdAt(buttons pinList, high bool) (r response) {
	rerun := t.restart()
	holdFor := func(level bool, duration sim.Time) {
		for _, id := range buttons {
			rerun.pull(id, level)
		}
		rerun.run(duration)
	}
	holdFor(high, t.pins[buttons[0]].firstTestAt+2*holdTime)
	r.coverage = len(rerun.mcu.Visited())
	holdFor(!high, holdTime)
	holdFor(high, 2*holdTime)
	before := rerun.pins
	rerun.run(2 * holdTime)
	for id := range rerun.pins {
		if p := &rerun.pins[id]; p.tests > before[id].tests || p.conversions > before[id].conversions {
			r.read++
		}
	}
	return r
}
