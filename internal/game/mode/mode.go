// Package mode defines each way to play as named, versioned data.
package mode

import (
	"cmp"
	"strings"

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

// RankNames are the words for the ranks in files, in their order.
func RankNames() []string { return []string{"none", "score", "time", "lines"} }

// String returns the rank's word.
func (r Rank) String() string { return RankNames()[r] }

// Layout is how a mode is set out on the screen.
type Layout uint8

// The layouts, and their number.
const (
	// ModernLayout has a well between the hold and the previews.
	ModernLayout Layout = iota
	// CourseLayout is the screen of the C course: a wide well of ■ and a legend.
	CourseLayout
	// VersusLayout has a well for each seat.
	VersusLayout
	// NESLayout has the console's colours, and the figures that its players watch.
	NESLayout

	Layouts = iota
)

// KeySet is which keys play a mode.
type KeySet uint8

const (
	// PlayerKeys are those in the player's settings.
	PlayerKeys KeySet = iota
	// CourseKeys are the fixed keys that the classic game's legend lists.
	CourseKeys
)

// Mode is one version of one way to play.
type Mode struct {
	Name Name
	// Label, unless empty, is the name as it is shown.
	Label string
	// Version rises with any change to how the mode plays. Stored replays name it,
	// so the old version then stays in Builtin beside the new.
	Version int
	About   string
	Rank    Rank
	Layout  Layout
	Keys    KeySet
	// Config has the mode's part of a game's configuration.
	Config play.Config
	// LevelSelectable is set if the player may choose the first level, and drop the goal if there is one.
	LevelSelectable bool
	// Lengths are the lines, or the rows of garbage, that the player may choose as the goal.
	Lengths []int
	// Countdown is set if play begins, and goes on after a pause, with READY and GO.
	Countdown bool
	// FromFumen is set if the player may choose the starting position.
	FromFumen bool
	// Wins, unless zero, makes it a match of several seats, to that many rounds won.
	Wins int
	// Unlisted is set if it is played only in rooms, and so is not offered by name.
	Unlisted bool
	// Usual is set in a mode under the plus rules. It is the same mode under the usual rules, which
	// stands for both in lists.
	Usual *Mode
	// Custom is set if the mode comes from a rule file.
	Custom *Custom
}

// Custom identifies a rule set that came from a player's rule file.
type Custom struct {
	// Lines are the rules in their canonical form, as a replay stores them.
	Lines []string
	// Hash is a short hash of the rules without their name. It is part of the score table's name.
	Hash string
}

// Title is the name as a heading.
func (m *Mode) Title() string {
	return cmp.Or(m.Label, strings.ToUpper(string(m.Name[:1]))+string(m.Name[1:]))
}

// Length is the lines, or the rows of garbage, of the usual goal.
func (m *Mode) Length() int { return m.Config.Goal.Lines + m.Config.Goal.Garbage }

// CanBeEndless reports whether the player may drop the goal.
func (m *Mode) CanBeEndless() bool { return m.LevelSelectable && m.Config.Goal != play.Goal{} }

// Levels is how many first levels the player may choose among, if any: as many as have a
// gravity of their own, and at least UsualLevels.
func (m *Mode) Levels() int { return max(len(m.Config.Timing.Gravity), UsualLevels) }

// LowestLevel is the number that the player sees for the lowest level.
func (m *Mode) LowestLevel() int { return m.Config.Rules.Levelling.Lowest() }

// IsRace reports whether it is a match that the first to reach the goal wins.
func (m *Mode) IsRace() bool { return m.IsMatch() && m.Config.Goal.Lines > 0 }

// IsMatch reports whether the mode is played against others.
func (m *Mode) IsMatch() bool { return m.Wins > 0 }

// HidesFieldInPause reports whether a pause in a ranked game conceals the field, which would
// otherwise be time to think that the clock does not count. The course's game never has.
func (m *Mode) HidesFieldInPause() bool { return m.Layout != CourseLayout }
