package main

import (
	"math"
	"sync/atomic"

	"tetris/internal/arena"
	"tetris/internal/bot"
	"tetris/internal/engine"
	"tetris/internal/mode"
	"tetris/internal/play"
)

func tasks() map[string]task {
	return map[string]task{
		"survival": {
			// From nothing: started near Dellacherie's weights, it stays near them.
			floor: 200, features: bot.SurvivalFeatures,
			generations: 36, population: 100, elite: 10, games: 50,
			fitness: linesOnALowField(),
		},
		"attack": {
			// A guess.
			start: bot.Weights{
				bot.LandingHeight: -10, bot.RowTransitions: -40, bot.ColumnTransitions: -60, bot.Holes: -150,
				bot.Wells: -10, bot.HoleDepth: -20, bot.RowsWithHoles: -300, bot.Sent: 250, bot.Burnt: -150,
				bot.WastedT: -150, bot.BackToBack: 150, bot.Bumpiness: -25, bot.BumpinessSquared: -7, bot.Danger: -30,
				bot.TetrisReady: 70, bot.Slot: 50, bot.SlotLines: 60, bot.KeptPiece: 40,
			},
			share: 0.5, floor: 10, features: bot.Features,
			generations: 24, population: 40, elite: 8, games: 4,
			fitness: attackUnderFire,
		},
	}
}

// linesOnALowField uses 10×7, where games are short and what wins also wins on taller fields.
func linesOnALowField() func(*bot.Weights, uint64) float64 {
	rules := engine.Research(10, 7, 0)
	return func(w *bot.Weights, seed uint64) float64 {
		style := bot.OnePiece()
		style.Weights = w
		return float64(arena.Research(rules, style)(seed, math.MaxInt, new(atomic.Int64)).Lines)
	}
}

// attackUnderFire is the rows that a small search is worth a piece, while garbage
// comes in at a quarter of a row a piece. A top-out forfeits the pieces left.
func attackUnderFire(w *bot.Weights, seed uint64) float64 {
	const pieces = 300
	skill := bot.Skill{Style: bot.Fierce(mode.Versus.Config.Attack, 4, 10)}
	skill.Weights = w
	pilot, fire := bot.NewPilot(skill), engine.Random(seed^0xF12E)
	p := play.New(mode.Game{Mode: mode.Versus, Setup: engine.Setup{Seed: seed}}.Config())
	for placed := 0; placed < pieces && !p.Ended(); placed++ {
		if fire.Below(14) == 0 {
			p.Receive(1 + fire.Below(6))
		}
		pilot.Begin(&p)
		for pilot.Think(); p.Stats.Pieces == placed && !p.Ended(); {
			p.Apply(0, pilot.Next(&p))
		}
	}
	return float64(p.Stats.Attack) / pieces
}
