package mode

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"tetris/internal/engine"
	"tetris/internal/game/play"
)

const (
	// MaxLevel is the highest first level. Gravity is instant from there on.
	MaxLevel = 20
	// MaxBot is the computer's highest level.
	MaxBot = 5
	// MaxPieces bounds a list of chosen pieces, which each replay must hold.
	MaxPieces = 10_000
	// MinMatchSeats is the fewest seats in a match.
	MinMatchSeats = 2
)

// Seat is one player's place in a game.
type Seat struct {
	// Name is empty if nothing better is known than SeatName's default.
	Name     string
	Handling play.Handling
	// Bot is the level of the computer that sits here, or 0 for a person.
	Bot int
}

// Game is a mode with the choices made for one game of it.
type Game struct {
	Mode  *Mode
	Setup engine.Setup
	// ChosenSeed is set if the player gave the seed, and so may know the pieces.
	ChosenSeed bool
	// Endless drops the goal.
	Endless bool
	// Position is on the field at the start.
	Position engine.Position
	// Seats is shared by copies of a Game, so it is replaced and never changed.
	Seats []Seat
}

// Against returns the game with a person in the first seat, and after that a seat
// for each level of bot. Level 0 is another person.
func (g Game) Against(levels ...int) Game {
	g.Seats = make([]Seat, 1, 1+len(levels))
	for _, level := range levels {
		g.Seats = append(g.Seats, Seat{Bot: level})
	}
	return g
}

// Seated returns the game with one handling for all its seats. It adds people until
// there are as many seats as the mode needs.
func (g Game) Seated(h play.Handling) Game {
	seats := make([]Seat, max(len(g.Seats), g.Mode.minSeats()))
	copy(seats, g.Seats)
	for i := range seats {
		seats[i].Handling = h
	}
	g.Seats = seats
	return g
}

func (m *Mode) minSeats() int {
	if m.IsMatch() {
		return MinMatchSeats
	}
	return 1
}

// People lists the seats that no bot has.
func (g Game) People() (seats []int) {
	for i, seat := range g.Seats {
		if seat.Bot == 0 {
			seats = append(seats, i)
		}
	}
	return seats
}

// PlayedBy returns a match with its one person named. Of several people at one
// keyboard, nobody can tell whose the name is.
func (g Game) PlayedBy(name string) Game {
	if people := g.People(); g.Mode.IsMatch() && len(people) == 1 {
		g.Seats = slices.Clone(g.Seats)
		g.Seats[people[0]].Name = name
	}
	return g
}

// SeatName is what the player in a seat is called.
func (g Game) SeatName(i int) string {
	switch seat := g.Seats[i]; {
	case seat.Name != "":
		return seat.Name
	case seat.Bot > 0:
		return "Bot " + strconv.Itoa(seat.Bot)
	}
	return "Player " + strconv.Itoa(i+1)
}

// Check refuses choices that the mode does not offer.
func (g Game) Check() error {
	switch level := 1 + g.Setup.ExtraLevels; {
	case !g.Mode.Open && (level != 1 || g.Endless):
		return fmt.Errorf("%s starts at level 1 and has its own end; only marathon lets you choose", g.Mode.Name)
	case level < 1 || level > MaxLevel:
		return fmt.Errorf("the level must be from 1 to %d, not %d", MaxLevel, level)
	case len(g.Seats) > 1 && !g.Mode.IsMatch():
		return fmt.Errorf("%s has no opponent; only versus has", g.Mode.Name)
	case len(g.Setup.Pieces) > MaxPieces:
		return fmt.Errorf("a list of pieces may have at most %d", MaxPieces)
	case !g.Mode.Config.Rules.Holds(g.Position):
		return errors.New("the starting position does not fit the field, or has a full row")
	}
	for _, seat := range g.Seats {
		if seat.Bot < 0 || seat.Bot > MaxBot {
			return fmt.Errorf("the bot's level must be from 1 to %d, not %d", MaxBot, seat.Bot)
		}
	}
	return nil
}

// Config returns what the play.Player in a seat needs.
func (g Game) Config(seat int) play.Config {
	c := g.Mode.Config
	c.Setup, c.Handling, c.Position = g.Setup, g.Seats[seat].Handling, g.Position
	if g.Endless {
		c.Goal = play.Goal{}
	}
	return c
}

// IsPractice reports whether the player chose the pieces or the field.
func (g Game) IsPractice() bool { return g.ChosenSeed || g.Setup.Pieces != "" || g.Position != "" }

// Table names the score table that the game belongs in. Every change to the
// rules has its own, so that like is ranked with like.
func (g Game) Table() string {
	table := string(g.Mode.Name)
	if g.Endless {
		table += "-endless"
	}
	if g.Setup.ExtraLevels > 0 {
		table += "-level" + strconv.Itoa(1+g.Setup.ExtraLevels)
	}
	if g.IsPractice() {
		table += "-practice"
	}
	return table
}
