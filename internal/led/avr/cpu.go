package avr

import "encoding/binary"

const (
	flashWords = FlashSize / 2
	pcMask     = flashWords - 1
	// dataMask keeps a wild stack pointer inside data without a test on every push.
	dataMask = 0xFFF
)

// cpu is all that an instruction can reach without a peripheral.
type cpu struct {
	// The flags' tables are here and not global, so that execute reaches everything from one register.
	alu
	data [dataMask + 1]byte
	// pc is in words. Only its bits in pcMask count.
	pc, sp uint16
	sreg   byte
	// cycle is when the next instruction starts.
	cycle int64
	// pending has a bit for each vector that is requested.
	pending uint32
	// enabledAt is the cycle after I was last set. One more instruction runs from there.
	enabledAt int64
	// stackFloor is the lowest that sp may go before the stack has overwritten a variable.
	stackFloor uint16
	// lastJump is the address of the latest jump, call or return, to blame for a wild one.
	lastJump uint16

	traps [ramStart]trap
	flash [FlashSize]byte
	code  [flashWords]instruction
	// fetch points at each of code. Given an index, the compiler would work out the address anew for every operand.
	fetch [flashWords]*instruction
}

// load decodes every word, since a jump may land on any.
func (c *cpu) load(p *Program) {
	c.alu, c.flash = newALU(), p.flash
	for pc := range uint16(flashWords) {
		c.code[pc], c.fetch[pc] = p.instruction(pc), &c.code[pc]
	}
	for pc := range uint16(flashWords) {
		c.code[pc].skip = c.at(pc + 1).words
		c.markCountdown(pc)
	}
	c.stackFloor = p.variablesEnd - 1
}

func (c *cpu) at(pc uint16) *instruction { return &c.code[pc&pcMask] }

// word returns a pair of registers.
func (c *cpu) word(low uint8) uint16 { return binary.LittleEndian.Uint16(c.data[low:][:2]) }

func (c *cpu) setWord(low uint8, v uint16) { binary.LittleEndian.PutUint16(c.data[low:][:2], v) }

func (c *cpu) pushAddress(pc uint16) {
	sp := c.sp
	c.data[sp&dataMask], c.data[(sp-1)&dataMask] = byte(pc), byte(pc&pcMask>>8)
	c.sp = sp - 2
}

func (c *cpu) popAddress() uint16 {
	sp := c.sp + 2
	c.sp = sp
	return uint16(c.data[(sp-1)&dataMask])<<8 | uint16(c.data[sp&dataMask])
}

// isPlainLoad reports whether data has the answer to a read.
func (c *cpu) isPlainLoad(address uint16) bool {
	return address-ramStart <= ramEnd-ramStart || address < ramStart && c.traps[address]&trapRead == 0
}

// isPlainStore reports whether a write concerns no peripheral.
func (c *cpu) isPlainStore(address uint16, v byte) bool {
	if address >= ramStart {
		return address <= ramEnd
	}
	t := c.traps[address]
	return t&trapWrite == 0 && (t&trapChange == 0 || c.data[address] == v)
}
