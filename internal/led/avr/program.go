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
	flash  [FlashSize]byte
	eeprom [EEPROMSize]byte
	// variablesEnd is the address after the last global variable.
	variablesEnd uint16
	functions    []function
}

// function is a symbol, with its place in flash in bytes.
type function struct {
	name        string
	start, size uint64
}

// Load reads a program from an Intel HEX or ELF file.
func Load(path string) (*Program, error) {
	data, err := MaxELFSize.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a program, telling the format by its contents. Errors start with the name.
func Parse(name string, data []byte) (*Program, error) {
	if !bytes.HasPrefix(data, []byte(elf.ELFMAG)) {
		return parseHEX(name, data)
	}
	p, err := parseELF(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

func newProgram() *Program {
	p := &Program{variablesEnd: ramStart}
	erase(p.flash[:])
	erase(p.eeprom[:])
	return p
}

func erase(memory []byte) {
	for i := range memory {
		memory[i] = 0xFF
	}
}

func (p *Program) word(pc uint16) uint16 { return binary.LittleEndian.Uint16(p.flash[2*(pc&pcMask):]) }

func (p *Program) instruction(pc uint16) instruction {
	in := decode(pc, p.word(pc), p.word(pc+1))
	in.words = max(in.words, 1)
	return in
}

// describe gives an address in bytes, as avr-objdump does, and the function that it is in.
func (p *Program) describe(pc uint16) string {
	address := 2 * uint64(pc)
	for _, f := range p.functions {
		if address-f.start < f.size {
			return fmt.Sprintf("in %s (0x%04X)", f.name, address)
		}
	}
	return fmt.Sprintf("at 0x%04X", address)
}
