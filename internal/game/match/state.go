// Package match is a whole game of one or two players: its state, its pauses,
// its recording, and playing a recording again.
package match

import (
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// State is all that follows from a game's choices and its timed actions. It is a
// plain value.
type State struct {
	Game mode.Game
	// Players has Game.Seats of them in use.
	Players [2]play.Player
	Rounds  Rounds
	// Unranked is set once the player has had help.
	Unranked bool

	// trail is the hash of the choices and of every action so far.
	trail hash
}

// Start returns a game at time 0.
func Start(game mode.Game) State {
	s := State{Game: game, trail: newHash()}
	s.trail.addText(replay.Choices(game))
	s.deal(game.Setup.Seed)
	return s
}

// deal gives every seat the same new game.
func (s *State) deal(seed uint64) {
	config := s.Game.Config()
	config.Setup.Seed = seed
	for seat := range s.Game.Seats() {
		s.Players[seat] = play.New(config)
	}
}

// Player returns the first player, or the only one.
func (s *State) Player() *play.Player { return &s.Players[0] }

func (s *State) solo() bool { return s.Game.Seats() == 1 }

// Now is the time that the game has reached. It stops when the game ends.
func (s *State) Now() play.Time {
	if s.solo() {
		return s.Player().Now()
	}
	return s.Rounds.now
}

// Millis is Now as a whole millisecond. Only a game that ended by itself is between two.
func (s *State) Millis() play.Time { return s.Now().Ceil() }

// Ended reports whether the game is over.
func (s *State) Ended() bool {
	if s.solo() {
		return s.Player().Ended()
	}
	return max(s.Rounds.Wins[0], s.Rounds.Wins[1]) >= s.Game.Mode.Wins
}

// Deadline is the time of the next event, or play.Never.
func (s *State) Deadline() play.Time {
	if s.solo() {
		return s.Player().Deadline()
	}
	due, _ := s.nextInRound()
	return due
}

// Advance runs everything that is due up to and including t.
func (s *State) Advance(t play.Time) {
	if s.solo() {
		s.Player().Advance(t)
	} else {
		s.advanceRounds(t)
	}
}

// Apply advances to an event and acts on it. It reports false if the game had ended.
func (s *State) Apply(e replay.Event) bool {
	if s.Advance(e.At); s.Ended() {
		return false
	}
	s.trail.add(int64(e.At/play.Millisecond), int64(e.Seat), int64(e.Action))
	if !s.Rounds.Decided {
		s.Players[e.Seat].Apply(e.At-s.Rounds.Began, e.Action)
		s.referee(int(e.Seat))
	}
	return true
}

// Locks counts the pieces that have locked, in every seat. It never goes down.
func (s *State) Locks() int { return s.Total(0).Pieces + s.Total(1).Pieces }

// Result is how the game stands, as a replay claims it.
func (s *State) Result() replay.Result {
	total := s.Total(0)
	return replay.Result{
		At: s.Millis(), Finished: s.Ended(),
		Score: total.Score, Lines: total.Lines, Pieces: total.Pieces, Hash: s.hash(),
	}
}
