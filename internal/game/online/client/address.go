// Package client is the two ways in which this machine's player meets others: joining
// a server or a room, and hosting one.
package client

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"tetris/internal/game/online/netplay"
	"tetris/internal/game/online/sshkey"
)

// Address is where to join.
type Address struct {
	// Name, unless empty, is the name to play under.
	Name     string
	HostPort string
	// Room names a room on a server, and Code admits to a host's room. At most one of them is set.
	Room string
	Code sshkey.Code
}

// place writes the address without the name.
func (a Address) place() string {
	switch {
	case a.Code != "":
		return a.HostPort + "/" + a.Code.String()
	case a.Room != "":
		return a.HostPort + "/" + a.Room
	}
	return a.HostPort
}

// ParseAddress reads [ssh://][NAME@]HOST[:PORT][/ROOM], or a whole "tetris join" or "ssh" line,
// with what clings to it when it is copied from a message.
func ParseAddress(text string) (a Address, err error) {
	line, err := parseCommandLine(text)
	if err != nil {
		return a, err
	}
	text = line.address
	if scheme, rest, found := strings.Cut(text, "://"); found {
		if !strings.EqualFold(scheme, "ssh") {
			return a, fmt.Errorf("%.20q is no way to reach a game; write ssh:// or leave it out", scheme+"://")
		}
		text = rest
		if unescaped, err := url.PathUnescape(rest); err == nil && !strings.Contains(rest, "[") { // a % in brackets begins a zone
			text = unescaped
		}
	}
	text, room, _ := strings.Cut(text, "/")
	room, a.Name = cmp.Or(strings.Trim(room, "/"), line.room), line.name
	if at := strings.LastIndexByte(text, '@'); at >= 0 {
		a.Name, text = text[:at], text[at+1:]
	}
	if _, _, noPort := net.SplitHostPort(text); noPort != nil && line.port != "" {
		text = net.JoinHostPort(strings.Trim(text, "[]"), line.port)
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
