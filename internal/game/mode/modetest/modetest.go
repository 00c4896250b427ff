// Package modetest makes games for tests.
package modetest

import (
	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
)

// AnyGame draws a game of any mode, with any seed, handling and options.
func AnyGame(t *rapid.T) mode.Game {
	all := mode.Builtin
	g := mode.Game{Mode: all[rapid.IntRange(0, len(all)-1).Draw(t, "mode")]}
	g.Setup.Seed = rapid.Uint64().Draw(t, "seed")
	g = g.WithHandling(play.Handling{
		DAS:          play.Time(rapid.IntRange(0, 300).Draw(t, "delay")) * play.Millisecond,
		ARR:          play.Time(rapid.IntRange(0, 50).Draw(t, "repeat")) * play.Millisecond,
		SoftDrop:     rapid.IntRange(0, play.MaxSoftDrop).Draw(t, "soft drop"),
		Cut:          play.Time(rapid.SampledFrom([]int{0, 0, 17, 100}).Draw(t, "cut")) * play.Millisecond,
		KeepCharge:   rapid.IntRange(0, 2).Draw(t, "keep charge") == 2,
		SoftDropEnds: rapid.IntRange(0, 2).Draw(t, "soft drop ends") == 2,
	})
	g.ChosenSeed = rapid.Bool().Draw(t, "chosen seed")
	if g.Mode.LevelSelectable {
		g.Setup.ExtraLevels = rapid.IntRange(0, g.Mode.Levels()-1).Draw(t, "levels")
		g.Endless = g.Mode.CanBeEndless() && rapid.Bool().Draw(t, "endless")
	}
	if g.Mode.Lengths != nil {
		g = g.WithLength(rapid.SampledFrom(g.Mode.Lengths).Draw(t, "length"))
	}
	return g
}

// Game returns a game of a mode with the default handling, against bots of some levels.
func Game(m *mode.Mode, setup engine.Setup, bots ...int) mode.Game {
	return mode.Game{Mode: m, Setup: setup}.Against(bots...).WithHandling(play.DefaultHandling)
}

// First returns version 1 of a mode.
func First(m *mode.Mode) *mode.Mode {
	first, _ := mode.Builtin.Lookup(m.Name, 1)
	return first
}
