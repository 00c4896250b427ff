package infer

import (
	"cmp"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// fourWireBus is the pins of a display that takes commands and data on SPI. cs is noPin if it is tied low.
type fourWireBus struct {
	data, clock, dc, cs avr.Pin
	// bytes are the first bytes that the clock sent while cs was low.
	bytes []clockedByte
	// dcChanges and deselects count the changes of DC and the rises of CS among those bytes.
	dcChanges, deselects int
}

// clockedByte is eight rises of a clock.
type clockedByte struct {
	// rises has their places in the log.
	rises [8]int32
	// alwaysHigh and everHigh have the pins that were high at all of them, and at any of them.
	alwaysHigh, everHigh pinSet
}

func (t *trial) valueOn(b *clockedByte, data avr.Pin) (value byte) {
	for _, i := range b.rises {
		value = value<<1 | t.log[i].bit(data)
	}
	return value
}

// placesOf returns the places in the log of a pin's rises.
func (g *guess) placesOf(id avr.Pin) []int32 {
	if g.places == nil {
		g.places = make([][]int32, noPin+1)
		for i := range g.log {
			g.places[g.log[i].id] = append(g.places[g.log[i].id], int32(i))
		}
	}
	return g.places[id]
}

// clockedBytes returns up to most of the bytes that a clock sent while a select was low and the other
// selects on the clock were high. Each rise of the select drops a partial byte.
func (g *guess) clockedBytes(clock, cs avr.Pin, most int) (bytes []clockedByte) {
	var b clockedByte
	bits, deselects := 0, g.placesOf(cs)
	for _, i := range g.placesOf(clock) {
		for len(deselects) > 0 && deselects[0] < i {
			bits, deselects = 0, deselects[1:]
		}
		high := &g.log[i].high
		if high.has(cs) || !high.hasAll(&g.selects[clock]) {
			continue
		}
		if bits == 0 {
			b.alwaysHigh, b.everHigh = *high, *high
		}
		for word := range high {
			b.alwaysHigh[word] &= high[word]
			b.everHigh[word] |= high[word]
		}
		b.rises[bits], bits = i, (bits+1)%8
		if bits == 0 {
			bytes = append(bytes, b)
		}
		if len(bytes) == most {
			break
		}
	}
	return bytes
}

// replayOn sends a model a bus's bytes. If the bus has no DC, they are all commands.
func (t *trial) replayOn(b *fourWireBus, model part.CommandChip) {
	for i := range b.bytes {
		model.Take(t.valueOn(&b.bytes[i], b.data), b.bytes[i].alwaysHigh.has(b.dc))
	}
}

// fourWireChip says how to know one kind of display by its bytes.
type fourWireChip struct {
	// opening is how many bytes at the start must be commands. opensWell judges those alone, quickly.
	opening   int
	opensWell func(*fourWireBus) bool
	// isSound judges all the bytes, once there is a DC.
	isSound func(*fourWireBus) bool
}

// findFourWire looks for a display on a clock. It prefers the DC that changes most, since any pin
// that rises late would pass for a DC, and then the CS that rises most between the bytes, since
// any pin that stays low would pass for a CS.
func (g *guess) findFourWire(clock avr.Pin, chip fourWireChip) (best fourWireBus, found bool) {
	selects := g.freePins((*pin).hasRisen)
	if g.selects[clock].isEmpty() {
		selects = slices.Insert(selects, 0, noPin)
	}
	for _, cs := range selects {
		b := fourWireBus{clock: clock, dc: noPin, cs: cs, bytes: g.clockedBytes(clock, cs, chip.opening)}
		if len(b.bytes) < chip.opening {
			continue
		}
		for _, b.data = range g.dataPins(clock, cs) {
			if !chip.opensWell(&b) {
				continue
			}
			if whole := g.withDC(b, chip); cmp.Or(whole.dcChanges-best.dcChanges, whole.deselects-best.deselects) > 0 {
				best = whole
			}
		}
	}
	return best, best.dcChanges > 0
}

// withDC completes a bus whose first bytes suit a chip. It returns the zero value if no pin can be DC.
func (g *guess) withDC(b fourWireBus, chip fourWireChip) (best fourWireBus) {
	b.bytes = g.clockedBytes(b.clock, b.cs, maxRises/8)
	if deselects := g.placesOf(b.cs); len(deselects) > 0 {
		before, _ := slices.BinarySearch(deselects, b.bytes[0].rises[0])
		upTo, _ := slices.BinarySearch(deselects, b.bytes[len(b.bytes)-1].rises[0])
		b.deselects = upTo - before
	}
	for _, b.dc = range g.dataPins(b.clock, b.data) {
		b.dcChanges = b.countDCChanges(chip.opening)
		if b.dcChanges > best.dcChanges && chip.isSound(&b) {
			best = b
		}
	}
	return best
}

// countDCChanges counts the changes of DC between bytes. It is zero if DC changes within a byte, or is
// high during the first bytes.
func (b *fourWireBus) countDCChanges(opening int) (changes int) {
	wasData := false
	for i := range b.bytes {
		isData := b.bytes[i].everHigh.has(b.dc)
		if isData != b.bytes[i].alwaysHigh.has(b.dc) || isData && i < opening {
			return 0
		}
		if isData != wasData {
			changes++
		}
		wasData = isData
	}
	return changes
}

// addFourWire adds a display, given in the grammar without its pins.
func (g *guess) addFourWire(display string, b fourWireBus, fewestResetRises int) {
	g.taken.add(b.data, b.clock, b.dc)
	if b.cs != noPin {
		g.taken.add(b.cs)
		display += g.sprintf(" cs=%v", b.cs)
	}
	reset := g.takeReset(g.log[b.bytes[0].rises[0]].at(), fewestResetRises)
	g.add("%s din=%v clk=%v dc=%v %s", display, b.data, b.clock, b.dc, reset)
	g.addToBus(b.clock, b.cs)
}

// takeReset finds the pin that reset a display before its set-up began, and returns it as a
// setting, or "". The pin has risen only a few times, and has stayed high since.
func (g *guess) takeReset(setUpAt sim.Time, fewestRises int) string {
	const mostRises, longestWait = 3, 600 * sim.Millisecond
	best, latest := noPin, setUpAt-longestWait
	for _, id := range g.freePins(func(p *pin) bool { return p.rises >= fewestRises && p.rises <= mostRises && !p.isTested() }) {
		places, p := g.placesOf(id), &g.pins[id]
		if len(places) != p.rises || !g.high.has(id) || p.rises == 1 && p.driven == 0 {
			continue
		}
		if at := g.log[places[len(places)-1]].at(); at <= setUpAt && at >= latest {
			best, latest = id, at
		}
	}
	if best == noPin {
		return ""
	}
	g.taken.add(best)
	return g.sprintf("reset=%v", best)
}
