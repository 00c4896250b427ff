package match_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// The replays in testdata pin each version of the rules for good. Nothing rewrites
// them: if one fails, the change that broke it needs a new version of its mode.

func goldenText(t testing.TB, name string) []byte {
	t.Helper()
	return must(os.ReadFile(filepath.Join("testdata", name+replay.Extension)))(t)
}

func goldens(t testing.TB) (all []*replay.Replay) {
	for _, path := range must(filepath.Glob("testdata/*" + replay.Extension))(t) {
		all = append(all, must(replay.Load(path))(t))
	}
	return all
}

func TestGoldenReplaysVerifyInEveryMode(t *testing.T) {
	pinned := map[*mode.Mode]bool{}
	for _, r := range goldens(t) {
		if state := must(match.Verify(r))(t); r.Cut || state.Seats[0].Total().Lines == 0 && state.Locks() < 50 {
			t.Errorf("%s pins too little", r.Path)
		}
		pinned[r.Game.Mode] = true
	}
	for _, m := range mode.Builtin {
		if !pinned[m] {
			t.Errorf("%s %d has no golden replay", m.Name, m.Version)
		}
	}
}

func TestGoldenReplaysUseAllOfTheRules(t *testing.T) {
	seen := map[string]int{}
	for _, r := range goldens(t) {
		state := must(match.Verify(r))(t)
		stats := state.Seats[0].TotalStats()
		seen["own rules"] += len(cmp.Or(r.Game.Mode.Custom, new(mode.Custom)).Lines)
		seen["seat beyond two"] += max(len(r.Game.Seats)-2, 0)
		if r.Game.Mode.IsMatch() {
			seen["garbage sent both ways"] += min(stats.Sent, state.Seats[1].Total().Sent)
			seen["round won by each seat"] += min(state.Seats[0].Wins, state.Seats[1].Wins)
		}
		seen["cancelled garbage"] += stats.Attack - stats.Sent
		seen["spin"] += stats.Spins
		seen["spin of another piece"] += stats.OtherSpins
		seen["back-to-back"] += stats.BackToBacks
		seen["perfect clear"] += stats.Perfect
		seen["combo"] += stats.LongestCombo
		for lines, count := range stats.Clears {
			seen[fmt.Sprint("clear of ", lines)] += count
		}
		for action := range play.Forfeit + 1 {
			if action == play.Actions { // which is none
				continue
			}
			seen[fmt.Sprint("action ", action)] += 1 + slices.IndexFunc(r.Events, func(e replay.Event) bool { return e.Action == action })
		}
	}
	for what, count := range seen {
		if count == 0 {
			t.Errorf("no golden replay has any %s", what)
		}
	}
}

func TestTheWriterGivesBackEachGoldenFile(t *testing.T) {
	for _, r := range goldens(t) {
		if again := parse(t, replay.Rewrite(r).Take()); !slices.Equal(again.Events, r.Events) || again.End != r.End {
			t.Errorf("%s changed", r.Path)
		} else {
			must(match.Verify(again))(t)
		}
	}
}

func TestAnyChangedActionOrTimeFailsVerify(t *testing.T) {
	r := parse(t, goldenText(t, "sprint-1"))
	for i, was := range r.Events {
		otherAction, earlier := was, was
		otherAction.Action = (was.Action + 1 + play.Action(i%(play.Actions-1))) % play.Actions
		earlier.At -= ms
		for _, changed := range []replay.Event{otherAction, earlier} {
			r.Events[i] = changed
			if _, err := match.Verify(r); err == nil {
				t.Errorf("event %d passes as %+v in place of %+v", i, changed, was)
			}
		}
		r.Events[i] = was
	}
}

func verifyText(text string) error {
	r, err := replay.Parse("game.replay", []byte(text))
	if err == nil {
		_, err = match.Verify(r)
	}
	return err
}

func TestAnyChangedChoiceFailsVerify(t *testing.T) {
	text := string(goldenText(t, "marathon-1-options"))
	for from, to := range map[string]string{
		"seed 1984": "seed 1985", "handling 90 ": "handling 91 ", " 10 7\n": " 11 7\n", "10 7\n": "10 8\n",
		"pieces II": "pieces IO", "level 12": "level 13", "endless\n": "", "field X": "field I", "unranked\n": "",
		"\nstop": "\nunranked\nstop", "\nstop time": "\nend time", "\nend time": "\nstop time",
	} {
		if !strings.Contains(text, from) || verifyText(strings.Replace(text, from, to, 1)) == nil {
			t.Errorf("%q passes in place of %q", to, from)
		}
	}
	if verifyText(strings.Replace(string(goldenText(t, "zen-1")), "mode zen", "mode marathon", 1)) == nil {
		t.Error("another mode passes")
	}
}

func TestAnyChangedClaimFailsVerifyAndIsNamed(t *testing.T) {
	text := string(goldenText(t, "marathon-1-options"))
	causes := map[string]string{"time": "a time of", "score": "a score of", "lines": "a line count", "pieces": "a piece count", "hash": "hash differs"}
	figures := regexp.MustCompile(` (time|score|lines|pieces|hash) \w*(\w)`).FindAllStringSubmatchIndex(text, -1)
	if len(figures) != 2*len(causes) {
		t.Fatalf("found %d figures", len(figures))
	}
	for _, at := range figures {
		label, digit := text[at[2]:at[3]], "0"
		if text[at[4]] == '0' {
			digit = "1"
		}
		place := "game.replay:" + strconv.Itoa(1+strings.Count(text[:at[0]], "\n")) + ": "
		err := verifyText(text[:at[4]] + digit + text[at[5]:])
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), causes[label]) {
			t.Errorf("a changed %s gives %v", label, err)
		}
	}
}

func TestMovesAfterTheGameIsOverFailVerify(t *testing.T) {
	moves, _, _ := strings.Cut(string(goldenText(t, "sprint-1")), "end time")
	if err := verifyText(moves + "> MS\n"); err == nil || !strings.Contains(err.Error(), "the moves go on") {
		t.Error(err)
	}
}

func TestEveryPrefixIsRefusedOrIsTheSameGameSoFar(t *testing.T) {
	text := goldenText(t, "marathon-1-options")
	whole := parse(t, text)
	firstMove, events := strings.Index(string(text), "\n>")+2, 0
	for size := range text {
		r, err := replay.Parse("game.replay", text[:size])
		if (err == nil) != (size >= firstMove) {
			t.Fatalf("%d bytes: %v", size, err)
		} else if err != nil {
			continue
		}
		if !reflect.DeepEqual(r.Header, whole.Header) || len(r.Events) < events || !slices.Equal(r.Events, whole.Events[:len(r.Events)]) || r.End > whole.End {
			t.Fatalf("%d bytes are another game", size)
		}
		events = len(r.Events)
		if r.Finished() != (size == len(text)-1) {
			t.Fatalf("%d bytes: finished is %v", size, r.Finished())
		}
		must(match.Verify(r))(t)
	}
}

func FuzzVerifyAndPlayback(f *testing.F) {
	for _, r := range goldens(f) {
		text := must(os.ReadFile(r.Path))(f)
		f.Add(text[:min(len(text), 1500)], int64(r.End/9))
	}
	f.Fuzz(func(t *testing.T, text []byte, seek int64) {
		r, err := replay.Parse("game.replay", text)
		if err != nil {
			return
		}
		p := match.NewPlayback(r)
		p.Seek(play.Time(seek))
		p.Seek(p.End)
		for placed := range match.Placements(r) {
			if placed.LockedAt > p.End {
				t.Fatalf("a piece locks at %d, after the end", placed.LockedAt)
			}
		}
		if state, err := match.Verify(r); err == nil && state.Result() != p.Result() {
			t.Fatalf("verify gives %+v, and playback %+v", state.Result(), p.Result())
		}
	})
}
