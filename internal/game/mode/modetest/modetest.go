// Package modetest makes games for property tests.
package modetest

import (
	"pgregory.net/rapid"

	"tetris/internal/game/mode"
	"tetris/internal/game/play"
)

// AnyGame draws a game of any mode, with any seed, handling and options.
func AnyGame(t *rapid.T) mode.Game {
	all := mode.All()
	g := mode.Game{Mode: all[rapid.IntRange(0, len(all)-1).Draw(t, "mode")]}
	g.Setup.Seed = rapid.Uint64().Draw(t, "seed")
	g.Handling = play.Handling{
		DAS:      play.Time(rapid.IntRange(0, 300).Draw(t, "delay")) * play.Millisecond,
		ARR:      play.Time(rapid.IntRange(0, 50).Draw(t, "repeat")) * play.Millisecond,
		SoftDrop: rapid.IntRange(0, play.MaxSoftDrop).Draw(t, "soft drop"),
	}
	if g.Mode.Open {
		g.Setup.ExtraLevels = rapid.IntRange(0, mode.MaxLevel-1).Draw(t, "levels")
		g.Endless = rapid.Bool().Draw(t, "endless")
	}
	return g
}
