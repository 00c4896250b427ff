package avr

// opcode is what execute does for an instruction. Most are the manual's mnemonics.
type opcode uint8

const (
	opNOP opcode = iota
	opMOV
	opMOVW
	opLDI
	opADD
	opADC
	opSUB
	opSUBI
	opSBC
	opSBCI
	opCP
	opCPC
	opCPI
	opNEG
	opAND
	opANDI
	opOR
	opORI
	opEOR
	opCOM
	opINC
	opDEC
	opASR
	opLSR
	opROR
	opSWAP
	opADIW
	opSBIW
	opMUL // and its signed and fractional forms
	opBSET
	opBCLR
	opBST
	opBLD
	opCPSE
	opSBRC
	opSBRS
	opBRBS
	opBRBC
	opCountdown // a BRNE that closes a delay loop
	opJMP       // and RJMP
	opIJMP
	opEIJMP
	opCALL // and RCALL
	opICALL
	opEICALL
	opRET
	opRETI
	opPUSH
	opPOP
	opLPM
	opLPMInc
	opELPM
	opELPMInc
	opLDD // and LD
	opLDInc
	opLDDec
	opLDS
	opIN
	opInSREG
	opSTD // and ST
	opSTInc
	opSTDec
	opSTS
	opOUT
	opOutSREG
	// execute leaves the remaining instructions to MCU.finish.
	opSBI
	opCBI
	opSBIC
	opSBIS
	opSLEEP
	opWDR
	opSPM
	opInvalid
	opErased
	opPinLookUp // a SUBI that turns a pin's number into an address in the Arduino core's table of ports
	// The stand-ins make execute stop before an instruction.
	opProbe     // the idle detector's breakpoint
	opUnvisited // for an instruction that Visited has yet to list
	opHook      // for an instruction that the debugger or the watch on the heap must see first
)

// instruction is a word of flash, decoded.
type instruction struct {
	op opcode
	// d is the register that is changed, tested or stored.
	d uint8
	// r is another register, a pointer, a constant, a bit's mask or a form of MUL.
	r uint8
	// cycles is the cost when it neither branches nor skips.
	cycles uint8
	// k is an address or a displacement.
	k uint16
	// words is the instruction's length.
	words uint8
	// runs is op, unless a stand-in has taken its place.
	runs opcode
	// target is where a jump, a call or a branch leads.
	target codeAddress

	// pc is the instruction's address, next is the instruction after it, and jump is the one at target.
	// These and runs are set only in a cpu's code. Following the links costs execute less than indexing would.
	pc         codeAddress
	next, jump *instruction `snapshot:"-"`
}

// The forms of MUL.
const (
	mulSignedD = 1 << iota
	mulSignedR
	mulFractional
)

const erasedWord = 0xFFFF

// decode decodes the word w at the address pc. next is the following word, which a long instruction needs.
func decode(pc codeAddress, w, next uint16) instruction {
	d, r := uint8(w>>4&31), uint8(w&15|w>>5&16)
	switch top := w >> 12; top {
	case 0x0, 0x1, 0x2:
		if w < 0x0400 {
			return decodeWide(w)
		}
		ops := [...]opcode{1: opCPC, opSBC, opADD, opCPSE, opCP, opSUB, opADC, opAND, opEOR, opOR, opMOV}
		return instruction{op: ops[w>>10], d: d, r: r, cycles: 1}
	case 0x3, 0x4, 0x5, 0x6, 0x7, 0xE:
		ops := [...]opcode{0x3: opCPI, opSBCI, opSUBI, opORI, opANDI, 0xE: opLDI}
		return instruction{op: ops[top], d: d | 16, r: uint8(w&15 | w>>4&0xF0), cycles: 1}
	case 0x8, 0xA:
		q := w&7 | w>>7&0x18 | w>>8&0x20
		return instruction{op: pick(w, 9, opLDD, opSTD), d: d, r: pick[uint8](w, 3, regZ, regY), k: q, cycles: 2}
	case 0x9:
		return decodeGroup9(w, next, d, r)
	case 0xB:
		address := ioStart + (w&15 | w>>5&0x30)
		if address == regSREG {
			return instruction{op: pick(w, 11, opInSREG, opOutSREG), d: d, cycles: 1}
		}
		return instruction{op: pick(w, 11, opIN, opOUT), d: d, k: address, cycles: 1}
	case 0xC, 0xD:
		target := pc + 1 + codeAddress(int16(w<<4)>>4)
		return instruction{op: pick(w, 12, opJMP, opCALL), target: target, cycles: pick[uint8](w, 12, 2, 3)}
	}
	mask := uint8(1) << (w & 7)
	switch {
	case w < 0xF800:
		target := pc + 1 + codeAddress(int16(w<<6)>>9)
		return instruction{op: pick(w, 10, opBRBS, opBRBC), r: mask, target: target, cycles: 1}
	case w == erasedWord:
		return instruction{op: opErased, cycles: 1}
	case w&8 != 0:
		return invalid
	}
	return instruction{op: [...]opcode{opBLD, opBST, opSBRC, opSBRS}[w>>9&3], d: d, r: mask, cycles: 1}
}

var invalid = instruction{op: opInvalid, cycles: 1}

// adapt returns an instruction as a device runs it.
func (d *Device) adapt(in instruction) instruction {
	switch in.op {
	case opELPM, opELPMInc:
		if !d.hasRAMPZ() {
			return invalid
		}
	case opEIJMP, opEICALL:
		if !d.hasLongPC() {
			return invalid
		}
	}
	switch in.op {
	case opCALL, opICALL, opEICALL, opRET, opRETI:
		in.cycles += d.longPCCycles()
	}
	return in
}

// longPCCycles is the time to push or pop the third byte of a return address.
func (d *Device) longPCCycles() uint8 { return withBits[uint8](0, 1, d.hasLongPC()) }

// pick chooses by one bit of a word.
func pick[T any](w uint16, bit int, ifClear, ifSet T) T {
	if w>>bit&1 != 0 {
		return ifSet
	}
	return ifClear
}

// decodeWide decodes NOP, MOVW and the signed multiplications.
func decodeWide(w uint16) instruction {
	d, r := uint8(w>>4&15), uint8(w&15)
	switch {
	case w == 0:
		return instruction{op: opNOP, cycles: 1}
	case w>>8 == 1:
		return instruction{op: opMOVW, d: 2 * d, r: 2 * r, cycles: 1}
	case w>>8 == 2:
		return instruction{op: opMUL, d: 16 + d, r: 16 + r, k: mulSignedD | mulSignedR, cycles: 2}
	case w>>8 == 3: // MULSU, FMUL, FMULS, FMULSU
		forms := [...]uint16{mulSignedD, mulFractional, mulFractional | mulSignedD | mulSignedR, mulFractional | mulSignedD}
		return instruction{op: opMUL, d: 16 + d&7, r: 16 + r&7, k: forms[d>>3<<1|r>>3], cycles: 2}
	}
	return invalid
}

// decodeGroup9 decodes the words that start 1001.
func decodeGroup9(w, next uint16, d, r uint8) instruction {
	switch w >> 9 & 7 {
	case 0, 1:
		return decodeTransfer(w, next, d)
	case 2:
		return decodeSingle(w, next, d)
	case 3:
		return instruction{op: pick(w, 8, opADIW, opSBIW), d: 24 + d&3*2, r: uint8(w&15 | w>>2&0x30), cycles: 2}
	case 4, 5:
		op := [...]opcode{opCBI, opSBIC, opSBI, opSBIS}[w>>8&3]
		return instruction{op: op, r: 1 << (w & 7), k: ioStart + w>>3&31, cycles: pick[uint8](w, 8, 2, 1)}
	}
	return instruction{op: opMUL, d: d, r: r, cycles: 2}
}

// decodeTransfer decodes loads and stores, which differ in bit 9.
func decodeTransfer(w, next uint16, d uint8) instruction {
	in := instruction{d: d, r: [...]uint8{regZ, regZ, regY, regX}[w>>2&3], cycles: 2}
	switch w & 15 {
	case 0x0:
		in.op, in.k, in.words = pick(w, 9, opLDS, opSTS), next, 2
	case 0x1, 0x9, 0xD:
		in.op = pick(w, 9, opLDInc, opSTInc)
	case 0x2, 0xA, 0xE:
		in.op = pick(w, 9, opLDDec, opSTDec)
	case 0xC:
		in.op = pick(w, 9, opLDD, opSTD)
	case 0xF:
		in.op = pick(w, 9, opPOP, opPUSH)
	case 0x4, 0x5:
		return pick(w, 9, instruction{op: pick(w, 0, opLPM, opLPMInc), d: d, cycles: 3}, invalid)
	case 0x6, 0x7:
		return pick(w, 9, instruction{op: pick(w, 0, opELPM, opELPMInc), d: d, cycles: 3}, invalid)
	default:
		return invalid
	}
	return in
}

// withoutOperands are the instructions that are one fixed word.
var withoutOperands = map[uint16]instruction{
	0x9409: {op: opIJMP, cycles: 2},
	0x9419: {op: opEIJMP, cycles: 2},
	0x9519: {op: opEICALL, cycles: 3},
	0x9509: {op: opICALL, cycles: 3},
	0x9508: {op: opRET, cycles: 4},
	0x9518: {op: opRETI, cycles: 4},
	0x9588: {op: opSLEEP, cycles: 1},
	0x9598: {op: opNOP, cycles: 1}, // BREAK, with no debugger attached
	0x95A8: {op: opWDR, cycles: 1},
	0x95C8: {op: opLPM, cycles: 3},
	0x95D8: {op: opELPM, cycles: 3},
	0x95E8: {op: opSPM, cycles: 1},
}

// decodeSingle decodes the instructions with one operand or none.
func decodeSingle(w, next uint16, d uint8) instruction {
	if in, ok := withoutOperands[w]; ok {
		return in
	}
	ops := [16]opcode{opCOM, opNEG, opSWAP, opINC, 0x5: opASR, opLSR, opROR, 0xA: opDEC}
	switch {
	case w&0x10F == 0x008:
		return instruction{op: pick(w, 7, opBSET, opBCLR), r: 1 << (d & 7), cycles: 1}
	case w&0xC == 0xC:
		target := codeAddress(d)<<17 | codeAddress(w&1)<<16 | codeAddress(next)
		return instruction{op: pick(w, 1, opJMP, opCALL), target: target, cycles: pick[uint8](w, 1, 3, 4), words: 2}
	case ops[w&15] != opNOP:
		return instruction{op: ops[w&15], d: d, cycles: 1}
	}
	return invalid
}
