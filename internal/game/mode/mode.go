// Package mode defines each way to play as named, versioned data.
package mode

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// Name identifies a mode on the command line and in files.
type Name string

// Rank is what makes one game of a mode better than another.
type Rank uint8

// The ranks.
const (
	Unranked Rank = iota
	ByScore
	// ByTime counts only games that reach the goal.
	ByTime
	ByLines
)

// Mode is one way to play.
type Mode struct {
	Name Name
	// Version rises with any change to how the mode plays. Stored replays name it,
	// so the old rules must then be kept for them.
	Version int
	About   string
	Rank    Rank
	// Config has the mode's part of a game's configuration.
	Config play.Config
	// Open is set if the player may choose the first level and drop the goal.
	Open bool
	// Wins, unless zero, makes it a match of two players, to that many rounds won.
	Wins int
}

// Title is the name as a heading.
func (m *Mode) Title() string { return strings.ToUpper(string(m.Name[:1])) + string(m.Name[1:]) }

// All lists the modes in the order of the menu.
func All() []*Mode { return []*Mode{Classic, Marathon, Sprint, Ultra, Dig, Master, Zen, Versus} }

// Find returns the mode with a name, in any letter case.
func Find(name string) (*Mode, bool) {
	for _, m := range All() {
		if strings.EqualFold(string(m.Name), name) {
			return m, true
		}
	}
	return nil, false
}

// Names lists the modes' names.
func Names() []string {
	var names []string
	for _, m := range All() {
		names = append(names, string(m.Name))
	}
	return names
}

const (
	// MaxLevel is the highest first level. Gravity is instant from there on.
	MaxLevel = 20
	// MaxBot is the computer's highest level.
	MaxBot = 5
	// MaxPieces bounds a list of chosen pieces, which each replay must hold.
	MaxPieces = 10_000
)

// Game is a mode with the choices made for one game of it.
type Game struct {
	Mode     *Mode
	Setup    engine.Setup
	Handling play.Handling
	// Endless drops the goal.
	Endless bool
	// Position is on the field at the start.
	Position engine.Position
	// Bot is the level of the computer in the second seat, or 0 for a person.
	Bot int
}

// Seats is the number of players.
func (g Game) Seats() int { return 1 + min(g.Mode.Wins, 1) }

// Check refuses choices that the mode does not offer.
func (g Game) Check() error {
	switch level := 1 + g.Setup.ExtraLevels; {
	case !g.Mode.Open && (level != 1 || g.Endless):
		return fmt.Errorf("%s starts at level 1 and has its own end; only marathon lets you choose", g.Mode.Name)
	case level < 1 || level > MaxLevel:
		return fmt.Errorf("the level must be from 1 to %d, not %d", MaxLevel, level)
	case g.Bot != 0 && g.Seats() == 1:
		return fmt.Errorf("%s has no opponent; only versus has", g.Mode.Name)
	case g.Bot < 0 || g.Bot > MaxBot:
		return fmt.Errorf("the bot's level must be from 1 to %d, not %d", MaxBot, g.Bot)
	case len(g.Setup.Pieces) > MaxPieces:
		return fmt.Errorf("a list of pieces may have at most %d", MaxPieces)
	case !g.Mode.Config.Rules.Holds(g.Position):
		return errors.New("the starting position does not fit the field, or has a full row")
	}
	return nil
}

// Config returns what a play.Player needs for this game.
func (g Game) Config() play.Config {
	c := g.Mode.Config
	c.Setup, c.Handling, c.Position = g.Setup, g.Handling, g.Position
	if g.Endless {
		c.Goal = play.Goal{}
	}
	return c
}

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
	if g.Setup.Pieces != "" || g.Position != "" {
		table += "-practice"
	}
	return table
}
