package autoplay_test

import (
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/bot"
	"tetris/internal/game/bot/autoplay"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/movegen"
	"tetris/internal/game/play"
)

func TestAHintUnderThePlusRulesFindsTheSpinOfAnS(t *testing.T) {
	p := play.New(modetest.Game(mode.VersusPlus, engine.Setup{Pieces: "SOOOOO"}).Config(0))
	enginetest.Fill(&p.Game, "#......... ##........ ###..##### ##..######")
	situation := bot.SeePlayer(&p)
	situation.Previews = 0
	for _, key := range movegen.Keys(&p, movegen.Placement{Piece: autoplay.Hint(mode.VersusPlus, situation)}) {
		p.Apply(0, key)
	}
	if p.Last.Spin != engine.FullSpin || p.Last.Lines != 2 {
		t.Errorf("the hint leads to %+v", p.Last)
	}
}
