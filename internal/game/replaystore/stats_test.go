package replaystore

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/textfile"
)

func statsOf(t *testing.T, a Archive) Stats {
	t.Helper()
	stats, err := a.Stats()
	check(t, err)
	return stats
}

func ids(t *testing.T, a Archive) (all []string) {
	files, err := a.List()
	check(t, err)
	for _, f := range files {
		all = append(all, f.ID)
	}
	return all
}

func noneLinked(string) bool { return false }

// crowded has some games more than are kept, with scores that differ.
func crowded(t *testing.T, extra int) Archive {
	a := In(t.TempDir())
	for n := range Keep + extra {
		store(t, a, n, mode.Game{Mode: mode.Marathon, Setup: engine.Setup{Seed: uint64(n)}}, toTheTop)
	}
	return a
}

func TestPruneKeepsTheLatestAndWhatMustNotGo(t *testing.T) {
	a := crowded(t, 7)
	check(t, os.Rename(store(t, a, 2, marathon, 1), filepath.Join(a.dir, "renamed.replay")))
	storeText(t, a, headerFor(3, marathon), []byte("tetris-replay 2\n"))
	_, playing, err := ResumeFile(File{Path: store(t, a, 4, marathon, 1), ID: idFor(4)})
	check(t, err)
	check(t, a.Prune(func(id string) bool { return id == idFor(1) || id == idFor(50) }))
	check(t, playing.Close(false))
	got := ids(t, a)
	if want := []string{idFor(6), idFor(4), idFor(3), "", idFor(1)}; len(got) < Keep || !slices.Equal(got[Keep:], want) {
		t.Errorf("kept %q", got)
	}
}

func TestStatisticsSurvivePruning(t *testing.T) {
	a := crowded(t, 130)
	before := statsOf(t, a)
	best := before.Tables[0].Best
	summaries, _ := a.Summaries()
	linked := func(id string) bool {
		return slices.ContainsFunc(summaries, func(s Summary) bool { return s.ID == id && int64(s.Result.Score) == best })
	}
	oldest := summaries[len(summaries)-1]
	text, err := os.ReadFile(oldest.Path)
	check(t, err)
	for _, step := range []string{"pruned", "killed before a file was removed"} {
		check(t, a.Prune(linked))
		if _, err := os.Stat(oldest.Path); err == nil {
			t.Fatalf("%s: the oldest is still there", step)
		}
		pruned := statsOf(t, a)
		storeText(t, a, oldest.Header, text)
		if before.Games != Keep+130 || !reflect.DeepEqual(pruned, before) || !reflect.DeepEqual(statsOf(t, a), before) {
			t.Errorf("%s: %+v, want %+v", step, pruned, before)
		}
	}
}

func TestNothingIsPrunedOverALedgerThatCannotBeRead(t *testing.T) {
	a := crowded(t, 1)
	for text, cause := range map[string]string{
		"tetris-totals 2\n":                        ":1: a newer tetris",
		"tetris-totals 1\ntotal zen 1 0 5 0 1\n":   ":2: the file is cut short",
		"tetris-totals 1\ntotal zen -1 0 5 0 1\n":  `:2: "-1" is not a number`,
		"tetris-totals 1\ntotal \x1b[2J 1 0 5 0 1": "is not a table",
	} {
		check(t, os.WriteFile(a.ledgerFile().Path, []byte(text), 0o644))
		err, stats := a.Prune(noneLinked), statsOf(t, a)
		if err == nil || !strings.Contains(err.Error(), cause) || len(ids(t, a)) != Keep+1 || len(stats.Trouble) != 1 || stats.Games != Keep+1 {
			t.Errorf("%q: %v, %+v", text, err, stats)
		}
	}
}

func TestNothingIsPrunedIfTheLedgerCannotBeWritten(t *testing.T) {
	a := crowded(t, 1)
	check(t, os.MkdirAll(filepath.Join(a.ledgerFile().Path+".tmp", "in the way"), 0o755))
	if err := a.Prune(noneLinked); err == nil || len(ids(t, a)) != Keep+1 {
		t.Errorf("%v, with %d left", err, len(ids(t, a)))
	}
}

func TestATrendHasOnlyFinishedRankedGamesOfItsTable(t *testing.T) {
	a, sprint := In(t.TempDir()), mode.Game{Mode: mode.Sprint}
	won, err := os.ReadFile("../match/testdata/sprint-1.replay")
	check(t, err)
	storeText(t, a, headerFor(1, sprint), won)
	check(t, os.WriteFile(filepath.Join(a.dir, "a friend's.replay"), won, 0o644))
	store(t, a, 2, sprint, toTheTop)
	store(t, a, 3, marathon, toTheTop)
	store(t, a, 4, marathon, 3)
	store(t, a, 5, mode.Game{Mode: mode.Marathon, Endless: true}, toTheTop)
	store(t, a, 6, mode.Game{Mode: mode.Zen}, 3)
	helped := match.New(headerFor(7, marathon), 0)
	recording := a.Record(helped)
	helped.Unrank()
	drop(helped, toTheTop)
	check(t, recording.Close(true))

	type row struct {
		name                   string
		games, finished, trend int64
	}
	var got []row
	for _, table := range statsOf(t, a).Tables {
		got = append(got, row{table.Name, table.Games, table.Finished, int64(len(table.Trend))})
	}
	if want := []row{{"marathon", 3, 2, 1}, {"marathon-endless", 1, 1, 1}, {"sprint", 2, 2, 1}, {"zen", 1, 0, 0}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func sampleLedger(t testing.TB) []byte {
	text, err := os.ReadFile("testdata/totals-1.txt")
	check(t, err)
	return text
}

func TestTheSampleLedgerIsReadAndWrittenExactly(t *testing.T) {
	a, text := In(t.TempDir()), sampleLedger(t)
	edited := "\uFEFF# mine\r\n" + strings.ToUpper(strings.ReplaceAll(string(text), "\n", " \r\n\r\n"))
	if l, err := a.parseLedger([]byte(edited), nil); err != nil || string(l.text()) != string(text) {
		t.Errorf("%v:\n%s", err, l.text())
	}
	check(t, os.WriteFile(a.ledgerFile().Path, text, 0o644))
	if s := statsOf(t, a); s.Games != 253 || s.Lines != 5610 || s.Tables[0].Best != 1230 || s.Tables[1].Best != 75120 {
		t.Errorf("%+v", s)
	}
}

func FuzzLedger(f *testing.F) {
	f.Add(sampleLedger(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		var a Archive
		l, err := a.parseLedger(data, nil)
		if err != nil {
			if err.Error() != textfile.Printable(err.Error()) {
				t.Fatalf("the error is %q", err)
			}
			return
		}
		if again, err := a.parseLedger(l.text(), nil); err != nil || string(again.text()) != string(l.text()) {
			t.Fatalf("%v:\n%s", err, l.text())
		}
	})
}
