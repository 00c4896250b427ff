package netplay

import (
	"time"

	"tetris/internal/game/play"
)

// Person is someone whom the transport has identified.
type Person struct {
	// ID is the same when they connect again, and in each of their windows.
	ID, Name string
	// Key identifies the key that they have proved, and is empty for a guest. At a host, one key may be
	// several people.
	Key string
	// Origin is the address that they come from.
	Origin string
}

func (p Person) isGuest() bool { return p.Key == "" }

// credential is what tells one person from another when they may wish to pass for two.
func (p Person) credential() string {
	if p.isGuest() {
		return p.ID
	}
	return p.Key
}

// Peer is one connection to a hall.
type Peer struct {
	Person
	// Inbox has what the hall sends.
	Inbox Mailbox
	// member is nil until the peer has said hello. ended is set once the peer's messages are to be ignored.
	member *member
	ended  bool
}

// member is one of a person's windows, in the hall or in a room.
type member struct {
	Person
	// number is the member's own, and window and projector are as in its Hello.
	number    int
	window    string
	projector bool
	handling  play.Handling
	// peer is nil while the member is disconnected, which began at awayAt.
	peer   *Peer
	awayAt time.Duration
	// tablesAt is the earliest time at which it is sent the tables again.
	tablesAt time.Duration
	place
}

// place is a member's state within a room.
type place struct {
	room   *room
	stance Stance
	// onlyWatches is set if the window came to watch, so that no seat moves to it unasked.
	onlyWatches bool
	wins        int
	// seat is the member's seat in the room's latest match.
	seat int
	// follows is set if the member was in the room during that match. informed is set once its
	// connection has been sent the whole match so far, or its own game of a contest.
	follows, informed bool
	// sawStandings is set while it need not be sent the standings before its turn.
	sawStandings bool
	// edition is that of the contest's rows which it has.
	edition int
}

func (m *member) send(message Message) {
	if m.peer != nil {
		m.peer.Inbox.Put(message)
	}
}

// isTwinOf reports whether two members are different windows of one person.
func (m *member) isTwinOf(other *member) bool { return m != other && m.ID == other.ID }

func (m *member) view() PersonView {
	return PersonView{Number: m.number, Name: m.Name, Guest: m.isGuest(), Ready: m.stance == Ready, Away: m.peer == nil, Wins: m.wins}
}
