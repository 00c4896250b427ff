package avr

// A HEX file has no symbols and names no device, but avr-libc's start-up code gives away
// both the top of RAM and the end of the variables.

// startupLength is how many instructions after reset are searched.
const startupLength = 48

// fingerprint is what the vector table and the start-up code show of a processor.
type fingerprint struct {
	// stackTop is the first stack pointer, or 0 if it cannot be found.
	stackTop uint16
	vectors  int
	// shortVectors is set if a vector is one word, as it is with up to 8 KiB of flash.
	shortVectors bool
	// setsEIND shows more than 128 KiB of flash. usesLPM shows at most 64 KiB, as ELPM is used beyond that.
	setsEIND, usesLPM bool
}

// countVectors counts the jumps at the start of flash, up to the lowest address that any of them leads to.
func (p *Program) countVectors() (n int, short bool) {
	// The linker may shorten a vector's JMP to an RJMP and a NOP.
	short = p.instruction(0).words == 1 && p.word(1) != 0
	end, stride := p.pcMask(), codeAddress(2)
	if short {
		stride = 1
	}
	for pc := codeAddress(0); pc < end && p.instruction(pc).op == opJMP; pc += stride {
		end = min(end, p.instruction(pc).target)
		n++
	}
	return n, short
}

// readStartup returns the program's fingerprint, and the address after its variables, or 0 if that
// cannot be found at or below a limit.
func (p *Program) readStartup(limit uint16) (found fingerprint, variablesEnd uint16) {
	reset := p.instruction(0)
	if reset.op != opJMP {
		return found, 0
	}
	found.vectors, found.shortVectors = p.countVectors()
	var constants [32]uint16
	var previous instruction
	pc := reset.target
	for i := range startupLength {
		in := p.instruction(pc)
		pc += codeAddress(in.words)
		switch {
		case in.op == opLDI:
			constants[in.d] = uint16(in.r)
		case in.op == opCALL:
			return found, variablesEnd
		case in.op == opOUT && in.k == regSPL && in.d == regY && i < 6:
			found.stackTop = constants[regY+1]<<8 | constants[regY]
		case in.op == opOUT && in.k == regEIND:
			found.setsEIND = true
		case in.op == opSTInc && previous.op == opLPMInc:
			found.usesLPM = true
		case in.op == opCPC && in.d == regX+1 && previous.op == opCPI && previous.d == regX:
			// The loops that copy .data and clear .bss run X up to their ends.
			if end := constants[in.r]<<8 | uint16(previous.r); end <= limit {
				variablesEnd = max(variablesEnd, end)
			}
		}
		previous = in
	}
	return found, variablesEnd
}
