// Package replay is the file in which a game is recorded: its choices, its timed
// actions and what it claims to have come to. docs/formats.md describes it.
//
// The file only ever grows at its end, so a game that was killed is a replay
// like any other, which has not ended.
package replay

import (
	"slices"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/play"
)

// Version is the newest format. A game is written in format 2 unless it needs a later one.
const Version = 3

// Extension ends the name of a replay file.
const Extension = ".replay"

// Limits on a replay.
const (
	MaxSize = 8 << 20
	MaxTime = 100 * 60 * 60 * play.Second
)

// Header is what is known of a game when it starts.
type Header struct {
	// ID is the same as in the game's score entry.
	ID   string
	Name string
	Date time.Time
	Game mode.Game
}

// OwnSeat returns the seat of the player whose replay it is, which in a linked game has
// their name. It reports false, and the first seat, for a spectator's.
func (h Header) OwnSeat() (seat int, played bool) {
	if !h.Game.Linked {
		return 0, true
	}
	seat = slices.IndexFunc(h.Game.Seats, func(s mode.Seat) bool { return s.Bot == 0 && s.Name == h.Name })
	return max(seat, 0), seat >= 0
}

// Event is one action, at a whole millisecond.
type Event struct {
	At play.Time
	// Seat indexes the game's seats.
	Seat   uint8
	Action play.Action
	// Value goes with an action from outside: it is the rows of play.Receive.
	Value uint16
}

// Result is how a game stands at some moment.
type Result struct {
	At                   play.Time
	Finished             bool
	Score, Lines, Pieces int
	// Hash covers the whole state, and every action that led to it.
	Hash uint64
}

// Claim is a Result that the file states. There is one wherever the game was left.
type Claim struct {
	Result
	// Events is how many events come before the claim, and Line is its line number in the file.
	Events, Line int
	// Unranked is set if the game had been marked so by then.
	Unranked bool
}

// Replay is a whole file.
type Replay struct {
	Header
	// Path is where it was read from, for messages.
	Path   string
	Events []Event
	Claims []Claim
	// End is the last time that the file reaches.
	End play.Time
	// Unranked is set if the player had help.
	Unranked bool
	// Closed says why the game cannot go on, though it has not ended.
	Closed Closure
	// Cut is set if the file does not end with a claim: its game was killed or is
	// still going on, or the file was cut short.
	Cut bool
}

// Finished reports whether the file claims that its game came to an end.
func (r *Replay) Finished() bool { return !r.Cut && r.Claims[len(r.Claims)-1].Finished }

// EndDate is when the file's last moment was played, if the game was never paused. Unlike the
// file's own time, it is the same in every copy.
func (r *Replay) EndDate() time.Time { return r.Date.Add(r.End.Duration()) }

// Over reports whether the file says that its game will not go on.
func (r *Replay) Over() bool { return r.Finished() || r.Closed != Open }
