package netplay

import (
	"cmp"
	"fmt"
	"time"

	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// Client is one player's side of a hall. Its fields are for reading.
type Client struct {
	// Name is the name by which the server knows the player. Private and Invitation are as in Hello.
	Name       string
	Private    bool
	Invitation Invitation
	// NameWanted, unless empty, says why the server waits for SetName.
	NameWanted string
	// Hall or Room is where the player is. Both are nil until the server has said.
	Hall *HallView
	Room *RoomView
	// CountEnds is when the room's count will, if it has one.
	CountEnds time.Duration
	// Match is the room's latest match, or the player's game of its latest contest, or nil.
	Match *Match
	// Standings is the room's latest contest, or nil, and ContestEnds is when its time is up.
	Standings   *Standings
	ContestEnds time.Duration
	// Tables is the latest answer to AskTables, or nil.
	Tables *Tables
	// Notice is the server's latest notice, until the screen clears it.
	Notice string
	// Lost is set while the link tries to connect again, and Bye once it has ended.
	Lost bool
	Bye  string

	hello Hello
	send  func(Message)
	keep  Keep
	// repeated is set while the server, after a reconnection, resends a
	// match that this client has already seen end.
	repeated bool
}

// Keep is given each match's replay so far whenever a piece locks, and with over set when
// the match ends or the player leaves it. A game of a contest is given only once the whole contest
// has ended, since its replay tells the coming pieces.
type Keep func(h replay.Header, text []byte, over bool)

// NewClient says hello, and asks for the visit's room if it has one.
func NewClient(handling play.Handling, v Visit, keep Keep) *Client {
	c := &Client{send: v.Send, keep: keep}
	c.hello = Hello{Version: Version, Handling: handlingOf(handling), Window: v.Window, Projector: v.Projector}
	if v.Room != "" {
		c.hello.Enter = &Enter{Room: v.Room}
	}
	c.SetName("")
	return c
}

// SetName answers NameWanted.
func (c *Client) SetName(name string) {
	c.hello.Name, c.NameWanted = name, ""
	c.send(Message{Hello: new(c.hello)})
}

// Receive handles a message from the server.
func (c *Client) Receive(now time.Duration, m Message) {
	if c.Bye != "" {
		return
	}
	if err := c.receive(now, m); err != nil {
		m.Bye = err.Error()
	}
	c.Bye = m.Bye
	if c.Bye != "" {
		c.Close()
	}
}

func (c *Client) receive(now time.Duration, m Message) error {
	switch {
	case m.Hello != nil:
		c.Name, c.Private, c.Lost = m.Hello.Name, m.Hello.Private, false
		c.Invitation = *cmp.Or(m.Hello.Invitation, new(Invitation))
		return mismatch(Version, m.Hello.Version)
	case m.AskName != "":
		c.NameWanted, c.Lost = m.AskName, false
	case m.Tables != nil:
		c.Tables = m.Tables
	case m.Standings != nil:
		return c.takeStandings(now, m.Standings)
	case m.Lost:
		c.Lost = true
		if c.Match != nil {
			c.Match.lease = 0
		}
	case m.Notice != "":
		c.Notice = m.Notice
	case m.Hall != nil:
		c.Close()
		c.Hall, c.Room, c.Match, c.Standings = m.Hall, nil, nil, nil
	case m.Room != nil:
		if !m.Room.isPossible() {
			return fmt.Errorf("%w: there can be no such room", ErrProtocol)
		}
		c.Hall, c.Room, c.CountEnds = nil, m.Room, now+m.Room.StartsIn.Duration()
	case m.Start != nil:
		return c.start(now, m.Start)
	case c.Match != nil && c.Match.Result == nil && !c.repeated:
		locks := c.Match.merged.Locks()
		err := c.Match.receive(now, m)
		switch {
		case c.Match.isSolo() || c.Match.noReplay:
		case c.Match.Result != nil:
			c.keepMatch()
		case c.Match.merged.Locks() > locks:
			c.keep(c.Match.Header, c.Match.replaySoFar(), false)
		}
		return err
	}
	return nil
}

func (c *Client) start(now time.Duration, s *Start) error {
	m, err := newMatch(now, s, c.send)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrProtocol, err)
	}
	same := c.Match != nil && c.Match.Header.ID == m.Header.ID && c.Match.Seat == m.Seat
	c.repeated = same && c.Match.Result != nil
	if c.repeated {
		return nil
	}
	if !same {
		c.Close()
		c.Standings = nil
	}
	if !same && s.Clock <= 0 {
		c.Notice = ""
	}
	c.Match = m
	return nil
}

func (c *Client) takeStandings(now time.Duration, s *Standings) error {
	if s.Rows == nil && c.Standings != nil {
		s = new(*s)
		s.Rows = c.Standings.Rows
	}
	if !s.isPossible() {
		return fmt.Errorf("%w: there can be no such standings", ErrProtocol)
	}
	c.Standings, c.ContestEnds = s, now+s.Left.Duration()
	switch {
	case !s.Here:
		c.Close()
		c.Match = nil
	case s.Final && c.Match != nil && c.Match.Result != nil:
		c.keepMatch()
	}
	return nil
}

func (c *Client) keepMatch() {
	if m := c.Match; !m.noReplay {
		m.noReplay = true
		c.keep(m.Header, m.finish(), true)
	}
}

// Close keeps what there is of a match that is under way.
func (c *Client) Close() {
	if m := c.Match; m != nil && m.Result == nil {
		if m.merged.Locks() > 0 && !m.isSolo() {
			c.keepMatch()
		}
		c.Match = nil
	}
}

// Advance runs the player's own field, and reports on it when that is due.
func (c *Client) Advance(now time.Duration) {
	if c.Match != nil {
		c.Match.advance(now)
	}
}

// Deadline is when Advance is next needed.
func (c *Client) Deadline() time.Duration {
	if c.Match == nil {
		return never
	}
	return c.Match.deadline()
}

// Enter asks for a room, or with no name for a new one.
func (c *Client) Enter(room string, watch bool) { c.send(Message{Enter: &Enter{room, watch}}) }

// Leave goes back to the hall, and forfeits any match.
func (c *Client) Leave() { c.send(Message{Leave: &struct{}{}}) }

// SetStance changes the player's stance.
func (c *Client) SetStance(s Stance) { c.send(Message{Stance: s}) }

// Arrange changes the room, as only its leader may.
func (c *Client) Arrange(a Arrange) { c.send(Message{Arrange: &a}) }

// AskTables asks for the server's score tables.
func (c *Client) AskTables() { c.send(Message{AskTables: &struct{}{}}) }
