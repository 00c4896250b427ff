package avr

import (
	"encoding/binary"
	"math/bits"
)

// addressSpace is the size of the CPU's tables. Any 16-bit index is within them, so
// execute needs no bounds checks, whatever the sizes of the device's memories.
const addressSpace = 1 << 16

// maxFlashWords is the size of the largest flash. Masking an index with it also spares a bounds check.
const maxFlashWords = 1 << 17

// codeAddress is an address in flash, in words.
type codeAddress uint32

// cpu is all that an instruction can reach without a peripheral.
type cpu struct {
	// data comes first, which makes the machine code for every access to a register shorter.
	data [addressSpace]byte `snapshot:"-"`
	// The flags' tables are here and not global, so that execute reaches everything from one register.
	alu
	// dataMask wraps a wild stack pointer, and pcMask wraps the program counter.
	dataMask uint16
	pcMask   codeAddress
	// longPC is set if a return address takes three bytes.
	longPC bool
	// pc is in words, and only the bits in pcMask count.
	pc   codeAddress
	sp   uint16
	sreg byte
	// cycle is when the next instruction starts.
	cycle int64
	// pending has the interrupts that are requested.
	pending vectorSet
	// enabledAt is the cycle after I was last set. One more instruction runs from there.
	enabledAt int64
	// stackFloor is the lowest that sp may go without setting a record for the use of RAM.
	stackFloor uint16
	// lastJump is the address of the latest jump, call or return, which a warning about a wild jump names.
	lastJump codeAddress

	// code has each word of flash, decoded.
	code []instruction `snapshot:"-"`

	// memory is the part of data that a program can change: registers, I/O, RAM and the reach of a wild stack.
	// ioTraps is the part of traps that can change. A snapshot saves only these parts.
	memory  []byte
	ioTraps []trap

	traps [addressSpace]trap `snapshot:"-"`
	// flash is what LPM and ELPM read. A flash smaller than Z's range repeats in it, since addresses wrap.
	flash [2 * maxFlashWords]byte `snapshot:"-"`
}

// load decodes every word of flash, since a jump may land on any of them.
func (c *cpu) load(p *Program) {
	c.alu, c.pcMask, c.dataMask = newALU(), p.pcMask(), 1<<bits.Len16(p.Arduino.ramEnd)-1
	c.longPC = p.Arduino.hasLongPC()
	c.memory, c.ioTraps = c.data[:int(c.dataMask)+1], c.traps[:p.Arduino.ramStart]
	c.code = make([]instruction, len(p.flash)/2)
	for pc := range codeAddress(len(c.code)) {
		c.code[pc] = p.instruction(pc)
	}
	for pc := range codeAddress(len(c.code)) {
		c.markCountdown(pc)
		in := c.at(pc)
		in.runs, in.pc, in.next, in.jump = in.op, pc, c.at(pc+codeAddress(in.words)), c.at(in.target)
	}
	for i := 0; i < max(addressSpace, len(p.flash)); i += len(p.flash) {
		copy(c.flash[i:], p.flash)
	}
	for i := int(p.Arduino.ramEnd) + 1; i < addressSpace; i++ {
		c.traps[i] = trapRead | trapWrite
	}
}

func (c *cpu) at(pc codeAddress) *instruction { return &c.code[pc&c.pcMask] }

// word returns a pair of registers. They are read a byte at a time, and added so that the compiler
// leaves them so, because the host stalls on a word whose bytes were just written separately.
func (c *cpu) word(low uint8) uint16 { return uint16(c.data[low]) + uint16(c.data[int(low)+1])<<8 }

func (c *cpu) setWord(low uint8, v uint16) { binary.LittleEndian.PutUint16(c.data[low:][:2], v) }

// extendedZ is the Z pointer with RAMPZ or EIND as its third byte.
func (c *cpu) extendedZ(high uint8) uint32 { return uint32(c.data[high])<<16 | uint32(c.word(regZ)) }

// returnAddressSize is how many bytes a call pushes.
func (c *cpu) returnAddressSize() uint16 { return 2 + uint16(withBits[uint8](0, 1, c.longPC)) }

// pushAddress pushes a return address, which must be within pcMask.
func (c *cpu) pushAddress(pc codeAddress) {
	sp := c.sp
	c.data[sp&c.dataMask], c.data[(sp-1)&c.dataMask] = byte(pc), byte(pc>>8)
	if c.longPC {
		c.data[(sp-2)&c.dataMask] = byte(pc >> 16)
		sp--
	}
	c.sp = sp - 2
}

func (c *cpu) popAddress() (high codeAddress) {
	sp := c.sp + 2
	if c.longPC {
		high = codeAddress(c.data[(sp-1)&c.dataMask]) << 16
		sp++
	}
	c.sp = sp
	return high | codeAddress(c.data[(sp-1)&c.dataMask])<<8 | codeAddress(c.data[sp&c.dataMask])
}

// isPlainLoad reports whether a read concerns no peripheral, so that data has the answer.
func (c *cpu) isPlainLoad(address uint16) bool { return c.traps[address]&trapRead == 0 }

// isPlainStore reports whether a write concerns no peripheral.
func (c *cpu) isPlainStore(address uint16, v byte) bool {
	t := c.traps[address]
	return t == 0 || t&trapWrite == 0 && (t&trapChange == 0 || c.data[address] == v)
}
