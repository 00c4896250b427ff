package mode

import (
	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// plusSuffix ends the name of a mode under the plus rules.
const plusSuffix = "-plus"

var (
	plusRules   = modernRules.Plus()
	plusFinesse = play.NewFinesse(plusRules)
)

// The modes under the plus rules, which engine.Rules.Plus describes.
var (
	SprintPlus = underPlusRules(Sprint, "Sprint with TETR.IO's kicks, half turns and spins")
	VersusPlus = underPlusRules(Versus, "Versus with TETR.IO's kicks, all spins and a growing back-to-back")
	RacePlus   = underPlusRules(Race, Race.About)
)

func underPlusRules(usual *Mode, about string) *Mode {
	m := *usual
	m.Name, m.Label, m.Version, m.About, m.Usual = usual.Name+plusSuffix, usual.Title()+"+", 1, about, usual
	m.Config.Rules, m.Config.Finesse = plusRules, plusFinesse
	m.Config = varied(m.Config, func(r *engine.Rules) { r.Levelling = usual.Config.Rules.Levelling })
	return &m
}

// Plus returns the mode under the plus rules, if it can be played so.
func (m *Mode) Plus() (plus *Mode, found bool) {
	for _, each := range Builtin {
		if each.Usual == m {
			return each, true
		}
	}
	return m, false
}
