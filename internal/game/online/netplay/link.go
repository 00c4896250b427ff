package netplay

import "sync"

// Link is a client's way to a hall, in this process or another.
type Link interface {
	// Send never waits.
	Send(Message)
	Inbox() *Mailbox
	// Close gives up the player's place.
	Close()
}

// maxUnread is the most messages that a Mailbox holds. That is about 100 seconds of a match, and
// more than a late arrival is sent to catch up on the longest match.
const maxUnread = 2048

// Mailbox holds messages for a reader, so that no sender waits for it. If the reader falls too far
// behind, its messages are replaced by one Bye. It is safe for concurrent use.
type Mailbox struct {
	mu     sync.Mutex
	unread []Message
	closed bool
	wake   func()
}

// OnArrival has wake called, on any goroutine, when there is something to take. It must not block.
func (b *Mailbox) OnArrival(wake func()) {
	b.mu.Lock()
	b.wake = wake
	b.mu.Unlock()
	wake()
}

// Put adds a message, unless there has been a Bye.
func (b *Mailbox) Put(m Message) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return
	}
	if len(b.unread) == maxUnread {
		b.unread, m = nil, Message{Bye: "the connection is too slow to keep up"}
	}
	b.unread, b.closed = append(b.unread, m), m.Bye != ""
	if b.wake != nil && len(b.unread) == 1 {
		b.wake()
	}
}

// Take returns the messages that have come since the last call.
func (b *Mailbox) Take() (messages []Message) {
	b.mu.Lock()
	defer b.mu.Unlock()
	messages, b.unread = b.unread, nil
	return messages
}

// Visit is a link together with the room that it is for.
type Visit struct {
	Link
	// Room, unless empty, is the room to enter.
	Room string
	// Window and Projector are as in Hello. A link that never reconnects needs no Window.
	Window    string
	Projector bool
	// Hosting is set for a host, whose machine is also at OtherAddresses.
	Hosting        bool
	OtherAddresses []string
}
