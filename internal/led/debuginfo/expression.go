package debuginfo

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Memory is the memories of a running program.
type Memory interface {
	// ReadMemory fills a buffer from an address in avr-gcc's address space, and reports whether there is memory for all of it.
	ReadMemory(address uint32, buffer []byte) bool
}

// Expression is a global or static variable, or a part of one, such as board[3], piece.x or next->shape.
type Expression struct {
	// Text is the expression as it was given, without spaces.
	Text string

	// The value is at place. That counts from the variable's address or, if there are pointers,
	// from where the last of them points. The place of each pointer counts likewise from the one before.
	address  uint32
	pointers []place
	place    place
}

// place is where a value is, relative to some address.
type place = member

// partAt returns the place of a member or an element of the value at a place.
func partAt(whole place, part member) place {
	part.bitOffset, part.dataType = part.bitOffset+whole.bitOffset, part.dataType.underlying()
	return part
}

// elementAt returns the place of an element of the array at a place.
func elementAt(array place, index int) place {
	element := array.dataType.element
	return partAt(array, member{dataType: element, bitOffset: 8 * index * element.byteSize()})
}

const identifier = `[\pL_$][\pL\pN_$]*`

var (
	variableName = regexp.MustCompile(`^` + identifier + `(?:::` + identifier + `)*`)
	selector     = regexp.MustCompile(`^(?:\[(\w+)\]|(?:\.|->)(` + identifier + `))`)
)

// Lookup finds an expression in the program. The Info is nil for a HEX file.
func (in *Info) Lookup(text string) (*Expression, error) {
	const longest = 200
	e := &Expression{Text: strings.Join(strings.Fields(text), "")}
	rest, isDereferenced := strings.CutPrefix(e.Text, "*")
	name := variableName.FindString(rest)
	malformed := fmt.Errorf("%.40q is not a variable's name, or a part such as board[3], piece.x or next->x", text)
	if name == "" || len(rest) > longest {
		return nil, malformed
	}
	v, err := in.findVariable(name)
	if err != nil {
		return nil, err
	}
	e.address, e.place = v.address, place{dataType: v.dataType.underlying()}
	if isDereferenced {
		rest += "[0]"
	}
	for read := len(name); read < len(rest) && e.place.dataType.isFinite(); {
		match := selector.FindStringSubmatch(rest[read:])
		switch {
		case match == nil:
			return nil, malformed
		case match[1] != "":
			err = e.selectElement(match[1])
		default:
			err = e.selectMember(match[2])
		}
		if err != nil {
			return nil, fmt.Errorf("%s %w", rest[:read], err)
		}
		read += len(match[0])
	}
	if t := e.place.dataType; t.kind == unknownKind || t.byteSize() == 0 || !t.isFinite() {
		return nil, fmt.Errorf("the debug information does not give the type of %s", e.Text)
	}
	return e, nil
}

func (e *Expression) followPointer() {
	e.pointers, e.place = append(e.pointers, e.place), place{dataType: e.place.dataType.element.underlying()}
}

func (e *Expression) selectElement(text string) error {
	index, err := strconv.ParseUint(text, 0, 16)
	switch t := e.place.dataType; {
	case t.kind != arrayKind && t.kind != pointerKind:
		return errors.New("is not an array or a pointer")
	case err != nil:
		return fmt.Errorf("needs a number from 0 to 65535 as its index, not %s", text)
	case t.kind == pointerKind:
		e.followPointer()
		e.place.bitOffset = 8 * int(min(index*uint64(t.element.byteSize()), EEPROMSpace-DataSpace))
	case int(index) >= t.length:
		return fmt.Errorf("has %d elements, so there is no [%d]", t.length, index)
	default:
		e.place = elementAt(e.place, int(index))
	}
	return nil
}

// selectMember takes both "." and "->" for a struct and for a pointer to one, as gdb does.
func (e *Expression) selectMember(name string) error {
	if e.place.dataType.kind == pointerKind {
		e.followPointer()
	}
	if t := e.place.dataType; t.kind != structKind || !t.isFinite() {
		return errors.New("is not a struct, or a pointer to one")
	}
	members := e.place.dataType.namedMembers()
	for _, m := range slices.Backward(members) { // a class's own member hides that of its base
		if m.name == name {
			e.place = partAt(e.place, m)
			return nil
		}
	}
	var names []string
	for _, m := range members {
		names = append(names, m.name)
	}
	return fmt.Errorf("has no member %s; it has %s", name, strings.Join(names, ", "))
}

// objectNamed returns the address of the symbol that has a name in the source, if there is just one.
func (in *Info) objectNamed(name string) (address uint32, found bool) {
	if addresses := in.objectsByName[name]; len(addresses) == 1 {
		return addresses[0], true
	}
	return 0, false
}

// findVariable takes a variable's whole name, or its last parts if no other variable's name ends so.
func (in *Info) findVariable(name string) (variable, error) {
	if in == nil {
		return variable{}, fmt.Errorf("a HEX file has no names, so %s cannot be found; give the .ino or the .elf file", name)
	}
	in.load()
	found := in.variablesWhere(func(v variable) bool { return v.name == name })
	isDeclared := slices.ContainsFunc(in.variables, func(v variable) bool { return v.name == name })
	if !isDeclared {
		found = in.variablesWhere(func(v variable) bool { return strings.HasSuffix(v.name, "::"+name) })
	}
	hasSymbol := false
	for full := range in.objectsByName {
		hasSymbol = hasSymbol || strings.HasSuffix("::"+full, "::"+name)
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return variable{}, fmt.Errorf("%d variables are called %s: %s", len(found), name, namesOf(found))
	case hasSymbol || len(in.lines) == 0:
		return variable{}, fmt.Errorf("the ELF file has no debug information on %s; give the .ino file, or compile and link with -gdwarf-2", name)
	case isDeclared:
		return variable{}, fmt.Errorf("%s has been optimised away; declare it volatile to keep it", name)
	}
	if alike := in.variablesWhere(func(v variable) bool { return strings.EqualFold(v.name, name) }); alike != nil {
		return variable{}, fmt.Errorf("there is no variable %s, but there is %s", name, namesOf(alike))
	}
	return variable{}, fmt.Errorf("the program has no global or static variable %s; if the source has one, "+
		"it has been optimised away because it is never read or never changes: declare it volatile", name)
}

// variablesWhere lists the variables in memory that pass a test, each once.
func (in *Info) variablesWhere(test func(variable) bool) (found []variable) {
	seen := map[uint32]bool{}
	for _, v := range in.variables {
		if v.hasMemory && !seen[v.address] && test(v) {
			found, seen[v.address] = append(found, v), true
		}
	}
	return found
}

func namesOf(variables []variable) string {
	var names []string
	for _, v := range variables {
		names = append(names, v.name)
	}
	return strings.Join(names, ", ")
}
