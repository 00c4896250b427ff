package netplay

import (
	"cmp"
	"fmt"
	"net"
)

// AnyName stands in an invitation where each player is to type their own name. One who types it as it
// stands is asked for a name.
const AnyName = "NAME"

// Invitation is how others reach a server or a host.
type Invitation struct {
	Host string `json:"host"`
	Port string `json:"port"`
	// Code is that of a host's room.
	Code string `json:"code,omitempty"`
}

// Join returns the line for someone who has tetris. A host's room has no name.
func (in Invitation) Join(room string) string {
	return fmt.Sprintf("tetris join %s%s/%s", in.user(), net.JoinHostPort(in.Host, in.Port), cmp.Or(in.Code, room))
}

// SSH returns the line for someone who has only ssh. A host then asks for the Code.
func (in Invitation) SSH(room string) string {
	if in.Code != "" {
		return fmt.Sprintf("ssh -p %s %s", in.Port, in.Host)
	}
	return fmt.Sprintf("ssh -t -p %s %s%s join %s", in.Port, in.user(), in.Host, room)
}

// user prompts for a name on a server, where the first one stays for good and a login name may be a whole lab's.
func (in Invitation) user() string {
	if in.Code != "" {
		return ""
	}
	return AnyName + "@"
}
