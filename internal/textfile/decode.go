// Package textfile copes with text from outside the program: files as editors
// save them, and strings that are not fit to send to a terminal.
package textfile

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// Decode returns data as UTF-8 with LF line ends and no byte-order mark. It
// takes UTF-8 or UTF-16 of either byte order, marked or not, with LF, CRLF or
// CR line ends. Bytes that are neither pass through, so that a parser can name
// the line they are on. The result never shares memory with data.
func Decode(data []byte) []byte {
	if order := utf16Order(data); order != nil {
		data = fromUTF16(data, order)
	}
	// A tool that does not know the mark keeps it as text and adds its own.
	for bytes.HasPrefix(data, []byte(byteOrderMark)) {
		data = data[len(byteOrderMark):]
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
}

// utf16Order returns the byte order of data, or nil if it is not UTF-16.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return binary.BigEndian
	}
	// With no mark, ASCII gives the order away by the side its zero byte is on.
	// A run of zeros, which a crash can leave in a UTF-8 file, counts for neither.
	var little, big int
	for i := 0; i+1 < len(data); i += 2 {
		switch first, second := data[i], data[i+1]; {
		case first != 0 && second == 0:
			little++
		case first == 0 && second != 0:
			big++
		}
	}
	switch units := len(data) / 2; {
	case max(little, big) <= units/4:
		return nil
	case little > big:
		return binary.LittleEndian
	default:
		return binary.BigEndian
	}
}

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, 0, (len(data)+1)/2)
	for ; len(data) >= 2; data = data[2:] {
		units = append(units, order.Uint16(data))
	}
	if len(data) != 0 {
		units = append(units, utf8.RuneError)
	}
	return []byte(string(utf16.Decode(units)))
}
