package mode

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"tetris/internal/engine"
	"tetris/internal/game/play"
)

const (
	// UsualLevels is how many first levels marathon offers.
	UsualLevels = 20
	// MaxBot is the computer's highest level.
	MaxBot = 5
	// MaxPieces bounds a list of chosen pieces, which each replay must hold.
	MaxPieces = 10_000
	// MinMatchSeats is the fewest seats in a match.
	MinMatchSeats = 2
	// MaxSeats is the most.
	MaxSeats = 8
)

// Seat is one player's place in a game.
type Seat struct {
	// Name is empty if nothing better is known than SeatName's default.
	Name     string
	Handling play.Handling
	// Bot is the level of the computer that sits here, or 0 for a person.
	Bot int
}

func (s Seat) isBot() bool { return s.Bot > 0 }

// Game is a mode with the choices made for one game of it.
type Game struct {
	Mode  *Mode
	Setup engine.Setup
	// ChosenSeed is set if the player gave the seed, and so may know the pieces.
	ChosenSeed bool
	// Endless drops the goal.
	Endless bool
	// Length is the chosen goal, from the mode's Lengths, or 0 for the mode's default goal.
	Length int
	// Linked is set for a networked match, in which each field ran on its own clock. The
	// referee then passes on no garbage: it arrives by play.Receive.
	Linked bool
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

// WithHandling returns the game with one handling for all its seats. It adds people until
// there are as many seats as the mode needs.
func (g Game) WithHandling(h play.Handling) Game {
	seats := make([]Seat, max(len(g.Seats), g.Mode.minSeats()))
	copy(seats, g.Seats)
	if g.Mode.Config.Timing.Handling != play.FullHandling {
		h = h.Basic() // the rules ignore the rest
	}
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

// WithLength returns the game with a goal of so many lines, or rows of garbage.
func (g Game) WithLength(length int) Game {
	g.Length = length
	if length == g.Mode.Length() {
		g.Length = 0
	}
	return g
}

// WithNewestRules returns the game under the newest version of its mode, to be played afresh.
func (g Game) WithNewestRules() Game {
	if newest, found := Builtin.Find(string(g.Mode.Name)); found && g.Mode.Custom == nil {
		g.Mode = newest
	}
	return g
}

// FirstLevel is the number that the player sees.
func (g Game) FirstLevel() int { return g.Mode.LowestLevel() + g.Setup.ExtraLevels }

// Wins is how many rounds win a match. Only a local duel needs more than one. With eight seats, two
// wins could take nine rounds, and a room counts wins across its matches.
func (g Game) Wins() int {
	if g.Linked || len(g.Seats) > MinMatchSeats {
		return min(g.Mode.Wins, 1)
	}
	return g.Mode.Wins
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

// PlayedBy returns a match with its one person named. With several people at one
// keyboard it names nobody, since the name could be any of theirs.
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
	case seat.Bot > 0 && len(g.Seats) > MinMatchSeats:
		return "Bot " + strconv.Itoa(seat.Bot) + string(rune('a'+i-slices.IndexFunc(g.Seats, Seat.isBot)))
	case seat.Bot > 0:
		return "Bot " + strconv.Itoa(seat.Bot)
	}
	return "Player " + strconv.Itoa(i+1)
}

// Check refuses choices that the mode does not offer.
func (g Game) Check() error {
	switch m, extra := g.Mode, g.Setup.ExtraLevels; {
	case !m.LevelSelectable && (extra != 0 || g.Endless):
		return fmt.Errorf("%s starts at level %d and has its own end; only marathon and nes let you choose", m.Name, m.LowestLevel())
	case g.Endless && !m.CanBeEndless():
		return fmt.Errorf("%s is endless already", m.Name)
	case extra < 0 || extra >= m.Levels():
		return fmt.Errorf("the level must be from %d to %d, not %d", m.LowestLevel(), m.LowestLevel()+m.Levels()-1, g.FirstLevel())
	case g.Length != 0 && m.Lengths == nil:
		return fmt.Errorf("%s has one length; only sprint and dig let you choose", m.Name)
	case g.Length != 0 && !slices.Contains(m.Lengths, g.Length):
		return fmt.Errorf("the lines of %s are %v, not %d", m.Name, alternatives(m.Lengths), g.Length)
	case g.Length != 0 && g.Endless:
		return errors.New("an endless game has no length")
	case (len(g.Seats) > 1 || g.Linked) && !m.IsMatch():
		return fmt.Errorf("%s has no opponent; only versus has", m.Name)
	case len(g.Seats) > MaxSeats:
		return fmt.Errorf("a match has at most %d seats", MaxSeats)
	case g.Setup.Finite && g.Setup.Pieces == "":
		return errors.New("only a list of pieces can end")
	case len(g.Setup.Pieces) > MaxPieces:
		return fmt.Errorf("a list of pieces may have at most %d", MaxPieces)
	case !g.Mode.Config.Rules.FitsPosition(g.Position):
		return errors.New("the starting position does not fit the field, or has a full row")
	}
	for _, seat := range g.Seats {
		if seat.Bot < 0 || seat.Bot > MaxBot {
			return fmt.Errorf("the bot's level must be from 1 to %d, not %d", MaxBot, seat.Bot)
		}
	}
	return nil
}

// alternatives writes numbers as "1, 2 or 3".
func alternatives(numbers []int) (text string) {
	for i, n := range numbers {
		switch {
		case i == 0:
		case i == len(numbers)-1:
			text += " or "
		default:
			text += ", "
		}
		text += strconv.Itoa(n)
	}
	return text
}

// Config returns what the play.Player in a seat needs.
func (g Game) Config(seat int) play.Config {
	c := g.Mode.Config
	c.Setup, c.Handling, c.Position = g.Setup, g.Seats[seat].Handling, cmp.Or(g.Position, c.Position)
	if own := g.Mode.Config.Setup; g.Setup.Pieces == "" {
		c.Setup.Pieces, c.Setup.Finite = own.Pieces, own.Finite
	}
	switch {
	case g.Endless:
		c.Goal = play.Goal{}
	case g.Length > 0 && c.Goal.Garbage > 0:
		c.Goal.Garbage = g.Length
	case g.Length > 0:
		c.Goal.Lines = g.Length
	}
	return c
}

// IsPractice reports whether the player chose the pieces or the field.
func (g Game) IsPractice() bool { return g.ChosenSeed || g.Setup.Pieces != "" || g.Position != "" }

// Table names the score table that the game belongs in. Every change to the
// rules has its own, so that like is ranked with like.
func (g Game) Table() string {
	table := string(g.Mode.Name)
	if custom := g.Mode.Custom; custom != nil {
		table += "-" + custom.Hash
	}
	if g.Length > 0 {
		table += "-" + strconv.Itoa(g.Length)
	}
	if g.Endless {
		table += "-endless"
	}
	if g.Setup.ExtraLevels > 0 {
		table += "-level" + strconv.Itoa(g.FirstLevel())
	}
	if g.IsPractice() {
		table += "-practice"
	}
	return table
}
