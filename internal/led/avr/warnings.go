package avr

import (
	"fmt"

	"tetris/internal/led/sim"
)

// warning identifies a warning, so that it is given only once. It has a fault, and the pin or
// vector that it is about.
type warning struct {
	fault   string
	subject int
}

// isNew reports whether a warning has yet to be given, and marks it as given.
func (m *MCU) isNew(fault string, subject int) bool {
	w := warning{fault, subject}
	if m.warned[w] {
		return false
	}
	m.warned[w] = true
	return true
}

// crashWarnings stands in for isNew with the faults that a crashed program makes at nearly every
// instruction, where looking in a map would take most of the simulation's time.
type crashWarnings struct{ erasedFlash, invalidInstruction, outsideRAM once }

// once is set when a warning has been given.
type once bool

func (given *once) isNew() bool {
	wasGiven := *given
	*given = true
	return !bool(wasGiven)
}

func (m *MCU) warn(format string, args ...any) {
	m.advanceKernel()
	m.kernel.Warn(m.arduino.Device.Name + ": " + fmt.Sprintf(format, args...))
}

// fault warns of something that has broken the program, and stops the processor if a debugger is attached.
func (m *MCU) fault(format string, args ...any) {
	m.advanceKernel()
	m.reportFailedAllocation() // which may be the cause
	text := fmt.Sprintf(format, args...)
	m.reportFault(m.kernel.Now(), text)
	m.stopForFault(text)
}

func (m *MCU) reportFault(at sim.Time, text string) {
	m.kernel.Report(sim.Warning{At: at, Text: m.arduino.Device.Name + ": " + text, IsFault: true})
}

// here returns the place of the instruction that has just run, which must not have been a jump.
func (m *MCU) here() Backtrace {
	if m.at(m.pc-2).words == 2 {
		return m.backtrace(m.pc-2, m.sp)
	}
	return m.backtrace(m.pc-1, m.sp)
}

// where returns the place of an instruction that ran earlier, without its callers.
func (m *MCU) where(pc codeAddress) Backtrace { return m.backtrace(pc, m.arduino.ramEnd) }

func (m *MCU) checkHandler(v vector) {
	if !m.hasHandler(v) && m.isNew("no handler", int(v)) {
		m.fault("an interrupt with no handler, %s, restarts the program: add ISR(%s_vect), or do not enable it",
			m.Backtrace(), m.arduino.vectors[v])
	}
}

func (m *MCU) warnOutsideRAM(address uint16) {
	if m.crashes.outsideRAM.isNew() {
		m.fault("address 0x%04X, used %s, is past the end of RAM: look for a bad pointer or index", address, m.here())
	}
}

// warnIgnored names a write that the chip drops, which on a real board nothing would show.
func (m *MCU) warnIgnored(target, reason string) {
	if m.isNew(target+reason, 0) {
		m.warn("a write to %s %s is ignored: %s", target, m.here(), reason)
	}
}

func (m *MCU) warnUnmodelled(feature string) {
	if m.isNew(feature, 0) {
		m.warn("%s is not modelled; it is first used %s", feature, m.here())
	}
}

const mcucrIVSEL = 0x02

const comparator = "the analogue comparator"

// unmodelledConfig has the registers of the features that are not simulated.
type unmodelledConfig struct{ acsr, assr, spmcsr, xmcra uint16 }

// mapUnmodelled warns when a program sets a bit that turns on a feature that is not simulated.
func (m *MCU) mapUnmodelled() {
	c := m.arduino.unmodelled
	for _, r := range []struct {
		address        uint16
		writable, bits byte
		feature        string
	}{
		{c.acsr, 0xCF, 0x0C, comparator},
		{c.assr, 0x60, 0x60, "timer 2's own crystal (ASSR)"},
		{c.xmcra, 0xFF, 0x80, "external memory (XMCRA)"},
		{c.spmcsr, 0x00, 0xBF, "writing to flash, or reading the fuses or signature (SPMCSR)"},
	} {
		if r.address == 0 { // the device has no such register
			continue
		}
		m.onWrite(r.address, func(v byte) {
			m.data[r.address] = v & r.writable
			if v&r.bits != 0 {
				m.warnUnmodelled(r.feature)
			}
		})
	}
	m.onRead(c.acsr, func() byte {
		const aco = 0x20
		if m.testedBits(m.at(m.pc-1).d)&aco != 0 {
			m.warnUnmodelled(comparator)
		}
		return m.data[c.acsr]
	})
}
