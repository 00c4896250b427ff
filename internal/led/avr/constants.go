package avr

import "slices"

// ComparedLongs lists the 32-bit constants that the program compares a number with, as a switch on an unsigned long does.
func (p *Program) ComparedLongs() (constants []uint32) {
	for pc := range p.pcMask() {
		if constant, found := p.comparedLongAt(pc); found && !slices.Contains(constants, constant) {
			constants = append(constants, constant)
		}
	}
	return constants
}

// comparedLongAt reads a comparison a byte at a time, lowest first. The instruction set cannot compare with a
// constant and a carry, so compilers subtract the constant, or load it into a register first.
func (p *Program) comparedLongAt(pc codeAddress) (constant uint32, found bool) {
	const zeroRegister = 1
	for i := range 4 {
		withConstant, withRegister := []opcode{opSBCI}, opCPC
		if i == 0 {
			withConstant, withRegister = []opcode{opCPI, opSUBI}, opCP
		}
		in, next := p.instruction(pc), p.instruction(pc+1)
		switch {
		case slices.Contains(withConstant, in.op):
			constant |= uint32(in.r) << (8 * i)
		case in.op == opLDI && next.op == withRegister && next.r == in.d:
			constant |= uint32(in.r) << (8 * i)
			pc++
		case in.op != withRegister || in.r != zeroRegister:
			return 0, false
		}
		pc++
	}
	return constant, true
}
