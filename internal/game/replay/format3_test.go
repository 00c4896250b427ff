package replay

import (
	"reflect"
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/play"
)

func TestOnlyAGameThatNeedsFormat3IsWrittenInIt(t *testing.T) {
	ends := play.Handling{SoftDropEnds: true}
	secondSeat := modetest.Game(mode.Versus, engine.Setup{}, 0)
	secondSeat.Seats[1].Handling = ends
	for firstLine, games := range map[string][]mode.Game{
		"tetris-replay 2\n": {
			modetest.Game(mode.NES, engine.Setup{ExtraLevels: 19}), modetest.Game(mode.SprintPlus, engine.Setup{}),
			mode.Game{Mode: mode.Classic}.WithHandling(ends),
		},
		"tetris-replay 3\n": {
			modetest.Game(mode.NES, engine.Setup{ExtraLevels: 20}), modetest.Game(mode.NES, engine.Setup{ExtraLevels: 29}),
			mode.Game{Mode: mode.Sprint}.WithHandling(ends), secondSeat,
		},
	} {
		for _, game := range games {
			text := string(NewWriter(Header{ID: "a", Game: game}).Take())
			if got := parse(t, text+"> Bk").Game; !strings.HasPrefix(text, firstLine) || !reflect.DeepEqual(got, game) {
				t.Errorf("want %q, and the same game:\n%s", firstLine, text)
			}
		}
	}
}

func TestBadHeadersOfFormat3(t *testing.T) {
	for header, want := range map[string]string{
		"2\nmode sprint 2\nseat 0 0 0 ends":        "needs format 3",
		"2\nmode nes 1\nseat 0 0 0\nlevel 20":      "needs format 3",
		"3\nmode nes 1\nseat 0 0 0\nlevel 30":      "the level must be from 0 to 29",
		"3\nmode marathon 2\nseat 0 0 0\nlevel 21": "the level must be from 1 to 20",
	} {
		if _, err := Parse("f", []byte("tetris-replay "+header+"\nid a\nseed 1\n> Bk")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}
