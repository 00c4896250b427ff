package gdb

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
	"tetris/internal/testkit"
)

// counter is LDI r16,0; INC r16; STS 0x100,r16; RJMP to the INC.
const counter = ":0A00000000E0039500930001FCCF1F\n:00000001FF\n"

type testBoard struct {
	*sim.Kernel
	*avr.MCU
}

func newBoard(tb testing.TB, p *avr.Program) (testBoard, *avr.Program) {
	tb.Helper()
	if p == nil {
		var err error
		p, err = avr.Uno.Parse("counter.hex", []byte(counter))
		testkit.Must(tb, err)
	}
	k := new(sim.Kernel)
	return testBoard{k, avr.New(k, p, avr.Config{})}, p
}

// bench is a server and a client of it, both on the test's goroutine.
type bench struct {
	*Server
	t       *testing.T
	board   testBoard
	program *avr.Program
	client  net.Conn
	replies *bufio.Reader
}

func newBench(t *testing.T) *bench {
	t.Helper()
	server, err := Listen(0)
	testkit.Must(t, err)
	t.Cleanup(server.Close)
	b := &bench{Server: server, t: t}
	b.board, b.program = newBoard(t, nil)
	server.Start(func() {})
	server.Debug(b.board.MCU, b.program)
	b.connect()
	return b
}

func (b *bench) connect() {
	client, err := net.Dial("tcp", b.Address())
	testkit.Must(b.t, err)
	b.t.Cleanup(func() { _ = client.Close() })
	testkit.Must(b.t, client.SetDeadline(time.Now().Add(testkit.Patience)))
	b.client, b.replies = client, newPacketReader(client)
}

func (b *bench) run() {
	b.board.RunUntil(b.board.Now() + sim.Millisecond)
	b.reportStop()
}

// send has the server take some bytes that make one request.
func (b *bench) send(raw string) {
	b.t.Helper()
	_, err := io.WriteString(b.client, raw)
	testkit.Must(b.t, err)
	testkit.Eventually(b.t, "the request has come", func() bool { return len(b.requests) > 0 })
	b.Serve(b.run)
}

func (b *bench) wantReply(want string) {
	b.t.Helper()
	if got, err := readPacket(b.replies); got != want || err != nil {
		b.t.Fatalf("got %q (%v), want %q", got, err, want)
	}
}

// talk takes packets, each followed by its reply.
func (b *bench) talk(script ...string) {
	b.t.Helper()
	for ; len(script) > 0; script = script[2:] {
		b.send(frame(script[0]))
		b.wantReply(script[1])
	}
}

func TestBreakpointsWatchpointsStepsRegistersAndMemory(t *testing.T) {
	b := newBench(t)
	if !strings.HasPrefix(b.Address(), "127.0.0.1:") {
		t.Errorf("it listens on %s", b.Address())
	}
	registers := func(r16, pc string) string {
		return strings.Repeat("00", 16) + r16 + strings.Repeat("00", 16) + "ff08" + pc + "000000"
	}
	b.talk("?", "S05", "g", registers("00", "00"),
		"Z0,8,2", done, "c", "S05", "g", registers("01", "08"), "c", "S05", "m800100,2", "0200", "z0,8,2", done,
		"s", "S05", "g", registers("02", "02"), "G"+registers("40", "02"), done,
		"Z2,8000ff,2", done, "c", "T05watch:800100;", "m800100,1", "41", "z2,8000ff,2", done,
		"M810001,2:abcd", done, "m810000,4", "ffabcdff", "m8008fe,8", "0000", "m0,2", "00e0", "M0,2:00e0", done)
	for _, bad := range []string{"m800900,1", "m0", "M0,2:0000", "M800100,2:00", "G00", "Z0,1,2", "Z0,8000,2", "Z2,0,1", "Z2,800100,0", "qXfer:exec-file:read::0,99"} {
		b.talk(bad, failed)
	}
	b.talk("vCont?", unsupported, "vFile:open:"+hex.EncodeToString([]byte("gdb_test.go"))+",0,0", noSuchFile)
	b.send(frame("c"))
	b.send(interrupt)
	b.wantReply("S02")
}

func TestTheProcessorWaitsForGDBAndRunsOnAfterIt(t *testing.T) {
	b := newBench(t)
	b.send("POST / HTTP/1.1\r\n\r\n" + frame("D"))
	b.run()
	if b.board.Now() != 0 || !b.IsAwaited() {
		t.Fatal("a client that is not gdb has started the processor")
	}
	b.connect()
	b.talk("Z0,2,2", done, "c", "S05")
	testkit.Must(t, b.client.Close())
	testkit.Eventually(t, "the breakpoint has gone with its client", func() bool {
		b.Serve(b.run)
		return b.board.Now() >= sim.Millisecond
	})
	b.connect()
	b.talk("?", "S05", "D", done)
	if _, isStopped := b.board.Stopped(); isStopped || b.IsConnected() {
		t.Error("the processor is still being debugged")
	}
}

func TestASessionOutlastsAResetButNotANewProgram(t *testing.T) {
	b := newBench(t)
	b.talk("s", "S05", "Z0,0,2", done)
	b.send(frame("c"))
	b.talk("Z0,8,2", done)
	b.board, _ = newBoard(t, b.program)
	b.Debug(b.board.MCU, b.program)
	b.run()
	b.wantReply("S05")
	b.talk("m800100,1", "01", "z0,8,2", done)
	b.send(frame("c"))
	b.board, b.program = newBoard(t, nil)
	b.Debug(b.board.MCU, b.program)
	b.wantReply("W00")
	if _, isStopped := b.board.Stopped(); isStopped || b.IsConnected() {
		t.Error("the new program is being debugged with the old symbols")
	}
}

func TestBadPackets(t *testing.T) {
	for raw, want := range map[string]error{
		"+-$g#67": nil, "$g#68": errChecksum, "g": errNotGDB, "$g#6": io.ErrUnexpectedEOF,
		frame(strings.Repeat("0", maxPacket)): nil, frame(strings.Repeat("0", maxPacket+1)): bufio.ErrBufferFull,
	} {
		if _, err := readPacket(newPacketReader(strings.NewReader(raw))); !errors.Is(err, want) {
			t.Errorf("%.20q gives %v, want %v", raw, err, want)
		}
	}
}

// recorder is a connection that keeps what it is sent.
type recorder struct {
	net.Conn
	sent bytes.Buffer
}

func (r *recorder) Write(data []byte) (int, error) { return r.sent.Write(data) }

func (*recorder) SetWriteDeadline(time.Time) error { return nil }

// FuzzSession takes a packet on each line, and also tries the whole text as bytes from the network.
func FuzzSession(f *testing.F) {
	f.Add("qSupported\n?\ng\nZ0,2,2\nZ4,800100,1\nc\ns\n\x03\nm800020,e0\nM800044,2:0102\nvFile:pread:1,ff,0\nG" + strings.Repeat("ff", 39) + "\nc")
	f.Add("+$g#67\x03$m0,2#fb")
	f.Fuzz(func(t *testing.T, text string) {
		board, program := newBoard(t, nil)
		client, packets := new(recorder), strings.Split(text, "\n")
		for r := newPacketReader(strings.NewReader(text)); ; {
			packet, err := readPacket(r)
			if err != nil {
				break
			}
			packets = append(packets, packet)
		}
		s := newSession(client, target{board.MCU, program})
		for _, packet := range packets {
			s.handle(packet)
			board.RunUntil(board.Now() + 10*sim.Microsecond)
			s.reportStop()
		}
		for r := newPacketReader(&client.sent); ; {
			if _, err := readPacket(r); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatalf("a reply is not a packet: %v", err)
			}
		}
	})
}
