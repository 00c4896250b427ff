package avr

import (
	"slices"
	"strings"

	"tetris/internal/led/debuginfo"
)

// A backtrace is found from the machine code, so that it works for a HEX file and for assembly code too.
// Some bytes on the stack are a function's return address only if they follow a call, and the code
// from that call's target to the present instruction pushes just the bytes that lie below them.

// maxCalls bounds a backtrace through a deep recursion.
const maxCalls = 32

// Backtrace is a place in a program, followed by the calls that led there.
type Backtrace []debuginfo.Frame

// String describes the innermost places, as in "in draw (game.ino:12), called from loop (game.ino:40)".
func (b Backtrace) String() string {
	const shown = 4
	b = b.Brief()
	text := "in " + b[0].String()
	if b[0].Function == "" {
		text = "at " + b[0].String()
	}
	// From deep in a library, what matters is the sketch's own line.
	if own := slices.IndexFunc(b, func(f debuginfo.Frame) bool { return strings.HasSuffix(f.File.Name, ".ino") }); own >= shown-1 {
		return text + ", reached from " + b[own].String()
	}
	for _, f := range b[1:min(len(b), shown)] {
		text += ", called from " + f.String()
	}
	return text
}

// Brief leaves out the repeats of a recursion, and the Arduino core's own workings: its main, and
// whatever a function such as delay has called.
func (b Backtrace) Brief() Backtrace {
	b = slices.CompactFunc(slices.Clone(b), func(a, b debuginfo.Frame) bool { return a.String() == b.String() })
	if last := len(b) - 1; last > 0 && b[last].File == coreMain {
		b = b[:last]
	}
	own := slices.IndexFunc(b, func(f debuginfo.Frame) bool { return !f.File.InCore })
	return b[max(own-1, 0):]
}

// coreMain has the Arduino core's main, which calls setup and loop.
var coreMain = debuginfo.File{Name: "main.cpp", InCore: true}

// Backtrace returns where the program is now. It has at least one frame.
func (m *MCU) Backtrace() Backtrace { return m.backtrace(m.pc, m.sp) }

// backtrace starts from an instruction, and the stack pointer from before that instruction.
func (m *MCU) backtrace(pc codeAddress, sp uint16) (frames Backtrace) {
	pc &= m.pcMask
	if m.config.Observer != nil { // nobody reads the warnings of a trial, which is run many times over
		return Backtrace{{Address: 2 * uint32(pc)}}
	}
	u := unwinder{m, map[codeAddress]stackDepths{}}
	for range maxCalls {
		frames = append(frames, m.program.frames(pc)...)
		var found bool
		pc, sp, found = u.caller(pc, sp)
		if !found || u.isStartUp(pc) {
			break
		}
	}
	return frames
}

type unwinder struct {
	*MCU
	// functions has the depths of the functions that have been looked at, by their first instructions.
	functions map[codeAddress]stackDepths
}

// caller returns the call that led to an instruction, or the instruction that was interrupted, with its stack pointer.
func (u unwinder) caller(pc codeAddress, sp uint16) (callerPC codeAddress, callerSP uint16, found bool) {
	size := int(u.returnAddressSize())
	for depth := 0; int(sp)+depth+size <= int(u.arduino.ramEnd); depth++ {
		var address codeAddress
		for _, b := range u.data[int(sp)+1+depth:][:size] {
			address = address<<8 | codeAddress(b)
		}
		if address == 0 || address > u.pcMask {
			continue
		}
		callerSP = sp + uint16(depth+size)
		if call, entry, isCall := u.callBefore(address, pc); isCall && u.hasDepth(entry, pc, depth) {
			return call, callerSP, true
		}
		for v := 1; v < len(u.arduino.vectors); v++ {
			if pushed, isInHandler := u.depthsFrom(2 * codeAddress(v)).at[pc]; isInHandler && pushed == depth && u.hasHandler(vector(v)) {
				return address, callerSP, true
			}
		}
	}
	return 0, 0, false
}

// callBefore returns the call that has a return address, and its target. A call through a pointer is
// taken to be of the function that pc is in.
func (u unwinder) callBefore(returnAddress, pc codeAddress) (call, entry codeAddress, found bool) {
	for words := codeAddress(1); words <= 2; words++ {
		call = (returnAddress - words) & u.pcMask
		switch in := u.program.instruction(call); {
		case codeAddress(in.words) != words:
		case in.op == opCALL && in.target != returnAddress:
			return call, in.target, true
		case in.op == opICALL, in.op == opEICALL:
			f := u.program.functionAt(pc)
			return call, codeAddress(f.start / 2), f.size > 0
		}
	}
	return 0, 0, false
}

// hasDepth reports whether a function comes to an instruction with some bytes on the stack.
func (u unwinder) hasDepth(entry, pc codeAddress, depth int) bool {
	depths := u.depthsFrom(entry)
	if pushed, isReached := depths.at[pc]; isReached {
		return pushed == depth
	}
	f := u.program.functionAt(pc)
	switch start := codeAddress(f.start / 2); {
	case f.size == 0 || !depths.hasComputedJump:
		return false
	case start == entry: // the cases of a switch statement are reached through a table
		return depths.atComputedJump == depth
	default: // a function that ends with a call through a pointer jumps there
		return depths.atComputedJump == 0 && u.hasDepth(start, pc, depth)
	}
}

// isStartUp reports whether an instruction is in the start-up code, which calls the constructors and main.
func (u unwinder) isStartUp(pc codeAddress) bool {
	reset := u.program.instruction(0)
	_, isReached := u.depthsFrom(reset.target).at[pc]
	return reset.op == opJMP && isReached
}

func (u unwinder) depthsFrom(entry codeAddress) stackDepths {
	if u.functions[entry].at == nil {
		u.functions[entry] = u.program.stackDepths(entry)
	}
	return u.functions[entry]
}
