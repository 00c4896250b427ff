package infer

import (
	"math/bits"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// parallelBus is a colour screen's pins on an eight-bit bus. data starts with bit 0.
type parallelBus struct {
	data           [8]avr.Pin
	wr, rd, dc, cs avr.Pin
	// first is the place of the first write in the log.
	first int
}

// strobe is a rise of a pin that may be WR.
type strobe struct {
	high  pinSet
	index int
	// reader is a pin that pulsed a few times before the next strobe, as RD does, or else noPin.
	reader avr.Pin
}

// strobes returns a pin's first rises, without the one that makes it idle high.
func (t *trial) strobes(wr avr.Pin) (all []strobe) {
	const fewestReads = 3
	// run counts the rises in a row of one pin.
	run := 0
	for i := 0; i < len(t.log) && len(all) <= longestSetUp; i++ {
		r := &t.log[i]
		if i > 0 && r.id != t.log[i-1].id {
			run = 0
		}
		run++
		if r.pin() == wr {
			all = append(all, strobe{r.high, i, noPin})
		} else if len(all) > 0 && run == fewestReads && r.high.has(wr) {
			all[len(all)-1].reader = r.pin()
		}
	}
	// RD is high during every write.
	var low pinSet
	for _, s := range all[min(len(all), 1):] {
		low.addAllBut(&s.high)
	}
	for i := range all {
		if low.has(all[i].reader) {
			all[i].reader = noPin
		}
	}
	return all[min(len(all), 1):]
}

func (s *strobe) on(data *[8]avr.Pin) (value byte) {
	for i, id := range data {
		value |= s.high.bit(id) << i
	}
	return value
}

// findParallelTFT looks for a screen that has been set up, or whose ID has been asked for. It tries the
// screen out with the program, since a program that gets no answer may never set it up.
func (g *guess) findParallelTFT() bool {
	const fewestPins = 10
	outputs := g.freePins((*pin).wasOutput)
	if len(outputs) < fewestPins {
		return false
	}
	found, sawRead := g.findParallelTFTIn(g.trial, outputs)
	if found || !sawRead || g.triedQuietBus {
		return found
	}
	// The noise on a bus that floats can pass for another chip's ID, and so end the program's questions early.
	g.triedQuietBus = true
	quiet := g.restart()
	quiet.isAside = false
	for _, id := range outputs {
		quiet.pins[id].wire.PullDown(true)
	}
	quiet.run(g.kernel.Now() + holdTime)
	found, _ = g.findParallelTFTIn(quiet, outputs)
	return found
}

// findParallelTFTIn searches the log of a trial, and also reports whether anything there looked like a read.
func (g *guess) findParallelTFTIn(t *trial, outputs pinList) (found, sawRead bool) {
	const fewestWrites = 4
	for _, wr := range outputs {
		if t.pins[wr].rises < fewestWrites {
			continue
		}
		strobes := t.strobes(wr)
		sawRead = sawRead || slices.ContainsFunc(strobes, func(s strobe) bool { return s.reader != noPin })
		b, makesSense := readParallel(strobes, wr, outputs)
		if !makesSense {
			continue
		}
		t.findSelectAndRead(&b, outputs)
		if kind, d := g.tryScreens(b); kind != nil {
			g.addParallelTFT(b, kind, d)
			return true, sawRead
		}
	}
	return false, sawRead
}

// readParallel returns the data pins and the DC under which some strobes make most sense to a screen.
func readParallel(strobes []strobe, wr avr.Pin, outputs pinList) (best parallelBus, found bool) {
	if len(strobes) == 0 {
		return best, false
	}
	others, bestScore := without(outputs, pinList{wr}), 0
	try := func(data [8]avr.Pin, dc avr.Pin) {
		if score := senseOf(strobes, &data, dc); score > bestScore {
			best, bestScore = parallelBus{data: data, wr: wr, dc: dc}, score
		}
	}
	var changes [maxPins]int
	for i := 1; i < len(strobes); i++ {
		countChanges(&changes, &strobes[i].high, &strobes[i-1].high)
	}
	// Of pins that suit equally well as DC, the one that changes most is tried first.
	busiest := slices.Clone(others)
	slices.SortStableFunc(busiest, func(a, b avr.Pin) int { return changes[b] - changes[a] })
	for _, data := range ordersInTurn(strobes, others) {
		for _, dc := range busiest {
			if !slices.Contains(data[:], dc) {
				try(data, dc)
			}
		}
	}
	for i, dc := range busiest[:9] {
		for _, data := range ordersFromWindow(strobes, [8]avr.Pin(slices.Delete(slices.Clone(busiest[:9]), i, i+1)), dc) {
			try(data, dc)
		}
	}
	return best, bestScore > 0
}

// senseOf counts the commands that a screen would understand. It is 0 unless they set the screen up, or read its ID.
func senseOf(strobes []strobe, data *[8]avr.Pin, dc avr.Pin) int {
	const enoughToJudge = 64
	var s setUp
	isScreen := false
	for i := range strobes {
		if i == enoughToJudge && !isScreen && 4*s.plausible <= 3*s.commands {
			return 0
		}
		s.take(strobes[i].on(data), strobes[i].high.has(dc))
		readsID := s.command == part.CmdRDID4 && s.count == 0 && strobes[i].reader != noPin
		isScreen = isScreen || readsID || s.isComplete()
	}
	if !isScreen {
		return 0
	}
	return 1 + s.plausible + s.exact
}

// ordersInTurn returns the orders that eight pins with consecutive numbers may have, going up or down from
// any of them and wrapping round. It leaves out those in which no command that matters was sent.
func ordersInTurn(strobes []strobe, pins pinList) (orders [][8]avr.Pin) {
	for first := 0; first+8 <= len(pins); first++ {
		if pins[first+7]-pins[first] != 7 {
			continue
		}
		eight := [8]avr.Pin(pins[first:])
		for range 2 {
			var sent [256]bool
			for i := range strobes {
				sent[strobes[i].on(&eight)] = true
			}
			for turn := range 8 {
				has := func(code byte) bool { return sent[bits.RotateLeft8(code, turn)] }
				if has(part.CmdRDID4) || has(part.CmdSLPOUT) && has(part.CmdDISPON) {
					orders = append(orders, [8]avr.Pin(slices.Concat(eight[turn:], eight[:turn])))
				}
			}
			slices.Reverse(eight[:])
		}
	}
	return orders
}

// ordersFromWindow returns the orders of any eight pins in which they set a window and write to it.
// CASET, RASET and RAMWR are 2A, 2B and 2C, which give bits 0 to 2, and bits 3 and 5 as a pair.
func ordersFromWindow(strobes []strobe, eight [8]avr.Pin, dc avr.Pin) (orders [][8]avr.Pin) {
	const commandAndExtent = 5
	pinsOf := func(mask byte) (pins pinList) {
		for ; mask != 0; mask &= mask - 1 {
			pins = append(pins, eight[bits.TrailingZeros8(mask)])
		}
		return pins
	}
	// A NOP may come before each command.
	strobes = slices.DeleteFunc(slices.Clone(strobes), func(s strobe) bool { return !s.high.has(dc) && s.on(&eight) == 0 })
	var levels uint
	for i := range strobes {
		levels = levels<<1 | uint(strobes[i].high.bit(dc))
		if i < 2*commandAndExtent || levels&0x7FF != 0b0_1111_0_1111_0 {
			continue
		}
		caset, raset, ramwr := strobes[i-2*commandAndExtent].on(&eight), strobes[i-commandAndExtent].on(&eight), strobes[i].on(&eight)
		low, pair, rest := slices.Concat(pinsOf(raset&^caset), pinsOf(caset&^ramwr), pinsOf(ramwr&^raset)), pinsOf(caset&ramwr), pinsOf(^(raset | ramwr))
		if caset&^raset != 0 || bits.OnesCount8(caset) != 3 || bits.OnesCount8(raset) != 4 || len(low) != 3 || len(pair) != 2 || len(rest) != 3 {
			continue
		}
		for n := range 2 * 3 * 2 {
			three, four, six := n%2, n/2%3, (n/2+1+n/6)%3
			orders = append(orders, [8]avr.Pin{low[0], low[1], low[2], pair[three], rest[four], pair[1-three], rest[six], rest[3-four-six]})
		}
		break
	}
	return orders
}

// findSelectAndRead takes for CS the pin that rises most, of those that are low at every write. RD is
// the pin that pulses between writes.
func (t *trial) findSelectAndRead(b *parallelBus, outputs pinList) {
	strobes, readers := t.strobes(b.wr), tally{}
	b.first, b.cs, b.rd = strobes[0].index, noPin, noPin
	for _, s := range strobes {
		if s.reader != noPin {
			readers[int(s.reader)]++
		}
	}
	if len(readers) > 0 {
		b.rd = avr.Pin(readers.commonest())
	}
	mostRises := 0
	for _, id := range without(outputs, append(b.data[:], b.wr, b.dc)) {
		isEverHigh := slices.ContainsFunc(strobes, func(s strobe) bool { return s.high.has(id) })
		// A pin that first rises after all this traffic is more likely an LED.
		hasRisen := slices.ContainsFunc(t.log[:strobes[len(strobes)-1].index], func(r rise) bool { return r.pin() == id })
		if !isEverHigh && hasRisen && t.pins[id].rises > mostRises {
			b.cs, mostRises = id, t.pins[id].rises
		}
	}
}

// fit puts a screen on the bus in a trial.
func (b parallelBus) fit(t *trial, kind *part.Kind) {
	wireOn := func(id avr.Pin) *sim.Wire {
		if id == noPin {
			return nil
		}
		return t.pins[id].wire
	}
	pins := part.TFTPins{WR: wireOn(b.wr), RD: wireOn(b.rd), DC: wireOn(b.dc), CS: wireOn(b.cs)}
	for i, id := range b.data {
		pins.Parallel[i] = wireOn(id)
	}
	chip := part.ControllerOf(kind)
	t.hardware.Keep(part.NewTFT(&t.kernel, chip, pins, chip.WidestPanel()))
}

// drawingInParallel runs the program afresh, with a kind of screen to answer its reads.
func (t *trial) drawingInParallel(b parallelBus, kind *part.Kind) *drawing {
	const longestStart = 5 * sim.Second
	d, rerun := newDrawing(), t.restart()
	d.isParallel, d.wasRead = true, b.rd != noPin
	if d.wasRead {
		b.fit(rerun, kind)
	}
	rerun.pins[b.wr].wire.OnRise(func() {
		if s := (strobe{high: rerun.high}); !s.high.has(b.cs) {
			d.take(s.on(&b.data), s.high.has(b.dc))
		}
	})
	rerun.ignored.add(append(b.data[:], b.wr, b.dc)...)
	d.watch(rerun, max(t.kernel.Now(), longestStart))
	return d
}

// tryScreens returns the kind of screen that the program sets up and draws on, or nil. A program
// that suits its driver to the ID would take any screen, so the largest is tried first, and is kept
// if the program's own drawing needs it.
func (t *trial) tryScreens(b parallelBus) (kind *part.Kind, d *drawing) {
	for _, answering := range []*part.Kind{part.ILI9486, part.ILI9341, part.ST7789, part.ST7735, part.ILI9163} {
		tried := t.drawingInParallel(b, answering)
		if tried.wasSetUp {
			ignoresID := tried.kind() == kind || !tried.wasRead
			isTooLarge := answering == part.ILI9486 && !tried.needs320x480(tried.details[tried.upright()])
			if ignoresID || tried.kind() == answering && !isTooLarge {
				return tried.kind(), tried
			}
			if kind == nil {
				kind, d = tried.kind(), tried
			}
		}
		if !tried.wasRead {
			break
		}
	}
	return kind, d
}

func (g *guess) addParallelTFT(b parallelBus, kind *part.Kind, d *drawing) {
	bus := g.sprintf("data=%v wr=%v dc=%v", pinList(b.data[:]), b.wr, b.dc)
	g.taken.add(append(b.data[:], b.wr, b.dc)...)
	if d.wasRead {
		bus += g.sprintf(" rd=%v", b.rd)
		g.taken.add(b.rd)
		g.fittings = append(g.fittings, func(t *trial) { b.fit(t, kind) })
		g.note("the sketch reads the screen's ID, and is answered as by an %s, which suits what it draws", part.ControllerOf(kind).Name)
	}
	g.addTFT(kind, d, bus, b.cs, b.first)
}
