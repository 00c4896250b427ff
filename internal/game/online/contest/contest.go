// Package contest is the results of a contest, in which many people play the same pieces of one solo
// mode: how they are ranked, and how they are kept. Package netplay runs the games.
package contest

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"tetris/internal/game/mode"
)

// MaxPlayers is the most that a contest has.
const MaxPlayers = 100

// Status is how a player's game stands.
type Status string

// The statuses.
const (
	Playing Status = "playing"
	// Away is a game whose pieces fall by themselves, until its player is back.
	Away Status = "away"
	// Finished is a game that reached its mode's goal, and ToppedOut one that ended without.
	Finished  Status = "finished"
	ToppedOut Status = "topped-out"
	// TimeUp is a game that lasted as long as the contest, and Stopped one that the leader or the referee ended.
	TimeUp  Status = "time-up"
	Stopped Status = "stopped"
)

var statuses = []Status{Playing, Away, Finished, ToppedOut, TimeUp, Stopped}

// GoesOn reports whether the game can still change.
func (s Status) GoesOn() bool { return s == Playing || s == Away }

// Standing is one player's line in the results.
type Standing struct {
	// Place counts from 1. Equal games share one.
	Place int `json:"place"`
	// ID is that of the game's replay.
	ID     string `json:"id,omitempty"`
	Name   string `json:"name"`
	Guest  bool   `json:"guest,omitempty"`
	Status Status `json:"status"`
	Score  int    `json:"score,omitempty"`
	Lines  int    `json:"lines,omitempty"`
	// ToGo counts the lines, or the rows of garbage, that are left of the mode's goal.
	ToGo     int `json:"to_go,omitempty"`
	PlayedMS int `json:"time_ms,omitempty"`
}

// Played is how long the game has lasted.
func (s Standing) Played() time.Duration { return time.Duration(s.PlayedMS) * time.Millisecond }

// compare is negative if a is the better game. Where time ranks, whoever has reached the goal comes
// first, and the others follow by how near they got.
func compare(rank mode.Rank, a, b Standing) int {
	byTime := 0
	if a.Status == Finished && b.Status == Finished {
		byTime = cmp.Compare(a.PlayedMS, b.PlayedMS)
	}
	switch rank {
	case mode.ByTime:
		return cmp.Or(cmp.Compare(a.ToGo, b.ToGo), byTime)
	case mode.ByLines:
		return cmp.Or(cmp.Compare(b.Lines, a.Lines), byTime)
	}
	return cmp.Compare(b.Score, a.Score)
}

// Rank sorts standings, the best first, and gives each its place.
func Rank(rank mode.Rank, standings []Standing) {
	slices.SortFunc(standings, func(a, b Standing) int {
		return cmp.Or(compare(rank, a, b), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	for i := range standings {
		standings[i].Place = i + 1
		if i > 0 && compare(rank, standings[i-1], standings[i]) == 0 {
			standings[i].Place = standings[i-1].Place
		}
	}
}

// Ending is how a contest ended.
type Ending string

// The endings.
const (
	// Unfinished is a contest that is still on, or whose server was killed.
	Unfinished Ending = "unfinished"
	// Complete is one whose time ran out, or in which every game ended.
	Complete Ending = "complete"
	// EndedEarly is one that its leader ended, or whose server was stopped.
	EndedEarly Ending = "ended-early"
)

var endings = []Ending{Unfinished, Complete, EndedEarly}

// Results are how a contest stands.
type Results struct {
	// Name is unique, and can name a folder or a table.
	Name string
	// Room is empty for a host's.
	Room   string
	Mode   mode.Name
	Rank   mode.Rank
	Date   time.Time
	Length time.Duration
	Ending Ending
	// Standings are in the order that Rank gives.
	Standings []Standing
}

// Prefix begins the name of every contest.
const Prefix = "contest-"

// NameOf returns the name of a contest that starts at a local time.
func NameOf(start time.Time, id string) string {
	return fmt.Sprintf("%s%s-%s", Prefix, start.Format("2006-01-02-1504"), id)
}
