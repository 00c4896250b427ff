package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
)

// findControls makes sticks and pots of the analogue inputs, and buttons of the others.
func (g *guess) findControls() {
	analog := g.freePins((*pin).isOnlyAnalog)
	g.assumeUnreadButtons()
	buttons, axes := g.freePins((*pin).isTested), g.stickAxes(analog)
	if axes != nil {
		format, args := "stick x=%v", []any{axes[0]}
		if len(axes) > 1 {
			format, args = format+" y=%v", append(args, axes[1])
		}
		if len(buttons) == 1 && g.pins[buttons[0]].restsHigh() {
			format, args, buttons = format+" button=%v", append(args, buttons[0]), nil
		}
		g.add(format, args...)
	}
	for _, id := range analog {
		if !slices.Contains(axes, id) {
			g.add("pot pin=%v", id)
		}
	}
	g.addButtons(buttons, axes != nil)
}

// stickAxes returns two pins that are read equally often, or else one that has a dead zone about its centre.
func (g *guess) stickAxes(analog pinList) pinList {
	for i := 0; i+1 < len(analog); i++ {
		if len(analog) == 2 || g.areReadAlike(analog[i], analog[i+1]) {
			return analog[i : i+2]
		}
	}
	if i := slices.IndexFunc(analog, func(id avr.Pin) bool { return g.pins[id].use == asAxis }); i >= 0 {
		return analog[i : i+1]
	}
	return nil
}

// areReadAlike reports whether two analogue pins are read about equally often.
func (t *trial) areReadAlike(a, b avr.Pin) bool {
	x, y := t.pins[a].conversions, t.pins[b].conversions
	return isMostOf(min(x, y), max(x, y))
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

// inOrderOfTests sorts pins in place by when the program first tested them, and returns them.
func (t *trial) inOrderOfTests(pins pinList) pinList {
	slices.SortFunc(pins, func(a, b avr.Pin) int { return t.pins[a].firstTest - t.pins[b].firstTest })
	return pins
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
	g.inOrderOfTests(buttons)
	bare := slices.DeleteFunc(slices.Clone(buttons), func(id avr.Pin) bool { return g.pins[id].pulledUp || g.pins[id].resistor != sim.Floating })
	resistor := ""
	switch {
	case len(bare) == 0:
	case g.seemToRestHigh(bare):
		resistor = "pullup=yes"
	default:
		resistor = "to=supply"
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
