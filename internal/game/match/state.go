// Package match is a whole game of any number of seats: its state, the referee of its
// rounds, its pauses, its recording, and playing a recording again.
package match

import (
	"slices"

	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// State is all that follows from a game's choices and its timed actions.
type State struct {
	Game mode.Game
	// Seats is in the order of Game.Seats. A plain copy of a State shares this
	// slice, so use Clone for an independent game.
	Seats []Seat
	Round Round
	// Unranked is set once the player has had help.
	Unranked bool

	// actions is the hash of the choices and of every action so far.
	actions hash
	// actionCount is how many there have been.
	actionCount int
}

// Start returns a game at time 0.
func Start(game mode.Game) State {
	s := State{Game: game, Seats: make([]Seat, len(game.Seats)), actions: newHash()}
	s.actions.addText(replay.Choices(game))
	s.deal(game.Setup.Seed)
	return s
}

// deal gives every seat the same new game.
func (s *State) deal(seed uint64) {
	for i := range s.Seats {
		config := s.Game.Config(i)
		config.Setup.Seed = seed
		seat := &s.Seats[i]
		usesDAS := seat.UsesDAS()
		seat.Player, seat.target = play.New(config), i
		if usesDAS { // The advice after the match must go by the keys against which its earlier rounds were judged.
			seat.AllowDAS()
		}
	}
}

// Clone returns an independent copy.
func (s *State) Clone() State {
	clone := *s
	clone.Seats = slices.Clone(s.Seats)
	return clone
}

// Player returns the first player, or the only one.
func (s *State) Player() *play.Player { return &s.Seats[0].Player }

func (s *State) solo() bool { return !s.Game.Mode.IsMatch() }

// Now is the time that the game has reached. It stops when the game ends.
func (s *State) Now() play.Time {
	if s.solo() {
		return s.Player().Now()
	}
	return s.Round.now
}

// Millis is Now as a whole millisecond. It rounds up, which matters only
// for a game that ended between two milliseconds.
func (s *State) Millis() play.Time { return s.Now().Ceil() }

// Ended reports whether the game is over.
func (s *State) Ended() bool {
	if s.solo() {
		return s.Player().Ended()
	}
	return s.Round.Decided && s.Seats[s.Round.Winner].Wins >= s.Game.Wins()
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
	s.Advance(e.At)
	if s.Ended() {
		return false
	}
	s.actionCount++
	s.actions.add(int64(e.At/play.Millisecond), int64(e.Seat), int64(e.Action))
	if e.Action >= play.Actions {
		s.actions.add(int64(e.Value))
	}
	switch seat, at := &s.Seats[e.Seat], e.At-s.Round.Began; {
	case s.Round.Decided:
	case e.Action == play.Receive:
		seat.Receive(at, int(e.Value))
	default:
		seat.Apply(at, e.Action)
		s.referee(int(e.Seat))
	}
	return true
}

// Locks counts the pieces that have locked, in every seat. It never goes down.
func (s *State) Locks() (pieces int) {
	for i := range s.Seats {
		pieces += s.Seats[i].Total().Pieces
	}
	return pieces
}

// Standing is like Result, but leaves out the hash, which is slow to compute.
func (s *State) Standing() replay.Result {
	total := s.Seats[0].Total()
	return replay.Result{At: s.Millis(), Finished: s.Ended(), Score: total.Score, Lines: total.Lines, Pieces: total.Pieces}
}

// Result is how the game stands, as a replay claims it.
func (s *State) Result() replay.Result {
	result := s.Standing()
	result.Hash = s.hash()
	return result
}
