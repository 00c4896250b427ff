// Package infer works out what is wired to an Arduino by watching its program run.
//
// A trial runs the program on bare wires, and operates each input that the program reads, to get
// past titles and menus. Displays are then found in the trial's rising edges, and each later kind
// of part is looked for among the pins that are left.
package infer

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/circuit"
)

// recognisers look for each kind of part, in this order, among the pins that the earlier ones have left.
var recognisers = []func(*guess){
	onEachClock((*guess).findTFT),
	onEachClock((*guess).findMAX7219),
	onEachClock((*guess).findSPIOLED),
	onEachClock((*guess).findPCD8544),
	(*guess).findWS2812s,
	(*guess).findI2CDevices, // after the screens on SPI, which are likelier to own a reset pin
	(*guess).findLCDs,
	(*guess).findGamepads,
	onEachClock((*guess).findHC595),
	(*guess).findMultiplex,
	(*guess).findKeypad,
	(*guess).findUnexplainedTraffic,
	(*guess).findOutputs,
	(*guess).findIR,
	(*guess).findEncoder,
	(*guess).findLadders,
	(*guess).findControls,
}

// onEachClock makes a recogniser of a function that looks for one more chip on a clock, and reports whether it found one.
func onEachClock(find func(*guess, avr.Pin) bool) func(*guess) {
	return func(g *guess) {
		for _, clock := range g.clocks() {
			for find(g, clock) {
			}
		}
	}
}

// AddParts guesses the displays and controls of a program, and adds them to a wiring that has
// at most wires and resistors. A clock of zero is avr.DefaultHertz. The notes say what could not
// be inferred from the pins. The same program always gives the same answer.
func AddParts(w *circuit.Wiring, program *avr.Program, hertz int64) (notes []string) {
	g := guess{trial: newTrial(*w, program, hertz, nil), wiring: w}
	g.log, g.frameBits = make([]rise, 0, maxLogged), make([]rise, 0, maxRises)
	g.exploreBesideWideDisplays()
	for _, txd := range w.Arduino.TXDPins() {
		if g.pins[txd].rises == 1 && g.isSerialOutput(txd) { // as it does when the serial port is opened
			g.taken.add(txd)
		}
	}
	if number := g.mcu.HighestPinNumber(); number >= g.pinCount {
		g.note("the sketch uses pin %d, which the %s lacks; if it is for a Mega, choose the board %s", int(number), w.Arduino.Name, avr.Mega.ID)
	}
	for _, recognise := range recognisers {
		recognise(&g)
	}
	return g.notes
}

// isSerialOutput reports whether a USART's pin is not an ordinary output. Sketches seldom use the
// first USART's pin as one, but often use the others'.
func (g *guess) isSerialOutput(txd avr.Pin) bool {
	_, first := g.wiring.Arduino.SerialPins()
	return txd == first || g.mcu.IsSerialOutput(txd)
}

// guess is the parts found so far in a trial.
type guess struct {
	*trial
	wiring *circuit.Wiring
	notes  []string
	// triedQuietBus is set once the program has been run with its outputs pulled down.
	triedQuietBus bool
	// taken has the pins of the parts found so far. selects has the chip selects on each clock.
	taken   pinSet
	selects [maxPins]pinSet
	// places has the places in the log of each pin's rises, once placesOf has been called.
	places [][]int32
}

// add formats a part in the wiring grammar and adds it. The pins among the arguments become taken.
func (g *guess) add(format string, args ...any) {
	for _, arg := range args {
		g.taken.add(pinsIn(arg)...)
	}
	line := g.sprintf(format, args...)
	if err := g.wiring.Add(line); err != nil {
		g.note("%q is left out: %v", line, err)
	}
}

func (g *guess) note(format string, args ...any) {
	if text := g.sprintf(format, args...); !slices.Contains(g.notes, text) {
		g.notes = append(g.notes, text)
	}
}

// freePins lists the pins that have no part yet, and pass a test.
func (g *guess) freePins(test func(*pin) bool) (pins pinList) {
	for p := range g.pinCount {
		if !g.taken.has(p) && test(&g.pins[p]) {
			pins = append(pins, p)
		}
	}
	return pins
}

type pinList []avr.Pin

// sprintf is fmt.Sprintf that writes an avr.Pin or a pinList as the wiring grammar has it.
func (g *guess) sprintf(format string, args ...any) string {
	for i, arg := range args {
		var names []string
		for _, p := range pinsIn(arg) {
			names = append(names, g.wiring.Arduino.Net(p))
		}
		if names != nil {
			args[i] = strings.Join(names, ",")
		}
	}
	return fmt.Sprintf(format, args...)
}

// pinsIn returns the pins in an argument of sprintf.
func pinsIn(arg any) pinList {
	if p, isPin := arg.(avr.Pin); isPin {
		return pinList{p}
	}
	pins, _ := arg.(pinList)
	return pins
}
