package part

import (
	"fmt"

	"tetris/internal/led/sim"
)

// The HD44780's instructions, each named by its highest bit, with their flags below them.
const (
	LCDClear = 0x01
	LCDHome  = 0x02

	LCDEntryMode   = 0x04
	lcdIncrement   = 0x02
	lcdEntryShifts = 0x01

	LCDDisplayControl = 0x08
	LCDOn             = 0x04
	lcdCursor         = 0x02
	lcdBlink          = 0x01

	lcdShift        = 0x10
	lcdShiftDisplay = 0x08
	lcdShiftRight   = 0x04

	LCDFunctionSet = 0x20
	LCDEightBits   = 0x10
	LCDTwoLines    = 0x08

	LCDSetCGRAM = 0x40
	LCDSetDDRAM = 0x80
)

// The DDRAM is one line of lcdCells characters, or two lines of half as many, of which the second starts at lcdSecondLine.
const (
	lcdCells      = 80
	lcdSecondLine = 0x40
)

// How long instructions take, with the typical oscillator.
const (
	lcdInstructionTime = 37 * sim.Microsecond
	lcdClearTime       = 1520 * sim.Microsecond
)

// LCD is an HD44780.
type LCD struct {
	byteLog
	// ddram is indexed by address, and cgram has eight rows for each custom character.
	ddram [LCDSetDDRAM]byte
	cgram [LCDSetCGRAM]byte
	// address is the address counter, which is in the CGRAM if inCGRAM is set.
	address byte
	inCGRAM bool
	// entry, display and function have the flags of the instructions that set them.
	entry, display, function byte
	// shifted is how many cells the display has moved left, up to lcdCells.
	shifted   int
	busyUntil sim.Time
	// midByte is set between the two halves of a byte on a four-bit bus. highNibble is the first half.
	midByte    bool
	highNibble byte
	// heldLow has the data pins that the chip is holding low, for a read.
	heldLow      byte
	hasEightPins bool

	backlit bool
	// backlightOffAt is when the backlight last went off.
	backlightOffAt sim.Time
	usage          lcdUsage
	reception      reception
}

// NewLCD returns a chip on no wires, as its internal reset leaves it.
func NewLCD(k *sim.Kernel) *LCD {
	c := &LCD{byteLog: byteLog{kernel: k}, function: LCDEightBits, backlit: true}
	c.clear()
	return c
}

func (c *LCD) setBacklight(on bool) {
	if c.backlit && !on {
		c.backlightOffAt = c.kernel.Now()
	}
	c.backlit = on
}

// output is what the chip puts on D7 to D0 during a read.
func (c *LCD) output(rs bool) byte {
	const busyFlag = 0x80
	value := c.address
	switch {
	case rs:
		value = *c.cell()
	case c.kernel.Now() < c.busyUntil:
		value |= busyFlag
	}
	if c.midByte {
		return value << 4
	}
	return value
}

// Strobe is a fall of E, with the levels that RS, RW and D7 to D0 had.
func (c *LCD) Strobe(rs, isRead bool, bus byte) {
	if c.HasFourBitBus() {
		c.midByte = !c.midByte
		if c.midByte {
			c.highNibble = bus & 0xF0
			return
		}
		bus = c.highNibble | bus>>4
	}
	switch {
	case isRead && rs:
		c.step(c.entry&lcdIncrement != 0)
	case !isRead:
		c.Take(bus, rs)
	}
}

// Take implements CommandChip. It runs an instruction or stores a character even while the chip is
// busy, since real chips may be much faster than the datasheet says. It warns where none would have been ready.
func (c *LCD) Take(value byte, isData bool) {
	now := c.kernel.Now()
	if left := c.busyUntil - now; left > lcdClearTime*3/4 && c.usage.isSetUp() {
		c.kernel.Warn("HD44780: a byte comes too soon after Clear or Home, and a real display would lose it; wait 1.52 ms")
	}
	c.busyUntil = now + lcdInstructionTime
	c.logByte(either(isData, dataBytes, commandBytes), value)
	c.usage.note(c, value, isData)
	if !isData {
		c.runInstruction(value)
		c.reception.noteRunning(c.Running())
		return
	}
	*c.cell() = value
	c.reception.noteDraw(now, value != ' ' && !c.inCGRAM)
	c.step(c.entry&lcdIncrement != 0)
	if c.entry&lcdEntryShifts != 0 && !c.inCGRAM {
		c.shiftDisplay(c.entry&lcdIncrement == 0)
	}
}

func (c *LCD) runInstruction(code byte) {
	switch {
	case code >= LCDSetDDRAM:
		c.address, c.inCGRAM = code-LCDSetDDRAM, false
	case code >= LCDSetCGRAM:
		c.address, c.inCGRAM = code-LCDSetCGRAM, true
	case code >= LCDFunctionSet:
		c.function = code - LCDFunctionSet
	case code >= lcdShift|lcdShiftDisplay:
		c.shiftDisplay(code&lcdShiftRight != 0)
	case code >= lcdShift:
		c.step(code&lcdShiftRight != 0)
	case code >= LCDDisplayControl:
		c.display = code - LCDDisplayControl
	case code >= LCDEntryMode:
		c.entry = code - LCDEntryMode
	case code >= LCDHome:
		c.address, c.inCGRAM, c.shifted, c.busyUntil = 0, false, 0, c.kernel.Now()+lcdClearTime
	case code == LCDClear:
		c.clear()
		c.busyUntil = c.kernel.Now() + lcdClearTime
	}
}

func (c *LCD) clear() {
	for i := range c.ddram {
		c.ddram[i] = ' '
	}
	c.address, c.inCGRAM, c.shifted = 0, false, 0
	c.entry |= lcdIncrement
}

// cell is the byte at the address counter.
func (c *LCD) cell() *byte {
	if c.inCGRAM {
		return &c.cgram[c.address]
	}
	return &c.ddram[c.address]
}

func (c *LCD) hasTwoLines() bool { return c.function&LCDTwoLines != 0 }

// step moves the address counter by one. In the DDRAM, the end of each line leads to the start of the next.
func (c *LCD) step(forwards bool) {
	const lineLength = lcdCells / 2
	next, last := c.address-1, byte(lcdCells-1)
	if forwards {
		next = c.address + 1
	}
	if c.hasTwoLines() {
		last = lcdSecondLine + lineLength - 1
	}
	switch {
	case c.inCGRAM:
		next %= byte(len(c.cgram))
	case forwards && c.address == last:
		next = 0
	case !forwards && c.address == 0:
		next = last
	case c.hasTwoLines() && forwards && next == lineLength:
		next = lcdSecondLine
	case c.hasTwoLines() && !forwards && c.address == lcdSecondLine:
		next = lineLength - 1
	}
	c.address = next % byte(len(c.ddram))
}

func (c *LCD) shiftDisplay(rightwards bool) {
	if rightwards {
		c.shifted += lcdCells - 2
	}
	c.shifted = (c.shifted + 1) % lcdCells
	c.usage.hasShifted = true
}

// Wake applies a usual set-up, for a capture that began after the real one: on, with two lines and
// as wide a bus as is wired.
func (c *LCD) Wake() {
	c.function, c.display = LCDTwoLines, LCDOn
	if c.hasEightPins {
		c.function |= LCDEightBits
	}
}

// Running reports whether the display is on.
func (c *LCD) Running() bool { return c.display&LCDOn != 0 }

// received asks for the usual set-up, since any byte means something to this chip.
func (c *LCD) received() reception {
	r := c.reception
	r.hasRun = c.WasSetUp() && c.Running() && !c.usage.hadEarlyData &&
		(c.HasFourBitBus() || c.hasEightPins) && c.hasTwoLines() && c.entry == lcdIncrement
	return r
}

func (c *LCD) sleepWarning() (string, reception) {
	return "HD44780" + neverWoken + "send the instruction 0C, as a library's begin or display does", c.reception
}

// Registers gives the modes, and then the rows of each custom character that is not blank.
func (c *LCD) Registers() []string {
	lines := []string{fmt.Sprintf("display %s cursor %s blink %s bits %s lines %s %s %02X shift %d backlight %s",
		either(c.Running(), "on", "off"), either(c.display&lcdCursor != 0, "on", "off"), either(c.display&lcdBlink != 0, "on", "off"),
		either(c.HasFourBitBus(), "4", "8"), either(c.hasTwoLines(), "2", "1"),
		either(c.inCGRAM, "cgram", "ddram"), c.address, c.shifted, either(c.backlit, "on", "off"))}
	for code := range byte(lcdCustomCharacters) {
		if rows := c.glyph(code); rows != (glyph{}) {
			lines = append(lines, fmt.Sprintf("char %d % X", code, rows))
		}
	}
	return lines
}
