package avr

import (
	"bytes"
	"fmt"
	"slices"

	"tetris/internal/led/sim"
)

// A program that has stopped touching its pins and peripherals may be stuck, but it may as well be
// waiting, or have ended on purpose. So twice a second, a few thousand of its instructions are traced.
// It is waiting if it sleeps, counts a delay down, reads a peripheral, reads a variable that an
// interrupt's handler writes, such as the count behind millis, or returns from loop. It has ended if it
// only jumps and tests, as "while (true);" does. Only a program that does neither at every look, and is not just
// going round its main loop, is warned of.

const (
	stallLookPeriod  = 500 * sim.Millisecond
	stallTraceLength = 4096
	// A program is stalled after stalledLooks in a row have found no wait. The warning comes after endlessLooks
	// if it has been seen to repeat itself exactly. If not, it may be working something out, and has busyLooks.
	stalledLooks, endlessLooks, busyLooks = 2, 4, 10
)

// Stall describes a program that has stopped using its pins and peripherals, and is not waiting for anything.
type Stall struct {
	// Since is when it last used one.
	Since sim.Time
	// Place is the end of the loop that it is in.
	Place Backtrace
	// IsEmptyLoop is set if the loop does nothing. Many games end so, but the compiler also makes such
	// a loop of one that cannot end by mistake.
	IsEmptyLoop bool
	// IsWarnedOf is set once the stall has lasted long enough for a warning.
	IsWarnedOf bool
}

func (s Stall) String() string {
	state := "busy"
	if s.IsEmptyLoop {
		state = "idle in an empty loop"
	}
	return fmt.Sprintf("the sketch has touched no pin since %d ms, and is %s %v", s.Since/sim.Millisecond, state, s.Place)
}

// Stall reports whether the program has been stalled for the last second.
func (m *MCU) Stall() (Stall, bool) {
	s := &m.stall
	return s.Stall, !s.touched && s.looks >= stalledLooks
}

type stallDetector struct {
	Stall
	// touched is set by any use of a pin or a peripheral.
	touched  bool
	nextLook sim.Time
	// looks counts the looks in a row that have found no wait, and repeats is set if one of those has seen the program repeat itself.
	looks   int
	repeats bool
	trace   stallTrace
}

// stallTrace is one look at a program.
type stallTrace struct {
	stepsLeft int
	// handlers counts the interrupts' handlers that have been entered and not left. They are not traced.
	handlers int
	// works is set once an instruction has done more than jump or test.
	works bool
	// hadInterruptsOn is set once I has been seen set, and readsShared once a variable that a handler may write has been read.
	hadInterruptsOn, readsShared bool
	// outerSP is the highest stack pointer so far. outerCode has the instructions that ran with it, which
	// are those of the function that does not return.
	outerSP   uint16
	outerCode []codeAddress
	// first and firstRAM are the state before the first instruction, and repeats is set once that has come again.
	first    Registers
	firstRAM []byte
	repeats  bool
}

// restart forgets all that has been traced, and keeps the buffers.
func (t *stallTrace) restart(steps int) {
	*t = stallTrace{stepsLeft: steps, outerCode: t.outerCode[:0], firstRAM: t.firstRAM[:0]}
}

// clear records that the program is not stalled.
func (s *stallDetector) clear() {
	s.looks, s.repeats, s.IsWarnedOf, s.trace.stepsLeft = 0, false, false, 0
}

// checkStall is called now and then, and starts a trace when one is due.
func (m *MCU) checkStall() {
	s, now := &m.stall, m.timeOf(m.now)
	switch {
	case s.touched:
		s.touched, s.Since, s.nextLook = false, now, now+stallLookPeriod
		s.clear()
	case s.Since == 0 || now < s.nextLook || m.config.Observer != nil:
	case m.power.asleep || m.ram.hasTasks: // an RTOS has an idle task
		s.clear()
	default:
		s.nextLook, m.idle.nextProbe = now+stallLookPeriod, 0
		s.trace.restart(stallTraceLength)
	}
}

// traceStall is called before each instruction of a trace.
func (m *MCU) traceStall() {
	t, pc := &m.stall.trace, m.pc&m.pcMask
	in := *m.at(pc)
	if m.isVector(pc) && in.op == opJMP {
		t.handlers++
	}
	switch {
	case in.op == opRETI && t.handlers == 0: // the trace began in a handler
		t.restart(t.stepsLeft)
	case in.op == opRETI:
		t.handlers--
	case t.handlers > 0:
	case m.isWaiting(in):
		m.stall.clear()
		return
	default:
		t.add(m.Registers(), m.data[m.arduino.ramStart:int(m.arduino.ramEnd)+1], in)
	}
	t.stepsLeft--
	if t.stepsLeft == 0 && len(t.outerCode) > 0 && !m.stall.touched {
		m.judgeStall()
	}
}

// add records an instruction, with the state before it.
func (t *stallTrace) add(r Registers, ram []byte, in instruction) {
	switch in.op {
	case opJMP, opBRBS, opBRBC, opNOP, opWDR, opBCLR, opBSET, opLDS, opCP, opCPC, opCPI, opCPSE, opSBRC, opSBRS, opAND, opOR:
	default:
		t.works = t.works || in.op != opSBIW || in.r != 0
	}
	if len(t.firstRAM) == 0 {
		t.first, t.firstRAM = r, append(t.firstRAM, ram...)
	} else if !t.repeats {
		t.repeats = r == t.first && bytes.Equal(ram, t.firstRAM)
	}
	if r.SP > t.outerSP {
		t.outerSP, t.outerCode = r.SP, t.outerCode[:0]
	}
	if r.SP == t.outerSP {
		t.outerCode = append(t.outerCode, codeAddress(r.PC/2))
	}
}

// isWaiting reports whether the trace so far, with the next instruction, shows a wait.
func (m *MCU) isWaiting(in instruction) bool {
	t, access := &m.stall.trace, m.accessOf(in)
	if in.op == opSLEEP || in.op == opCountdown || access.reads && m.isPeripheral(access.address) {
		return true
	}
	t.hadInterruptsOn = t.hadInterruptsOn || m.sreg&flagI != 0
	t.readsShared = t.readsShared || access.reads && access.address < m.ram.heapEnd && m.handlerMayWrite(access.address)
	return t.hadInterruptsOn && t.readsShared
}

// isPeripheral reports whether an address is that of an I/O register outside the CPU.
func (m *MCU) isPeripheral(address uint16) bool {
	return address >= ioStart && address < m.arduino.ramStart && (address < regRAMPZ || address > regSREG)
}

// judgeStall follows a whole trace that has shown no wait.
func (m *MCU) judgeStall() {
	s, t := &m.stall, &m.stall.trace
	s.Place = m.backtrace(m.loopEnd(t.outerCode), t.outerSP)
	if isJumpToItself := slices.Min(t.outerCode) == slices.Max(t.outerCode); !isJumpToItself && m.mayReturnFromLoop() {
		s.clear()
		return
	}
	s.looks, s.repeats, s.IsEmptyLoop = s.looks+1, s.repeats || t.repeats, !t.works
	seconds := (m.timeOf(m.cycle) - s.Since) / sim.Second
	isDue := s.looks == busyLooks || s.repeats && s.looks >= endlessLooks && s.looks < busyLooks
	if s.IsEmptyLoop || !isDue || m.isMainLoop(t.outerCode) || !m.isNew("stall", 0) {
		return
	}
	s.IsWarnedOf = true
	if s.repeats {
		m.fault("the sketch is stuck %v: it has touched no pin for %d s, and its loop repeats with nothing changed", s.Place, seconds)
	} else {
		m.fault("the sketch seems stuck %v: it has touched no pin for %d s, and is not in a delay or waiting for a key", s.Place, seconds)
	}
}

// mayReturnFromLoop reports whether the trace may have passed through the Arduino core's main, as it
// does if loop returns at once when the game is over. Since loop is inlined there, only source lines can rule that out.
func (m *MCU) mayReturnFromLoop() bool {
	if place := m.stall.Place; place[0].Line == 0 {
		return len(place) == 1
	}
	return slices.ContainsFunc(m.stall.trace.outerCode, func(pc codeAddress) bool {
		file, _ := m.program.Debug.Line(2 * uint32(pc))
		return file == coreMain
	})
}

// isMainLoop reports whether some instructions go round a loop that a program has in place of the Arduino
// core's, and which has nothing more to do once the game is over. Such a loop has no way out, is not
// within another, and has code that would use a peripheral.
func (m *MCU) isMainLoop(traced []codeAddress) bool {
	p := m.program
	body := p.stackDepths(traced[0])
	for pc := range body.at {
		if op := p.instruction(pc).op; op == opRET || op == opRETI {
			return false
		}
	}
	return p.isEnteredAt(traced, body) && slices.ContainsFunc(p.reachable(traced[0]), func(pc codeAddress) bool {
		switch in := p.instruction(pc); in.op {
		case opIN, opOUT, opLDS, opSTS, opSBI, opCBI, opSBIC, opSBIS:
			return m.isPeripheral(in.k)
		case opICALL, opEICALL, opIJMP, opEIJMP: // which may lead anywhere
			return true
		}
		return false
	})
}

// loopEnd returns the jump that goes farthest back among some instructions, other than the one that all switch statements share.
func (m *MCU) loopEnd(traced []codeAddress) codeAddress {
	end, longest := traced[0], codeAddress(0)
	for i, pc := range traced[:len(traced)-1] {
		if next, op := traced[i+1], m.at(pc).op; next <= pc && pc-next >= longest && op != opIJMP && op != opEIJMP {
			end, longest = pc, pc-next
		}
	}
	return end
}
