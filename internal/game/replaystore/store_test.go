package replaystore

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func idFor(n int) string { return fmt.Sprintf("game%08d", n) }

// headerFor dates game n a minute after the one before.
func headerFor(n int, g mode.Game) replay.Header {
	return replay.Header{ID: idFor(n), Name: "ada", Date: time.Date(2026, 3, 14, 0, n, 0, 0, time.UTC), Game: g}
}

func drop(m *match.Match, pieces int) {
	m.Continue(m.Now())
	for range pieces {
		m.Apply(m.Now()+100*play.Millisecond, 0, play.Drop)
	}
}

// store writes game n, which is over if it has many pieces, and returns its path.
func store(t testing.TB, a Archive, n int, g mode.Game, pieces int) string {
	m := match.New(headerFor(n, g), 0)
	var text []byte
	m.Save = func(more []byte, _ bool) { text = append(text, more...) }
	drop(m, pieces)
	m.Leave(m.Now())
	return storeText(t, a, m.Header, text)
}

func storeText(t testing.TB, a Archive, h replay.Header, text []byte) string {
	path := a.pathOf(h)
	check(t, os.MkdirAll(a.dir, 0o755))
	check(t, os.WriteFile(path, text, 0o644))
	check(t, os.Chtimes(path, h.Date, h.Date))
	return path
}

var marathon = mode.Game{Mode: mode.Marathon}

const toTheTop = 40

func wantOnDisk(t *testing.T, path string, m *match.Match) {
	t.Helper()
	r, err := replay.Load(path)
	check(t, err)
	state, err := match.Verify(r)
	if check(t, err); state.Result() != m.Result() {
		t.Errorf("the file has %+v, want %+v", state.Result(), m.Result())
	}
}

func TestEachPieceReachesTheDiskWithoutAClose(t *testing.T) {
	m := match.New(headerFor(1, marathon), 0)
	recording := In(t.TempDir()).Record(m)
	for range 3 {
		drop(m, 1)
		recording.idle.Wait()
		wantOnDisk(t, recording.Path, m)
	}
	check(t, recording.Close(false))
}

func TestTextThatFailsToBeWrittenIsKeptAndTriedAgain(t *testing.T) {
	m := match.New(headerFor(1, marathon), 0)
	recording := In(t.TempDir()).Record(m)
	drop(m, 1)
	recording.idle.Wait()
	good := recording.file
	readOnly, err := os.Open(recording.Path)
	check(t, err)
	recording.file = readOnly
	drop(m, 3)
	if r, err := recording.Replay(); err != nil || len(r.Events) != 4 || recording.err == nil {
		t.Errorf("with the disk failing (%v): %+v, %v", recording.err, r, err)
	}
	check(t, readOnly.Close())
	recording.file = good
	check(t, recording.Close(false))
	wantOnDisk(t, recording.Path, m)
}

func TestWithNowhereToWritePlayGoesOnAndCloseSaysWhy(t *testing.T) {
	blocked := In(t.TempDir())
	check(t, os.WriteFile(blocked.dir, nil, 0o644))
	for _, a := range []Archive{blocked, In("")} {
		m := match.New(headerFor(1, marathon), 0)
		recording := a.Record(m)
		drop(m, toTheTop)
		if r, err := recording.Replay(); err != nil || !r.Finished() || recording.Close(true) == nil {
			t.Errorf("%q: %+v, %v", a.dir, r, err)
		}
	}
}

func TestResumeTakesTheLatestUnfinishedGameThatIsFree(t *testing.T) {
	a := In(t.TempDir())
	store(t, a, 1, marathon, 1)
	store(t, a, 2, marathon, 2)
	store(t, a, 3, marathon, toTheTop)
	check(t, os.Rename(store(t, a, 4, marathon, 4), filepath.Join(a.dir, "a friend's.replay")))
	if m, found := a.LatestUnfinished(); !found || m.Header.ID != idFor(2) {
		t.Fatalf("the latest is %+v", m)
	}
	var open []*Recording
	for _, want := range []int{2, 1} {
		m, recording, err := a.Resume()
		if check(t, err); m.Header.ID != idFor(want) || m.Locks() != want || !m.Paused() {
			t.Errorf("resumed %s, want %d", m.Header.ID, want)
		}
		open = append(open, recording)
	}
	if _, _, err := a.Resume(); !errors.Is(err, ErrBusy) {
		t.Errorf("with both taken: %v", err)
	}
	for _, recording := range open {
		check(t, recording.Close(false))
	}
	for range 2 {
		m, recording, err := a.Resume()
		check(t, err)
		drop(m, toTheTop)
		check(t, recording.Close(true))
		wantOnDisk(t, recording.Path, m)
	}
	if _, _, err := a.Resume(); !errors.Is(err, ErrNothingToResume) {
		t.Errorf("with both finished: %v", err)
	}
}

func TestAFileThatStopsInMidLineIsResumedAndMended(t *testing.T) {
	a := In(t.TempDir())
	path := store(t, a, 1, marathon, 5)
	text, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(path, text[:strings.Index(string(text), "\nstop")-1], 0o644))
	m, recording, err := a.Resume()
	check(t, err)
	drop(m, 2)
	if check(t, recording.Close(false)); m.Locks() != 6 {
		t.Errorf("%d pieces", m.Locks())
	}
	wantOnDisk(t, path, m)
}

func TestLoadTakesAPathAnIDOrLast(t *testing.T) {
	a := In(t.TempDir())
	if _, err := a.Load("last"); err == nil || !strings.Contains(err.Error(), "no replays") {
		t.Error(err)
	}
	first := store(t, a, 1, marathon, 1)
	check(t, os.Rename(store(t, a, 2, marathon, 1), filepath.Join(a.dir, "x.replay")))
	for name, want := range map[string]int{first: 1, strings.ToUpper(idFor(1)): 1, "Last": 2} {
		if r, err := a.Load(name); err != nil || r.ID != idFor(want) {
			t.Errorf("%s: %+v, %v", name, r, err)
		}
	}
	if _, err := a.Load(""); err == nil {
		t.Error("an empty name finds a replay")
	}
}

func TestSummariesShowWhatCannotBeReadToo(t *testing.T) {
	a := In(t.TempDir())
	store(t, a, 1, marathon, toTheTop)
	storeText(t, a, headerFor(2, marathon), []byte("hello"))
	text, err := os.ReadFile(store(t, a, 3, marathon, 2))
	check(t, err)
	storeText(t, a, headerFor(3, marathon), text[:len(text)-9])
	all, err := a.Summaries()
	check(t, err)
	if len(all) != 3 || !all[0].Cut || all[0].Result.Pieces != 2 || all[1].Err == nil || !all[2].Result.Finished {
		t.Fatalf("%+v", all)
	}
	if i := slices.IndexFunc(all[1:], Summary.Resumable); i >= 0 || !all[0].Resumable() {
		t.Error("only the first can be resumed")
	}
}

func BenchmarkAThousandReplays(b *testing.B) {
	a := In(b.TempDir())
	text, err := os.ReadFile("../match/testdata/marathon-1.replay")
	check(b, err)
	for n := range 1000 {
		storeText(b, a, headerFor(n, marathon), text)
	}
	b.Run("stats", func(b *testing.B) {
		for b.Loop() {
			if stats, err := a.Stats(); err != nil || stats.Games != 1000 {
				b.Fatal(stats.Games, err)
			}
		}
	})
	b.Run("nothing-to-resume", func(b *testing.B) {
		for b.Loop() {
			if _, found := a.LatestUnfinished(); found {
				b.Fatal("they are all finished")
			}
		}
	})
}
