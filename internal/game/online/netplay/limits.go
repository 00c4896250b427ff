package netplay

import (
	"time"

	"tetris/internal/game/play"
)

// The bounds of fair play. docs/formats.md says how they fit together.
const (
	// tick is how often each side tells the other how far it has got.
	tick = 50 * play.Millisecond
	// contestTick takes its place in a contest, where no opponent waits for the moves.
	contestTick = 4 * tick
	// Countdown is the time from Start to the first piece.
	Countdown = 3 * play.Second

	// StartCount is the time from a leader's word to the start, and seriesCount that between two matches of a series.
	StartCount  = 5 * time.Second
	seriesCount = 8 * time.Second
	// saveEvery is how much of a contest's standings a kill can lose.
	saveEvery = 2 * time.Second

	// A client forfeits if its moves are stamped more than maxDrift ahead of the server's
	// clock, or go on arriving more than that behind it for driftPatience.
	maxDrift      = play.Second
	driftPatience = 1500 * play.Millisecond
	// maxGarbageDelay is how long after an Attack was sent it may land.
	maxGarbageDelay = 2 * play.Second
	// maxSilence is how far a field may fall behind before the referee runs it.
	maxSilence = 3 * play.Second
	// ReconnectWindow is how long a place is kept for someone whose connection has dropped.
	ReconnectWindow = 30 * time.Second

	// maxKeys is the most actions in one second of a timeline.
	maxKeys = 120
	// maxMatchTime bounds what a match can make everyone hold in memory.
	maxMatchTime = 20 * 60 * play.Second
)

// The size of a hall.
const (
	maxRooms = 256
	// maxNamedAlone, maxWells and maxGuestsKnown bound what is sent and remembered.
	maxNamedAlone, maxWells, maxGuestsKnown = 200, 6, 10_000
	maxFirstTo                              = 99
	// MaxRoomName is too short for a room's code, so that the two are never confused.
	MaxRoomName = 11
)

func (m Millis) isInMatch() bool {
	return m.time() >= -Countdown && m.time() <= maxMatchTime+2*maxSilence
}

// keyCount counts the actions in the latest second of a timeline.
type keyCount struct{ second, keys int }

func (c *keyCount) at(t Millis) *int {
	if second := int(t / 1000); second != c.second {
		*c = keyCount{second: second}
	}
	return &c.keys
}
