package avr

// register holds a peripheral's hooks for an I/O register. A register with neither read nor write
// acts as memory.
type register struct {
	read  func() byte
	write func(byte)
	// strobes are the bits that act when written as one, and so are not written back by SBI and CBI.
	strobes byte
	// readClearsFlag is set if a read may clear an interrupt's flag, and enablesInterrupt if a write may enable one.
	readClearsFlag, enablesInterrupt bool
	// port is set for a port's PIN register, and unit for a register whose clock PRR can stop.
	port *port
	// drives is set for a port's DDR and PORT registers.
	drives *port
	unit   *gatedUnit
}

// trap says which accesses to an I/O register make execute stop for the peripheral.
type trap uint8

const (
	trapRead trap = 1 << iota
	trapWrite
	// trapChange stops only for a write of a new value. digitalWrite and its like often rewrite a
	// register with the value that it has.
	trapChange
)

// onRead has f answer reads. If the answer can change with no event, or the read has an
// effect, f must tell the idle detector.
func (m *MCU) onRead(address uint16, f func() byte) {
	m.io[address].read = f
	m.traps[address] |= trapRead
}

// trapReads turns onRead's function on or off. While it is off, a read returns the byte in data.
func (m *MCU) trapReads(address uint16, on bool) {
	m.traps[address] = withBits(m.traps[address], trapRead, on)
}

// onWrite has f handle writes. It is up to f to store the value in data.
func (m *MCU) onWrite(address uint16, f func(byte)) {
	m.io[address].write = f
	m.traps[address] |= trapWrite
}

// mapSetting maps a register that stores its writable bits. changed, unless nil, is called after
// each new value.
func (m *MCU) mapSetting(address uint16, writable byte, changed func()) {
	m.io[address].write = func(v byte) {
		m.data[address] = v & writable
		if changed != nil {
			changed()
		}
	}
	m.traps[address] |= trapChange
}

// flagRegister maps interrupt flags, which are cleared by writing ones.
func (m *MCU) flagRegister(address uint16) {
	m.onWrite(address, func(v byte) { m.data[address] &^= v })
	m.io[address].strobes = 0xFF
}

func (m *MCU) mapCore() {
	m.onRead(regSREG, func() byte { return m.sreg })
	m.onWrite(regSREG, func(v byte) {
		if v&^m.sreg&flagI != 0 {
			m.enabledAt = m.cycle
		}
		m.sreg = v
	})
	m.onRead(regSPL, func() byte { return byte(m.sp) })
	m.onRead(regSPH, func() byte { return byte(m.sp >> 8) })
	m.onWrite(regSPH, func(v byte) { m.sp = uint16(v)<<8 | m.sp&0xFF })
	m.onWrite(regSPL, m.setStackLow)
	if m.arduino.hasRAMPZ() {
		m.mapSetting(regRAMPZ, byte(m.pcMask>>15), nil)
	}
	if m.arduino.hasLongPC() {
		m.mapSetting(regEIND, byte(m.pcMask>>16), nil)
	}
	m.mapUnmodelled()
}

func (m *MCU) read(address uint16) byte {
	switch {
	case address > m.arduino.ramEnd:
		m.warnOutsideRAM(address)
		return 0
	case !m.isPlainLoad(address):
		return m.io[address].read()
	}
	return m.data[address]
}

func (m *MCU) write(address uint16, v byte) {
	switch {
	case address > m.arduino.ramEnd:
		m.warnOutsideRAM(address)
	case m.isPlainStore(address, v):
		m.data[address] = v
	case address >= m.arduino.ramStart:
		m.writeBreakValue(address, v)
	case m.power.takesWrite(address):
		m.idle.disturb()
		m.stall.touched = m.stall.touched || m.isPeripheral(address)
		r := &m.io[address]
		r.write(v)
		if r.enablesInterrupt {
			m.findEnabled()
		}
	}
}

// withBits returns a value with some bits set or cleared.
func withBits[T ~uint8](value, mask T, set bool) T {
	if set {
		return value | mask
	}
	return value &^ mask
}

func (m *MCU) isSet(f field) bool { return m.data[f.address]&f.mask != 0 }

// ioWord returns a pair of I/O registers, given the address of the low byte.
func (m *MCU) ioWord(low uint16) uint16 { return uint16(m.data[low+1])<<8 | uint16(m.data[low]) }
