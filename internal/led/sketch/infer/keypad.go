package infer

import (
	"slices"

	"tetris/internal/led/avr"
)

// scanLine records the inputs that were tested while a pin was driven low, as a keypad's column is
// during a scan.
type scanLine struct {
	// tests counts the tests made while the pin was low, and first is the number of the first among all tests.
	tests, first int
	// rows are the pins that were tested.
	rows pinSet
	// alongside counts, for each other pin, the tests during which it was driven low too.
	alongside [maxPins]int
}

// noteScan records which outputs are low as an input is tested.
func (t *trial) noteScan(row avr.Pin) {
	// A scan shows in its first rounds, so a program that polls for ever need not be slowed.
	const enough = 2000
	if t.pins[row].tests > enough {
		return
	}
	low := make([]avr.Pin, 0, maxPins)
	for id := range t.pinCount {
		if !t.high.has(id) && t.mcu.IsOutput(id) {
			low = append(low, id)
		}
	}
	for _, id := range low {
		s := &t.pins[id].scan
		if s.tests == 0 {
			s.first = t.tests
		}
		s.tests++
		s.rows.add(row)
		for _, other := range low {
			s.alongside[other]++
		}
	}
}

// findKeypad looks for outputs that take turns to be low while the same inputs are read.
func (g *guess) findKeypad() {
	const fewestScans = 8
	pulsed := g.freePins(func(p *pin) bool { return p.rises >= fewestScans && p.scan.tests >= fewestScans })
	var columns pinList
	for _, a := range pulsed {
		var group pinList
		for _, b := range pulsed {
			if s := &g.pins[a].scan; a == b || s.rows == g.pins[b].scan.rows && isMostOf(s.tests-s.alongside[b], s.tests) {
				group = append(group, b)
			}
		}
		if len(group) > len(columns) {
			columns = group
		}
	}
	if len(columns) < 2 {
		return
	}
	tested := g.pins[columns[0]].scan.rows
	rows := slices.DeleteFunc(g.freePins((*pin).isTested), func(id avr.Pin) bool { return !tested.has(id) })
	if len(rows) < 2 {
		return
	}
	g.inOrderOfTests(rows)
	slices.SortFunc(columns, func(a, b avr.Pin) int { return g.pins[a].scan.first - g.pins[b].scan.first })
	g.add("keypad rows=%v columns=%v", rows, columns)
	g.note("a keypad's rows are taken to be the pins that are read, and its columns those that are driven")
}
