package debuginfo

import (
	"debug/dwarf"
	"encoding/binary"
	"slices"
	"strings"

	"tetris/internal/textfile"
)

// The operations of a DWARF location that are needed, and the encodings of base types.
const (
	opAddr       = 0x03
	opPlusUconst = 0x23

	encodingBoolean      = 0x02
	encodingFloat        = 0x04
	encodingSigned       = 0x05
	encodingSignedChar   = 0x06
	encodingUnsigned     = 0x07
	encodingUnsignedChar = 0x08
	encodingUTF          = 0x10
)

// node is a DWARF entry in its tree.
type node struct {
	*dwarf.Entry
	parent   *node
	children []*node
}

// dwarfReader builds its own types, since those of debug/dwarf lack base classes and references.
type dwarfReader struct {
	*Info
	data  *dwarf.Data
	nodes map[dwarf.Offset]*node
	types map[*node]*dataType
	// classes has the definitions of the structs and classes, by name.
	classes map[string][]*node
	// files are the source files of the compilation unit that is being read.
	files []File
}

func (in *Info) readDWARF() {
	defer func() { _ = recover() }() // debug/dwarf says that it may panic on a malformed file
	section := func(name string) []byte { return in.Sections[".debug_"+name] }
	data, err := dwarf.New(section("abbrev"), nil, nil, section("info"), section("line"), nil, section("ranges"), section("str"))
	if err != nil {
		return
	}
	for _, name := range []string{"addr", "line_str", "str_offsets", "rnglists"} { // which are new in DWARF 5
		_ = data.AddSection(".debug_"+name, section(name)) // it does not fail
	}
	r := dwarfReader{Info: in, data: data, nodes: map[dwarf.Offset]*node{}, types: map[*node]*dataType{}, classes: map[string][]*node{}}
	for _, unit := range r.readTree().children {
		r.readLines(unit)
		r.visit(unit)
	}
}

// readTree returns a root whose children are the compilation units.
func (r *dwarfReader) readTree() *node {
	root := new(node)
	parent, depth := root, 0
	for entries := r.data.Reader(); depth < maxTypeDepth*4; {
		entry, err := entries.Next()
		if entry == nil || err != nil {
			break
		}
		if entry.Tag == 0 {
			if parent != root {
				parent, depth = parent.parent, depth-1
			}
			continue
		}
		n := &node{Entry: entry, parent: parent}
		r.nodes[entry.Offset], parent.children = n, append(parent.children, n)
		if (n.Tag == dwarf.TagStructType || n.Tag == dwarf.TagClassType) && n.Val(dwarf.AttrDeclaration) == nil {
			r.classes[n.name()] = append(r.classes[n.name()], n)
		}
		if entry.Children {
			parent, depth = n, depth+1
		}
	}
	return root
}

func (r *dwarfReader) readLines(unit *node) {
	r.files = nil
	table, err := r.data.LineReader(unit.Entry)
	if table == nil || err != nil {
		return
	}
	names := map[*dwarf.LineFile]File{}
	for _, file := range table.Files() {
		if file != nil {
			names[file] = fileAt(file.Name)
		}
		r.files = append(r.files, names[file])
	}
	var sequence []line
	for row := (dwarf.LineEntry{}); table.Next(&row) == nil; {
		address := uint32(row.Address)
		if !row.EndSequence {
			sequence = append(sequence, line{address, names[row.File], row.Line})
			continue
		}
		// The linker leaves the code that it has discarded at address 0, where the vectors are.
		if len(sequence) > 0 && sequence[0].address != 0 {
			sequence = slices.DeleteFunc(sequence, func(l line) bool { return l.address == address })
			r.lines = append(append(r.lines, sequence...), line{address: address})
		}
		sequence = nil
	}
}

func (r *dwarfReader) visit(n *node) {
	switch n.Tag {
	case dwarf.TagSubprogram, dwarf.TagInlinedSubroutine:
		if !r.addScopes(n) {
			return
		}
	case dwarf.TagVariable:
		r.addVariable(n)
	}
	for _, child := range n.children {
		r.visit(child)
	}
}

// addScopes records where a function's code is. It returns false if the linker has discarded the function.
func (r *dwarfReader) addScopes(n *node) bool {
	ranges, _ := r.data.Ranges(n.Entry) // a function with damaged ranges has no code
	s := scope{call: line{number: n.number(dwarf.AttrCallLine)}}
	if file := n.number(dwarf.AttrCallFile); file >= 0 && file < len(r.files) {
		s.call.file = r.files[file]
	}
	for _, span := range ranges {
		if span[0] == 0 {
			return false
		}
		s.start, s.end, s.function = uint32(span[0]), uint32(span[1]), r.qualifiedName(n, 0)
		r.scopes = append(r.scopes, s)
	}
	return true
}

func (r *dwarfReader) addVariable(n *node) {
	location, _ := n.Val(dwarf.AttrLocation).([]byte)
	v := variable{hasMemory: len(location) == 5 && location[0] == opAddr}
	if v.hasMemory {
		v.address = binary.LittleEndian.Uint32(location[1:])
		v.hasMemory = v.address != 0
	}
	isGlobal := n.parent.Tag == dwarf.TagCompileUnit || n.parent.Tag == dwarf.TagNamespace
	if !v.hasMemory && !isGlobal && n.Val(dwarf.AttrLocation) != nil {
		return
	}
	v.name = r.qualifiedName(n, 0)
	if !v.hasMemory && !isGlobal {
		// With link-time optimisation, a static variable of an inlined function has only its symbol.
		if v.address, v.hasMemory = r.objectNamed(v.name); !v.hasMemory {
			return
		}
	}
	for depth := 0; n != nil && v.dataType == nil && depth < maxTypeDepth; n, depth = r.origin(n), depth+1 {
		v.dataType = r.typeOf(n, 0)
	}
	r.variables = append(r.variables, v)
}

// number returns the value of an attribute that is a constant, or 0.
func (n *node) number(attribute dwarf.Attr) int {
	value, _ := n.Val(attribute).(int64)
	return int(value)
}

func (n *node) name() string {
	name, _ := n.Val(dwarf.AttrName).(string)
	return textfile.Printable(name)
}

// follow returns the entry that an attribute refers to, or nil.
func (r *dwarfReader) follow(n *node, attribute dwarf.Attr) *node {
	offset, _ := n.Val(attribute).(dwarf.Offset)
	return r.nodes[offset]
}

// origin returns the declaration that an entry completes or is an inlined copy of, or nil.
func (r *dwarfReader) origin(n *node) *node {
	if abstract := r.follow(n, dwarf.AttrAbstractOrigin); abstract != nil {
		return abstract
	}
	return r.follow(n, dwarf.AttrSpecification)
}

// qualifiedName returns an entry's name after those of the namespaces, classes and functions that it is declared in.
func (r *dwarfReader) qualifiedName(n *node, depth int) string {
	if n.Entry == nil || n.Tag == dwarf.TagCompileUnit || depth > maxTypeDepth {
		return ""
	}
	if origin := r.origin(n); origin != nil && n.Tag != dwarf.TagLexDwarfBlock {
		return r.qualifiedName(origin, depth+1)
	}
	name, _, _ := strings.Cut(n.name(), ".")
	return strings.Trim(r.qualifiedName(n.parent, depth+1)+"::"+name, ":")
}

// typeOf returns the type of a variable or a member, or the type that another is made from. It is nil for void.
func (r *dwarfReader) typeOf(user *node, depth int) *dataType {
	return r.typeAt(r.follow(user, dwarf.AttrType), depth)
}

func (r *dwarfReader) typeAt(n *node, depth int) *dataType {
	if n == nil || r.types[n] != nil || depth > maxTypeDepth*4 {
		return r.types[n]
	}
	t := &dataType{size: n.number(dwarf.AttrByteSize)}
	r.types[n] = t
	switch n.Tag {
	case dwarf.TagBaseType:
		t.kind = baseKind(n)
	case dwarf.TagTypedef, dwarf.TagConstType, dwarf.TagVolatileType, dwarf.TagRestrictType:
		t.kind, t.element = aliasKind, r.typeOf(n, depth+1)
	case dwarf.TagPointerType, dwarf.TagReferenceType, dwarf.TagRvalueReferenceType:
		t.kind, t.size = pointerKind, max(t.size, pointerSize)
		t.element = r.typeOf(n, depth+1)
	case dwarf.TagEnumerationType:
		t.kind = enumKind
		for _, child := range n.children {
			value, _ := child.Val(dwarf.AttrConstValue).(int64)
			t.enumerators = append(t.enumerators, enumerator{child.name(), value})
		}
	case dwarf.TagArrayType:
		t.kind, t.element = aliasKind, r.typeOf(n, depth+1)
		for _, dimension := range slices.Backward(n.children) {
			length := dimension.number(dwarf.AttrCount)
			if last, isBounded := dimension.Val(dwarf.AttrUpperBound).(int64); isBounded {
				length = int(uint16(last + 1))
			}
			t.element = &dataType{kind: arrayKind, element: t.element, length: length}
		}
	case dwarf.TagStructType, dwarf.TagClassType, dwarf.TagUnionType:
		if n.Val(dwarf.AttrDeclaration) == nil {
			t.kind, t.members = structKind, r.members(n, depth)
		} else if definition := r.definitionOf(n); definition != nil {
			t.kind, t.element = aliasKind, r.typeAt(definition, depth+1)
		}
	}
	return t
}

// definitionOf finds a class that is only declared where it is used, as one with virtual functions is. It
// returns nil if classes of several sizes have the name.
func (r *dwarfReader) definitionOf(declaration *node) *node {
	found := r.classes[declaration.name()]
	if len(found) == 0 || slices.ContainsFunc(found, func(n *node) bool { return n.number(dwarf.AttrByteSize) != found[0].number(dwarf.AttrByteSize) }) {
		return nil
	}
	return found[0]
}

func baseKind(n *node) typeKind {
	if n.name() == "char" {
		return charKind
	}
	switch n.number(dwarf.AttrEncoding) {
	case encodingBoolean:
		return boolKind
	case encodingFloat:
		return floatKind
	case encodingSigned, encodingSignedChar:
		return signedKind
	case encodingUnsigned, encodingUnsignedChar, encodingUTF:
		return unsignedKind
	}
	return unknownKind
}

func (r *dwarfReader) members(parent *node, depth int) (members []member) {
	for _, n := range parent.children {
		isHidden := n.Val(dwarf.AttrDeclaration) != nil || n.Val(dwarf.AttrVirtuality) != nil || isVirtualTable(n.name())
		if n.Tag != dwarf.TagMember && n.Tag != dwarf.TagInheritance || isHidden {
			continue
		}
		m := member{name: n.name(), dataType: r.typeOf(n, depth+1), bits: n.number(dwarf.AttrBitSize)}
		m.bitOffset = 8*n.number(dwarf.AttrDataMemberLoc) + n.number(dwarf.AttrDataBitOffset)
		if location, _ := n.Val(dwarf.AttrDataMemberLoc).([]byte); len(location) > 1 && location[0] == opPlusUconst { // as in DWARF 2
			offset, _ := binary.Uvarint(location[1:])
			m.bitOffset = 8 * int(uint16(offset))
		}
		if n.Val(dwarf.AttrBitOffset) != nil { // which counts down from the top bit of the field's storage
			m.bitOffset += 8*n.number(dwarf.AttrByteSize) - n.number(dwarf.AttrBitOffset) - m.bits
		}
		members = append(members, m)
	}
	return members
}

// isVirtualTable reports whether a member is the pointer that the compiler adds to a class with virtual functions.
func isVirtualTable(name string) bool { return strings.HasPrefix(name, "_vptr") }
