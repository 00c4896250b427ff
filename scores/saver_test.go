package scores

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tetris/internal/safefile/faultfs"
	"tetris/internal/testkit"
)

// fullWhile is a disk that takes no data while full is set.
func fullWhile(full *atomic.Bool) faultfs.FS {
	return func(op string) error {
		if op == "write" && full.Load() {
			return errDisk
		}
		return nil
	}
}

func TestSaverWritesWithoutWaitingForClose(t *testing.T) {
	s, boards := storeHolding(t, sample(t)), make(chan Board, 1)
	saver := NewSaver(s, func(b Board, _ error) { boards <- b })
	saver.Save("ultra", ByScore, game(10))
	wantEqual(t, (<-boards).Tables, sampleAnd(game(10)))
	wantEqual(t, load(t, s).Tables, sampleAnd(game(10)))
	testkit.Must(t, saver.Close())
	wantEqual(t, len(boards), 0)
}

func TestSaverCoalescesWhileTheDiskIsStalled(t *testing.T) {
	s, e := storeHolding(t, sample(t)), game(10)
	stalled, resume, writes := make(chan struct{}), make(chan struct{}), 0
	saver := NewSaver(s.on(faultfs.FS(func(op string) error {
		if op == "lock" && writes == 0 {
			close(stalled)
			<-resume
		}
		return nil
	})), func(Board, error) { writes++ })

	saver.Save("ultra", ByScore, e)
	<-stalled
	for range 1000 {
		e.Score++
		saver.Save("ultra", ByScore, e)
	}
	close(resume)
	testkit.Must(t, saver.Close())
	wantEqual(t, writes, 2)
	wantEqual(t, load(t, s).Tables, sampleAnd(e))
}

func TestSaverRetriesWithTheNextSaveAndAtCloseButNotWhenIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var full atomic.Bool
		s, results := NewStore(t.TempDir()), make(chan error, 10)
		saver := NewSaver(s.on(fullWhile(&full)), func(_ Board, err error) { results <- err })
		saveOn := func(fullDisk bool, e Entry) {
			full.Store(fullDisk)
			saver.Save("classic", ByScore, e)
			wantEqual(t, errors.Is(<-results, errDisk), fullDisk)
		}

		saveOn(true, game(10))
		time.Sleep(time.Hour) // of the bubble's fake time
		wantEqual(t, len(results), 0)
		saveOn(false, game(20))
		wantEqual(t, load(t, s).Tables[0].Entries, []Entry{game(20), game(10)})

		saveOn(true, game(30))
		full.Store(false)
		testkit.Must(t, saver.Close())
		wantEqual(t, load(t, s).Tables[0].Entries, []Entry{game(30), game(20), game(10)})
	})
}

func TestCloseReportsAnUnsavedGame(t *testing.T) {
	saver := NewSaver(NewStore(""), nil)
	saver.Save("classic", ByScore, game(10))
	for range 2 {
		if err := saver.Close(); !errors.Is(err, ErrNoFolder) {
			t.Errorf("Close: %v, want ErrNoFolder", err)
		}
	}
}

func TestAnInvalidEntryDoesNotHoldUpOthers(t *testing.T) {
	s := storeHolding(t, sample(t))
	saver := NewSaver(s, nil)
	saver.Save("ultra", ByScore, Entry{})
	saver.Save("ultra", ByScore, game(10))
	if saver.Close() == nil {
		t.Error("Close did not report the entry with no id")
	}
	wantEqual(t, load(t, s).Tables, sampleAnd(game(10)))
}
