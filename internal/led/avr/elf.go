package avr

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/led/debuginfo"
	"tetris/internal/textfile"
)

// Where avr-gcc puts each memory in its one address space. Fuses and the like come last.
const (
	linkedData   = debuginfo.DataSpace
	linkedEEPROM = debuginfo.EEPROMSpace
	linkedEnd    = 0x900000
)

// place copies bytes to a linked address. It returns the address after them if they are for flash,
// and otherwise 0.
func (p *Program) place(address uint64, data []byte) uint64 {
	switch {
	case address < uint64(len(p.flash)):
		copy(p.flash[address:], data)
	case address-linkedEEPROM < uint64(len(p.eeprom)):
		copy(p.eeprom[address-linkedEEPROM:], data)
	}
	if len(data) == 0 || address >= linkedData && address < linkedEnd {
		return 0
	}
	return address + uint64(len(data))
}

func (a *Arduino) parseELF(data []byte) (p *Program, err error) {
	if err := MaxELFSize.Check(len(data)); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // debug/elf says that it may panic on a malformed file
			p, err = nil, errors.New("the ELF file is damaged")
		}
	}()
	f, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the ELF file is damaged: %s", textfile.Printable(err.Error()))
	}
	if err := a.checkTarget(f); err != nil {
		return nil, err
	}
	p = largest.BlankProgram()
	var size uint64
	for _, segment := range f.Progs {
		if segment.Type != elf.PT_LOAD || segment.Filesz == 0 {
			continue
		}
		if segment.Off > uint64(len(data)) || segment.Filesz > uint64(len(data))-segment.Off {
			return nil, errors.New("the ELF file is cut short")
		}
		size = max(size, p.place(segment.Paddr, data[segment.Off:][:segment.Filesz]))
	}
	if err := p.fitTo(a, size); err != nil {
		return nil, err
	}
	p.elf = data
	p.Debug = &debuginfo.Info{Sections: map[string][]byte{}, Objects: map[string]uint32{}}
	for _, section := range f.Sections {
		if section.Flags&elf.SHF_COMPRESSED == 0 {
			p.Debug.Sections[section.Name] = rawSection(section, data)
		}
	}
	p.readSymbols(f, data)
	return p, nil
}

var deviceName = regexp.MustCompile(`\x00((?:at|avr)[a-z0-9]{2,30})\x00`)

func (a *Arduino) checkTarget(f *elf.File) error {
	const maxNote = 256
	switch {
	case f.Machine != elf.EM_AVR || f.Class != elf.ELFCLASS32:
		return a.wrongProcessor("the " + strings.TrimPrefix(f.Machine.String(), "EM_") + " architecture")
	case f.Type != elf.ET_EXEC:
		return errors.New("this is an object file; give the linked program")
	}
	if section := f.Section(".note.gnu.avr.deviceinfo"); section != nil && section.Flags&elf.SHF_COMPRESSED == 0 {
		note, _ := io.ReadAll(io.LimitReader(section.Open(), maxNote)) // a damaged note names no device
		match := deviceName.FindStringSubmatch(string(note))
		if match != nil && !slices.Contains(a.compilerNames, match[1]) {
			return a.wrongCompilerName(match[1])
		}
	}
	return nil
}

// readSymbols takes the names of the functions and the variables, and the end of the variables. A file need not have symbols.
func (p *Program) readSymbols(f *elf.File, data []byte) {
	const (
		symbolSize = elf.Sym32Size
		maxName    = 200
	)
	// File.Symbols would inflate compressed sections and copy each name, both without limit.
	table := f.SectionByType(elf.SHT_SYMTAB)
	if table == nil || int64(table.Link) >= int64(len(f.Sections)) {
		return
	}
	var breakValue uint16
	names := rawSection(f.Sections[table.Link], data)
	for entries := rawSection(table, data); len(entries) >= symbolSize; entries = entries[symbolSize:] {
		offset, value, size := f.ByteOrder.Uint32(entries), f.ByteOrder.Uint32(entries[4:]), f.ByteOrder.Uint32(entries[8:])
		name := names[min(uint64(offset), uint64(len(names))):]
		name, _, _ = bytes.Cut(name[:min(len(name), maxName)], []byte{0})
		if elf.ST_TYPE(entries[12]) == elf.STT_OBJECT {
			p.Debug.Objects[string(name)] = value
		}
		switch {
		case elf.ST_TYPE(entries[12]) == elf.STT_FUNC && value < uint32(len(p.flash)) && len(p.functions) < len(p.flash)/2:
			p.functions = append(p.functions, function{p.Arduino.sourceName(string(name)), uint64(value), uint64(size)})
		case string(name) == "__brkval" && value>>16 == linkedData>>16 && p.Arduino.isInRAM(uint16(value), 2):
			breakValue = uint16(value)
		case string(name) == "digital_pin_to_port_PGM":
			p.portTable = uint16(value)
		case string(name) == "__heap_start" && value > linkedData+uint32(p.Arduino.ramStart) && value <= linkedData+uint32(p.Arduino.ramEnd):
			p.variablesEnd = uint16(value - linkedData)
		}
	}
	if breakValue != 0 {
		p.setAllocator(p.entryOf("malloc"), p.entryOf("realloc"), breakValue)
	}
}

func rawSection(s *elf.Section, data []byte) []byte {
	data = data[min(s.Offset, uint64(len(data))):]
	return data[:min(s.FileSize, uint64(len(data)))]
}

// sourceName returns a function's name as the source has it.
func (d *Device) sourceName(symbol string) string {
	name := debuginfo.Demangle(symbol)
	if strings.HasPrefix(name, "_GLOBAL__") {
		return "the constructors of globals"
	}
	if number, ok := strings.CutPrefix(name, "__vector_"); ok {
		if v, err := strconv.ParseUint(number, 10, 8); err == nil && int(v) < len(d.vectors) {
			return "ISR(" + d.vectors[v] + "_vect)"
		}
	}
	return name
}
