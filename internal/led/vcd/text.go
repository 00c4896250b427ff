package vcd

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// PlainText undoes compression, UTF-16 and byte-order marks, whatever the file is called.
// What it cannot undo is an error at the first Read.
func PlainText(in io.Reader) *bufio.Reader {
	buffered := bufio.NewReaderSize(in, 32<<10)
	startsWith := func(magic string) bool {
		start, _ := buffered.Peek(len(magic)) // a failure comes again on the next read
		return string(start) == magic
	}
	if startsWith("\x1F\x8B") {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return failing(err)
		}
		buffered = bufio.NewReader(unzipped)
	}
	// Without a mark, UTF-16 is known by the $ that starts a VCD file, or the T of a CSV file's Time.
	switch {
	case startsWith("PK\x03\x04"):
		return failing(errors.New("this is a zip archive or a sigrok session, not a VCD; export it as a value change dump"))
	case startsWith("\xFF\xFE"), startsWith("$\x00"), startsWith("T\x00"):
		buffered = fromUTF16(buffered, unicode.LittleEndian)
	case startsWith("\xFE\xFF"), startsWith("\x00$"), startsWith("\x00T"):
		buffered = fromUTF16(buffered, unicode.BigEndian)
	}
	for mark := "\uFEFF"; startsWith(mark); {
		_, _ = buffered.Discard(len(mark))
	}
	return buffered
}

func fromUTF16(in io.Reader, order unicode.Endianness) *bufio.Reader {
	return bufio.NewReader(transform.NewReader(in, unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder()))
}

func failing(err error) *bufio.Reader {
	r, w := io.Pipe()
	_ = w.CloseWithError(err) // which never fails
	return bufio.NewReader(r)
}
