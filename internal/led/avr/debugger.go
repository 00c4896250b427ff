package avr

import "slices"

// StopReason is why a processor has stopped for its debugger.
type StopReason uint8

// The reasons for a stop.
const (
	Halted StopReason = iota + 1
	Stepped
	AtBreakpoint
	AtWatchpoint
	// Faulted follows a fault that has broken the program.
	Faulted
)

// Stop says why a processor has stopped.
type Stop struct {
	Reason StopReason
	// Watchpoint is the watchpoint that was hit, and Address is the first of its bytes that was accessed.
	Watchpoint Watchpoint
	Address    uint16
	// Fault is the text of the warning.
	Fault string
}

// Watchpoint stops the processor after an instruction that accesses some bytes of the data space.
type Watchpoint struct {
	Address, Size   uint16
	OnRead, OnWrite bool
}

// debugger is the state of a processor that is being debugged. While a debugger is attached, no loops are
// skipped, and while there is a watchpoint, instructions run one at a time.
type debugger struct {
	isAttached  bool
	stop        Stop
	breakpoints map[codeAddress]bool
	watchpoints []Watchpoint
	// resumed is the instruction that the processor was stopped at. Until that has run, its
	// breakpoint does not count, and any interrupt's handler that comes first is not stepped through.
	resumed resumption
}

type resumption struct {
	isPending, isStep bool
	pc                codeAddress
	sp                uint16
}

// runHooked attends to a hooked instruction, and runs it unless it is a breakpoint. It reports as runTo does.
func (m *MCU) runHooked(in *instruction) (atProbe bool) {
	d, pc := &m.debugger, in.pc
	isResumed := d.resumed.isPending && pc == d.resumed.pc && m.sp >= d.resumed.sp
	if d.breakpoints[pc] && !isResumed {
		m.stop(Stop{Reason: AtBreakpoint})
		return false
	}
	m.noteAllocation(pc)
	m.removeStandIn(in)
	atProbe = m.runTo(m.cycle + 1)
	in.runs = opHook
	if isResumed {
		d.resumed.isPending = false
		m.unhook(pc)
		if d.resumed.isStep {
			m.stop(Stop{Reason: Stepped})
		}
	}
	return atProbe
}

// unhook removes an instruction's hook, unless the hook is still needed.
func (m *MCU) unhook(pc codeAddress) {
	if d := &m.debugger; !d.breakpoints[pc] && (!d.resumed.isPending || d.resumed.pc != pc) {
		m.removeStandIn(m.at(pc))
		m.hookAllocator()
	}
}

// runObserved is runTo, with a look at each instruction if there is a watchpoint or a stall is being traced.
func (m *MCU) runObserved(limit int64) {
	d, isTraced := &m.debugger, m.stall.trace.stepsLeft > 0
	switch {
	case isTraced || len(d.watchpoints) > 0:
		limit = m.cycle + 1
	case !d.isAttached:
		m.runTo(limit)
		return
	}
	if isTraced {
		m.traceStall()
	}
	if d.stop.Reason != 0 {
		return
	}
	access, start := m.accessOf(*m.at(m.pc)), m.cycle
	m.idle.probing = true // which keeps skipPolling out
	m.runTo(limit)
	m.idle.probing = false
	if m.cycle > start {
		m.checkWatchpoints(access)
	}
}

func (m *MCU) checkWatchpoints(a dataAccess) {
	for _, w := range m.debugger.watchpoints {
		first, end := max(a.address, w.Address), min(int(a.address)+int(a.size), int(w.Address)+int(w.Size))
		if int(first) < end && (a.reads && w.OnRead || a.writes && w.OnWrite) {
			m.stop(Stop{Reason: AtWatchpoint, Watchpoint: w, Address: first})
			return
		}
	}
}

// stop ends the run before the next instruction. Of several reasons at once, the gravest is kept.
func (m *MCU) stop(s Stop) {
	if s.Reason > m.debugger.stop.Reason {
		m.debugger.stop = s
	}
	m.until = min(m.until, m.timeOf(m.cycle))
	m.end = min(m.end, m.cycle)
}

func (m *MCU) stopForFault(text string) {
	if m.debugger.isAttached {
		m.stop(Stop{Reason: Faulted, Fault: text})
	}
}

// Halt attaches a debugger, and stops the processor where it is. While the processor is stopped,
// RunUntil does nothing and time stands still.
func (m *MCU) Halt() {
	m.debugger.isAttached, m.idle.nextProbe = true, 0
	m.debugger.stop.Reason = max(m.debugger.stop.Reason, Halted)
}

// Stopped reports whether the processor is stopped for its debugger, and why.
func (m *MCU) Stopped() (Stop, bool) { return m.debugger.stop, m.debugger.stop.Reason != 0 }

// Continue lets a stopped processor run.
func (m *MCU) Continue() { m.resume(false) }

// Step lets a stopped processor run one instruction, after the handlers of any interrupts that are due.
func (m *MCU) Step() { m.resume(true) }

func (m *MCU) resume(isStep bool) {
	d, abandoned := &m.debugger, m.debugger.resumed.pc
	d.stop, d.resumed = Stop{}, resumption{true, isStep, m.pc & m.pcMask, m.sp}
	m.unhook(abandoned)
	m.at(d.resumed.pc).runs = opHook
}

// Detach removes every breakpoint and watchpoint, and lets the processor run.
func (m *MCU) Detach() {
	m.debugger = debugger{}
	for pc := range m.code {
		m.removeStandIn(&m.code[pc])
	}
	m.hookAllocator()
}

// SetBreakpoint adds or removes a breakpoint at an address in bytes. It reports whether an instruction can be there.
func (m *MCU) SetBreakpoint(address uint32, on bool) bool {
	d, pc := &m.debugger, codeAddress(address/2)
	switch {
	case address%2 != 0 || pc > m.pcMask:
		return false
	case !on:
		delete(d.breakpoints, pc)
		m.unhook(pc)
		return true
	case d.breakpoints == nil:
		d.breakpoints = map[codeAddress]bool{}
	}
	d.breakpoints[pc], m.at(pc).runs = true, opHook
	return true
}

// SetWatchpoint adds or removes a watchpoint.
func (m *MCU) SetWatchpoint(w Watchpoint, on bool) {
	d := &m.debugger
	d.watchpoints = slices.DeleteFunc(d.watchpoints, func(other Watchpoint) bool { return other == w })
	if on {
		d.watchpoints = append(d.watchpoints, w)
	}
}
