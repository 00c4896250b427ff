package infer

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

const lcdNote = "the pins cannot tell a character LCD's size, so it is taken to be 16x2 unless text is placed beyond that"

func (g *guess) findBackpack(bus *busRecord, address byte) bool {
	if !slices.ContainsFunc(part.BackpackAddresses, func(r part.AddressRange) bool { return r.Has(address) }) {
		return false
	}
	for _, backpack := range part.Backpacks {
		chip := part.NewLCD(new(sim.Kernel))
		bus.replay(backpack.Drive(chip, address))
		if chip.WasSetUp() && chip.HasFourBitBus() {
			options := chip.LikelyOptions()
			options.Backpack = backpack
			g.addI2CDevice(part.HD44780, options, bus, address, "")
			g.note(lcdNote)
			return true
		}
	}
	return false
}

// maxStrobes is how many of each pin's falls are kept: enough to fill a character LCD a dozen times.
const maxStrobes = 2048

// strobeLog has the levels of all pins as one pin fell, which is when an HD44780 takes them.
type strobeLog struct {
	levels []pinSet
	// latest has the times of the last two falls, the older first.
	latest [2]sim.Time
}

// noteStrobe logs a fall. It leaves out the laps of a loop that polls a busy flag, since with no
// display to answer they would fill the log. Those laps are alike, and come faster than instructions may.
func (t *trial) noteStrobe(id avr.Pin) {
	const instructionTime = 37 * sim.Microsecond
	s, now := &t.pins[id].strobes, t.kernel.Now()
	n := len(s.levels)
	if n == maxStrobes || t.isAside || t.isOperating {
		return
	}
	isPoll := n >= 2 && now-s.latest[0] < instructionTime && s.levels[n-1] == t.high && s.levels[n-2] == t.high
	s.latest = [2]sim.Time{s.latest[1], now}
	if !isPoll {
		s.levels = append(s.levels, t.high)
	}
}

// lcdBus is the pins of an HD44780, as far as they are known. The others are noPin, which is always low.
type lcdBus struct {
	enable, rs, rw avr.Pin
	// data has D0 to D7, of which a four-bit bus has the last four.
	data      [8]avr.Pin
	eightBits bool
	// writes are the strobes with RW low. They begin with the function set that follows the choice of the bus's width.
	writes []pinSet
	// score says how well the writes read under these pins. It is not above zero if they are no HD44780's.
	score int
}

func (b *lcdBus) levelsOf(strobe *pinSet) (value byte) {
	for i, id := range b.data {
		value |= strobe.bit(id) << i
	}
	return value
}

// length is the number of bytes written.
func (b *lcdBus) length() int {
	if b.eightBits {
		return len(b.writes)
	}
	return len(b.writes) / 2
}

// byteAt returns one of the bytes written. It is not sound if RS changed between its halves.
func (b *lcdBus) byteAt(i int) (value byte, isData, sound bool) {
	if b.eightBits {
		return b.levelsOf(&b.writes[i]), b.writes[i].has(b.rs), true
	}
	first, second := &b.writes[2*i], &b.writes[2*i+1]
	return b.levelsOf(first) | b.levelsOf(second)>>4, first.has(b.rs), first.has(b.rs) == second.has(b.rs)
}

// findLCDs looks for HD44780s on their own pins. Displays may share every pin but E.
func (g *guess) findLCDs() {
	for _, enable := range g.freePins(func(p *pin) bool { return len(p.strobes.levels) >= 4 }) {
		var best lcdBus
		// RW is tied low, unless the program reads between its writes.
		for _, rw := range slices.Insert(changingPins(g.pins[enable].strobes.levels, g.pinCount), 0, noPin) {
			if b := g.readLCD(enable, rw); b.score > best.score && g.canDrive(b) {
				best = b
			}
		}
		if best.score > 0 {
			g.addLCD(best)
		}
	}
}

// canDrive reports whether the program uses a bus's pins as an HD44780 needs. They are outputs, and
// if RW is one of them, there is a read for most of the bytes that are written.
func (g *guess) canDrive(b lcdBus) bool {
	isInput := func(id avr.Pin) bool { return id != noPin && !g.pins[id].wasOutput() }
	reads := len(g.pins[b.enable].strobes.levels) - len(b.writes)
	return !g.taken.has(b.enable) && !slices.ContainsFunc(append(pinList{b.rw}, b.data[:]...), isInput) &&
		(b.rw == noPin || isMostOf(reads, b.length()))
}

// openingStrobes is room for an HD44780's set-up, with a read of the busy flag after each instruction.
const openingStrobes = 48

// changingPins lists the pins that are high at some of the first strobes and low at others.
func changingPins(strobes []pinSet, pinCount avr.Pin) (pins pinList) {
	var changes [maxPins]int
	for i := 1; i < min(len(strobes), openingStrobes); i++ {
		countChanges(&changes, &strobes[i], &strobes[i-1])
	}
	for id := range pinCount {
		if changes[id] > 0 {
			pins = append(pins, id)
		}
	}
	return pins
}

// readLCD finds the data pins that spell a set-up, and then the other pins from the text that follows.
func (g *guess) readLCD(enable, rw avr.Pin) lcdBus {
	b := lcdBus{enable: enable, rs: noPin, rw: rw, data: [8]avr.Pin(slices.Repeat(pinList{noPin}, 8))}
	strobes := g.pins[enable].strobes.levels
	writesAmong := func(strobes []pinSet) []pinSet {
		return slices.DeleteFunc(slices.Clone(strobes), func(s pinSet) bool { return s.has(rw) })
	}
	opening := writesAmong(strobes[:min(len(strobes), 4*openingStrobes)])
	b, skipped := b.withSetUpPins(opening, changingPins(opening, g.pinCount))
	if b.score == 0 {
		return b
	}
	b.writes = writesAmong(strobes)[skipped:]
	return g.withTextPins(b)
}

func (g *guess) addLCD(b lcdBus) {
	chip := part.NewLCD(new(sim.Kernel))
	for i := range b.length() {
		value, isData, _ := b.byteAt(i)
		chip.Take(value, isData)
	}
	format, args := "%s rs=%v e=%v", []any{g.withOptions(part.HD44780, chip.LikelyOptions()), b.rs, b.enable}
	if b.rw != noPin {
		format, args = format+" rw=%v", append(args, b.rw)
	}
	for i, id := range b.data {
		if id != noPin {
			format, args = format+" d%d=%v", append(args, i, id)
		}
	}
	g.add(format, args...)
	g.note(lcdNote)
}
