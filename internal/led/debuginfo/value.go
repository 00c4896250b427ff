package debuginfo

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
)

var errNullPointer = errors.New("the pointer is NULL")

// contents is the bytes that a value's places count from.
type contents []byte

// read returns the bytes that hold the expression's value, and its place in them. It fails at a
// pointer that is null or leads outside memory.
func (e *Expression) read(memory Memory) (contents, place, error) {
	address := e.address
	load := func(p place) (contents, place, error) {
		data := make(contents, p.dataType.byteSize())
		if p.bits > 0 && p.bits <= 64 {
			data = make(contents, (p.bitOffset&7+p.bits+7)/8)
		}
		if start := address + uint32(p.bitOffset/8); !memory.ReadMemory(start, data) || address < EEPROMSpace && start >= EEPROMSpace {
			return nil, p, fmt.Errorf("0x%04X is outside memory", start-DataSpace)
		}
		p.bitOffset &= 7
		return data, p, nil
	}
	for _, pointer := range e.pointers {
		data, p, err := load(pointer)
		if err != nil {
			return nil, p, err
		}
		target := uint16(data.scalar(p))
		if target == 0 {
			return nil, p, errNullPointer
		}
		address = DataSpace + uint32(target)
	}
	return load(e.place)
}

// bitSize is the width of a number.
func (p place) bitSize() int {
	if p.bits > 0 {
		return min(p.bits, 64)
	}
	return 8 * max(min(p.dataType.size, 8), 1)
}

// scalar returns the bits of a number, with its sign extended.
func (c contents) scalar(p place) int64 {
	var bits uint64
	for i := range p.bitSize() {
		if at := p.bitOffset + i; at >= 0 && at/8 < len(c) {
			bits |= uint64(c[at/8]>>(at%8)&1) << i
		}
	}
	if unused := 64 - p.bitSize(); p.dataType.isSigned() {
		return int64(bits) << unused >> unused
	}
	return int64(bits)
}

// Value returns the expression's present value on one line, much as C would initialise it.
func (e *Expression) Value(memory Memory) string {
	data, p, err := e.read(memory)
	if err != nil {
		return "<" + err.Error() + ">"
	}
	return string(data.appendValue(nil, p))
}

func (c contents) appendValue(out []byte, p place) []byte {
	t := p.dataType
	if t.kind != arrayKind && t.kind != structKind {
		return append(out, formatScalar(t, c.scalar(p))...)
	}
	if text, isText := c.text(p); isText {
		return strconv.AppendQuote(out, text)
	}
	out = append(out, '{')
	for i, part := range p.parts() {
		if i > 0 {
			out = append(out, ", "...)
		}
		if part.name != "" {
			out = append(append(out, part.name...), " = "...)
		}
		out = c.appendValue(out, part)
	}
	return append(out, '}')
}

// parts lists the elements of an array, or the members of a struct.
func (p place) parts() (parts []place) {
	for i := 0; p.dataType.kind == arrayKind && i < p.dataType.length; i++ {
		parts = append(parts, elementAt(p, i))
	}
	for _, m := range p.dataType.namedMembers() {
		parts = append(parts, partAt(p, m))
	}
	return parts
}

func isPrintable(value int64) bool { return value >= ' ' && value <= '~' }

// text returns an array of char without the zeros at its end, unless it seems to hold numbers.
func (c contents) text(p place) (text string, isText bool) {
	if p.dataType.kind != arrayKind || p.dataType.element.underlying().kind != charKind {
		return "", false
	}
	var characters []byte
	for _, element := range p.parts() {
		value := c.scalar(element)
		if !isPrintable(value) && value != 0 && value != '\n' && value != '\r' {
			return "", false
		}
		characters = append(characters, byte(value))
	}
	return string(bytes.TrimRight(characters, "\x00")), true
}

func formatScalar(t *dataType, value int64) string {
	for _, e := range t.enumerators {
		if e.value == value {
			return e.name
		}
	}
	switch {
	case t.kind == unknownKind:
		return "?"
	case t.kind == boolKind && value&^1 == 0:
		return strconv.FormatBool(value == 1)
	case t.kind == charKind && isPrintable(value):
		return strconv.QuoteRune(rune(value))
	case t.kind == floatKind && t.size == 4:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(value))), 'g', -1, 32)
	case t.kind == floatKind:
		return strconv.FormatFloat(math.Float64frombits(uint64(value)), 'g', -1, 64)
	case t.kind == pointerKind && value == 0:
		return "NULL"
	case t.kind == pointerKind:
		return fmt.Sprintf("0x%04X", value)
	case t.isSigned():
		return strconv.FormatInt(value, 10)
	}
	return strconv.FormatUint(uint64(value), 10)
}
