package avr

import "math/bits"

// A program reads all eight pins of a port at once. This file works out which of them it cares about.

// lookAhead is how many instructions may come between a read and its mask.
const lookAhead = 8

// testedBits looks ahead for the mask that the program will apply to a register that it has just
// loaded. digitalRead has the mask in another register by then. The result is zero if no mask is
// found.
func (m *MCU) testedBits(register uint8) byte {
	var stale uint32 // registers that will have changed from what they hold now
	pc := m.pc
	for range lookAhead {
		in := m.at(pc)
		pc += codeAddress(in.words)
		switch in.op {
		case opANDI, opSBRC, opSBRS, opBST:
			if in.d == register {
				return in.r
			}
		case opAND:
			other := in.d ^ in.r ^ register
			switch {
			case in.d != register && in.r != register:
			case in.d == in.r: // TST, which compilers use for the sign bit
				return 0x80
			case stale>>other&1 == 0:
				return m.data[other]
			}
		case opCOM:
			if in.d == register {
				continue
			}
		case opMOV, opLDI, opLDD, opLDS, opIN, opEOR, opNOP:
		default:
			return 0
		}
		if in.d == register {
			return 0
		}
		stale |= 1 << in.d
	}
	return 0
}

// readSite is an instruction that reads a port.
type readSite struct {
	pc   codeAddress
	port *port
}

// siteHistory counts the reads at a site, and has the bits that have been seen to matter there.
type siteHistory struct {
	reads uint
	mask  byte
}

// decisiveBits finds the inputs that matter when testedBits cannot, as when the mask is in memory
// or the port is shifted in a loop. It is slow, so it looks again less and less often.
func (m *MCU) decisiveBits(p *port, register uint8) byte {
	// If more bits than this matter, the program is comparing or copying the whole port.
	const mostBits = 2
	site := readSite{m.pc, p}
	history := m.readSites[site]
	history.reads++
	if bits.OnesCount(history.reads) <= 2 {
		var steering, kept byte
		usual := m.glanceAhead(register, 0)
		for inputs := ^p.outputs; inputs != 0; inputs &= inputs - 1 {
			bit := inputs & -inputs
			other := m.glanceAhead(register, bit)
			steering, kept = withBits(steering, bit, other.place != usual.place), withBits(kept, bit, other != usual)
		}
		for _, mask := range []byte{steering, kept} {
			if bits.OnesCount8(mask) <= mostBits && mask != ^p.outputs {
				history.mask |= mask
			}
		}
	}
	m.readSites[site] = history
	return history.mask
}

// place is where the program is, and when.
type place struct {
	pc    codeAddress
	cycle int64
}

// outcome is where some instructions led, and what they left in the registers.
type outcome struct {
	place
	registers [32]byte
}

// glanceAhead returns where the next few instructions would lead if some bits of a register were
// flipped. It stops at any access to a peripheral other than a read of a port, and leaves the processor as it was.
func (m *MCU) glanceAhead(register uint8, flip byte) outcome {
	const cycles = 96
	copy(m.glanced, m.memory)
	pc, sp, sreg, cycle, enabledAt, lastJump := m.pc, m.sp, m.sreg, m.cycle, m.enabledAt, m.lastJump
	m.data[register] ^= flip
	for {
		in, address := m.execute(cycle + cycles)
		if in == nil || in.op != opIN || m.io[address].port == nil {
			break
		}
		m.data[in.d] = m.io[address].port.levels
	}
	reached := outcome{place{m.pc, m.cycle}, [32]byte(m.data[:])}
	copy(m.memory, m.glanced)
	m.pc, m.sp, m.sreg, m.cycle, m.enabledAt, m.lastJump = pc, sp, sreg, cycle, enabledAt, lastJump
	return reached
}
