package replay

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/play"
)

const (
	secondHeader = `tetris-replay 2
id k3x9w0c2m7qa
name "Zoë"
date 2026-03-14T15:09:26Z
`
	linkedSample = secondHeader + `mode versus 2
seed 42
seat 167 33 20 "Zoë"
seat 100 0 0 cut 17 keep "李 \"雷\""
seat 167 33 20 bot 3
linked
> Bk/2__8t[16:4]/1(600)8A[17:0]
`
	customSample = secondHeader + `rule version = 1
rule name = "Narrow"
rule field.width = 6
seed 42
seat 167 33 20
pieces IO
finite
> Bk
`
)

func TestSeatsAndActionsFromOutside(t *testing.T) {
	r := parse(t, linkedSample)
	seats := []mode.Seat{
		{Name: "Zoë", Handling: play.DefaultHandling},
		{Name: `李 "雷"`, Handling: play.Handling{DAS: 100 * ms, Cut: 17 * ms, KeepCharge: true}},
		{Bot: 3, Handling: play.DefaultHandling},
	}
	events := []Event{
		{At: 100 * ms, Action: play.Left},
		{At: 400 * ms, Seat: 2, Action: play.Receive, Value: 4},
		{At: 1000 * ms, Seat: 1, Action: play.Forfeit},
	}
	if !r.Game.Linked || !slices.Equal(r.Game.Seats, seats) || !slices.Equal(r.Events, events) {
		t.Errorf("%+v", r)
	}
	if again := parse(t, string(Rewrite(r).Take())); !reflect.DeepEqual(again, r) {
		t.Errorf("written again, it is %+v", again)
	}
}

func TestAReplayCarriesItsRules(t *testing.T) {
	r := parse(t, customSample)
	if m := r.Game.Mode; m.Config.Rules.Width != 6 || m.Title() != "Narrow" || !r.Game.Setup.Finite {
		t.Errorf("%+v", r.Game)
	}
	if got := string(Rewrite(r).Take()) + "\n"; got != customSample {
		t.Errorf("wrote:\n%s", got)
	}
}

func TestAGameIsWrittenInFormat2AndHashedAsInTheFirstThatHoldsIt(t *testing.T) {
	deep := play.DefaultHandling
	deep.Cut, deep.KeepCharge = 17*ms, true
	versus := modetest.Game(mode.Versus, engine.Setup{}, 3).PlayedBy("Zoë")
	linked := versus
	linked.Linked = true
	for want, games := range map[int][]mode.Game{
		1: {
			mode.Game{Mode: mode.Classic}.WithHandling(deep), mode.Game{Mode: mode.NES, Setup: engine.Setup{ExtraLevels: 18}}.WithHandling(deep),
			modetest.Game(mode.Sprint, engine.Setup{}).WithLength(40), versus, modetest.Game(mode.Versus, engine.Setup{}, 0),
		},
		2: {
			mode.Game{Mode: mode.Sprint}.WithHandling(deep), modetest.Game(mode.Sprint, engine.Setup{}).WithLength(20),
			modetest.Game(mode.Versus, engine.Setup{}, 1, 1), linked, modetest.Game(mode.Zen, engine.Setup{Pieces: "I", Finite: true}),
		},
	} {
		for _, game := range games {
			text := string(NewWriter(Header{ID: "a", Name: "Zoë", Game: game}).Take())
			if got := parse(t, text+"> Bk").Game; !strings.HasPrefix(text, "tetris-replay 2") || hashedFormat(got) != want || !reflect.DeepEqual(got, game) {
				t.Errorf("want the hash of format %d, and the same game:\n%s", want, text)
			}
		}
	}
}

func TestBadFilesOfFormat2(t *testing.T) {
	linked := func(from, to string) string { return strings.Replace(linkedSample, from, to, 1) }
	custom := func(from, to string) string { return strings.Replace(customSample, from, to, 1) }
	for _, c := range []struct{ text, want string }{
		{linked("replay 2", "replay 1"), `f:7: "seat" is not a line of a replay in format 1`},
		{linked("linked", "handling 1 1 1"), `f:10: "handling" is not a line`},
		{linked("linked\n", strings.Repeat("seat 1 1 1\n", 6)), "f:15: a match has at most 8 seats"},
		{linked("linked\n", ""), `f:10: only a game that is "linked" has action 16`},
		{linked("cut 17", "cut 501"), "f:8: the cut must"},
		{linked("bot 3", "bot"), `f:9: "bot" is not`},
		{linked("/2", "/3"), "f:11: the header has no seat 3"},
		{linked("/2", "/x"), "f:11: \"x\" is not the number of a seat"},
		{linked("[16:4]", "[99:4]"), "f:11: there is no action 99; it may be from a newer tetris"},
		{linked("[16:4]", "[16:65536]"), "is not an action and its value"},
		{custom("width = 6", "width = 60"), "f:7: field.width: 60 is not a whole number from 4 to 18"},
		{custom("version = 1", "version = 3"), "f:5: a newer tetris"},
		{custom("seed", "mode zen 2\nseed"), `"mode" or "rule", not both`},
		{custom("pieces IO\n", ""), "only a list of pieces can end"},
		{custom("pieces IO", "pieces IO\nlines 20"), "narrow has one length"},
		{custom("seat 167 33 20\n", ""), `the header has no "seat"`},
	} {
		if _, err := Parse("f", []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %q, want %q", err, c.want)
		}
	}
}

func TestAFileOfFormat2MayStopAnywhereInItsMoves(t *testing.T) {
	whole := parse(t, linkedSample)
	for size := strings.Index(linkedSample, ">") + 1; size < len(linkedSample); size++ {
		if r := parse(t, linkedSample[:size]); !slices.Equal(r.Events, whole.Events[:len(r.Events)]) {
			t.Errorf("%d bytes give %+v", size, r.Events)
		}
	}
}
