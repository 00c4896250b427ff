package avr

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"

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
	Arduino       *Arduino
	flash, eeprom []byte
	// variablesEnd is the address after the last global variable.
	variablesEnd uint16
	functions    []function
	// portTable is the address of the Arduino core's table of each pin's port, or 0 if that is not known.
	portTable uint16
}

// function is a symbol, with its place in flash in bytes.
type function struct {
	name        string
	start, size uint64
}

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

// describe gives an address in bytes, as avr-objdump does, and the function that it is in.
func (p *Program) describe(pc codeAddress) string {
	address := 2 * uint64(pc)
	for _, f := range p.functions {
		if address-f.start < f.size {
			return fmt.Sprintf("in %s (0x%04X)", f.name, address)
		}
	}
	return fmt.Sprintf("at 0x%04X", address)
}
