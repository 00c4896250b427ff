package match_test

import (
	"slices"
	"testing"

	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

func TestAReplayOfAnOlderVersionVerifiesBesideANewerOne(t *testing.T) {
	shorter := *mode.Sprint
	shorter.Version, shorter.Config.Goal = 3, play.Goal{Lines: 10}
	modes := append(slices.Clone(mode.Builtin), &shorter)
	if newest, _ := modes.Find("Sprint"); newest != &shorter || len(modes.Current()) != len(mode.Builtin.Current()) {
		t.Fatalf("new games are played under %+v, and the modes are %v", newest, modes.Names())
	}
	for version, text := range map[*mode.Mode][]byte{modetest.First(mode.Sprint): goldenText(t, "sprint-1"), &shorter: playWell(fastGame(&shorter), hour).text} {
		r := must(replay.ParseFor(modes, "game.replay", text))(t)
		state := must(match.Verify(r))(t)
		if goal := version.Config.Goal.Lines; r.Game.Mode != version || !state.Ended() || state.Player().Progress() != goal {
			t.Errorf("version %d was read as %d, and came to %+v", version.Version, r.Game.Mode.Version, state.Result())
		}
	}
}
