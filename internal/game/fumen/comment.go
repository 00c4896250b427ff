package fumen

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// Comments are stored as JavaScript's escape leaves them: in UTF-16, with %XX or
// %uXXXX for all but these characters.
const unescaped = digits + "@*_-."

// escape drops the characters for which a comment has no room.
func escape(comment string) []byte {
	var text []byte
	for _, char := range comment {
		fits := len(text)
		for _, unit := range utf16.AppendRune(nil, char) {
			switch {
			case strings.ContainsRune(unescaped, char):
				text = append(text, byte(unit))
			case unit <= 0xff:
				text = fmt.Appendf(text, "%%%02X", unit)
			default:
				text = fmt.Appendf(text, "%%u%04X", unit)
			}
		}
		if len(text) > commentLimit {
			return text[:fits]
		}
	}
	return text
}

func unescape(text string) string {
	var units []uint16
	for text != "" {
		unit, size := uint16(text[0]), 1
		if code, ok := hexAfter("%u", 4, text); ok {
			unit, size = code, len("%uXXXX")
		} else if code, ok := hexAfter("%", 2, text); ok {
			unit, size = code, len("%XX")
		}
		units, text = append(units, unit), text[size:]
	}
	return string(utf16.Decode(units))
}
