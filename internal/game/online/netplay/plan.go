package netplay

import (
	"slices"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
)

// Game is the kind of thing that a room plays.
type Game string

// The games. Versus and Race are matches.
const (
	Versus  Game = "versus"
	Race    Game = "race"
	Contest Game = "contest"
)

// Games lists them.
func Games() []Game { return []Game{Versus, Race, Contest} }

// matchMode returns the mode of a match, or nil for any other game.
func (g Game) matchMode() *mode.Mode {
	switch g {
	case Versus:
		return mode.Versus
	case Race:
		return mode.Race
	}
	return nil
}

// Seats is how many can play.
func (g Game) Seats() int {
	if g == Contest {
		return contest.MaxPlayers
	}
	return mode.MaxSeats
}

// FewestSeats is how many it takes to start.
func (g Game) FewestSeats() int {
	if g == Contest {
		return 1
	}
	return mode.MinMatchSeats
}

// ContestModes lists the modes that a contest can be in: those for one player that rank their games.
func ContestModes() []*mode.Mode {
	return slices.DeleteFunc(mode.Builtin.Current(), func(m *mode.Mode) bool { return m.IsMatch() || m.Rank == mode.Unranked })
}

// Plan is what a room's leader has chosen to play.
type Plan struct {
	Game Game `json:"game"`
	// FirstTo, unless 0, makes the matches a series, which the first to that many wins takes.
	FirstTo int `json:"first_to,omitempty"`
	// Plus has the matches played under the plus rules.
	Plus bool `json:"plus,omitempty"`
	// Mode and Seconds are those of a contest.
	Mode    mode.Name `json:"mode"`
	Seconds int       `json:"seconds"`
}

// firstPlan is that of a new room.
var firstPlan = Plan{Game: Versus, Mode: mode.Classic.Name, Seconds: 5 * 60}

// Length is how long a contest lasts.
func (p Plan) Length() time.Duration { return time.Duration(p.Seconds) * time.Second }

// mode returns what is played, or nil if there is no such mode.
func (p Plan) mode() *mode.Mode {
	modes := ContestModes()
	if i := slices.IndexFunc(modes, func(m *mode.Mode) bool { return m.Name == p.Mode }); i >= 0 && p.Game == Contest {
		return modes[i]
	}
	m := p.Game.matchMode()
	if m != nil && p.Plus {
		m, _ = m.Plus()
	}
	return m
}

func (p Plan) isValid() bool {
	asContest := p
	asContest.Game = Contest
	return p.mode() != nil && asContest.mode() != nil &&
		p.FirstTo >= 0 && p.FirstTo <= maxFirstTo && p.Seconds > 0 && p.Seconds <= int(maxMatchTime.Duration().Seconds())
}
