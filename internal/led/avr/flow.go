package avr

import "slices"

// stackDepths says how many bytes a function has put on the stack.
type stackDepths struct {
	// at has the depth before each instruction that the function reaches without a call.
	at map[codeAddress]int
	// atComputedJump is the depth at a jump through Z, if there is one.
	atComputedJump  int
	hasComputedJump bool
}

// flowState is a point on a path through a function.
type flowState struct {
	pc    codeAddress
	depth int
	// copies has, for each pair of registers, the depth that the pair would give if it were written to the stack pointer.
	copies [16]int16
	// constants has the latest that was loaded into each register, and isZConstant is set while Z still holds its two.
	// The shared prologue of avr-libc's larger functions is given the size of the frame in X, and where to go on in Z.
	constants   [32]byte
	isZConstant bool
}

// stackDepths follows every jump and branch from a function's first instruction.
func (p *Program) stackDepths(entry codeAddress) stackDepths {
	depths := stackDepths{at: map[codeAddress]int{}}
	for paths := []flowState{{pc: entry}}; len(paths) > 0; {
		s := paths[len(paths)-1]
		paths = paths[:len(paths)-1]
		s.pc &= p.pcMask()
		if _, isVisited := depths.at[s.pc]; isVisited || s.pc == 0 { // a jump to 0 restarts the program
			continue
		}
		depths.at[s.pc] = s.depth
		in := p.instruction(s.pc)
		s.pc += codeAddress(in.words)
		s.followStack(in, 2+int(p.Arduino.longPCCycles()))
		branch := s
		switch in.op {
		case opRET, opRETI, opErased, opInvalid:
		case opIJMP, opEIJMP:
			if s.isZConstant {
				branch.pc, branch.isZConstant = codeAddress(s.constants[regZ+1])<<8|codeAddress(s.constants[regZ]), false
				paths = append(paths, branch)
			} else {
				depths.atComputedJump, depths.hasComputedJump = s.depth, true
			}
		case opJMP:
			branch.pc = in.target
			paths = append(paths, branch)
		case opBRBS, opBRBC:
			branch.pc = in.target
			paths = append(paths, s, branch)
		case opCPSE, opSBRC, opSBRS, opSBIC, opSBIS:
			branch.pc += codeAddress(p.instruction(s.pc).words)
			paths = append(paths, s, branch)
		default:
			paths = append(paths, s)
		}
	}
	return depths
}

// followStack accounts for an instruction that has just been passed. To make room for local variables, the
// compiler copies the stack pointer to a pair of registers, subtracts from the pair, and copies the pair back.
func (s *flowState) followStack(in instruction, returnAddressSize int) {
	pair, weight := &s.copies[in.d/2%16], int16(1)<<(in.d%2*8)
	if in.d&^1 == regZ {
		s.isZConstant = in.op == opLDI && in.d == regZ+1
	}
	switch {
	case in.op == opLDI:
		s.constants[in.d] = in.r
	case in.op == opSUB, in.op == opSBC:
		*pair += int16(s.constants[in.r]) * weight
	case in.op == opADD:
		*pair -= int16(s.constants[in.r]) * weight
	case in.op == opPUSH:
		s.depth++
	case in.op == opPOP:
		s.depth--
	case in.op == opCALL && in.target == s.pc: // a short way to make room
		s.depth += returnAddressSize
	case in.op == opIN && in.k == regSPL:
		*pair = int16(s.depth)
	case in.op == opOUT && in.k == regSPL:
		s.depth = int(*pair)
	case in.op == opSBIW, in.op == opSUBI, in.op == opSBCI:
		*pair += int16(in.r) * weight
	case in.op == opADIW:
		*pair -= int16(in.r)
	case in.op == opDEC:
		*pair += weight
	case in.op == opINC:
		*pair -= weight
	}
}

// reachable lists the instructions of a function, and of all that it calls by name.
func (p *Program) reachable(entry codeAddress) (code []codeAddress) {
	seen := map[codeAddress]bool{}
	for entries := []codeAddress{entry}; len(entries) > 0; entries = entries[1:] {
		if seen[entries[0]] {
			continue
		}
		for pc := range p.stackDepths(entries[0]).at {
			if seen[pc] {
				continue
			}
			in := p.instruction(pc)
			code, seen[pc] = append(code, pc), true
			if in.op == opCALL {
				entries = append(entries, in.target)
			}
		}
		seen[entries[0]] = true
	}
	return code
}

// isEnteredAt reports whether any code outside a body leads straight to one of some instructions.
func (p *Program) isEnteredAt(instructions []codeAddress, body stackDepths) bool {
	// The cases of a switch statement in the body are part of it too, and the function's start does not lead straight to them.
	isCase := func(codeAddress) bool { return false }
	if f := p.functionAt(slices.Max(instructions)); body.hasComputedJump && f.size > 0 {
		direct := p.stackDepths(codeAddress(f.start / 2)).at
		isCase = func(pc codeAddress) bool {
			_, isDirect := direct[pc]
			return f.has(pc) && !isDirect
		}
	}
	isEntry := map[codeAddress]bool{}
	for _, pc := range instructions {
		isEntry[pc] = true
	}
	for next := codeAddress(0); next <= p.pcMask(); {
		pc, in := next, p.instruction(next)
		next = pc + codeAddress(in.words)
		jumps := in.op == opJMP || in.op == opCALL || in.op == opBRBS || in.op == opBRBC
		goesOn := in.op != opJMP && in.op != opRET && in.op != opRETI
		if _, isInside := body.at[pc]; !isInside && (jumps && isEntry[in.target] || goesOn && isEntry[next]) && !isCase(pc) {
			return true
		}
	}
	return false
}

// dataAccess is the bytes of the data space that an instruction reads or writes, other than its registers.
type dataAccess struct {
	address, size uint16
	reads, writes bool
}

// accessOf returns what an instruction would access if it ran now.
func (c *cpu) accessOf(in instruction) dataAccess {
	a, returnAddressSize := dataAccess{size: 1}, c.returnAddressSize()
	switch in.op {
	case opLDD, opSTD, opLDInc, opSTInc:
		a.address = c.word(in.r) + in.k
	case opLDDec, opSTDec:
		a.address = c.word(in.r) - 1
	case opLDS, opSTS, opIN, opOUT, opSBI, opCBI, opSBIC, opSBIS:
		a.address = in.k
	case opPUSH:
		a.address = c.sp
	case opPOP:
		a.address = c.sp + 1
	case opCALL, opICALL, opEICALL:
		a.address, a.size = c.sp+1-returnAddressSize, returnAddressSize
	case opRET, opRETI:
		a.address, a.size = c.sp+1, returnAddressSize
	default:
		return dataAccess{}
	}
	switch in.op {
	case opSTD, opSTInc, opSTDec, opSTS, opOUT, opSBI, opCBI, opPUSH, opCALL, opICALL, opEICALL:
		a.writes = true
	default:
		a.reads = true
	}
	return a
}
