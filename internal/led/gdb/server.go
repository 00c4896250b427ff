// Package gdb serves the GDB remote protocol for a simulated AVR, on loopback.
//
// A goroutine reads packets, and whoever runs the simulation answers them between two runs, by calling
// Serve or RunUntil. So nothing else ever touches the processor.
package gdb

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"time"

	"tetris/internal/background"
	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
)

const (
	// Serve waits for nextPacketTime after each answer, since gdb asks in bursts, but for no more than longestServe in all.
	nextPacketTime = 2 * time.Millisecond
	longestServe   = 30 * time.Millisecond
	// writeTime is how long a client that does not read may hold up the simulation.
	writeTime = 2 * time.Second
	// runSlice is how far RunUntil runs between two looks for a Ctrl-C.
	runSlice = 10 * sim.Millisecond
)

// Server lets one gdb at a time debug a processor. Its methods must be called on the simulation's goroutine.
type Server struct {
	listener *net.TCPListener
	requests chan request
	receiver background.Group
	stop     context.CancelFunc

	target target
	// session is nil while no gdb is connected. awaits is set until the first has come, or Release is called.
	session *session
	awaits  bool
	// gone is the client of the last session, which may have sent more before it was hung up on.
	gone net.Conn
}

// target is the processor that is debugged, and its program.
type target struct {
	*avr.MCU
	program *avr.Program
}

// request is a packet from a client, or the end of its connection.
type request struct {
	client net.Conn
	packet string
	isLast bool
	// panicked reports a panic of the receiving goroutine, which only the simulation's can clean up after.
	panicked string
}

// Listen opens a port on loopback. Port 0 is any that is free. Call Start, and Close when done.
func Listen(port uint16) (*Server, error) {
	loopback := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	listener, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(netip.AddrPortFrom(loopback, port)))
	if err != nil {
		return nil, err
	}
	return &Server{listener: listener, requests: make(chan request, 1), stop: func() {}, awaits: true}, nil
}

// Address is what gdb's "target remote" takes.
func (s *Server) Address() string { return s.listener.Addr().String() }

// Command is how to start gdb and connect it.
func (s *Server) Command() string { return fmt.Sprintf("avr-gdb -ex %q", "target remote "+s.Address()) }

// Start accepts clients. Until Close, it calls wake, on another goroutine, whenever there is something for Serve.
func (s *Server) Start(wake func()) {
	ctx, stop := context.WithCancel(context.Background())
	post := func(r request) {
		select {
		case s.requests <- r:
			wake()
		case <-ctx.Done():
		}
	}
	s.stop, s.receiver.OnPanic = stop, func(report string) { post(request{panicked: report}) }
	s.receiver.Go(func() {
		for {
			client, err := s.listener.Accept()
			if err != nil {
				return
			}
			receive(ctx, client, post)
		}
	})
}

// receive passes on a client's packets until it leaves.
func receive(ctx context.Context, client net.Conn, post func(request)) {
	hangUp := func() { _ = client.Close() } // nothing is left to send
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	for packets := newPacketReader(client); ; {
		packet, err := readPacket(packets)
		switch {
		case errors.Is(err, errChecksum):
			send(client, "-")
			continue
		case err == nil && packet != interrupt:
			send(client, "+")
		}
		post(request{client: client, packet: packet, isLast: err != nil})
		if err != nil {
			return
		}
	}
}

// send hangs up if it fails, which receive then reports.
func send(client net.Conn, data string) {
	_ = client.SetWriteDeadline(time.Now().Add(writeTime)) // it fails only if the write will
	if _, err := io.WriteString(client, data); err != nil {
		_ = client.Close()
	}
}

// Debug gives the server a processor that has just been powered on, and holds it there if gdb has yet to come.
// A session goes on if the program is the same, and otherwise ends, since gdb has the old one's symbols.
func (s *Server) Debug(mcu *avr.MCU, program *avr.Program) {
	if s.session != nil && program != s.target.program {
		s.session.announceExit()
		s.endSession()
	}
	s.target = target{mcu, program}
	switch {
	case s.session != nil:
		s.session.moveTo(s.target)
	case s.awaits:
		mcu.Halt()
	}
}

// IsAwaited reports whether the processor is being held at reset until gdb comes.
func (s *Server) IsAwaited() bool { return s.awaits }

// IsConnected reports whether gdb is there.
func (s *Server) IsConnected() bool { return s.session != nil }

// Release lets a processor that awaits gdb run without it. gdb may still come later.
func (s *Server) Release() {
	if s.awaits && s.target.MCU != nil {
		s.awaits = false
		s.target.Detach()
	}
}

// Serve answers what gdb has asked, and tells it if the processor has stopped. Whenever gdb sets the processor
// going, Serve calls run, which should run the board for a moment, so that single steps need not wait for a frame.
func (s *Server) Serve(run func()) {
	if s.target.MCU == nil {
		return
	}
	s.reportStop()
	if len(s.requests) == 0 {
		return
	}
	for deadline := time.Now().Add(longestServe); time.Now().Before(deadline); {
		select {
		case r := <-s.requests:
			if s.handle(r) {
				run()
			}
			s.reportStop()
		case <-time.After(nextPacketTime):
			return
		}
	}
}

// Board is a simulation whose processor the server has been given.
type Board interface {
	Now() sim.Time
	RunUntil(sim.Time)
}

// RunUntil runs a board to a time, however long gdb holds it up on the way.
func (s *Server) RunUntil(b Board, t sim.Time) {
	for {
		s.reportStop()
		_, isStopped := s.target.Stopped()
		switch {
		case isStopped || len(s.requests) > 0:
			s.handle(<-s.requests)
		case b.Now() >= t:
			return
		default:
			b.RunUntil(min(t, b.Now()+runSlice))
		}
	}
}

// handle answers a request, and reports whether that has set the processor going. A session begins with its
// first packet, so that a client that only tries the port disturbs nothing.
func (s *Server) handle(r request) (resumed bool) {
	switch {
	case r.panicked != "":
		panic(r.panicked)
	case r.client == s.gone, s.session == nil && r.isLast:
		return false
	case r.isLast:
		s.endSession()
		return true
	case s.session == nil:
		s.session, s.awaits = newSession(r.client, s.target), false
	}
	wasRunning := s.session.isRunning
	s.session.handle(r.packet)
	if s.session.hasLeft {
		s.endSession()
		return true
	}
	return s.session.isRunning && !wasRunning
}

func (s *Server) reportStop() {
	if s.session != nil {
		s.session.reportStop()
	}
}

// endSession lets the processor run on, as a board does when its probe is unplugged.
func (s *Server) endSession() {
	_ = s.session.client.Close() // nothing is left to send
	s.session, s.gone = nil, s.session.client
	s.target.Detach()
}

// Close tells gdb that the program has ended, and closes the port. It may be called again.
func (s *Server) Close() {
	if s.session != nil {
		s.session.announceExit()
		s.endSession()
	}
	s.stop()
	_ = s.listener.Close() // nothing is lost
	s.receiver.Wait()
}
