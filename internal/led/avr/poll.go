package avr

import "bytes"

// Arduino's delay, and a wait on micros, read timer 0's count on every lap, so they are never
// idle. But they only add, subtract and compare the count. One lap is run under a dependence
// analysis, which shows how far the count can rise before the lap takes another path, and that no
// value derived from the count outlives the next lap. The laps until then are skipped, except the
// last, which is run to set the registers.

const (
	maxPollLap = 512
	// The cycles between attempts double with each failure.
	minPollBackoff = 32
	maxPollBackoff = 1 << 16
)

type pollDetector struct {
	next, backoff int64
	// carried has the bits that depended on the count at the end of the last lap examined.
	carried registerBits
	dependence
}

// isDue reports whether to examine the loop that is about to read the count.
func (p *pollDetector) isDue(m *MCU) bool {
	return m.now >= p.next && m.pending == 0 && !m.idle.probing && !m.noShortcuts
}

// skipPolling starts at an IN from TCNT0, and runs at least that instruction.
func (m *MCU) skipPolling() {
	p, d := &m.poll, &m.idle
	d.probing = true
	start := m.cycle
	until, proved := m.provePolling()
	if lap := m.cycle - start; proved && until-m.cycle >= 2*lap {
		m.skip(((until-m.cycle)/lap - 1) * lap)
		for end := m.cycle + lap; m.cycle < end; {
			m.runTo(end)
		}
		// The first lap after until takes another path, so it is not worth examining.
		p.backoff, p.next, d.nextProbe = 0, until+lap, until+maxBackoff
	} else {
		p.backoff = min(max(2*p.backoff, minPollBackoff), maxPollBackoff)
		p.next = m.cycle + p.backoff
	}
	d.probing = false
}

// provePolling runs a lap, and reports whether every lap that ends by the cycle until would take
// the same path.
func (m *MCU) provePolling() (until int64, proved bool) {
	p, d, timer := &m.poll, &m.idle, &m.timers[0]
	pc, sp, sreg, limit := m.pc&m.pcMask, m.sp, m.sreg, m.cycle+maxPollLap
	copy(d.memory, m.memory)
	m.runTo(m.cycle + 1)
	if !timer.running || timer.down {
		return 0, false
	}
	p.lowestSP, p.highestSP = m.arduino.ramStart+2, m.arduino.ramEnd
	p.begin(p.carried, m.at(pc).d, timer.quietClocks)
	firstTick, tickShift := timer.cycleAfter(0), timer.shift
	d.stableUntil = min(m.end, m.events.next)
	for m.pc&m.pcMask != pc {
		if m.cycle >= min(limit, d.stableUntil) {
			return 0, false
		}
		if !p.follow(&m.cpu, m.at(m.pc)) {
			p.carried = registerBits{} // which may be from another loop
			return 0, false
		}
		m.runTo(m.cycle + 1)
	}
	assumed := p.carried
	varying, fresh := p.end()
	p.carried = varying
	if !fresh || varying != assumed {
		return 0, false
	}
	for r, bits := range &assumed.registers {
		d.memory[r] = d.memory[r]&^bits | m.data[r]&bits
	}
	same := m.sp == sp && (m.sreg^sreg)&^assumed.flags == 0 && bytes.Equal(m.memory, d.memory)
	return min(d.stableUntil, firstTick+p.safeTicks<<tickShift), same
}
