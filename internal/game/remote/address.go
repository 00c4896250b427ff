// Package remote is the two ways in which this machine's player meets others: joining
// a server or a room, and hosting one.
package remote

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"tetris/internal/game/netplay"
	"tetris/internal/game/sshkey"
)

// Address is where to join.
type Address struct {
	// Name, unless empty, is the one to play under.
	Name     string
	HostPort string
	// Room is one in a server's hall, and Code that of a host's. Either or both are empty.
	Room string
	Code sshkey.Code
}

// ParseAddress reads [NAME@]HOST[:PORT][/ROOM], or the whole line that a host shows.
func ParseAddress(text string) (a Address, err error) {
	text = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), "tetris join "))
	text, room, _ := strings.Cut(strings.TrimPrefix(text, "ssh://"), "/")
	if at := strings.LastIndexByte(text, '@'); at >= 0 {
		a.Name, text = text[:at], text[at+1:]
	}
	if a.HostPort, err = WithPort(text); err != nil {
		return a, err
	}
	if strings.HasPrefix(a.HostPort, ":") {
		return a, errors.New("give an address, such as example.org or 192.168.1.5:2222")
	}
	if room == "" || netplay.CheckRoomName(room) == nil {
		a.Room = room
	} else if code, isCode := sshkey.ParseCode(room); isCode {
		a.Code = code
	} else {
		err = fmt.Errorf("%.30q is neither a code, which has three groups of four, nor a room: %w", room, netplay.CheckRoomName(room))
	}
	return a, err
}

// WithPort returns HOST[:PORT] with the usual port if it has none.
func WithPort(address string) (string, error) {
	if ip, err := netip.ParseAddr(strings.Trim(address, "[]")); err == nil && !strings.ContainsFunc(ip.Zone(), notInHost) {
		return net.JoinHostPort(ip.String(), netplay.DefaultPort), nil
	}
	if !strings.Contains(address, ":") {
		address += ":" + netplay.DefaultPort
	}
	host, port, err := net.SplitHostPort(address)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil || strings.ContainsFunc(host, notInHost) {
		return "", fmt.Errorf("%.60q is not HOST or HOST:PORT", address)
	}
	return net.JoinHostPort(strings.ToLower(host), port), nil
}

func notInHost(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune("#,*?!|@[]", r) }
