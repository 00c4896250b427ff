package play_test

import (
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
)

func TestAnSSpinAttacksOnlyUnderThePlusRules(t *testing.T) {
	for m, want := range map[*mode.Mode]play.Stats{mode.Versus: {Attack: 1}, mode.VersusPlus: {Attack: 4, OtherSpins: 1}} {
		p := start(m, "S")
		enginetest.Pose(t, &p.Game, "#.s....... ##ss...... ###s.##### ##..######")
		do(p, play.TurnClockwise, play.Drop)
		if s := p.Stats; s.Attack != want.Attack || s.OtherSpins != want.OtherSpins || s.Spins != 0 {
			t.Errorf("%s: %+v", m.Name, s)
		}
	}
}

func TestAChainSendsMoreOnlyUnderThePlusRules(t *testing.T) {
	for m, want := range map[*mode.Mode][]int{mode.Versus: {4, 5, 5, 5, 5, 5, 5, 5, 5}, mode.VersusPlus: {4, 5, 5, 6, 6, 6, 6, 6, 7}} {
		var streak engine.Streak
		field := engine.Field{1}
		for chain, rows := range want {
			streak.Clears = 0
			if got := m.Config.Attack.Rows(m.Config.Rules.ScoreClear(&field, 0b1111, engine.NoSpin, &streak)); got != rows {
				t.Errorf("%s: a tetris with a chain of %d sends %d, want %d", m.Name, chain, got, rows)
			}
		}
	}
}

func TestFinesseCountsTheKicksOfItsOwnRules(t *testing.T) {
	for _, m := range []*mode.Mode{mode.Sprint, mode.SprintPlus} {
		judge := start(m, "")
		judge.AllowDAS()
		for _, spot := range play.Spots(m.Config.Rules) {
			p := start(m, engine.Sequence(spot.Kind.Letter()))
			for _, key := range judge.FewestKeys(spot) {
				do(p, key)
				if key == play.PressLeft || key == play.PressRight {
					p.Advance(p.Now() + 450*ms)
					do(p, key-play.PressLeft+play.ReleaseLeft)
				}
			}
			do(p, play.Drop)
			if got := play.SpotOf(m.Config.Rules, p.Last.Piece); got != spot || p.Stats.Faults != 0 {
				t.Errorf("%s: the keys for %+v lead to %+v, with %d faults", m.Name, spot, got, p.Stats.Faults)
			}
		}
	}
}
