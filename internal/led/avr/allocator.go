package avr

import "slices"

// allocator is where avr-libc's heap is managed. C++'s new, calloc and String all come to malloc or realloc.
type allocator struct {
	// breakValue is the address of __brkval, which points past the heap. It is 0 if the program has no heap.
	breakValue uint16
	functions  []allocatingFunction
}

// allocatingFunction is malloc or realloc.
type allocatingFunction struct {
	name    string
	entry   codeAddress
	returns []codeAddress
	// sizeRegister is the low register of the argument that is the number of bytes.
	sizeRegister uint8
}

// The registers of a function's first two arguments. The first are also those of its result.
const (
	firstArgument  = 24
	secondArgument = 22
)

// setAllocator records where the allocator is. A function that the program lacks is at 0.
func (p *Program) setAllocator(malloc, realloc codeAddress, breakValue uint16) {
	a := &p.allocator
	*a = allocator{breakValue: breakValue}
	for _, f := range []allocatingFunction{
		{name: "malloc or new", entry: malloc, sizeRegister: firstArgument},
		{name: "realloc", entry: realloc, sizeRegister: secondArgument},
	} {
		if f.entry == 0 {
			continue
		}
		for pc := range p.stackDepths(f.entry).at {
			if p.instruction(pc).op == opRET {
				f.returns = append(f.returns, pc)
			}
		}
		a.functions = append(a.functions, f)
	}
}

// recogniseAllocator finds the allocator in a program with no symbols. malloc starts by raising a
// size below 2 to 2. Before it first reads the stack pointer, its last store is to __brkval. realloc is
// the other function that reads the stack pointer and then __malloc_margin.
func (p *Program) recogniseAllocator() (malloc, realloc codeAddress, breakValue uint16) {
	const longestMalloc = 200
	raiseToTwo := []uint16{0x3082, 0x0591, 0xF410, 0xE082, 0xE090} // CPI r24,2; CPC r25,r1; BRCC .+4; LDI r24,2; LDI r25,0
	for pc := range p.pcMask() {
		matched := 0
		for matched < len(raiseToTwo) && p.word(pc+codeAddress(matched)) == raiseToTwo[matched] {
			matched++
		}
		if matched < len(raiseToTwo) {
			continue
		}
		var stores [2]uint16
		for at := pc; at < pc+longestMalloc; at += codeAddress(p.instruction(at).words) {
			if in := p.instruction(at); in.op == opSTS {
				stores = [2]uint16{stores[1], in.k}
			}
			breakValue = min(stores[0], stores[1])
			if margin := p.marginReadAt(at); margin != 0 && max(stores[0], stores[1]) == breakValue+1 && p.Arduino.isInRAM(breakValue, 2) {
				malloc = pc
				for p.instruction(malloc-1).op == opPUSH && malloc > 0 {
					malloc--
				}
				return malloc, p.recogniseRealloc(malloc, margin), breakValue
			}
		}
	}
	return 0, 0, 0
}

// marginReadAt returns the address of the variable that is loaded just after the stack pointer is read at pc, or 0.
func (p *Program) marginReadAt(pc codeAddress) uint16 {
	if low := p.instruction(pc); low.op != opIN || low.k != regSPL {
		return 0
	}
	if load := p.instruction(pc + 2); load.op == opLDS {
		return load.k
	}
	return 0
}

func (p *Program) recogniseRealloc(malloc codeAddress, margin uint16) codeAddress {
	inMalloc := p.stackDepths(malloc).at
	var called []codeAddress
	var read codeAddress
	for pc := range p.pcMask() {
		if in := p.instruction(pc); in.op == opCALL {
			called = append(called, in.target)
		}
		if _, isMalloc := inMalloc[pc]; !isMalloc && p.marginReadAt(pc) == margin {
			read = pc
		}
	}
	entry := slices.Max(append(slices.DeleteFunc(called, func(target codeAddress) bool { return target > read }), 0))
	if _, isReached := p.stackDepths(entry).at[read]; !isReached {
		return 0
	}
	return entry
}
