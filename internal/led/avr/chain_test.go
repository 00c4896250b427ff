package avr

import (
	"math/rand/v2"
	"testing"
)

// The comparisons with simavr take one instruction at a time, so they never run several as a chain.
func TestChainsOfSumsAgreeWithSingleSteps(t *testing.T) {
	const add, adc, subi, sbci, length = 0x0C00, 0x1C00, 0x5000, 0x4000, 64
	rng := rand.New(rand.NewPCG(1, 2))
	words := make([]uint16, 200*length)
	for i := range words {
		// Few registers and small constants make for shared operands and results of zero.
		d, r, k := uint16(rng.IntN(3)), uint16(rng.IntN(3)), [...]uint16{0, 0, 1, 0x800, 0xF0F, 0x70F}[rng.IntN(6)]
		words[i] = [...]uint16{add | 0x300 | r, adc | 0x300 | r, adc | 0x300 | r, subi | k, sbci | k, ldi(16, 0)}[rng.IntN(6)] | d<<4
	}
	whole, stepped := newTestBoard(programOf(words), nil), newTestBoard(programOf(words), nil)
	for whole.cycle < int64(len(words)-length) {
		limit := whole.cycle + 1 + rng.Int64N(6)
		whole.execute(limit)
		for stepped.cycle < limit {
			stepped.execute(stepped.cycle + 1)
		}
		if whole.pc != stepped.pc || whole.cycle != limit || whole.sreg != stepped.sreg || [32]byte(whole.data[:]) != [32]byte(stepped.data[:]) {
			t.Fatalf("by cycle %d, PC, SREG and r16 to r18 are %X %02X % X, and with single steps %X %02X % X",
				limit, whole.pc, whole.sreg, whole.data[16:19], stepped.pc, stepped.sreg, stepped.data[16:19])
		}
	}
}
