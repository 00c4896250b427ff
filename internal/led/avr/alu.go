package avr

// The bits of SREG.
const (
	flagC = 1 << iota
	flagZ
	flagN
	flagV
	flagS
	flagH
	flagT
	flagI

	logicFlags = flagS | flagV | flagN | flagZ
	shiftFlags = logicFlags | flagC
	sumFlags   = shiftFlags | flagH
)

// alu works out SREG from tables. S is N xor V, so each table holds its own term of S, and the two
// tables combine by xor.
type alu struct {
	// resultFlags has N and Z for each result.
	resultFlags [256]byte
	// carryFlags has H, V and C for the carries into bits 4 to 8 of a sum.
	carryFlags [32]byte
}

func newALU() (u alu) {
	u.resultFlags[0] = flagZ
	for i := 0x80; i < len(u.resultFlags); i++ {
		u.resultFlags[i] = flagN | flagS
	}
	for i := range u.carryFlags {
		into4, into7, into8 := byte(i&1), byte(i>>3&1), byte(i>>4)
		u.carryFlags[i] = into4*flagH | (into7^into8)*(flagV|flagS) | into8*flagC
	}
	return u
}

// add returns a + b + carry, and SREG after it.
func (u *alu) add(sreg, a, b, carry byte) (result, flags byte) {
	sum := uint(a) + uint(b) + uint(carry)
	return byte(sum), sreg&^sumFlags | (u.resultFlags[byte(sum)] ^ u.carryFlags[(uint(a^b)^sum)>>4&31])
}

// subtract returns a - b, and SREG after it.
func (u *alu) subtract(sreg, a, b byte) (result, flags byte) {
	diff := uint(a) - uint(b)
	return byte(diff), sreg&^sumFlags | (u.resultFlags[byte(diff)] ^ u.carryFlags[(uint(a^b)^diff)>>4&31])
}

// subtractLow is subtract with only C and Z right, which are all that subtractCarry takes from it.
func (u *alu) subtractLow(sreg, a, b byte) (result, flags byte) {
	diff := uint(a) - uint(b)
	return byte(diff), sreg&^(flagC|flagZ) | byte(diff>>8)&flagC | u.resultFlags[byte(diff)]
}

// subtractCarry continues a subtraction, so it can clear Z but not set it.
func (u *alu) subtractCarry(sreg, a, b byte) (result, flags byte) {
	diff := uint(a) - uint(b) - uint(sreg&flagC)
	return byte(diff), sreg&^sumFlags | (u.resultFlags[byte(diff)]^u.carryFlags[(uint(a^b)^diff)>>4&31])&(sreg|^byte(flagZ))
}

// logic returns a result that cannot overflow, and SREG after it.
func (u *alu) logic(sreg, v byte) (result, flags byte) { return v, sreg&^logicFlags | u.resultFlags[v] }

// count returns the result of INC or DEC and SREG after it. V is set if the result is the given
// overflow value.
func (u *alu) count(sreg, v, overflow byte) (result, flags byte) {
	flags = sreg&^logicFlags | u.resultFlags[v]
	if v == overflow {
		flags ^= flagV | flagS
	}
	return v, flags
}

// shiftRight moves top into bit 7, and bit 0 into C.
func (u *alu) shiftRight(sreg, v, top byte) (result, flags byte) {
	result = v>>1 | top
	return result, sreg&^shiftFlags | (u.resultFlags[result] ^ (v&1^top>>7)*(flagV|flagS)) | v&1
}

// wordFlags is SREG after ADIW or SBIW. Bit 15 of overflow and of carry are V and C.
func wordFlags(sreg byte, result, overflow, carry uint16) byte {
	sreg = sreg&^shiftFlags | (byte(result>>15)*(flagN|flagS) ^ byte(overflow>>15)*(flagV|flagS)) | byte(carry>>15)
	if result == 0 {
		sreg |= flagZ
	}
	return sreg
}

// multiply returns the product in one of MUL's forms, and SREG after it.
func multiply(sreg, a, b byte, form uint16) (product uint16, flags byte) {
	product = extend(a, form&mulSignedD) * extend(b, form&mulSignedR>>1)
	flags = sreg&^(flagZ|flagC) | byte(product>>15)
	product <<= form / mulFractional & 1
	if product == 0 {
		flags |= flagZ
	}
	return product, flags
}

// extend widens a byte, with its sign if signed is 1.
func extend(v byte, signed uint16) uint16 { return uint16(v) - uint16(v>>7)&signed<<8 }
