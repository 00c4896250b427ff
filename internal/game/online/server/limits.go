package server

import (
	"runtime"
	"time"

	"tetris/internal/textfile"
)

// Limits are what a server allows. docs/server.md lists them.
type Limits struct {
	// Sessions counts connections, logged in or not, and PerAddress those from one address.
	Sessions, PerAddress int
	// Login is the time from connecting to asking for a game, Idle the longest without
	// a key or a message, and Write the longest that a client may leave output unread.
	Login, Idle, Write time.Duration
	// WrongCode is the wait after each wrong guess at a room's code.
	WrongCode time.Duration
	// Disk is for each player's replays.
	Disk textfile.Limit
	// Thinkers is how many bots may think at once.
	Thinkers int
	// Crowd is the number of sessions above which games drop their effects and the
	// tenths on their clocks, which cause most of their frames.
	Crowd int
}

// DefaultLimits returns those of a server that is given no flags.
func DefaultLimits() Limits {
	return Limits{
		Sessions: 500, PerAddress: 250, // A full contest behind one router, with two windows each.
		Login: 30 * time.Second, Idle: 30 * time.Minute, Write: 10 * time.Second, WrongCode: time.Second,
		Disk: 16 << 20, Thinkers: max(runtime.GOMAXPROCS(0)/2, 1), Crowd: 50 * runtime.GOMAXPROCS(0),
	}
}

// Each rate is per second. Its burst allows for input that a stalled link delivers all at once.
const (
	keyRate, keyBurst         = 200, 1000
	messageRate, messageBurst = 100, 300
	// Bytes beyond these are not refused, but read no faster.
	byteRate, byteBurst = 32 << 10, 128 << 10
	// connectRate is for one address, whose burst is twice its sessions.
	connectRate = 5
)

const (
	maxPlayers  = 10_000
	maxContests = 10_000
	// maxCols and maxRows are the most of a window that is drawn in. tcell keeps about 200
	// bytes for each cell, so a window of this size costs 6 MB.
	maxCols, maxRows = 320, 100
	// linger is how long a client has to read the last words and hang up. To hang up on
	// input that is unread could destroy them.
	linger = time.Second
)
