// Package debuginfo reads what avr-gcc leaves in an ELF file for a debugger: the source line of each
// instruction, and the place and type of each variable. It reads DWARF, and also stabs, which is what
// Debian's avr-gcc 5 writes for a plain -g. Damaged information counts as missing.
package debuginfo

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tetris/internal/textfile"
)

// Where avr-gcc and gdb put each memory in their one address space. Flash starts at 0.
const (
	DataSpace   = 0x800000
	EEPROMSpace = 0x810000
)

// Info is the debug information of one program. It is read when it is first needed, and is safe for concurrent use.
type Info struct {
	// Sections has the contents of the file's sections, by name.
	Sections map[string][]byte
	// Objects has the address of each symbol of a variable.
	Objects map[string]uint32

	once sync.Once
	// lines are in order of address. scopes have each function before those that are inlined into it.
	lines     []line
	scopes    []scope
	variables []variable
	// objectsByName has the addresses of the Objects, by their names in the source.
	objectsByName map[string][]uint32
}

// line says where the code from an address up to the next line's comes from. Its number is 0 in a gap.
type line struct {
	address uint32
	file    File
	number  int
}

// scope is a stretch of a function's code. For a function that is inlined, call is where it is called.
type scope struct {
	start, end uint32
	function   string
	call       line
}

// variable is a global or static variable. Its name has those of its namespace, class or function, with "::" between.
type variable struct {
	name      string
	address   uint32
	hasMemory bool
	dataType  *dataType
}

func (in *Info) load() {
	in.once.Do(func() {
		in.objectsByName = map[string][]uint32{}
		for symbol, address := range in.Objects {
			name := Demangle(symbol)
			in.objectsByName[name] = append(in.objectsByName[name], address)
		}
		in.readDWARF()
		in.readStabs()
		in.qualifyVariables()
		// Where one function ends and another starts, the gap must come first.
		slices.SortStableFunc(in.lines, func(a, b line) int {
			return cmp.Or(cmp.Compare(a.address, b.address), cmp.Compare(min(a.number, 1), min(b.number, 1)))
		})
	})
}

// qualifyVariables takes from the symbols the names of classes and namespaces, which link-time optimisation drops.
func (in *Info) qualifyVariables() {
	names := map[uint32][]string{}
	for name, addresses := range in.objectsByName {
		for _, address := range addresses {
			names[address] = append(names[address], name)
		}
	}
	for i, v := range in.variables {
		if full := names[v.address]; v.hasMemory && len(full) == 1 && strings.HasSuffix(full[0], "::"+v.name) {
			in.variables[i].name = full[0]
		}
	}
}

// File is a source file.
type File struct {
	// Name has no folder.
	Name string
	// InCore is set for a file of the Arduino core.
	InCore bool
}

var coreFolder = regexp.MustCompile(`[/\\]cores[/\\][^/\\]+[/\\][^/\\]+$`)

func fileAt(path string) File {
	return File{textfile.Printable(path[strings.LastIndexAny(path, `/\`)+1:]), coreFolder.MatchString(path)}
}

// Frame is a place in a program. Each field but the address may be unknown, and is then zero.
type Frame struct {
	// Address is in bytes.
	Address  uint32
	Function string
	File     File
	Line     int
}

// String describes the place as in "draw (game.ino:12)", with the address if the line is unknown.
func (f Frame) String() string {
	switch {
	case f.Function == "":
		return fmt.Sprintf("0x%04X", f.Address)
	case f.Line == 0:
		return fmt.Sprintf("%s (0x%04X)", f.Function, f.Address)
	}
	return fmt.Sprintf("%s (%s:%d)", f.Function, f.File.Name, f.Line)
}

// Line returns the source line of the code at an address, or 0 if that is not known. The Info may be nil.
func (in *Info) Line(address uint32) (file File, number int) {
	if in == nil {
		return File{}, 0
	}
	in.load()
	after, _ := slices.BinarySearchFunc(in.lines, address, func(l line, address uint32) int {
		return cmp.Or(cmp.Compare(l.address, address), -1)
	})
	if after == 0 {
		return File{}, 0
	}
	return in.lines[after-1].file, in.lines[after-1].number
}

// Frames returns the function that an address is in, and then each function that the one before is inlined
// into. There is always a frame, but only DWARF names its function. The Info may be nil.
func (in *Info) Frames(address uint32) (frames []Frame) {
	next := Frame{Address: address}
	if in == nil {
		return []Frame{next}
	}
	next.File, next.Line = in.Line(address)
	for _, s := range slices.Backward(in.scopes) {
		if address < s.start || address >= s.end {
			continue
		}
		next.Function = s.function
		frames = append(frames, next)
		if s.call.number == 0 {
			return frames
		}
		next = Frame{Address: address, File: s.call.file, Line: s.call.number}
	}
	return append(frames, next)
}
