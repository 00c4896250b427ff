package avr

// runTo runs instructions that start before a cycle, and stops after the first one that may have
// rescheduled an event or requested an interrupt. It reports whether it met the idle detector's
// breakpoint.
func (m *MCU) runTo(limit int64) (atProbe bool) {
	for {
		in, address := m.execute(limit)
		if in == nil {
			return false
		}
		m.now = m.cycle - int64(in.cycles)
		switch in.runs {
		case opLDD, opLDInc, opLDDec, opLDS, opIN:
			if address == m.timers[0].tcnt && m.poll.isDue(m) && in.op == opIN {
				m.backUpTo(in)
				m.skipPolling()
				return false
			}
			m.data[in.d] = m.read(address)
			if int(address) >= len(m.io) {
				return false // after a warning, for which a debugger stops
			}
			switch r := &m.io[address]; {
			case r.port != nil:
				r.port.noteLoad(in.d)
			case r.readClearsFlag:
				return false
			}
		case opSTD, opSTInc, opSTDec, opSTS, opOUT:
			if m.store(address, m.data[in.d]) {
				return false
			}
		case opSBI, opCBI:
			others := m.data[in.k] &^ m.io[in.k].strobes
			if m.store(in.k, withBits(others, in.r, in.op == opSBI)) {
				return false
			}
		case opCountdown:
			m.skipCountdown(in, limit)
		case opErased:
			if m.runErased(in.pc) {
				return false
			}
		case opPinLookUp:
			m.notePinLookUp(in)
		case opUnvisited:
			m.backUpTo(in)
			m.noteVisit(in)
		case opHook:
			m.backUpTo(in)
			return m.runHooked(in)
		case opProbe:
			m.backUpTo(in)
			return true
		default:
			m.finish(in)
			return false
		}
	}
}

// backUpTo undoes the start of the instruction that execute has just returned.
func (m *MCU) backUpTo(in *instruction) { m.pc, m.cycle = in.pc, m.now }

// removeStandIn lets an instruction run again, except that the idle detector's breakpoint stays.
func (m *MCU) removeStandIn(in *instruction) {
	in.runs = in.op
	if in == m.idle.probed {
		in.runs = opProbe
	}
}

// store completes a write, and reports whether runTo must stop after it.
func (m *MCU) store(address uint16, v byte) (mustStop bool) {
	if int(address) < len(m.io) && m.io[address].drives != nil && !m.noShortcuts {
		return m.io[address].drives.writeDriver(address, v)
	}
	m.write(address, v)
	return true
}

// finish completes the rarer instructions that execute cannot.
func (m *MCU) finish(in *instruction) {
	switch in.op {
	case opSBIC, opSBIS:
		if set := m.read(in.k)&in.r != 0; set == (in.op == opSBIS) {
			m.pc, m.cycle = in.next.next.pc, m.cycle+int64(in.next.words)
		}
		if p := m.io[in.k].port; p != nil {
			p.noteTest(in.r)
		}
	case opPUSH:
		m.checkStack(m.pc, m.sp)
	case opCALL, opICALL, opEICALL:
		m.checkStack(m.lastJump, m.sp+m.returnAddressSize())
	case opSLEEP:
		m.power.sleep()
	case opWDR:
		m.watchdog.restart()
	case opSPM:
		m.warnUnmodelled("writing to flash (SPM)")
	case opInvalid:
		if m.crashes.invalidInstruction.isNew() {
			m.fault("%04X, %s, is not an instruction of this processor, and is skipped", m.program.word(in.pc), m.here())
		}
	}
}
