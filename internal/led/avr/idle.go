package avr

import "bytes"

// A loop is idle if it comes back to the same instruction with the same registers and memory,
// having changed no peripheral and read nothing that changes by itself. It must then repeat
// exactly until the next event, so whole laps can be skipped. That covers waiting on a pin, on a
// flag or on millis, through any depth of calls. A probe is one attempt to show that the program
// is in such a loop.

const (
	// A probe gives up after maxLap cycles, or after maxVisits visits to the instruction at which it began.
	maxLap    = 4096
	maxVisits = 16
	// The cycles between probes double with each failure, so that a busy program pays little.
	minBackoff = 128
	maxBackoff = 8192
	// A probe is not worth its cost when the next event is nearer than this.
	minSkip = 256
	// A countdown's last few laps are quicker to run than to skip.
	fewestLapsToSkip = 6
)

type idleDetector struct {
	nextProbe, backoff int64
	// skipped counts the cycles that have passed with no instruction being run, and events the peripherals' events.
	skipped, events int64
	// stableUntil is the first cycle at which something that the probe has read may differ.
	stableUntil int64
	// probing is set while a lap is being examined.
	probing bool
	// memory is as the probe found it, and probed is the instruction that has its breakpoint, if any has.
	memory []byte
	probed *instruction
}

// disturb records that the current lap has changed something or seen a change, and so is not idle.
func (d *idleDetector) disturb() { d.stableUntil = 0 }

// expires records that a value just read holds only before a cycle.
func (d *idleDetector) expires(cycle int64) { d.stableUntil = min(d.stableUntil, cycle) }

func (m *MCU) skip(cycles int64) {
	m.cycle += cycles
	m.idle.skipped += cycles
}

// Work says what the run has cost to simulate, in cycles of a program that never waits. Unlike a clock, it gives the
// same on every machine.
func (m *MCU) Work() int64 {
	const cyclesForAnEvent = 8
	return m.cycle - m.idle.skipped + cyclesForAnEvent*m.idle.events
}

// probe runs like runTo, and skips toward the limit if it finds the program idle.
func (m *MCU) probe(limit int64) {
	d := &m.idle
	if m.debugger.isAttached || m.stall.trace.stepsLeft > 0 {
		m.runObserved(limit)
		return
	}
	if limit-m.cycle < minSkip {
		m.runTo(limit)
		return
	}
	start := m.cycle
	d.stableUntil, d.probing = limit, true
	defer func() { d.probing = false }()
	if m.runLap(min(limit, start+maxLap)) && d.stableUntil > m.cycle {
		lap := m.cycle - start
		skipped := (d.stableUntil - m.cycle) / lap * lap
		if m.enabledAt > start {
			m.enabledAt += skipped
		}
		m.skip(skipped)
		if skipped >= minSkip {
			d.backoff = 0
		}
		d.nextProbe = d.stableUntil + minBackoff
		return
	}
	d.backoff = min(max(2*d.backoff, minBackoff), maxBackoff)
	d.nextProbe = m.cycle + d.backoff
}

// runLap reports whether the program came back to its present state before a cycle.
func (m *MCU) runLap(limit int64) bool {
	d := &m.idle
	copy(d.memory, m.memory)
	start, sp, sreg := m.at(m.pc), m.sp, m.sreg
	undisturbed := func() bool {
		return m.cycle < min(limit, d.stableUntil) && (m.pending == 0 || m.sreg&flagI == 0)
	}
	for range maxVisits {
		m.runTo(m.cycle + 1)
		m.setProbe(start)
		arrived := false
		for !arrived && undisturbed() {
			arrived = m.runTo(limit)
		}
		m.removeProbe()
		if !arrived {
			return false
		}
		if m.sp == sp && m.sreg == sreg && bytes.Equal(m.memory, d.memory) {
			return true
		}
	}
	return false
}

// setProbe puts the breakpoint on an instruction. Any other stand-in there is met first.
func (m *MCU) setProbe(in *instruction) {
	m.idle.probed = in
	if in.runs == in.op {
		in.runs = opProbe
	}
}

func (m *MCU) removeProbe() {
	if in := m.idle.probed; in.runs == opProbe {
		in.runs = in.op
	}
	m.idle.probed = nil
}

// markCountdown looks for the loops of delayMicroseconds and _delay_ms: a BRNE back over
// instructions that only take one from a counter. It stores the number of those instructions in
// the branch's d, and the counter's lowest register in its k.
func (c *cpu) markCountdown(pc codeAddress) {
	branch := c.at(pc)
	length := pc - branch.target
	if branch.op != opBRBC || branch.r != flagZ || length < 1 || length > 4 || branch.target > pc {
		return
	}
	body := c.code[branch.target:pc]
	switch first := body[0]; {
	case first.op == opSUBI && first.r == 1:
		used := uint32(1) << first.d
		for _, in := range body[1:] {
			if in.op != opSBCI || in.r != 0 || used>>in.d&1 != 0 {
				return
			}
			used |= 1 << in.d
		}
	case length == 1 && (first.op == opDEC || first.op == opSBIW && first.r == 1):
	default:
		return
	}
	branch.op, branch.d, branch.k = opCountdown, uint8(length), uint16(body[0].d)
}

// skipCountdown skips laps of a loop that markCountdown found, starting from the top of the loop.
// It leaves at least one lap to run before the limit, which sets the flags correctly.
func (m *MCU) skipCountdown(branch *instruction, limit int64) {
	if m.noShortcuts || m.debugger.isAttached {
		return
	}
	registers, lap := make([]uint8, 0, 4), int64(2)
	for i := range codeAddress(branch.d) {
		in := m.at(branch.target + i)
		switch {
		case in == m.idle.probed:
			return
		case in.op == opSBIW:
			registers = append(registers, in.d, in.d+1)
		default:
			registers = append(registers, in.d)
		}
		lap += int64(in.cycles)
	}
	var counter int64
	for i, r := range registers {
		counter |= int64(m.data[r]) << (8 * i)
	}
	laps := min(counter, (limit-m.cycle)/lap) - 1
	if laps <= 0 {
		return
	}
	m.skip(laps * lap)
	for i, r := range registers {
		m.data[r] = byte((counter - laps) >> (8 * i))
	}
}
