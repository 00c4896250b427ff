package contest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/internal/textfile"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestEqualGamesShareAPlace(t *testing.T) {
	games := []Standing{
		{Name: "slow", Status: Finished, Score: 900, Lines: 40, PlayedMS: 90_000},
		{Name: "near", Status: TimeUp, Score: 900, Lines: 39, ToGo: 1, PlayedMS: 120_000},
		{Name: "quick", Status: Finished, Score: 500, Lines: 40, PlayedMS: 60_000},
		{Name: "out", Status: ToppedOut, Score: 950, Lines: 39, ToGo: 1, PlayedMS: 50_000},
		{Name: "idle", Status: ToppedOut, ToGo: 40, PlayedMS: 1_000},
	}
	for rank, want := range map[mode.Rank]string{
		mode.ByScore: "1 out 2 near 2 slow 4 quick 5 idle ",
		mode.ByTime:  "1 quick 2 slow 3 near 3 out 5 idle ",
		mode.ByLines: "1 quick 2 slow 3 near 3 out 5 idle ",
	} {
		Rank(rank, games)
		got := ""
		for _, g := range games {
			got += fmt.Sprint(g.Place, " ", g.Name, " ")
		}
		if got != want {
			t.Errorf("by %v: %s", rank, got)
		}
	}
}

func sample() Results {
	date := time.Date(2026, 3, 14, 15, 9, 26, 0, time.UTC)
	return Results{
		Name: NameOf(date, "k3x9w0c2m7qa"), Room: "class", Mode: "classic", Rank: mode.ByScore, Date: date, Length: 5 * time.Minute, Ending: Complete,
		Standings: []Standing{
			{Place: 1, ID: "p0d4n8r1t6zb", Name: "Ada L", Status: TimeUp, Score: 230, Lines: 23, PlayedMS: 300_000},
			{Place: 2, ID: "a1b2c3d4e5f6", Name: "# [end]", Status: Stopped, Score: 40, Lines: 4, PlayedMS: 61_001},
			{Place: 2, ID: "z9y8x7w6v5u4", Name: "李雷", Guest: true, Status: ToppedOut, Score: 40, Lines: 4, PlayedMS: 98_250},
		},
	}
}

// holding returns an archive whose one contest has a file.
func holding(t testing.TB, text []byte) Archive {
	a := In(t.TempDir())
	path := a.results(sample().Name).Path
	testkit.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	testkit.Must(t, os.WriteFile(path, text, 0o600))
	return a
}

func TestVersion1IsWrittenAndReadHoweverItIsSaved(t *testing.T) {
	results := sample()
	text := string(format.Encode(results.Lines()))
	testkit.Golden(t, "contest-1.txt", text)
	edited := "\ufeff\r\n" + strings.NewReplacer("\n", " \r\n\r\n", "player ", "PLAYER\t", "complete", "Complete").Replace(text)
	for _, text := range []string{text, edited} {
		all, troubles := holding(t, []byte(text)).Load()
		if diff := cmp.Diff([]Results{results}, all); diff != "" || troubles != nil {
			t.Error(troubles, diff)
		}
	}
}

func TestADamagedFileCostsOnlyItsDamagedLines(t *testing.T) {
	results := sample()
	text := string(format.Encode(results.Lines()))
	for damaged, rows := range map[string]int{
		text[:len(text)-12]: 2, strings.Replace(text, " 230 ", " 2x0 ", 1): 2, strings.Replace(text, "contest class", "\x00\x00", 1): 3,
	} {
		a := holding(t, []byte(damaged))
		all, troubles := a.Load()
		if len(all) != 1 || len(all[0].Standings) != rows || len(troubles) != 1 || !strings.Contains(troubles[0].Error(), "line ") {
			t.Errorf("%q gives %+v and %v", damaged, all, troubles)
		}
		if again, troubles := a.Load(); !cmp.Equal(all, again) || troubles != nil {
			t.Errorf("after the repair: %+v and %v", again, troubles)
		}
	}
}

func TestWhatWasSavedOutlastsDamageANewerFileAndALateCheckpoint(t *testing.T) {
	a := holding(t, []byte("tetris-contest 2\n"))
	final, early := Record{Results: sample(), Games: []Game{{Header: replay.Header{ID: "p0d4n8r1t6zb"}, Text: []byte("moves")}}}, Record{Results: sample()}
	final.Name, early.Name, early.Ending, early.Standings = Prefix+"other", Prefix+"other", Unfinished, early.Standings[:1]
	for _, r := range []Record{early, final, early} {
		testkit.Must(t, a.Save(r))
	}
	testkit.Must(t, os.WriteFile(a.results(final.Name).Path, nil, 0o600))
	all, troubles := a.Load()
	isNewer := func(err error) bool { return errors.Is(err, textfile.ErrNewerVersion) }
	if diff := cmp.Diff([]Results{final.Results}, all); diff != "" || !slices.ContainsFunc(troubles, isNewer) {
		t.Error(troubles, diff)
	}
	if text, err := os.ReadFile(filepath.Join(string(a), final.Name, "p0d4n8r1t6zb.replay")); string(text) != "moves" {
		t.Error(err)
	}
}

func TestAGameThatTheContestEndedVerifiesAndIsOver(t *testing.T) {
	r, err := replay.Load("testdata/time-up.replay")
	testkit.Must(t, err)
	state, err := match.Verify(r)
	if err != nil || state.Ended() || r.Closed != replay.TimeUp || !r.Over() || state.Now().Duration() != time.Minute {
		t.Errorf("%+v: %v", state.Result(), err)
	}
}

func FuzzResults(f *testing.F) {
	results := sample()
	f.Add(format.Encode(results.Lines()))
	f.Fuzz(func(t *testing.T, text []byte) {
		var read, again Results
		_, _ = format.Parse(text, read.ReadLine) // Whatever it has read must be written so that it reads the same.
		damage, err := format.Parse(format.Encode(read.Lines()), again.ReadLine)
		if diff := cmp.Diff(read.Standings, again.Standings); diff != "" || damage != nil || err != nil || read.Mode != again.Mode {
			t.Error(damage, err, diff)
		}
	})
}
