package avr

import (
	"math/rand/v2"
	"testing"
)

// The comparisons with simavr take one instruction at a time, so they never run several as a chain.
func TestChainsOfInstructionsAgreeWithSingleSteps(t *testing.T) {
	const add, adc, and, subi, sbci, cpi, lpm, brbs, brbc, length = 0x0C00, 0x1C00, 0x2000, 0x5000, 0x4000, 0x3000, 0x9004, 0xF000, 0xF400, 64
	rng := rand.New(rand.NewPCG(1, 2))
	words := make([]uint16, 200*length)
	for i := range words {
		// Few registers and small constants make for shared operands and results of zero.
		// The registers are r29 to r31, so that sums change Z.
		d, r, k := uint16(13+rng.IntN(3))<<4, uint16(0x30D+rng.IntN(3)), [...]uint16{0, 0, 1, 0x800, 0xF0F, 0x70F}[rng.IntN(6)]
		branch := uint16(rng.IntN(3)<<3 | rng.IntN(3)) // over up to two words, on C, Z or N
		choices := [...]uint16{
			add | d | r, adc | d | r, adc | d | r, and | d | r, subi | d | k, subi | d | k, sbci | d | k, sbci | d | k,
			cpi | d | k, lpm | 0x100 | d, ldi(16, 0) | d, brbs | branch, brbc | branch,
		}
		words[i] = choices[rng.IntN(len(choices))]
	}
	whole, stepped := newTestBoard(programOf(words), nil), newTestBoard(programOf(words), nil)
	for int(whole.pc) < len(words)-length {
		limit := whole.cycle + 1 + rng.Int64N(6)
		whole.execute(limit)
		for stepped.cycle < limit {
			in := stepped.at(stepped.pc)
			stepped.execute(stepped.cycle + 1)
			if stepped.pc != in.next.pc && stepped.pc != in.target {
				t.Fatalf("a single step from %X went on to %X", in.pc, stepped.pc)
			}
		}
		if whole.pc != stepped.pc || whole.cycle != stepped.cycle || whole.sreg != stepped.sreg || [32]byte(whole.data[:]) != [32]byte(stepped.data[:]) {
			t.Fatalf("by cycle %d, PC, SREG and r29 to r31 are %X %02X % X, and with single steps %X %02X % X",
				limit, whole.pc, whole.sreg, whole.data[29:32], stepped.pc, stepped.sreg, stepped.data[29:32])
		}
	}
}
