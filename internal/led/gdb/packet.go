package gdb

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxPacket is the most bytes between a packet's $ and #.
const maxPacket = 0x4000

// interrupt is the byte that gdb sends for Ctrl-C, outside any packet. It is passed on as a packet of its own.
const interrupt = "\x03"

var (
	errNotGDB   = errors.New("this is not the GDB remote protocol")
	errChecksum = errors.New("a packet's checksum is wrong")
)

// readPacket returns the contents of the next packet. It skips acknowledgements, since TCP loses nothing. Any
// other byte between packets is an error, so that a web page cannot send packets inside an HTTP request.
func readPacket(r *bufio.Reader) (string, error) {
	for {
		first, err := r.ReadByte()
		switch {
		case err != nil:
			return "", err
		case first == interrupt[0]:
			return interrupt, nil
		case first == '$':
			return readContents(r)
		case first != '+' && first != '-':
			return "", errNotGDB
		}
	}
}

// newPacketReader returns a reader whose buffer just holds the longest packet.
func newPacketReader(r io.Reader) *bufio.Reader { return bufio.NewReaderSize(r, maxPacket+len("#")) }

func readContents(r *bufio.Reader) (string, error) {
	data, err := r.ReadSlice('#')
	if err != nil {
		return "", err
	}
	contents := string(data[:len(data)-1])
	var sum [2]byte
	if _, err := io.ReadFull(r, sum[:]); err != nil {
		return "", err
	}
	if !strings.EqualFold(string(sum[:]), checksum(contents)) {
		return "", errChecksum
	}
	return contents, nil
}

func checksum(contents string) string {
	var sum byte
	for _, b := range []byte(contents) {
		sum += b
	}
	return fmt.Sprintf("%02x", sum)
}

// escaper hides the bytes that have a meaning in a packet. Only binary data has any.
var escaper = strings.NewReplacer("#", "}\x03", "$", "}\x04", "*", "}\x0a", "}", "}]")

// frame makes a packet.
func frame(contents string) string {
	contents = escaper.Replace(contents)
	return "$" + contents + "#" + checksum(contents)
}
