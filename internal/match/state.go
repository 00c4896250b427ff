// Package match is a whole game of one or two players: its state, its pauses,
// its recording, and playing a recording again.
package match

import (
	"tetris/internal/mode"
	"tetris/internal/play"
	"tetris/internal/replay"
)

// State is all that follows from a game's choices and its timed actions. It is a
// plain value.
type State struct {
	Game mode.Game
	// Players has Game.Seats of them in use.
	Players [2]play.Player
	// Unranked is set once the player has had help.
	Unranked bool

	// trail is the hash of the choices and of every action so far.
	trail hash
}

// Start returns a game at time 0.
func Start(game mode.Game) State {
	s := State{Game: game, trail: newHash()}
	s.Players[0] = play.New(game.Config())
	s.trail.addText(replay.Choices(game))
	return s
}

// Player returns the first player, or the only one.
func (s *State) Player() *play.Player { return &s.Players[0] }

// Now is the time that the game has reached. It stops when the game ends.
func (s *State) Now() play.Time { return s.Player().Now() }

// Millis is Now as a whole millisecond. Only a game that ended by itself is between two.
func (s *State) Millis() play.Time { return ceilMilli(s.Now()) }

// Ended reports whether the game is over.
func (s *State) Ended() bool { return s.Player().Ended() }

// Deadline is the time of the next event, or play.Never.
func (s *State) Deadline() play.Time { return s.Player().Deadline() }

// Advance runs everything that is due up to and including t.
func (s *State) Advance(t play.Time) { s.Player().Advance(t) }

// Apply advances to an event and acts on it. It reports false if the game had ended.
func (s *State) Apply(e replay.Event) bool {
	if s.Advance(e.At); s.Ended() {
		return false
	}
	s.trail.add(int64(e.At/play.Millisecond), int64(e.Seat), int64(e.Action))
	s.Players[e.Seat].Apply(e.At, e.Action)
	return true
}

// Locks counts the pieces that have locked. It never goes down.
func (s *State) Locks() int { return s.Player().Stats.Pieces }

// Result is how the game stands, as a replay claims it.
func (s *State) Result() replay.Result {
	p := s.Player()
	return replay.Result{
		At: s.Millis(), Finished: s.Ended(),
		Score: p.Game.Score, Lines: p.Game.Lines, Pieces: p.Stats.Pieces, Hash: s.hash(),
	}
}

func floorMilli(t play.Time) play.Time { return t / play.Millisecond * play.Millisecond }

func ceilMilli(t play.Time) play.Time { return floorMilli(t + play.Millisecond - 1) }
