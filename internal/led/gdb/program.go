package gdb

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strings"
)

// gdb needs the ELF file, which for a sketch that ledsim has compiled is on no disk. It asks for the file's
// name, and then reads it through the protocol. That one file, from memory, is all that can be read.

const (
	programName       = "/sketch.elf"
	programDescriptor = 1
	// noSuchFile is the failure ENOENT.
	noSuchFile = "F-1,2"
)

// nameProgram answers qXfer.
func (s *session) nameProgram(arguments string) string {
	if !strings.HasPrefix(arguments, "exec-file:read:") {
		return unsupported
	}
	if s.program.ELF() == nil {
		return failed
	}
	return "l" + programName
}

// accessProgram answers vFile.
func (s *session) accessProgram(request string) string {
	const readOnly = "0"
	elf := s.program.ELF()
	switch operation, arguments, _ := strings.Cut(request, ":"); operation {
	case "open":
		if elf == nil || !strings.HasPrefix(arguments, hex.EncodeToString([]byte(programName))+","+readOnly+",") {
			return noSuchFile
		}
		return fmt.Sprintf("F%x", programDescriptor)
	case "pread":
		var descriptor, size, offset uint32
		if !parseNumbers(arguments, &descriptor, &size, &offset) || descriptor != programDescriptor {
			return noSuchFile
		}
		data := elf[min(offset, uint32(len(elf))):]
		return withData(data[:min(size, uint32(len(data)), maxPacket/4)]) // which leaves room for escapes
	case "fstat":
		const statSize, modeAt, sizeAt, readableFile = 64, 8, 28, 0o100444
		stat := make([]byte, statSize)
		binary.BigEndian.PutUint32(stat[modeAt:], readableFile)
		binary.BigEndian.PutUint64(stat[sizeAt:], uint64(len(elf)))
		return withData(stat)
	case "close":
		return "F0"
	}
	return unsupported
}

func withData(data []byte) string { return fmt.Sprintf("F%x;%s", len(data), data) }
