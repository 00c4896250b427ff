package avr

import (
	"slices"
	"strings"
)

// A program that keeps reading a variable is waiting if an interrupt's handler may change that variable.

// functionWrites is what a function may write, with the functions that it calls by name.
type functionWrites struct {
	variables []uint16
	// callbacks has the addresses of the function pointers that it calls, as attachInterrupt's handlers do.
	callbacks []uint16
	// usesPointer is set if it stores through a pointer, or calls through one that is not a plain variable.
	usesPointer bool
}

// maxCallbackDepth bounds the following of callbacks that call others.
const maxCallbackDepth = 4

// handlerMayWrite reports whether the handler of an interrupt that is enabled may write a variable.
func (m *MCU) handlerMayWrite(address uint16) bool {
	return slices.ContainsFunc(m.interrupts.enabled, func(source *interruptSource) bool {
		// The handlers of these two use pointers for their buffers, and a program waits on their plain variables.
		name := m.arduino.vectors[source.vector]
		hasBuffer := name == "TWI" || strings.HasPrefix(name, "USART")
		return m.isSet(source.enable) && m.mayWrite(2*codeAddress(source.vector), address, !hasBuffer, 0)
	})
}

// mayWrite reports whether a function may write a variable. If pointersCount is set, a pointer may lead to any variable.
func (m *MCU) mayWrite(entry codeAddress, address uint16, pointersCount bool, depth int) bool {
	writes, isKnown := m.functionWrites[entry]
	if !isKnown {
		writes = m.program.writesOf(entry)
		m.functionWrites[entry] = writes
	}
	if depth > maxCallbackDepth || writes.usesPointer && pointersCount || slices.Contains(writes.variables, address) {
		return true
	}
	return slices.ContainsFunc(writes.callbacks, func(pointer uint16) bool {
		return m.mayWrite(codeAddress(m.ioWord(pointer)), address, pointersCount, depth+1)
	})
}

func (p *Program) writesOf(entry codeAddress) (writes functionWrites) {
	for _, pc := range p.reachable(entry) {
		switch in := p.instruction(pc); in.op {
		case opSTS:
			writes.variables = append(writes.variables, in.k)
		case opSTD, opSTInc, opSTDec:
			writes.usesPointer = true
		case opICALL, opEICALL:
			if pointer, found := p.pointerCalledAt(pc); found {
				writes.callbacks = append(writes.callbacks, pointer)
			} else {
				writes.usesPointer = true
			}
		}
	}
	return writes
}

// pointerCalledAt returns the variable that is loaded into Z shortly before a call through Z.
func (p *Program) pointerCalledAt(call codeAddress) (address uint16, found bool) {
	// There is room for the two loads, and a test for null.
	const nearest, farthest = 4, 6
	for back := codeAddress(nearest); back <= min(farthest, call); back++ {
		low, high := p.instruction(call-back), p.instruction(call-back+2)
		if low.op == opLDS && low.d == regZ && high.op == opLDS && high.d == regZ+1 && high.k == low.k+1 {
			return low.k, true
		}
	}
	return 0, false
}
