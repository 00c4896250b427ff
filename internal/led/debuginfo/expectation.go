package debuginfo

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Expectation is a value that an expression should have.
type Expectation struct {
	*Expression
	// Want is the value as it was written, without any comment.
	Want    string
	scalars []expectedScalar
}

// expectedScalar is one number of a value. Its place counts from the value's first byte.
type expectedScalar struct {
	place place
	value int64
}

// Expect reads a value for the expression, written as Value writes it. A whole number may also be in
// hexadecimal or binary, or be a character, and a struct's members need no names. A # starts a comment.
func (e *Expression) Expect(text string) (*Expectation, error) {
	p := valueParser{rest: strings.TrimSpace(text)}
	whole := e.place
	whole.bitOffset &= 7
	err := p.value(whole)
	if err == nil && p.peek() != "" {
		err = p.unexpected("the end of the value")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.Text, err)
	}
	want := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), p.rest))
	return &Expectation{e, want, p.scalars}, nil
}

// IsMet reports whether the expression now has the value.
func (x *Expectation) IsMet(memory Memory) bool {
	data, _, err := x.read(memory)
	return err == nil && !slices.ContainsFunc(x.scalars, func(want expectedScalar) bool {
		// The texts are compared so that any NaN matches another.
		t := want.place.dataType
		return formatScalar(t, data.scalar(want.place)) != formatScalar(t, want.value)
	})
}

type valueParser struct {
	rest    string
	scalars []expectedScalar
}

var valueToken = regexp.MustCompile(`^(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{},=]|[^{},=#\s\pZ]+)`)

// peek returns the next token, which is empty at the end and at a comment.
func (p *valueParser) peek() string { return valueToken.FindString(p.rest) }

func (p *valueParser) take(token string) bool {
	if p.peek() != token {
		return false
	}
	p.rest = strings.TrimSpace(p.rest[len(token):])
	return true
}

func (p *valueParser) unexpected(want string) error {
	if p.peek() == "" {
		return fmt.Errorf("want %s, but the line ends", want)
	}
	return fmt.Errorf("want %s, not %.40q", want, p.peek())
}

func (p *valueParser) value(at place) error {
	t := at.dataType
	switch {
	case t.kind == arrayKind && t.element.byteSize() == 1 && len(elementAt(at, 0).parts()) == 0 && strings.HasPrefix(p.rest, `"`):
		return p.text(at)
	case t.kind != arrayKind && t.kind != structKind:
		return p.scalar(at)
	}
	parts := at.parts()
	list := fmt.Sprintf("%d values between { and }", len(parts))
	if !p.take("{") {
		return p.unexpected(list)
	}
	for i, part := range parts {
		if i > 0 && !p.take(",") {
			return p.unexpected(list)
		}
		if named := *p; part.name != "" && named.take(part.name) && named.take("=") {
			*p = named
		}
		if err := p.value(part); err != nil {
			return err
		}
	}
	if !p.take("}") {
		return p.unexpected(list)
	}
	return nil
}

// text reads a string, after which the rest of the array must be zero.
func (p *valueParser) text(array place) error {
	text, err := strconv.Unquote(p.peek())
	if err != nil || len(text) > array.dataType.length {
		return p.unexpected(fmt.Sprintf("a string of at most %d characters", array.dataType.length))
	}
	p.take(p.peek())
	padded := make(contents, array.dataType.length)
	copy(padded, text)
	for i, element := range array.parts() {
		p.scalars = append(p.scalars, expectedScalar{element, padded.scalar(place{dataType: element.dataType, bitOffset: 8 * i})})
	}
	return nil
}

func (p *valueParser) scalar(at place) error {
	value, ok := parseScalar(at, p.peek())
	if !ok {
		return p.unexpected(describeScalar(at))
	}
	p.take(p.peek())
	p.scalars = append(p.scalars, expectedScalar{at, value})
	return nil
}

var namedNumbers = map[string]string{"false": "0", "true": "1", "NULL": "0", "nullptr": "0"}

func parseScalar(at place, token string) (value int64, ok bool) {
	t := at.dataType
	if i := slices.IndexFunc(t.enumerators, func(e enumerator) bool { return e.name == token }); i >= 0 {
		return t.enumerators[i].value, true
	}
	if character, err := strconv.Unquote(token); err == nil && token[0] == '\'' && len(character) == 1 {
		token = strconv.Itoa(int(character[0]))
	}
	token = cmp.Or(namedNumbers[token], token)
	switch {
	case t.kind == unknownKind:
		return 0, token == "?"
	case t.kind == floatKind && t.size == 4:
		number, err := strconv.ParseFloat(token, 32)
		return int64(math.Float32bits(float32(number))), err == nil
	case t.kind == floatKind:
		number, err := strconv.ParseFloat(token, 64)
		return int64(math.Float64bits(number)), err == nil
	case t.isSigned():
		number, err := strconv.ParseInt(token, 0, at.bitSize())
		return number, err == nil
	}
	number, err := strconv.ParseUint(token, 0, at.bitSize())
	return int64(number), err == nil
}

// describeScalar says what parseScalar takes.
func describeScalar(at place) string {
	t, highest := at.dataType, uint64(math.MaxUint64)>>(64-at.bitSize())
	switch {
	case t.kind == unknownKind:
		return "?"
	case t.kind == floatKind:
		return "a number"
	case t.kind == boolKind:
		return "true or false"
	case len(t.enumerators) > 0:
		return "a name such as " + t.enumerators[0].name + ", or a number"
	case t.isSigned():
		return fmt.Sprintf("a whole number from %d to %d", ^int64(highest/2), highest/2)
	}
	return fmt.Sprintf("a whole number from 0 to %d", highest)
}
