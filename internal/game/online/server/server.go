// Package server offers the game over SSH: the whole of it to a terminal, and the hall
// to another tetris. A connection gets nothing else.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"tetris/internal/background"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/online/sshkey"
)

// Config says what a server is. With a Code it is a host's room, and otherwise a standing one.
type Config struct {
	Key ssh.Signer
	// Folder is where players' data and contests are kept. A standing server's errors show this path to
	// players, so it should be relative.
	Folder string
	// Address is the HOST:PORT that players are told to join. If it is empty, it is the listener's.
	Address string
	// AuthorizedKeys, unless empty, is the file of the only keys that are admitted.
	AuthorizedKeys string
	Code           sshkey.Code
	Limits         Limits
	Log            *slog.Logger
}

// Server is a running server.
type Server struct {
	config   Config
	listener net.Listener
	ctx      context.Context
	stop     context.CancelCauseFunc
	group    background.Group

	admission *admission
	hall      *netplay.Service
	// players and tables are nil in a host's room.
	players *players
	tables  *tables
	writers writers
	present presentNames
	storage *storage
	// unsaved counts the players whose games Stop could not save.
	unsaved atomic.Int32
}

// Start serves on a listener, which it takes over, until Stop.
func Start(listener net.Listener, c Config) (*Server, error) {
	s := &Server{config: c, listener: listener, admission: newAdmission(c.Limits), writers: writers{latest: map[*connection]string{}}}
	s.present.holders = map[string]*holder{}
	s.group.OnPanic = func(report string) { c.Log.Error("panic", "report", report) }
	if err := s.openFolder(); err != nil {
		_ = listener.Close() // nobody has connected
		return nil, err
	}
	s.ctx, s.stop = context.WithCancelCause(background.LimitCPUSlots(context.Background(), c.Limits.Thinkers))
	s.storage = newStorage(s)
	s.hall = netplay.Serve(s.ctx, &s.group, netplay.Options{Private: s.isRoom(), Invitation: s.invitation(), Storage: s.storage, Log: c.Log})
	if !s.isRoom() {
		s.group.Go(func() { s.tables.load(s.ctx, s.players.all()) })
	}
	s.group.Go(s.accept)
	return s, nil
}

func (s *Server) isRoom() bool { return s.config.Code != "" }

func (s *Server) invitation() (in netplay.Invitation) {
	in.Host, in.Port, _ = net.SplitHostPort(cmp.Or(s.config.Address, s.listener.Addr().String())) // Both have been checked.
	if s.isRoom() {
		in.Code = s.config.Code.String()
	}
	return in
}

func (s *Server) guestsFolder() string { return filepath.Join(s.config.Folder, "guests") }

func (s *Server) openFolder() (err error) {
	if s.isRoom() {
		return nil
	}
	if path := s.config.AuthorizedKeys; path != "" {
		if _, err := readAuthorizedKeys(path); err != nil {
			return err
		}
	}
	s.tables = newTables(s.config.Log)
	if s.players, err = openPlayers(playersIn(s.config.Folder), s.config.Log); err != nil {
		return err
	}
	// A server that was killed has left its guests' folders behind.
	if err := os.RemoveAll(s.guestsFolder()); err != nil {
		s.players.close()
		return err
	}
	return nil
}

// Stop saves every game and every contest, tells everyone why, and returns once they have gone. It
// fails if something could not be saved.
func (s *Server) Stop(why string) error {
	s.hall.EndContests()
	s.stop(refusal(why))
	_ = s.listener.Close() // which only ends accept
	s.group.Wait()
	if s.players != nil {
		s.players.close()
	}
	err := s.storage.saveTheRest()
	if n := s.unsaved.Load(); n > 0 {
		return errors.Join(err, fmt.Errorf("the games of %d of the sessions could not be saved; the log says why", n))
	}
	return err
}

// Sit returns a link to the hall for the host, who plays in the server's own process.
func (s *Server) Sit(name string) *netplay.Local {
	host := &player{id: "host", name: name}
	_, _ = s.present.hold(host) // Nobody else has the code yet.
	return s.hall.Connect(netplay.Person{ID: host.id, Key: host.id, Name: name})
}

func (s *Server) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // most likely for want of descriptors, which others will free
			s.config.Log.Warn("cannot accept", "error", err)
			background.Sleep(s.ctx, 100*time.Millisecond)
		default:
			s.admit(conn)
		}
	}
}

func (s *Server) admit(conn net.Conn) {
	from := origin(conn.RemoteAddr())
	why := s.admission.enter(from, time.Now())
	if why == "" {
		s.group.Go(func() {
			defer s.admission.leave(from)
			s.serve(conn)
		})
		return
	}
	s.admission.logRefusal.Do(func() { s.config.Log.Warn("refused", "address", from, "why", why) })
	select {
	case s.admission.refusing <- struct{}{}:
		s.group.Go(func() {
			defer func() { <-s.admission.refusing }()
			refuseConnection(conn, why)
		})
	default:
		_ = conn.Close() // in a flood there is no time for reasons
	}
}

// refusal is a reason for ending a connection that its player is told.
type refusal string

func (r refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }
