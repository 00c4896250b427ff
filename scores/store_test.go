package scores

import (
	"errors"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"tetris/internal/testkit"
)

func TestLoadOfAMissingFolderIsEmptyAndMakesNothing(t *testing.T) {
	parent := NewStore(t.TempDir())
	wantEqual(t, load(t, NewStore(filepath.Join(parent.dir(), "new"))), Board{})
	wantEqual(t, len(parent.files(t, "*")), 0)
}

func TestATableKeepsItsTenBest(t *testing.T) {
	s := NewStore(t.TempDir())
	for _, score := range []int{5, 12, 1, 7, 3, 11, 9, 4, 10, 6, 8, 2} {
		save(t, s, "classic", game(score))
	}
	var want []Entry
	for score := 12; score > 2; score-- {
		want = append(want, game(score))
	}
	wantEqual(t, load(t, s).Tables, []Table{{"classic", ByScore, want}})
}

func TestATieGoesToTheEarlierGame(t *testing.T) {
	s := NewStore(t.TempDir())
	for i, id := range []string{"late", "early", "as-early"} {
		save(t, s, "classic", Entry{ID: id, Score: 10, Date: time.Unix(int64(100-min(i, 1)), 0)})
	}
	table, _ := load(t, s).Table("classic")
	for i, id := range []string{"early", "as-early", "late"} {
		if rank, _ := table.Rank(id); rank != i+1 {
			t.Errorf("%s has rank %d, want %d", id, rank, i+1)
		}
	}
}

func TestSavingAGameAgainUpdatesItAndKeepsOtherTables(t *testing.T) {
	s, e := storeHolding(t, sample(t)), game(10)
	save(t, s, "ultra", e)
	e.Score, e.Lines = 50, 4
	wantEqual(t, save(t, s, "Ultra", e).Tables, sampleAnd(e))
	wantEqual(t, load(t, s).Tables, sampleAnd(e))
}

func TestSaveReturnsWhatLoadWillRead(t *testing.T) {
	s, e := NewStore(t.TempDir()), game(10)
	e.Played, e.Date = 1234567*time.Microsecond, time.Unix(1e9, 999).In(time.FixedZone("east", 3600))
	wantEqual(t, save(t, s, "classic", e), load(t, s))
}

func TestARefusedFileIsLeftUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"version 2":        {strings.Replace(sample(t), "scores 1", "scores 2", 1), ErrNewerVersion},
		"version 10, JSON": {"\uFEFFTetris-Scores 10 json\r\n{}", ErrNewerVersion},
		"huge version":     {"tetris-scores 99999999999999999999", ErrNewerVersion},
		"over 1 MiB":       {sample(t) + strings.Repeat("\n", 1<<20), ErrTooLarge},
	} {
		t.Run(name, func(t *testing.T) {
			s := storeHolding(t, c.text)
			_, loadErr := s.Load()
			_, saveErr := s.Save("classic", ByScore, game(10))
			for _, err := range []error{loadErr, saveErr} {
				if !errors.Is(err, c.want) || !strings.Contains(err.Error(), s.file.Path) {
					t.Errorf("error %v, want %v and the file's name", err, c.want)
				}
			}
			wantEqual(t, readFile(t, s.file.Path), c.text)
			wantEqual(t, s.files(t, "*"), []string{"scores.txt", "scores.txt.lock"})
		})
	}
}

func TestNoHome(t *testing.T) {
	s := NewStore("")
	_, loadErr := s.Load()
	_, saveErr := s.Save("classic", ByScore, game(10))
	for _, err := range []error{loadErr, saveErr, s.Writable()} {
		if !errors.Is(err, ErrNoFolder) {
			t.Errorf("error %v, want ErrNoFolder", err)
		}
	}
}

func TestAFileInTheFoldersPlace(t *testing.T) {
	s := NewStore(storeHolding(t, "").file.Path)
	if _, err := s.Save("classic", ByScore, game(10)); err == nil || s.Writable() == nil {
		t.Errorf("Save: %v, Writable: %v; want two errors", err, s.Writable())
	}
}

// fullStore has more tables than the game has modes, all full.
func fullStore(b *testing.B) *Store {
	var rows []row
	for i := range 10 * MaxEntries {
		rows = append(rows, row{"mode" + strconv.Itoa(i%10), ByScore, game(i)})
	}
	return storeHolding(b, string(encode(tabulate(rows))))
}

func BenchmarkLoad(b *testing.B) {
	s := fullStore(b)
	for b.Loop() {
		load(b, s)
	}
}

func BenchmarkSave(b *testing.B) {
	s := fullStore(b)
	for b.Loop() {
		save(b, s, "mode0", game(1000))
	}
}

func BenchmarkWritable(b *testing.B) {
	s := fullStore(b)
	for b.Loop() {
		testkit.Must(b, s.Writable())
	}
}
