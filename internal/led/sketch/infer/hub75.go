package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
)

// The sizes that a HUB75 panel, or a chain of them, can have.
const (
	panelWidth, widestChain            = 32, 128
	fewestAddressPins, mostAddressPins = 3, 5
	colourPins                         = 6
)

// rowTraffic is what a clock carried, cut into the rows of a HUB75 panel.
type rowTraffic struct {
	clock avr.Pin
	width int
	// strobes are the pins that rise once for each row that is shifted: the latch, and perhaps OE.
	strobes pinList
	// rows has the levels at the first bit of each row, and changes counts each pin's changes within rows.
	rows    []pinSet
	changes [maxPins]int
}

// findHUB75 looks for a clock that shifts whole rows, each followed by a latch, while some pins count the rows in binary.
func (g *guess) findHUB75(isOver bool) bool {
	const fewestClocks = 4 * panelWidth << fewestAddressPins
	outputs := g.freePins((*pin).wasOutput)
	if len(outputs) < colourPins+fewestAddressPins+2 {
		return false
	}
	for _, clock := range outputs {
		if g.pins[clock].rises < fewestClocks {
			continue
		}
		traffic := g.readRows(clock, outputs)
		if len(traffic.strobes) == 0 {
			continue
		}
		rest := without(outputs, append(pinList{clock}, traffic.strobes...))
		address := traffic.addressPins(rest)
		if len(address) < fewestAddressPins {
			continue
		}
		if colours := g.colourPinsOf(traffic, without(rest, address), isOver); colours != nil {
			g.addHUB75(traffic, colours, address)
			return true
		}
	}
	return false
}

func (t *trial) readRows(clock avr.Pin, pins pinList) *rowTraffic {
	log, traffic := t.clocked(clock), &rowTraffic{clock: clock}
	// gaps counts, for each pin, how often each number of panels' widths was shifted between two of its rises.
	var (
		gaps           [maxPins][widestChain/panelWidth + 1]int
		clocksAt, seen [maxPins]int
		clocks         int
	)
	for i := range log {
		id := log[i].pin()
		if id == clock {
			clocks++
		} else if gap := clocks - clocksAt[id]; gap > 0 {
			if gap%panelWidth == 0 && gap <= widestChain {
				gaps[id][gap/panelWidth]++
			}
			clocksAt[id], seen[id] = clocks, seen[id]+1
		}
	}
	for panels := 1; traffic.strobes == nil && panels*panelWidth <= widestChain; panels++ {
		traffic.width = panels * panelWidth
		for _, id := range pins {
			if isMostOf(gaps[id][panels], max(seen[id], clocks/traffic.width)) {
				traffic.strobes = append(traffic.strobes, id)
			}
		}
	}
	// A colour pin rises once in each row too if the picture has an upright line, but it also changes within the row.
	for _, latch := range traffic.strobes {
		if traffic.cut(log, latch) {
			traffic.strobes = slices.DeleteFunc(traffic.strobes, func(id avr.Pin) bool { return traffic.changes[id] > 0 })
			return traffic
		}
	}
	traffic.strobes = nil
	return traffic
}

// cut finds the rows that a pin ends, and reports whether the pin itself is steady within them.
func (r *rowTraffic) cut(log []rise, latch avr.Pin) bool {
	r.rows, r.changes = nil, [maxPins]int{}
	var last *rise
	begun := false
	for i := range log {
		switch next := &log[i]; {
		case next.pin() == latch:
			last, begun = nil, true
		case next.pin() != r.clock || !begun:
		case last == nil:
			r.rows, last = append(r.rows, next.high), next
		default:
			countChanges(&r.changes, &next.high, &last.high)
			last = next
		}
	}
	return r.changes[latch] == 0
}

// addressPins returns the most pins that count the rows in binary, lowest bit first.
func (r *rowTraffic) addressPins(pins pinList) (best pinList) {
	pins = slices.DeleteFunc(slices.Clone(pins), func(id avr.Pin) bool { return r.changes[id] > 0 || !r.isHighHalfTheTime(id) })
	for _, first := range pins {
		counter := pinList{first}
		for len(counter) < mostAddressPins {
			i := slices.IndexFunc(pins, func(id avr.Pin) bool { return r.carries(counter[len(counter)-1], id) })
			if i < 0 || slices.Contains(counter, pins[i]) {
				break
			}
			counter = append(counter, pins[i])
		}
		if len(counter) > len(best) {
			best = counter
		}
	}
	return best
}

func (r *rowTraffic) isHighHalfTheTime(id avr.Pin) bool {
	high := 0
	for i := range r.rows {
		high += int(r.rows[i].bit(id))
	}
	return 3*high >= len(r.rows) && 3*high <= 2*len(r.rows)
}

// carries reports whether one pin changes just when another falls, as the next bit of a counter does.
func (r *rowTraffic) carries(low, high avr.Pin) bool {
	const fewest = 3
	both, either := 0, 0
	for i := 1; i < len(r.rows); i++ {
		before, now := &r.rows[i-1], &r.rows[i]
		falls, changes := before.has(low) && !now.has(low), before.has(high) != now.has(high)
		if falls && changes {
			both++
		}
		if falls || changes {
			either++
		}
	}
	return both >= fewest && isMostOf(both, either)
}

// colourPinsOf returns the six pins that carry the colours, in the order of their numbers, or nil. A colour
// that the picture lacks leaves its pin still, so six consecutive pins that include the busy ones are taken.
func (g *guess) colourPinsOf(traffic *rowTraffic, pins pinList, isOver bool) pinList {
	if len(pins) == colourPins {
		return pins
	}
	var (
		best      pinList
		bestScore int
		ties      int
	)
	busy := slices.DeleteFunc(slices.Clone(pins), func(id avr.Pin) bool { return traffic.changes[id] == 0 })
	for first := 0; first+colourPins <= len(pins); first++ {
		six, score := pins[first:][:colourPins], 0
		for _, id := range six {
			if traffic.changes[id] > 0 {
				score++
			}
		}
		switch {
		case six[colourPins-1]-six[0] != colourPins-1:
		case best == nil || score > bestScore:
			best, bestScore, ties = six, score, 0
		case score == bestScore:
			ties++
		}
	}
	if len(busy) == colourPins && bestScore < colourPins-1 {
		return busy
	}
	if ties > 0 && !isOver {
		return nil
	}
	return best
}

// latchAndOE tells the strobes apart. Rows are latched while the panel is dark, so OE is high as the latch rises.
func (t *trial) latchAndOE(strobes pinList) (latch, oe avr.Pin) {
	if len(strobes) == 1 {
		return strobes[0], noPin
	}
	latch, oe = strobes[0], strobes[1]
	votes := 0
	for _, r := range t.log {
		if r.pin() == latch && r.high.has(oe) {
			votes++
		} else if r.pin() == oe && r.high.has(latch) {
			votes--
		}
	}
	if votes < 0 {
		return oe, latch
	}
	return latch, oe
}

func (g *guess) addHUB75(traffic *rowTraffic, colours, address pinList) {
	latch, oe := g.latchAndOE(traffic.strobes)
	format, args := "hub75 size=%dx%d clk=%v lat=%v", []any{traffic.width, 2 << len(address), traffic.clock, latch}
	if oe != noPin {
		format, args = format+" oe=%v", append(args, oe)
	}
	for i, name := range slices.Concat(part.HUB75ColourPins, part.HUB75AddressPins[:len(address)]) {
		format, args = format+" "+name+"=%v", append(args, slices.Concat(colours, address)[i])
	}
	g.add(format, args...)
	g.note("the pins cannot tell a HUB75 panel's colours apart, so r1 to b2 are taken to be in the order of their pins")
}
