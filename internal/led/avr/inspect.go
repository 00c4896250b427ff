package avr

import (
	"bytes"
	"slices"

	"tetris/internal/led/debuginfo"
	"tetris/internal/led/snapshot"
)

// Registers is the state of the CPU, in the order and the sizes that gdb has.
type Registers struct {
	R    [32]byte
	SREG byte
	SP   uint16
	// PC is in bytes.
	PC uint32
}

// Registers returns the state of the CPU.
func (m *MCU) Registers() Registers {
	return Registers{[32]byte(m.data[:]), m.sreg, m.sp, 2 * uint32(m.pc&m.pcMask)}
}

// SetRegisters changes the state of the CPU.
func (m *MCU) SetRegisters(r Registers) {
	copy(m.data[:], r.R[:])
	m.sreg, m.sp, m.pc = r.SREG, r.SP, codeAddress(r.PC/2)&m.pcMask
}

// memoryAt returns some bytes of flash, the data space or the EEPROM, or nil if they are not all there.
func (m *MCU) memoryAt(address uint32, size int) []byte {
	memory := m.program.flash
	switch {
	case address >= debuginfo.EEPROMSpace:
		memory, address = m.eeprom.cells, address-debuginfo.EEPROMSpace
	case address >= debuginfo.DataSpace:
		memory, address = m.data[:int(m.arduino.ramEnd)+1], address-debuginfo.DataSpace
	}
	if uint64(address)+uint64(size) > uint64(len(memory)) {
		return nil
	}
	return memory[address:][:size]
}

// ReadMemory implements debuginfo.Memory. Reading a peripheral's register has no effect on the peripheral.
func (m *MCU) ReadMemory(address uint32, buffer []byte) bool {
	memory := m.memoryAt(address, len(buffer))
	copy(buffer, memory)
	var before *snapshot.Snapshot
	for i := range memory {
		register := address + uint32(i) - debuginfo.DataSpace
		// Reading ACSR changes nothing, but may give a warning.
		if register >= uint32(len(m.io)) || m.isPlainLoad(uint16(register)) || uint16(register) == m.arduino.unmodelled.acsr {
			continue
		}
		if before == nil {
			before = snapshot.Take(m)
			defer before.Restore()
		}
		buffer[i] = m.read(uint16(register))
	}
	return memory != nil
}

// WriteMemory is the reverse of ReadMemory. A write to a peripheral's register acts as the program's would.
// Flash, which other processors may share, takes only what it already holds.
func (m *MCU) WriteMemory(address uint32, data []byte) bool {
	switch {
	case m.memoryAt(address, len(data)) == nil:
		return false
	case address >= debuginfo.EEPROMSpace:
		copy(m.memoryAt(address, len(data)), data)
		if m.config.OnEEPROM != nil {
			m.config.OnEEPROM(m.eeprom.cells)
		}
	case address >= debuginfo.DataSpace:
		for i, v := range slices.Backward(data) { // a 16-bit register takes its high byte first
			m.write(uint16(address)+uint16(i), v)
		}
	default:
		return bytes.Equal(m.memoryAt(address, len(data)), data)
	}
	return true
}
