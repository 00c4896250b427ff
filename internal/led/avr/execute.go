package avr

// execute runs instructions that start before a cycle. It stops early at an instruction that it
// must leave to the MCU, and returns that instruction. Its cycles have then been counted, and pc
// is past it. For a load or a store, it also returns the address.
//
// Nearly all of a simulation is spent here. It is one function, and all that it calls is
// inlined, so that its variables stay in registers. The cases repeat a few lines and do not jump to
// a shared ending, since each meeting of paths costs every instruction a jump and some moves.
//
// Some instructions also run those that compilers usually put after them: the rest of a sum of several
// bytes, the load after a table's address, or the branch after a test. They do so only while there are
// cycles left, and never past a stand-in, so a breakpoint or a single step sees every instruction.
func (c *cpu) execute(limit int64) (unfinished *instruction, address uint16) {
	next, sreg, left := c.at(c.pc), c.sreg, int(limit-c.cycle)
	r := &c.data
	var in *instruction
	for left > 0 {
		in, next = next, next.next
		left -= int(in.cycles)
		switch in.runs {
		case opNOP:
		case opMOV:
			r[in.d] = r[in.r]
		case opMOVW:
			c.setWord(in.d, c.word(in.r))
		case opLDI:
			r[in.d] = in.r

		case opADD:
			sreg &^= flagC
			fallthrough
		case opADC:
			carry := uint(sreg & flagC)
			for next.runs == opADC && left > 0 {
				sum := uint(r[in.d]) + uint(r[in.r]) + carry
				r[in.d], carry = byte(sum), sum>>8
				in, next, left = next, next.next, left-1
			}
			r[in.d], sreg = c.add(sreg, r[in.d], r[in.r], byte(carry))
		case opSUB:
			r[in.d], sreg = c.subtract(sreg, r[in.d], r[in.r])
		case opSUBI:
			if next.runs == opSBCI && left > 0 {
				r[in.d], sreg = c.subtractLow(sreg, r[in.d], in.r)
				r[next.d], sreg = c.subtractCarry(sreg, r[next.d], next.r)
				next, left = next.next, left-1
				if next.runs == opLPM && left > 0 {
					r[next.d] = c.flash[c.word(regZ)]
					next, left = next.next, left-3
				}
			} else {
				r[in.d], sreg = c.subtract(sreg, r[in.d], in.r)
			}
		case opSBC:
			r[in.d], sreg = c.subtractCarry(sreg, r[in.d], r[in.r])
		case opSBCI:
			r[in.d], sreg = c.subtractCarry(sreg, r[in.d], in.r)
		case opCP:
			_, sreg = c.subtract(sreg, r[in.d], r[in.r])
		case opCPC:
			_, sreg = c.subtractCarry(sreg, r[in.d], r[in.r])
		case opCPI:
			_, sreg = c.subtract(sreg, r[in.d], in.r)
			next, left = next.runIfBranch(sreg, left)
		case opNEG:
			r[in.d], sreg = c.subtract(sreg, 0, r[in.d])
		case opAND:
			r[in.d], sreg = c.logic(sreg, r[in.d]&r[in.r])
			next, left = next.runIfBranch(sreg, left)
		case opANDI:
			r[in.d], sreg = c.logic(sreg, r[in.d]&in.r)
		case opOR:
			r[in.d], sreg = c.logic(sreg, r[in.d]|r[in.r])
		case opORI:
			r[in.d], sreg = c.logic(sreg, r[in.d]|in.r)
		case opEOR:
			r[in.d], sreg = c.logic(sreg, r[in.d]^r[in.r])
		case opCOM:
			r[in.d], sreg = c.logic(sreg|flagC, ^r[in.d])
		case opINC:
			r[in.d], sreg = c.count(sreg, r[in.d]+1, 0x80)
		case opDEC:
			r[in.d], sreg = c.count(sreg, r[in.d]-1, 0x7F)
		case opASR:
			r[in.d], sreg = c.shiftRight(sreg, r[in.d], r[in.d]&0x80)
		case opLSR:
			r[in.d], sreg = c.shiftRight(sreg, r[in.d], 0)
		case opROR:
			r[in.d], sreg = c.shiftRight(sreg, r[in.d], sreg<<7)
		case opSWAP:
			r[in.d] = r[in.d]<<4 | r[in.d]>>4
		case opADIW:
			before := c.word(in.d)
			after := before + uint16(in.r)
			c.setWord(in.d, after)
			sreg = wordFlags(sreg, after, after&^before, before&^after)
		case opSBIW:
			before := c.word(in.d)
			after := before - uint16(in.r)
			c.setWord(in.d, after)
			sreg = wordFlags(sreg, after, before&^after, after&^before)
		case opMUL:
			var product uint16
			product, sreg = multiply(sreg, r[in.d], r[in.r], in.k)
			c.setWord(0, product)

		case opBSET:
			if in.r&^sreg == flagI {
				sreg, c.enabledAt = sreg|flagI, limit-int64(left)
				if c.pending != 0 {
					goto done
				}
			}
			sreg |= in.r
		case opBCLR:
			sreg &^= in.r
		case opBST:
			sreg = withBits(sreg, flagT, r[in.d]&in.r != 0)
		case opBLD:
			r[in.d] = withBits(r[in.d], in.r, sreg&flagT != 0)
		case opInSREG:
			r[in.d] = sreg
		case opOutSREG:
			enables := r[in.d]&^sreg&flagI != 0
			sreg = r[in.d]
			if enables {
				sreg, c.enabledAt = sreg|flagI, limit-int64(left)
				if c.pending != 0 {
					goto done
				}
			}

		case opCPSE:
			if r[in.d] == r[in.r] {
				next, left = next.next, left-int(next.words)
			}
		case opSBRC:
			if r[in.d]&in.r == 0 {
				next, left = next.next, left-int(next.words)
			}
		case opSBRS:
			if r[in.d]&in.r != 0 {
				next, left = next.next, left-int(next.words)
			}
		case opBRBS:
			if sreg&in.r != 0 {
				next, left = in.jump, left-1
			}
		case opBRBC:
			if sreg&in.r == 0 {
				next, left = in.jump, left-1
			}
		case opCountdown:
			if sreg&flagZ == 0 {
				next, left = in.jump, left-1
				if r[in.k] >= fewestLapsToSkip {
					goto stop
				}
			}
		case opJMP:
			c.lastJump, next = in.pc, in.jump
		case opIJMP:
			c.lastJump, next = in.pc, c.at(codeAddress(c.word(regZ)))
		case opEIJMP:
			c.lastJump, next = in.pc, c.at(codeAddress(c.extendedZ(regEIND)))
		case opCALL:
			c.pushAddress(next.pc)
			c.lastJump, next = in.pc, in.jump
			if c.sp < c.stackFloor {
				goto stop
			}
		case opICALL:
			c.pushAddress(next.pc)
			c.lastJump, next = in.pc, c.at(codeAddress(c.word(regZ)))
			if c.sp < c.stackFloor {
				goto stop
			}
		case opEICALL:
			c.pushAddress(next.pc)
			c.lastJump, next = in.pc, c.at(codeAddress(c.extendedZ(regEIND)))
			if c.sp < c.stackFloor {
				goto stop
			}
		case opRET:
			c.lastJump, next = in.pc, c.at(c.popAddress())
		case opRETI:
			c.lastJump, next = in.pc, c.at(c.popAddress())
			sreg, c.enabledAt = sreg|flagI, limit-int64(left)
			if c.pending != 0 {
				goto done
			}
		case opPUSH:
			r[c.sp&c.dataMask] = r[in.d]
			c.sp--
			if c.sp < c.stackFloor {
				goto stop
			}
		case opPOP:
			c.sp++
			r[in.d] = r[c.sp&c.dataMask]

		case opLPM:
			r[in.d] = c.flash[c.word(regZ)]
		case opLPMInc:
			z := c.word(regZ)
			c.setWord(regZ, z+1)
			r[in.d] = c.flash[z]
		case opELPM:
			r[in.d] = c.flash[c.extendedZ(regRAMPZ)%(2*maxFlashWords)]
		case opELPMInc:
			z := c.extendedZ(regRAMPZ)
			c.setWord(regZ, uint16(z+1))
			r[regRAMPZ] = byte((z+1)>>16) & byte(c.pcMask>>15)
			r[in.d] = c.flash[z%(2*maxFlashWords)]
		case opLDD:
			address = c.word(in.r) + in.k
			if !c.isPlainLoad(address) {
				goto stopAtAddress
			}
			r[in.d] = r[address]
		case opLDInc:
			address = c.word(in.r)
			c.setWord(in.r, address+1)
			if !c.isPlainLoad(address) {
				goto stopAtAddress
			}
			r[in.d] = r[address]
		case opLDDec:
			address = c.word(in.r) - 1
			c.setWord(in.r, address)
			if !c.isPlainLoad(address) {
				goto stopAtAddress
			}
			r[in.d] = r[address]
		case opLDS:
			address = in.k
			if !c.isPlainLoad(address) {
				goto stopAtAddress
			}
			r[in.d] = r[address]
		case opIN:
			address = in.k
			if !c.isPlainLoad(address) {
				goto stopAtAddress
			}
			r[in.d] = r[address]
		case opSTD:
			address = c.word(in.r) + in.k
			if !c.isPlainStore(address, r[in.d]) {
				goto stopAtAddress
			}
			r[address] = r[in.d]
		case opSTInc:
			address = c.word(in.r)
			c.setWord(in.r, address+1)
			if !c.isPlainStore(address, r[in.d]) {
				goto stopAtAddress
			}
			r[address] = r[in.d]
		case opSTDec:
			address = c.word(in.r) - 1
			c.setWord(in.r, address)
			if !c.isPlainStore(address, r[in.d]) {
				goto stopAtAddress
			}
			r[address] = r[in.d]
		case opSTS:
			address = in.k
			if !c.isPlainStore(address, r[in.d]) {
				goto stopAtAddress
			}
			r[address] = r[in.d]
		case opOUT:
			address = in.k
			if !c.isPlainStore(address, r[in.d]) {
				goto stopAtAddress
			}
			r[address] = r[in.d]
		default:
			goto stop
		}
	}
done:
	in = nil
stop:
	c.pc, c.sreg, c.cycle = next.pc, sreg, limit-int64(left)
	return in, 0
stopAtAddress:
	c.pc, c.sreg, c.cycle = next.pc, sreg, limit-int64(left)
	return in, address
}

// runIfBranch runs an instruction if it is a branch and there are cycles left. It returns the
// instruction that is due next, and the cycles that are then left.
func (in *instruction) runIfBranch(sreg byte, left int) (*instruction, int) {
	switch {
	case in.runs != opBRBS && in.runs != opBRBC || left <= 0:
		return in, left
	case (sreg&in.r != 0) == (in.runs == opBRBS):
		return in.jump, left - 2
	}
	return in.next, left - 1
}
