package avr

import (
	"math/bits"
	"slices"
)

// vector is an interrupt's place in the vector table. The lowest has priority.
type vector uint8

// vectorSet has a bit for each vector.
type vectorSet uint64

// interruptSource says when an interrupt is requested: while its enable bit and its flag are both set.
type interruptSource struct {
	vector       vector
	enable, flag field
	// keepsFlag is set if entering the handler does not clear the flag.
	keepsFlag bool
	// whileClear is set if the interrupt is requested while the flag is clear.
	whileClear bool
	// wakesFrom is the deepest sleep that the interrupt ends.
	wakesFrom sleepDepth
}

// interrupts is the interrupt controller.
type interrupts struct {
	// sources is indexed by vector. enabled lists the few that the program has enabled,
	// so that only those are looked at between instructions.
	sources []interruptSource
	enabled []*interruptSource
	// lowLevels has each external interrupt that is set to sense a low level, and does.
	lowLevels vectorSet
	// handlerSP is the stack pointer with which the latest handler began.
	handlerSP uint16
}

// interruptCycles is the time to push the program counter and reach a vector.
const interruptCycles = 4

// addInterrupt connects a peripheral's interrupt to the vector with a name.
func (m *MCU) addInterrupt(name string, source interruptSource) vector {
	i := slices.Index(m.arduino.vectors, name)
	if i < 0 {
		panic("the " + m.arduino.Device.Name + " has no vector " + name) // a mistake in the device's literal
	}
	source.vector = vector(i)
	m.interrupts.sources[i] = source
	m.io[source.enable.address].enablesInterrupt = true
	for depth := range source.wakesFrom + 1 {
		m.power.wakers[depth] |= 1 << i
	}
	return source.vector
}

// findEnabled must follow any change that may set an enable bit.
func (m *MCU) findEnabled() {
	c := &m.interrupts
	c.enabled = c.enabled[:0]
	for i := range c.sources {
		if source := &c.sources[i]; m.isSet(source.enable) {
			c.enabled = append(c.enabled, source)
		}
	}
}

// raise sets an interrupt's flag.
func (m *MCU) raise(v vector) {
	if flag := m.interrupts.sources[v].flag; !m.isSet(flag) {
		m.data[flag.address] |= flag.mask
		m.adc.trigger(v)
	}
}

// requests returns the interrupts that are both enabled and flagged.
func (m *MCU) requests() (requested vectorSet) {
	for _, source := range m.interrupts.enabled {
		bit := vectorSet(1) << (source.vector & 63)
		if (m.isSet(source.flag) != source.whileClear || m.interrupts.lowLevels&bit != 0) && m.isSet(source.enable) {
			requested |= bit
		}
	}
	return requested
}

// interrupt enters the handler of the pending interrupt that has priority.
func (m *MCU) interrupt() {
	v := vector(bits.TrailingZeros64(uint64(m.pending)))
	if source := &m.interrupts.sources[v]; !source.keepsFlag {
		m.data[source.flag.address] &^= source.flag.mask
	}
	if v == m.watchdog.vector {
		m.watchdog.interrupted()
	}
	m.checkHandler(v)
	m.pushAddress(m.pc & m.pcMask)
	m.checkStack(m.pc, m.sp+m.returnAddressSize())
	m.checkWatchpoints(dataAccess{address: m.sp + 1, size: m.returnAddressSize(), writes: true})
	m.lastJump, m.pc = m.pc, 2*codeAddress(v)
	m.sreg &^= flagI
	m.interrupts.handlerSP = m.sp
	m.cycle += interruptCycles + int64(m.arduino.longPCCycles())
}

// isVector reports whether an instruction is an interrupt's entry in the vector table.
func (m *MCU) isVector(pc codeAddress) bool { return pc > 0 && int(pc) < 2*len(m.arduino.vectors) }

// hasHandler looks for avr-libc's default, which is a jump to a jump to the reset vector.
func (m *MCU) hasHandler(v vector) bool {
	entry := m.at(2 * codeAddress(v))
	restarts := entry.op == opJMP && (entry.target == 0 || m.at(entry.target).op == opJMP && m.at(entry.target).target == 0)
	return !restarts && entry.op != opErased
}
