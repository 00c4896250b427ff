package debuginfo

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"

	"tetris/internal/textfile"
)

// The kinds of stab that are read.
const (
	stabGlobal       = 0x20
	stabFunction     = 0x24
	stabStaticData   = 0x26
	stabStaticBSS    = 0x28
	stabRegister     = 0x40
	stabLine         = 0x44
	stabSourceFile   = 0x64
	stabLocal        = 0x80
	stabIncludedFile = 0x84
	stabParameter    = 0xA0

	stabSize = 12
	// maxStabText bounds the cost of a damaged file whose stabs all share one long text.
	maxStabText = 16 << 20
)

// stabSymbol matches "name:" and the letters that say what the name is. A type follows.
var stabSymbol = regexp.MustCompile(`^((?:[^:]|::)*):([A-Za-z]*)\(`)

// readStabs reads the .stab section. Stabs say nothing of inlined functions.
func (in *Info) readStabs() {
	var (
		file     File
		function string
		start    uint32
		textRead int
		types    = stabTypes{}
		texts    = in.Sections[".stabstr"]
	)
	for stabs := in.Sections[".stab"]; len(stabs) >= stabSize && textRead < maxStabText; stabs = stabs[stabSize:] {
		raw, _, _ := bytes.Cut(texts[min(binary.LittleEndian.Uint32(stabs), uint32(len(texts))):], []byte{0})
		text, kind, value := string(raw), stabs[4], binary.LittleEndian.Uint32(stabs[8:])
		textRead += len(text)
		switch kind {
		case stabSourceFile:
			file, start, types = fileAt(text), 0, stabTypes{}
		case stabIncludedFile:
			file = fileAt(text)
		case stabLine:
			if start != 0 { // the linker leaves the code that it has discarded at address 0
				in.lines = append(in.lines, line{start + value, file, int(binary.LittleEndian.Uint16(stabs[6:]))})
			}
		case stabFunction:
			if text == "" { // the function's end
				in.lines = append(in.lines, line{address: start + value})
				continue
			}
			function, _, _ = types.define(text)
			start = value
		case stabGlobal, stabStaticData, stabStaticBSS:
			symbol, class, t := types.define(text)
			v := variable{name: Demangle(symbol), address: value, dataType: t}
			switch class {
			case "G":
				v.address, _ = in.objectNamed(v.name)
			case "V":
				v.name = Demangle(function) + "::" + v.name[strings.LastIndex(v.name, ":")+1:]
			}
			v.hasMemory = v.address != 0
			in.variables = append(in.variables, v)
		case stabLocal, stabRegister, stabParameter:
			types.define(text)
		}
	}
}

// stabTypes has the types of one source file by their numbers, such as "(0,12)".
type stabTypes map[string]*dataType

// define reads a stab such as "score:S(0,3)=r(0,3);0;255;", and records each type that it defines.
func (types stabTypes) define(text string) (name, class string, t *dataType) {
	match := stabSymbol.FindStringSubmatch(text)
	if match == nil {
		return "", "", nil
	}
	name, class = match[1], match[2]
	p := stabParser{types: types, rest: text[len(match[0])-1:]}
	t = p.dataType(0)
	if name == "char" && class == "t" {
		t.kind, t.size = charKind, 1
	}
	return name, class, t
}

// stabParser reads the description of a type. It drops the rest of the text at anything that it does not know.
type stabParser struct {
	types stabTypes
	rest  string
}

func (p *stabParser) take(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

// until returns the text up to a separator, and skips both.
func (p *stabParser) until(separator string) (text string) {
	text, p.rest, _ = strings.Cut(p.rest, separator)
	return text
}

func (p *stabParser) number(separator string) int {
	n, _ := strconv.ParseInt(p.until(separator), 0, 32) // a damaged number counts as 0
	return int(n)
}

// dataType reads a type's number, and its definition if that follows.
func (p *stabParser) dataType(depth int) *dataType {
	if depth > maxTypeDepth || !p.take("(") {
		p.rest = ""
		return new(dataType)
	}
	number := p.until(")")
	if p.types[number] == nil {
		p.types[number] = new(dataType)
	}
	t := p.types[number]
	if p.take("=") {
		*t = p.definition(depth + 1)
	}
	return t
}

func (p *stabParser) definition(depth int) dataType {
	const intSize = 2
	size := intSize
	if p.take("@s") {
		size = p.number(";") / 8
	}
	switch {
	case strings.HasPrefix(p.rest, "("), p.take("k"), p.take("B"): // k is const, and B is volatile
		return dataType{kind: aliasKind, element: p.dataType(depth)}
	case p.take("*"), p.take("&"):
		return dataType{kind: pointerKind, size: pointerSize, element: p.dataType(depth)}
	case p.take("-16;"):
		return dataType{kind: boolKind, size: size}
	case p.take("r"):
		return p.numberRange(size, depth)
	case p.take("ar"):
		p.dataType(depth)
		p.until(";")
		first, last := p.number(";"), p.number(";")
		return dataType{kind: arrayKind, length: last - first + 1, element: p.dataType(depth)}
	case p.take("e"):
		t := dataType{kind: enumKind, size: size}
		for p.rest != "" && !p.take(";") {
			t.enumerators = append(t.enumerators, enumerator{textfile.Printable(p.until(":")), int64(p.number(","))})
		}
		return t
	case p.take("s"), p.take("u"):
		return p.structure(depth)
	case p.take("x"): // a struct that is defined later, or not at all
		p.until(":")
	case p.take("f"): // a function
		p.dataType(depth)
	case p.take("#"): // a method, with its class, result and parameters
		for p.dataType(depth); p.take(","); {
			p.dataType(depth)
		}
		p.take(";")
	default:
		p.rest = ""
	}
	return dataType{}
}

// numberRange reads an integer's lowest and highest values. A float has its size and 0 in their place.
func (p *stabParser) numberRange(size, depth int) dataType {
	p.dataType(depth)
	p.until(";")
	switch low, high := p.until(";"), p.until(";"); {
	case low == "4" && high == "0":
		return dataType{kind: floatKind, size: 4}
	case high == "0": // fixed point
		return dataType{}
	case low == "0":
		return dataType{kind: unsignedKind, size: size}
	}
	return dataType{kind: signedKind, size: size}
}

func (p *stabParser) structure(depth int) dataType {
	digits := len(p.rest) - len(strings.TrimLeft(p.rest, "0123456789"))
	size, _ := strconv.Atoi(p.rest[:digits]) // a damaged size counts as 0
	t := dataType{kind: structKind, size: size}
	p.rest = p.rest[digits:]
	if p.take("!") {
		for bases := p.number(","); bases > 0 && len(p.rest) > 2; bases-- {
			isVirtual := p.rest[0] == '1'
			p.rest = p.rest[2:] // the second character is the visibility
			base := member{bitOffset: p.number(","), dataType: p.dataType(depth)}
			p.take(";")
			if !isVirtual {
				t.members = append(t.members, base)
			}
		}
	}
	for p.rest != "" && !p.take(";") {
		m := member{name: textfile.Printable(p.until(":"))}
		if p.take(":") {
			p.skipMethods(depth)
			continue
		}
		_ = p.take("/0") || p.take("/1") || p.take("/2") // the visibility
		m.dataType = p.dataType(depth)
		if !p.take(",") { // a static member
			p.until(";")
			continue
		}
		m.bitOffset, m.bits = p.number(","), p.number(";")
		if !isVirtualTable(m.name) {
			t.members = append(t.members, m)
		}
	}
	return t
}

// skipMethods passes over the methods of one name, for the sake of the types that they define.
func (p *stabParser) skipMethods(depth int) {
	for p.rest != "" && !p.take(";") {
		p.dataType(depth)
		p.until(";")
		p.rest = p.rest[min(2, len(p.rest)):] // the visibility, and whether the method is const
		if !p.take("*") {
			p.rest = p.rest[min(1, len(p.rest)):]
			continue
		}
		p.until(";") // a virtual method has its place in the table, and its class
		p.dataType(depth)
		p.take(";")
	}
}
