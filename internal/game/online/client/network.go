package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"time"

	"golang.org/x/crypto/ssh"

	"tetris/internal/game/online/netplay"
	"tetris/internal/game/online/server"
	"tetris/internal/game/online/sshkey"
)

// Network hosts and joins for one player. It touches nothing until it is asked to.
type Network struct {
	// Folder is the data folder, in which keys are kept.
	Folder string
	// Identity, unless empty, is the file of a key to use in place of the player's own.
	Identity string
	// Projector makes a visit that of a projector.
	Projector bool
}

func (n Network) path(name string) string { return filepath.Join(n.Folder, "ssh", name) }

func (n Network) key(name string) (ssh.Signer, error) {
	if n.Folder == "" {
		return nil, errors.New("there is no home folder to keep a key in; name one with --data-dir")
	}
	return sshkey.LoadOrMake(n.path(name))
}

// Join connects to what ParseAddress reads.
func (n Network) Join(ctx context.Context, name, address string) (v netplay.Visit, err error) {
	d := &dialer{hosts: knownHosts(n.path("known_hosts"))}
	if d.Address, err = ParseAddress(address); err != nil {
		return v, err
	}
	d.Name = cmp.Or(d.Name, name)
	if n.Identity != "" && n.Folder != "" {
		d.key, err = sshkey.Load(n.Identity)
	} else {
		d.key, err = n.key("id_ed25519")
	}
	if err != nil {
		return v, err
	}
	first, err := d.dial(ctx)
	if err != nil {
		return v, err
	}
	greeted := func(name string) {
		if !n.Projector {
			n.remember(d.Address, name)
		}
	}
	return netplay.Visit{Link: newLink(d, first, greeted), Room: d.Room, Window: rand.Text(), Projector: n.Projector}, nil
}

// Host opens a room at HOST[:PORT]. If that names no port and the usual one is taken, any will do.
func (n Network) Host(name, address string) (v netplay.Visit, err error) {
	key, err := n.key("host_key")
	if err != nil {
		return v, err
	}
	listener, err := Listen(address)
	if _, _, noPort := net.SplitHostPort(address); err != nil && noPort != nil {
		listener, err = Listen(net.JoinHostPort(address, "0"))
	}
	if err != nil {
		return v, err
	}
	c := server.Config{Key: key, Code: sshkey.NewCode(key.PublicKey()), Limits: server.DefaultLimits(), Log: slog.New(slog.DiscardHandler)}
	v.Hosting, c.Folder = true, server.FolderIn(n.Folder)
	c.Address, v.OtherAddresses = Reachable(listener.Addr())
	c.Limits.Login = 2 * time.Minute // a person is typing the code
	room, err := server.Start(listener, c)
	if err != nil {
		return v, err
	}
	v.Link = hosted{room.Sit(name), room}
	return v, nil
}

// hosted is the host's own link. Closing it closes the room.
type hosted struct {
	*netplay.Local
	room *server.Server
}

func (h hosted) Close() { _ = h.room.Stop("the host has closed the room") } // Whoever was in the room has been told of a contest that was not saved.

// Listen listens at HOST[:PORT]. With no host, that is on every interface.
func Listen(address string) (net.Listener, error) {
	hostPort, err := WithPort(address)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", hostPort)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = fmt.Errorf("cannot listen on %s: %w", hostPort, failure.Err)
	}
	return listener, err
}
