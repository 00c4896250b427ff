// Package netplay is playing together: the protocol, the hall with its rooms and their
// referees and contests, and the client's side of them. docs/formats.md describes the protocol.
//
// Hall and Client take the time as an argument and know no connection, so that whole
// matches can be simulated. Service runs a Hall under the real clock.
package netplay

import (
	"errors"
	"fmt"
	"time"

	"tetris/internal/game/play"
)

const (
	// Version rises with any change to the messages, or to the modes that rooms play.
	Version = 2
	// Subsystem is the protocol's name in SSH.
	Subsystem = "tetris"
	// ClientVersion is how tetris join introduces itself in SSH.
	ClientVersion = "SSH-2.0-tetris_join"
	// DefaultPort is where a server or a host listens unless told otherwise.
	DefaultPort = "2222"
)

// Message has exactly one of its fields. It is never changed once it is sent.
type Message struct {
	// Hello is the first message in each direction.
	Hello *Hello `json:"hello,omitempty"`

	// From a client.
	Enter   *Enter    `json:"enter,omitempty"`
	Stance  Stance    `json:"stance,omitempty"`
	Arrange *Arrange  `json:"arrange,omitempty"`
	Moves   *Moves    `json:"moves,omitempty"`
	Leave   *struct{} `json:"leave,omitempty"`
	// AskTables is answered with Tables.
	AskTables *struct{} `json:"ask_tables,omitempty"`

	// From the server.
	Hall      *HallView  `json:"hall,omitempty"`
	Room      *RoomView  `json:"room,omitempty"`
	Start     *Start     `json:"start,omitempty"`
	Control   *Control   `json:"control,omitempty"`
	Progress  *Progress  `json:"progress,omitempty"`
	Attack    *Attack    `json:"attack,omitempty"`
	Result    *Result    `json:"result,omitempty"`
	Standings *Standings `json:"standings,omitempty"`
	Tables    *Tables    `json:"tables,omitempty"`
	// AskName comes in place of a Hello, and says why the name will not do. The client says hello again with another.
	AskName string `json:"ask_name,omitempty"`
	// Notice is a refusal or a forfeit, in words for the player.
	Notice string `json:"notice,omitempty"`
	// Bye is the last message, and says why the connection ends.
	Bye string `json:"bye,omitempty"`

	// Lost is never sent. A Link puts it in its own inbox when it starts to reconnect.
	Lost bool `json:"-"`
}

// isRequest reports whether a client may send the message after its Hello.
func (m Message) isRequest() bool {
	return m.Enter != nil || m.Stance != "" || m.Arrange != nil || m.Moves != nil || m.Leave != nil || m.AskTables != nil
}

// Millis is a time on a match's clock, or a length of time.
type Millis int32

func millisOf(t play.Time) Millis { return Millis(t / play.Millisecond) }

func (m Millis) time() play.Time { return play.Time(m) * play.Millisecond }

// Duration returns the length of time.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

// Hello is the first message in each direction.
type Hello struct {
	Version int `json:"version"`
	// Name is, from a client, the answer to AskName, and from a server the name under which it knows the player.
	Name string `json:"name,omitempty"`

	// From a client.
	Handling Handling `json:"handling,omitzero"`
	// Window tells one of a player's windows from another, and is the same when that one connects again.
	Window string `json:"window,omitempty"`
	// Enter, unless nil, is the room that the window is for.
	Enter *Enter `json:"enter,omitempty"`
	// Projector is set for a window that only ever watches. It needs no name, and is never idle.
	Projector bool `json:"projector,omitempty"`

	// From the server. Private is set by a host, which has one room and no hall.
	Private    bool        `json:"private,omitempty"`
	Invitation *Invitation `json:"invitation,omitempty"`
}

var errBadHandling = errors.New("that handling is out of range")

// mismatch says which side should upgrade, if the versions differ.
func mismatch(client, server int) error {
	side := "your tetris"
	switch {
	case client == server:
		return nil
	case client > server:
		side = "the server"
	}
	return fmt.Errorf("your tetris speaks version %d of the protocol and the server version %d, so %v must be upgraded", client, server, side)
}

// Enter goes into a room, and opens it if need be. With no name it opens a new one.
type Enter struct {
	Room string `json:"room"`
	// Watch declines the seat that comes with opening a room, or with returning to one.
	Watch bool `json:"watch,omitempty"`
}

// Stance is what someone in a room is doing.
type Stance string

// The stances.
const (
	Watching Stance = "watching"
	Seated   Stance = "seated"
	Ready    Stance = "ready"
)

// Arrange is one thing that a room's leader does.
type Arrange struct {
	Plan *Plan `json:"plan,omitempty"`
	// AddBot is a level.
	AddBot int `json:"add_bot,omitempty"`
	// Start begins the count. Stop calls the count off, or ends a contest early.
	Start bool `json:"start,omitempty"`
	Stop  bool `json:"stop,omitempty"`
	// Unseat and Remove are the number of a PersonView.
	Unseat int `json:"unseat,omitempty"`
	Remove int `json:"remove,omitempty"`
	// Readmit lets back in all who have been removed.
	Readmit bool `json:"readmit,omitempty"`
}

// Move is one timed action. Rows is for play.Receive.
type Move struct {
	At     Millis      `json:"at"`
	Action play.Action `json:"do"`
	Rows   int         `json:"rows,omitempty"`
}

// MoveBatch is the next part of one field's timeline. No later move is before Until.
type MoveBatch struct {
	Moves []Move `json:"moves,omitempty"`
	Until Millis `json:"until"`
}

// Moves is a batch of a client's moves, with the lease under which they were played.
type Moves struct {
	Lease int `json:"lease"`
	MoveBatch
}

// Start announces a match, or the player's own game of a contest.
// Whoever comes late is then sent all its Progress so far.
type Start struct {
	// Header is the header of the match's replay, as text.
	Header string `json:"header"`
	Seat   int    `json:"seat"`
	// Clock is the server's, and negative during the countdown.
	Clock Millis `json:"clock"`
	// Limit is when a game of a contest ends, and is 0 for a match.
	Limit Millis `json:"limit,omitempty"`
	// NoReplay tells a spectator to keep none, as a projector does not and the player's other window may.
	NoReplay bool `json:"no_replay,omitempty"`
}

// Control gives a client control of its field, in the state that the preceding Progress left it in.
type Control struct {
	Lease int `json:"lease"`
}

// Progress has the moves of every seat that the referee has accepted since the previous Progress.
type Progress struct {
	Clock Millis      `json:"clock"`
	Seats []MoveBatch `json:"seats"`
}

// Attack is garbage that the client must now put in its timeline.
type Attack struct {
	Rows int `json:"rows"`
}

// Result ends a match. Hash is the hash in the last claim of the match's replay.
type Result struct {
	Winner int    `json:"winner"`
	Hash   uint64 `json:"hash,string"`
}
