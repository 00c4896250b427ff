package avr

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"fmt"

	"tetris/internal/led/debuginfo"
	"tetris/internal/textfile"
)

// The most that a file may hold. An ELF file is mostly debugging data.
const (
	MaxHEXSize textfile.Limit = 1 << 20
	MaxELFSize textfile.Limit = 16 << 20
)

// Program is a compiled program. It does not change, so processors can share one.
type Program struct {
	// Arduino is the board that the program was compiled for.
	Arduino *Arduino
	// Debug is nil for a HEX file.
	Debug *debuginfo.Info

	flash, eeprom []byte
	// elf is the file that the program was read from, unless that was a HEX file.
	elf []byte
	// variablesEnd is the address after the last global variable.
	variablesEnd uint16
	functions    []function
	// portTable is the address of the Arduino core's table of each pin's port, or 0 if that is not known.
	portTable uint16
	allocator allocator
}

// function is a symbol, with its place in flash in bytes.
type function struct {
	name        string
	start, size uint64
}

func (f function) has(pc codeAddress) bool { return 2*uint64(pc)-f.start < f.size }

// Load reads a program from an Intel HEX or ELF file.
func (a *Arduino) Load(path string) (*Program, error) {
	data, err := MaxELFSize.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return a.Parse(path, data)
}

// Parse reads a program, telling the format by its contents. Errors start with the name. If the
// program is for another of the Arduinos, the error is a *WrongProcessorError that says which.
func (a *Arduino) Parse(name string, data []byte) (*Program, error) {
	if !bytes.HasPrefix(data, []byte(elf.ELFMAG)) {
		return a.parseHEX(name, data)
	}
	p, err := a.parseELF(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

// BlankProgram returns the program of a chip whose memories are erased.
func (a *Arduino) BlankProgram() *Program {
	return &Program{Arduino: a, flash: erased(a.FlashSize), eeprom: erased(a.EEPROMSize), variablesEnd: a.ramStart}
}

func erased(size int) []byte { return bytes.Repeat([]byte{0xFF}, size) }

// Flash returns the program's bytes, which must not be changed.
func (p *Program) Flash() []byte { return p.flash }

// ELF returns the file that the program was read from, which must not be changed. It is nil for a HEX file.
func (p *Program) ELF() []byte { return p.elf }

// pcMask has the bits of the program counter that address flash.
func (p *Program) pcMask() codeAddress { return codeAddress(len(p.flash)/2 - 1) }

func (p *Program) word(pc codeAddress) uint16 {
	return binary.LittleEndian.Uint16(p.flash[2*int(pc&p.pcMask()):])
}

func (p *Program) instruction(pc codeAddress) instruction {
	in := p.Arduino.adapt(decode(pc, p.word(pc), p.word(pc+1)))
	in.words = max(in.words, 1)
	in.target &= p.pcMask()
	return in
}

// functionAt returns the symbol that an instruction is in, or the zero value.
func (p *Program) functionAt(pc codeAddress) function {
	for _, f := range p.functions {
		if f.has(pc) {
			return f
		}
	}
	return function{}
}

// entryOf returns the first instruction of the function with a name, or 0.
func (p *Program) entryOf(name string) codeAddress {
	for _, f := range p.functions {
		if f.name == name {
			return codeAddress(f.start / 2)
		}
	}
	return 0
}

// frames returns the function that an instruction is in, and then any functions that it is inlined into.
func (p *Program) frames(pc codeAddress) []debuginfo.Frame {
	frames := p.Debug.Frames(2 * uint32(pc))
	// The symbol has the name of a method's class, which link-time optimisation drops from DWARF.
	outermost := &frames[len(frames)-1]
	outermost.Function = cmp.Or(p.functionAt(pc).name, outermost.Function)
	return frames
}
