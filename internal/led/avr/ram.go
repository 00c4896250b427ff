package avr

import (
	"fmt"

	"tetris/internal/led/sim"
)

// RAM holds the variables, then the heap, which grows up, and at the top the stack, which grows down.
// Watching them costs next to nothing: execute stops only when the stack sets a record, at a write
// to __brkval, and at the start and the end of malloc and realloc.

// RAMUse is how many bytes of RAM a program has used.
type RAMUse struct {
	Size      int `json:"size"`
	Variables int `json:"variables"`
	// Heap and Stack are the most that each has taken. Peak is the most that was in use at one moment, with the
	// variables. It is more than Size if the stack has run into the heap or the variables.
	Heap  int `json:"heap"`
	Stack int `json:"stack"`
	Peak  int `json:"peak"`
}

func (u RAMUse) String() string {
	return fmt.Sprintf("%d of %d bytes (variables %d, heap %d, stack %d)", u.Peak, u.Size, u.Variables, u.Heap, u.Stack)
}

// ramWatch follows the ends of the heap and the stack.
type ramWatch struct {
	// heapEnd is the address after the heap, and highestHeapEnd and lowestSP are the records.
	heapEnd, highestHeapEnd, lowestSP uint16
	// leastFree is the narrowest that the gap between the heap and the stack has been.
	leastFree int
	// hasTasks is set once the program has switched to another stack, as an RTOS does.
	hasTasks bool
	// breakWrites has a bit for each byte of __brkval that has been written since heapEnd was read from it.
	breakWrites uint8
	// calls has the latest call of each of the allocator's functions.
	calls [2]allocation
	// failure is the first allocation that failed, until it is reported.
	failure failedAllocation
	// searchesFrom is the return address of an allocation that fails on purpose, to measure the free memory.
	searchesFrom codeAddress
}

// allocation is a call of malloc or realloc.
type allocation struct{ size, sp uint16 }

type failedAllocation struct {
	allocation
	returnAddress codeAddress
	at            sim.Time
	text          string
}

// RAMUse returns the program's use of RAM since power-on.
func (m *MCU) RAMUse() RAMUse {
	w, d := &m.ram, m.arduino
	size := int(d.ramEnd-d.ramStart) + 1
	return RAMUse{
		Size: size, Variables: int(m.program.variablesEnd - d.ramStart),
		Heap: int(w.highestHeapEnd - m.program.variablesEnd), Stack: int(d.ramEnd - w.lowestSP), Peak: size - w.leastFree,
	}
}

func (m *MCU) watchRAM() {
	end, top := m.program.variablesEnd, m.arduino.ramEnd
	m.ram = ramWatch{heapEnd: end, highestHeapEnd: end, lowestSP: top, leastFree: int(top) + 1 - int(end)}
	m.setStackFloor()
	if address := m.program.allocator.breakValue; address != 0 {
		m.traps[address], m.traps[address+1] = trapWrite, trapWrite
	}
}

// setStackFloor has execute stop as soon as the stack pointer sets either record.
func (m *MCU) setStackFloor() {
	w := &m.ram
	m.stackFloor = uint16(max(int(w.lowestSP), int(w.heapEnd)-1+w.leastFree))
	if w.hasTasks || w.lowestSP < m.arduino.ramStart {
		m.stackFloor = 0
	}
}

// checkStack must follow any change of the stack pointer that may take it below stackFloor. The
// instruction at pc has made the change, from the stack pointer spBefore.
func (m *MCU) checkStack(pc codeAddress, spBefore uint16) {
	if m.sp >= m.stackFloor {
		return
	}
	w := &m.ram
	w.lowestSP = min(w.lowestSP, m.sp)
	w.leastFree = min(w.leastFree, int(m.sp)+1-int(w.heapEnd))
	m.setStackFloor()
	if w.leastFree >= 0 || !m.isNew("stack overflow", 0) {
		return
	}
	use, place := m.RAMUse(), m.backtrace(pc, spBefore)
	if heap := int(w.heapEnd - m.program.variablesEnd); heap > 0 {
		m.fault("the stack has run into the heap %v: the variables take %d bytes and the heap %d, which leaves the stack %d, and it needs %d; "+
			"look for large local arrays, or make room with F() and PROGMEM",
			place, use.Variables, heap, use.Size-use.Variables-heap, m.arduino.ramEnd-m.sp)
		return
	}
	m.fault("the stack has run into the variables %v: they end at 0x%04X and leave it %d bytes; look for deep recursion or large arrays",
		place, m.program.variablesEnd, use.Size-use.Variables)
}

// setStackLow handles a write to SPL. Compilers write SPH first, so only now is the pointer whole.
func (m *MCU) setStackLow(v byte) {
	m.sp = m.sp&0xFF00 | uint16(v)
	// A compiler works a stack pointer out, but an RTOS loads the next task's from memory.
	if before := m.at(m.pc - 2); before.op == opLDInc || before.op == opLDD {
		m.ram.hasTasks = true
		m.setStackFloor()
	}
	m.checkStack(m.pc, m.sp)
}

// writeBreakValue handles a write to either byte of __brkval.
func (m *MCU) writeBreakValue(address uint16, v byte) {
	w, breakValue := &m.ram, m.program.allocator.breakValue
	m.data[address] = v
	w.breakWrites |= 1 << (address - breakValue)
	if w.breakWrites != 0b11 {
		return
	}
	w.breakWrites, w.heapEnd = 0, m.ioWord(breakValue)
	if w.heapEnd < m.program.variablesEnd || w.heapEnd > m.arduino.ramEnd { // it is 0 before the first allocation
		w.heapEnd = m.program.variablesEnd
	}
	w.highestHeapEnd = max(w.highestHeapEnd, w.heapEnd)
	if w.hasTasks { // whose stacks are in the heap or among the variables
		w.leastFree = min(w.leastFree, int(m.arduino.ramEnd)+1-int(w.heapEnd))
	}
	m.setStackFloor()
	m.checkStack(m.pc, m.sp)
}

// hookAllocator has execute stop at the start and the end of each allocation.
func (m *MCU) hookAllocator() {
	for _, f := range m.program.allocator.functions {
		m.at(f.entry).runs = opHook
		for _, pc := range f.returns {
			m.at(pc).runs = opHook
		}
	}
}

// noteAllocation is called before each hooked instruction.
func (m *MCU) noteAllocation(pc codeAddress) {
	for i := range m.program.allocator.functions {
		f, call := &m.program.allocator.functions[i], &m.ram.calls[i]
		switch {
		case pc == f.entry:
			*call = allocation{m.word(f.sizeRegister), m.sp}
		case m.sp == call.sp && m.at(pc).op == opRET:
			if call.size > 0 && m.word(firstArgument) == 0 {
				m.noteFailure(f.name, *call)
			}
			*call = allocation{}
		}
	}
}

// noteFailure holds a failed allocation back for a moment. A well-known way to measure the free memory
// is to ask for one byte less each time until malloc succeeds, and that is no fault.
func (m *MCU) noteFailure(function string, call allocation) {
	w := &m.ram
	returnAddress := m.popAddress()
	m.sp = call.sp
	switch {
	case w.failure.text != "" && returnAddress == w.failure.returnAddress && call.size < w.failure.size:
		w.searchesFrom, w.failure = returnAddress, failedAllocation{}
	case w.failure.text == "" && returnAddress != w.searchesFrom && !m.warned[warning{fault: "out of memory"}]:
		place := m.Backtrace()
		if len(place) > 1 {
			place = place[1:]
		}
		w.failure = failedAllocation{call, returnAddress, m.timeOf(m.cycle), fmt.Sprintf(
			"%s finds no room for %d bytes %v, and returns NULL: the variables take %d of %d bytes, the heap %d and the stack %d; "+
				"look for memory that is never freed, or make room with F() and PROGMEM",
			function, call.size, place, m.RAMUse().Variables, m.RAMUse().Size, w.heapEnd-m.program.variablesEnd, m.arduino.ramEnd-m.sp)}
		m.stopForFault(w.failure.text) // at once, before the program uses the null pointer
	}
}

// checkAllocation is called now and then, and reports a failure that no smaller attempt has followed.
func (m *MCU) checkAllocation() {
	if f := &m.ram.failure; f.text != "" && m.timeOf(m.now) > f.at+sim.Millisecond {
		m.reportFailedAllocation()
	}
}

// reportFailedAllocation gives the warning that noteFailure has held back, if there is one.
func (m *MCU) reportFailedAllocation() {
	f := m.ram.failure
	m.ram.failure = failedAllocation{}
	if f.text != "" && m.isNew("out of memory", 0) {
		m.reportFault(f.at, f.text)
	}
}
