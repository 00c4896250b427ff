package fumen

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLength is the most bytes of text that are read.
const MaxLength = 1 << 20

// scanner reads numbers from the text around a fumen. After an error it returns zeros.
type scanner struct {
	text string
	// at is where the latest character starts, and next where it ends.
	at, next int
	err      error
}

const endOfText rune = -1

// character returns the next character that is not white space, decoding %XX.
func (s *scanner) character() rune {
	for s.next < len(s.text) {
		s.at = s.next
		rest := s.text[s.at:]
		char, size := utf8.DecodeRuneInString(rest)
		if code, ok := hexAfter("%", 2, rest); ok {
			char, size = rune(code), len("%XX")
		}
		s.next += size
		if !unicode.IsSpace(char) {
			return char
		}
	}
	s.at = s.next
	return endOfText
}

// hexAfter reads a prefix and n hexadecimal digits from the start of text.
func hexAfter(prefix string, n int, text string) (code uint16, ok bool) {
	rest, ok := strings.CutPrefix(text, prefix)
	if !ok || len(rest) < n {
		return 0, false
	}
	value, err := strconv.ParseUint(rest[:n], 16, 16)
	return uint16(value), err == nil
}

// Resembles reports whether text is meant as a fumen, well formed or not, rather than as a
// name or a picture.
func Resembles(text string) bool { return strings.Contains(text, "@") || strings.Contains(text, "%40") }

// skipPrefix moves past the v115@, or its like, with which a fumen begins.
func (s *scanner) skipPrefix() error {
	if len(s.text) > MaxLength {
		return fmt.Errorf("a fumen may be at most %d bytes long", MaxLength)
	}
	var last [len("v" + version)]rune
	for char := s.character(); char != endOfText; char = s.character() {
		if char == '@' && strings.ContainsRune("vmdVMD", last[0]) {
			if found := string(last[1:]); found == version {
				return nil
			} else if strings.Trim(found, "0123456789") == "" {
				return fmt.Errorf("this fumen is of version %s, and only version %s can be read", found, version)
			}
		}
		copy(last[:], last[1:])
		last[len(last)-1] = char
	}
	return errors.New("this is not a fumen: it has no v" + version + "@")
}

// dataCharacter skips the ? that breaks lines, and stops at the next part of a URL.
func (s *scanner) dataCharacter() rune {
	char := s.character()
	for char == '?' {
		char = s.character()
	}
	if char == '&' || char == '#' {
		s.next = s.at
		return endOfText
	}
	return char
}

func (s *scanner) more() bool {
	ahead := *s
	return s.err == nil && ahead.dataCharacter() != endOfText
}

// number reads a number that is n digits long.
func (s *scanner) number(n int) (value int) {
	for place := 1; n > 0 && s.err == nil; n, place = n-1, place*base {
		char := s.dataCharacter()
		if digit := strings.IndexRune(digits, char); digit >= 0 {
			value += digit * place
		} else if char == endOfText {
			s.fail("it ends in the middle of a page; was all of it copied?")
		} else {
			s.fail(strconv.QuoteRune(char) + " cannot be part of one")
		}
	}
	if s.err != nil {
		return 0
	}
	return value
}

// fail records the first error, at the latest character.
func (s *scanner) fail(cause string) {
	if s.err == nil {
		s.err = fmt.Errorf("bad fumen at character %d: %s", utf8.RuneCountInString(s.text[:s.at])+1, cause)
	}
}
