package debuginfo

import "slices"

// typeKind is the way in which a type's bytes are read.
type typeKind uint8

const (
	unknownKind typeKind = iota
	// aliasKind is a typedef, or a const or volatile type.
	aliasKind
	signedKind
	unsignedKind
	// charKind is plain char. The types int8_t and uint8_t are numbers.
	charKind
	boolKind
	floatKind
	enumKind
	pointerKind
	arrayKind
	// structKind is also a class or a union.
	structKind
)

const (
	pointerSize = 2
	// maxTypeDepth stops the reading of a type that a damaged file has made part of itself.
	maxTypeDepth = 64
	// maxScalars is the most numbers in a value: a bit-field for each bit of the largest RAM.
	maxScalars = 1 << 17
)

// dataType is a type of C or C++.
type dataType struct {
	kind typeKind
	// size is in bytes. An array and an alias have none of their own.
	size int
	// element is what an alias stands for, what a pointer points to, or what an array has length of.
	element     *dataType
	length      int
	members     []member
	enumerators []enumerator
}

// member is part of a struct. A base class and an anonymous union have no name.
type member struct {
	name     string
	dataType *dataType
	// bitOffset counts from the lowest bit of the struct's first byte. bits is 0 except in a bit-field.
	bitOffset, bits int
}

type enumerator struct {
	name  string
	value int64
}

var unknownType = &dataType{}

// underlying returns the type behind any aliases. The type may be nil, as for void.
func (t *dataType) underlying() *dataType {
	for range maxTypeDepth {
		if t == nil {
			break
		}
		if t.kind != aliasKind {
			return t
		}
		t = t.element
	}
	return unknownType
}

// byteSize returns the size, or 0 if that is unknown or too large for any memory.
func (t *dataType) byteSize() int {
	const largest = 1 << 18
	size := int64(1)
	for range maxTypeDepth {
		t = t.underlying()
		factor := t.size
		if t.kind == arrayKind {
			factor = t.length
		}
		size *= int64(min(factor, largest+1))
		switch {
		case size <= 0 || size > largest:
			return 0
		case t.kind != arrayKind:
			return int(size)
		}
		t = t.element
	}
	return 0
}

func (t *dataType) isSigned() bool {
	return t.kind == signedKind || t.kind == charKind || slices.ContainsFunc(t.enumerators, func(e enumerator) bool { return e.value < 0 })
}

// isFinite reports whether a value of the type can be walked through quickly. Only a damaged file has a type that cannot.
func (t *dataType) isFinite() bool {
	budget := maxScalars
	var walk func(t *dataType, depth int) bool
	walk = func(t *dataType, depth int) bool {
		budget--
		if budget < 0 || depth > maxTypeDepth {
			return false
		}
		t = t.underlying()
		for i := 0; t.kind == arrayKind && i < t.length; i++ {
			if !walk(t.element, depth+1) {
				return false
			}
		}
		return !slices.ContainsFunc(t.members, func(m member) bool { return !walk(m.dataType, depth+1) })
	}
	return walk(t, 0)
}

// namedMembers lists a struct's members, with those of its base classes and anonymous unions in their place.
func (t *dataType) namedMembers() (members []member) {
	for _, m := range t.members {
		if m.name != "" {
			members = append(members, m)
			continue
		}
		for _, inner := range m.dataType.underlying().namedMembers() {
			inner.bitOffset += m.bitOffset
			members = append(members, inner)
		}
	}
	return members
}
