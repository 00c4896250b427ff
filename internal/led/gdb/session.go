package gdb

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"net"
	"strconv"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/debuginfo"
)

// The answers that have no data.
const (
	done        = "OK"
	failed      = "E01"
	unsupported = ""
)

// The signals that explain a stop.
const (
	sigint  = 2
	sigtrap = 5
)

// session is one connection of gdb.
type session struct {
	client net.Conn
	target
	// points are kept so that they outlast a reset of the board.
	points map[point]bool
	// isRunning is set while gdb waits to hear that the processor has stopped.
	isRunning, hasLeft bool
}

func newSession(client net.Conn, t target) *session {
	t.Halt()
	return &session{client: client, target: t, points: map[point]bool{}}
}

// moveTo carries the session over to another processor with the same program.
func (s *session) moveTo(t target) {
	s.target = t
	s.Halt()
	for p := range s.points {
		s.setPoint(p, true)
	}
	if s.isRunning {
		s.Continue()
	}
}

func (s *session) reply(contents string) { send(s.client, frame(contents)) }

// handle acts on a packet, and answers it unless the answer is the next stop.
func (s *session) handle(packet string) {
	switch {
	case packet == interrupt:
		s.Halt()
	case packet == "k": // a board cannot be killed, so it is left running
		s.hasLeft = true
	case strings.HasPrefix(packet, "D"), strings.HasPrefix(packet, "vKill"):
		s.reply(done)
		s.hasLeft = true
	case packet == "c", strings.HasPrefix(packet, "C"): // the capital has a signal, which means nothing here
		s.isRunning = true
		s.Continue()
	case packet == "s", strings.HasPrefix(packet, "S"):
		s.isRunning = true
		s.Step()
	default:
		s.reply(s.answer(packet))
	}
}

func (s *session) answer(packet string) string {
	if packet == "" {
		return unsupported
	}
	switch command, arguments := packet[0], packet[1:]; command {
	case '?':
		stop, _ := s.Stopped()
		if stop.Reason == avr.Halted { // by connecting, which gdb would otherwise report as a Ctrl-C
			stop.Reason = avr.Stepped
		}
		return stopReply(stop)
	case 'g':
		return hex.EncodeToString(s.registers())
	case 'G':
		return s.writeRegisters(arguments)
	case 'm':
		return s.readMemory(arguments)
	case 'M':
		return s.writeMemory(arguments)
	case 'Z', 'z':
		return s.changePoint(arguments, command == 'Z')
	case 'H', 'T': // there is one thread
		return done
	}
	switch name, arguments, _ := strings.Cut(packet, ":"); name {
	case "qSupported":
		return fmt.Sprintf("PacketSize=%x;qXfer:exec-file:read+", maxPacket)
	case "qAttached": // so that gdb detaches when it quits
		return "1"
	case "qXfer":
		return s.nameProgram(arguments)
	case "vFile":
		return s.accessProgram(arguments)
	}
	return unsupported
}

// reportStop tells gdb, if it is waiting, that the processor has stopped.
func (s *session) reportStop() {
	stop, isStopped := s.Stopped()
	if !s.isRunning || !isStopped {
		return
	}
	s.isRunning = false
	if stop.Fault != "" {
		s.reply("O" + hex.EncodeToString([]byte("ledsim: "+stop.Fault+"\n")))
	}
	s.reply(stopReply(stop))
}

func stopReply(stop avr.Stop) string {
	switch w := stop.Watchpoint; stop.Reason {
	case avr.Halted:
		return fmt.Sprintf("S%02x", sigint)
	case avr.AtWatchpoint:
		kind := "watch"
		if w.OnRead && w.OnWrite {
			kind = "awatch"
		} else if w.OnRead {
			kind = "rwatch"
		}
		return fmt.Sprintf("T%02x%s:%x;", sigtrap, kind, debuginfo.DataSpace+uint32(stop.Address))
	}
	return fmt.Sprintf("S%02x", sigtrap)
}

// announceExit tells gdb, if it is waiting, that the program has ended.
func (s *session) announceExit() {
	if s.isRunning {
		s.reply("W00")
	}
}

// registers returns r0 to r31, SREG, SP and PC, which is gdb's order.
func (s *session) registers() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, s.Registers()) // it fails only for a type of no fixed size
	return data
}

func (s *session) writeRegisters(text string) string {
	var r avr.Registers
	data, err := hex.DecodeString(text)
	if err != nil || len(data) != binary.Size(r) {
		return failed
	}
	_, _ = binary.Decode(data, binary.LittleEndian, &r) // the size has been checked
	s.SetRegisters(r)
	return done
}

// parseNumbers reads a list of hexadecimal numbers, with commas between them, into some variables.
func parseNumbers(text string, numbers ...*uint32) bool {
	fields := strings.Split(text, ",")
	if len(fields) != len(numbers) {
		return false
	}
	for i, field := range fields {
		n, err := strconv.ParseUint(field, 16, 32)
		if err != nil {
			return false
		}
		*numbers[i] = uint32(n)
	}
	return true
}

func (s *session) readMemory(arguments string) string {
	var address, size uint32
	if !parseNumbers(arguments, &address, &size) {
		return failed
	}
	// gdb reads ahead, and takes a short answer at the end of a memory.
	for data := make([]byte, min(size, maxPacket/2)); len(data) > 0; data = data[:len(data)/2] {
		if s.ReadMemory(address, data) {
			return hex.EncodeToString(data)
		}
	}
	return failed
}

func (s *session) writeMemory(arguments string) string {
	var address, size uint32
	place, text, _ := strings.Cut(arguments, ":")
	data, err := hex.DecodeString(text)
	if err != nil || !parseNumbers(place, &address, &size) || uint32(len(data)) != size || !s.WriteMemory(address, data) {
		return failed
	}
	return done
}

// point is a breakpoint or a watchpoint.
type point struct{ kind, address, size uint32 }

// The kinds of point.
const (
	softwareBreakpoint = iota
	hardwareBreakpoint
	writeWatchpoint
	readWatchpoint
	accessWatchpoint
)

func (s *session) changePoint(arguments string, on bool) string {
	var p point
	switch {
	case !parseNumbers(arguments, &p.kind, &p.address, &p.size):
		return failed
	case p.kind > accessWatchpoint:
		return unsupported
	case !s.setPoint(p, on):
		return failed
	case on:
		s.points[p] = true
	default:
		delete(s.points, p)
	}
	return done
}

// setPoint reports whether there can be such a point.
func (s *session) setPoint(p point, on bool) bool {
	if p.kind == softwareBreakpoint || p.kind == hardwareBreakpoint {
		return s.SetBreakpoint(p.address, on)
	}
	if p.address < debuginfo.DataSpace || p.size == 0 || uint64(p.address)+uint64(p.size) >= debuginfo.EEPROMSpace {
		return false
	}
	s.SetWatchpoint(avr.Watchpoint{
		Address: uint16(p.address), Size: uint16(p.size), OnRead: p.kind != writeWatchpoint, OnWrite: p.kind != readWatchpoint,
	}, on)
	return true
}
