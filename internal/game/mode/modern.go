package mode

import (
	"tetris/internal/engine"
	"tetris/internal/game/play"
)

const ms = play.Millisecond

var (
	modernRules   = engine.Modern()
	modernFinesse = play.NewFinesse(modernRules)

	// standardGravity is (0.8 − 0.007 × (level − 1))^(level − 1) seconds, in
	// microseconds. It is a table so that no platform's arithmetic can differ.
	standardGravity = play.ByLevel{
		1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882, 64152,
		42976, 28218, 18153, 11439, 7059, 4264, 2520, 1457, 824, 0,
	}
	standard = &play.Timing{Gravity: standardGravity, LockDelay: play.ByLevel{500 * ms}, Resets: 15}
)

func modern(timing *play.Timing, goal play.Goal) play.Config {
	return play.Config{Rules: modernRules, Finesse: modernFinesse, Timing: timing, Goal: goal}
}

// The modern modes.
var (
	Marathon = &Mode{
		Name: "marathon", Version: 1, Rank: ByScore, Open: true,
		About:  "Score all you can in 150 lines, ever faster",
		Config: modern(standard, play.Goal{Lines: 150}),
	}
	Sprint = &Mode{
		Name: "sprint", Version: 1, Rank: ByTime, Countdown: true,
		About:  "Clear 40 lines against the clock",
		Config: modern(standard, play.Goal{Lines: 40}),
	}
	Ultra = &Mode{
		Name: "ultra", Version: 1, Rank: ByScore, Countdown: true,
		About:  "Score all you can in two minutes",
		Config: modern(standard, play.Goal{Time: 120 * play.Second}),
	}
	Dig = &Mode{
		Name: "dig", Version: 1, Rank: ByTime, Countdown: true,
		About:  "Dig through 18 rows of garbage against the clock",
		Config: modern(standard, play.Goal{Garbage: 18}),
	}
	Master = &Mode{
		Name: "master", Version: 1, Rank: ByLines, Countdown: true,
		About:  "Survive 300 lines at instant gravity, with ever less time to move",
		Config: modern(&play.Timing{Gravity: play.ByLevel{0}, LockDelay: masterLockDelay(), Resets: 15}, play.Goal{Lines: 300}),
	}
	Zen = &Mode{
		Name: "zen", Version: 1, FromFumen: true,
		About: "No gravity, no end, and undo",
		Config: play.Config{
			Rules: modernRules, Finesse: modernFinesse, Forgiving: true,
			Timing: &play.Timing{Gravity: play.ByLevel{play.Never}, LockDelay: play.ByLevel{play.Never}},
		},
	}
	Versus = &Mode{
		Name: "versus", Version: 1, Wins: 2, Layout: VersusLayout, Countdown: true,
		About: "Bury the computer or a friend in garbage; first to two wins",
		Config: play.Config{Rules: modernRules, Finesse: modernFinesse, Timing: standard, Attack: &play.Attack{
			Lines: [...][5]int{
				engine.NoSpin:   {0, 0, 1, 2, 4},
				engine.MiniSpin: {0, 0, 1},
				engine.FullSpin: {0, 2, 4, 6},
			},
			Perfect:    10,
			BackToBack: 1,
			Combo:      []int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5},
		}},
	}
)

// masterLockDelay falls by 12 ms a level, from 500 ms to 152 ms at level 30.
func masterLockDelay() play.ByLevel {
	delays := make(play.ByLevel, 30)
	for i := range delays {
		delays[i] = play.Time(500-12*i) * ms
	}
	return delays
}
