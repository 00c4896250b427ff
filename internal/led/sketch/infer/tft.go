package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
)

// noPin stands for a pin that is tied so that its chip works.
const noPin avr.Pin = maxPins

// screenBus reads bytes off a colour screen's SPI pins.
type screenBus struct {
	data, clock, dc, cs avr.Pin
	// others are the selects of other displays on the bus.
	others pinSet

	// bits counts the bits of the present byte. It starts at -1 to leave out the first rise of a clock that idles high.
	bits int
}

// shift takes any edge. If the edge is a bit for the screen, it returns the bit's place in its byte, from 0 for the first.
func (b *screenBus) shift(r *rise) (place int, isBit bool) {
	if r.pin() == b.cs {
		b.bits = 0
	}
	if r.pin() != b.clock || r.high.has(b.cs) || !r.high.hasAll(&b.others) {
		return 0, false
	}
	place, b.bits = b.bits, (b.bits+1)%8
	return place, place >= 0
}

// spiByte is the levels of all pins at the eight bits of a byte.
type spiByte struct {
	levels [8]pinSet
	// index is the place of the last bit in the log, and deselects counts the rises of CS since the first byte.
	index, deselects int
}

func (b *spiByte) on(p avr.Pin) (value byte) {
	for i := range b.levels {
		value = value<<1 | b.levels[i].bit(p)
	}
	return value
}

// firstBytes appends the first bytes that a clock and a select frame in a log, whatever the data pin is.
func firstBytes(bytes []spiByte, log []rise, b screenBus) []spiByte {
	var next spiByte
	for i := 0; i < len(log) && len(bytes) < longestSetUp; i++ {
		r := &log[i]
		if r.pin() == b.cs && len(bytes) > 0 {
			next.deselects++
		}
		place, isBit := b.shift(r)
		if !isBit {
			continue
		}
		next.levels[place], next.index = r.high, i
		if place == 7 {
			bytes = append(bytes, next)
		}
	}
	return bytes
}

// rolesIn sorts out the pins by how they change during the first bytes. A screen's first command has
// both kinds of bit unless it is NOP, so the data pin soon changes within a byte. DC changes only between bytes.
func (g *guess) rolesIn(bytes []spiByte, b screenBus) (data, dc pinList) {
	const soon = 8
	var within, between [maxPins]int
	for i := range bytes {
		countChanges(&between, &bytes[i].levels[0], &bytes[0].levels[0])
		for bit := 1; bit < 8 && i < soon; bit++ {
			countChanges(&within, &bytes[i].levels[bit], &bytes[i].levels[0])
		}
	}
	for _, id := range g.dataPins(b.clock, b.cs) {
		if within[id] > 0 {
			data = append(data, id)
		} else if between[id] > 0 {
			dc = append(dc, id)
		}
	}
	return data, dc
}

// endOfSetUp returns the byte by which a screen on some pins has been set up, or nil.
func endOfSetUp(bytes []spiByte, data, dc avr.Pin) *spiByte {
	var s setUp
	for i := range bytes {
		levels := bytes[i].on(dc)
		if levels != 0 && levels != 0xFF {
			return nil
		}
		s.take(bytes[i].on(data), levels != 0)
		if s.isComplete() {
			return &bytes[i]
		}
	}
	return nil
}

// framings returns the ways in which a clock's bits may be cut into a screen's bytes: with no CS, or with
// any free pin that is low for some of them.
func (g *guess) framings(clock avr.Pin, log []rise) (framings []screenBus) {
	if g.selects[clock].isEmpty() {
		framings = []screenBus{{clock: clock, cs: noPin}, {clock: clock, cs: noPin, bits: -1}}
	}
	var low pinSet
	for i := range log {
		if log[i].pin() == clock {
			low.addAllBut(&log[i].high)
		}
	}
	for _, cs := range g.freePins((*pin).hasRisen) {
		if cs != clock && low.has(cs) {
			framings = append(framings, screenBus{clock: clock, cs: cs, others: g.selects[clock]})
		}
	}
	return framings
}

// findTFT looks for a colour screen on SPI. It prefers the CS that rises most, since otherwise any
// pin that stays low would look like a CS.
func (g *guess) findTFT(clock avr.Pin) bool {
	var (
		best             screenBus
		first, deselects = 0, -1
		bytes            []spiByte
	)
	log := g.clocked(clock)
	for _, b := range g.framings(clock, log) {
		bytes = firstBytes(bytes[:0], log, b)
		dataPins, dcPins := g.rolesIn(bytes, b)
		for _, b.data = range dataPins {
			for _, b.dc = range dcPins {
				if end := endOfSetUp(bytes, b.data, b.dc); end != nil && end.deselects > deselects {
					// A NOP may come before the reset.
					begins := slices.IndexFunc(bytes, func(sent spiByte) bool { return sent.on(b.data) != part.CmdNOP })
					best, first, deselects = b, bytes[begins].index, end.deselects
				}
			}
		}
	}
	if deselects < 0 {
		return false
	}
	d := g.drawingOnSPI(best)
	g.taken.add(best.data, best.clock, best.dc)
	g.addTFT(d.kind(), d, g.sprintf("din=%v clk=%v dc=%v", best.data, best.clock, best.dc), best.cs, first)
	g.addToBus(best.clock, best.cs)
	// The SPI unit makes MISO an input, so a program that sets it high as a reset pin seems to pull it up.
	if miso := g.given.Arduino.MISOPin(); clock == g.sck && !g.pins[miso].isTested() && g.pins[miso].driven <= 1 {
		g.taken.add(miso)
	}
	return true
}

// drawingOnSPI runs the program afresh, since one fill of a screen is more than the log holds.
func (t *trial) drawingOnSPI(b screenBus) *drawing {
	var value byte
	d, rerun := newDrawing(), t.restart()
	rerun.onRise = func(r rise) {
		place, isBit := b.shift(&r)
		if !isBit {
			return
		}
		value = value<<1 | r.bit(b.data)
		if place == 7 {
			d.take(value, r.high.has(b.dc))
		}
	}
	d.watch(rerun, t.kernel.Now())
	return d
}

// addTFT adds a screen, given the settings for the pins of its bus, which must be taken already.
// first is the place of the screen's first byte in the log.
func (g *guess) addTFT(kind *part.Kind, d *drawing, bus string, cs avr.Pin, first int) {
	format, args := "%s %s panel=%s", []any{kind, bus, part.ControllerOf(kind).PanelName(d.panel(kind))}
	if cs != noPin {
		format, args = format+" cs=%v", append(args, cs)
		g.taken.add(cs)
	}
	if reset := g.resetPin(first, d.wasRead); reset != noPin {
		format, args = format+" reset=%v", append(args, reset)
	}
	g.add(format, args...)
	g.note("an %s's panel is taken to be the one that its program draws on", part.ControllerOf(kind).Name)
}

// resetPin finds a pin that has a low pulse before a place in the log, and no more. A backlight rises
// only once. A screen whose ID is read may be reset a second time, before it is set up.
func (g *guess) resetPin(first int, mayRepeat bool) avr.Pin {
	before := tally{}
	for _, r := range g.log[:min(first, len(g.log))] {
		before[int(r.id)]++
	}
	for _, id := range g.freePins((*pin).hasRisen) {
		p := &g.pins[id]
		pulsed := p.rises == 2 && before[int(id)] == 2 || mayRepeat && p.rises <= 3 && before[int(id)] == 2
		if pulsed && !p.isTested() && (g.high.has(id) || mayRepeat) {
			return id
		}
	}
	return noPin
}
