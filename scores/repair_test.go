package scores

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/safefile/faultfs"
	"tetris/internal/testkit"
)

var errDisk = errors.New("no space left on device")

func TestDamageIsSetAsideAndTheLastGoodCopyRestored(t *testing.T) {
	s := storeHolding(t, sample(t))
	save(t, s, "ultra", game(10))
	testkit.Must(t, os.Mkdir(s.file.Path+".damaged-1", 0o700))

	damaged := []string{"", sample(t)[:200], "\x1b[2J\x00\xff rubbish", strings.Repeat("\x00", 4096)}
	for i, text := range damaged {
		writeFile(t, s.file.Path, text)
		board := load(t, s)
		wantEqual(t, board.Tables, sampleAnd(game(10)))
		if !strings.Contains(board.Notice, "scores.txt.damaged-"+strconv.Itoa(i+2)) {
			t.Errorf("the notice %q does not name the copy", board.Notice)
		}
		wantEqual(t, load(t, s), Board{Tables: board.Tables})
	}
	for i, text := range damaged {
		wantEqual(t, readFile(t, s.file.Path+".damaged-"+strconv.Itoa(i+2)), text)
	}
}

func TestWholeRowsOfADamagedFileBeatTheBackup(t *testing.T) {
	s := storeHolding(t, strings.NewReplacer("1230", "1500", "[end]", "").Replace(sample(t)))
	writeFile(t, s.backupPath(), sample(t))
	want := sampleAnd(game(10))
	want[0].Entries[0].Score = 1500

	board := save(t, s, "ultra", game(10))
	wantEqual(t, board.Tables, want)
	if board.Notice == "" {
		t.Error("Save repaired the file without a notice")
	}
}

func TestARepairThatKeepsFailingMakesOneCopy(t *testing.T) {
	s := storeHolding(t, "rubbish")
	writeFile(t, s.backupPath(), sample(t))
	roomForOneFile := faultfs.FS(func(op string) error {
		if op == "write" && len(s.files(t, "*.damaged-?")) > 0 {
			return errDisk
		}
		return nil
	})
	for range 3 {
		board := load(t, s.on(roomForOneFile))
		wantEqual(t, board.Tables, sampleTables())
		if !strings.Contains(board.Notice, errDisk.Error()) {
			t.Errorf("the notice %q does not say why the repair failed", board.Notice)
		}
	}
	wantEqual(t, s.files(t, "*.damaged-*"), []string{"scores.txt.damaged-1"})
}

// forEachFault fails each file operation of act in turn, over a sound file and
// over one that is cut short. Whatever fails, the sample's entries must outlive
// it, with or without game(10), and so must the damaged file.
func forEachFault(t *testing.T, act func(t *testing.T, faulty, sound *Store)) {
	t.Helper()
	for name, text := range map[string]string{"sound": sample(t), "cut": sample(t)[:300]} {
		for n, more := 0, true; more; n++ {
			more = false
			t.Run(name+"/"+strconv.Itoa(n), func(t *testing.T) {
				var failed string
				s := storeHolding(t, text)
				writeFile(t, s.backupPath(), sample(t))
				act(t, s.on(faultfs.FailAt(n, errDisk, &failed)), s)
				t.Log("failed:", failed)

				wantEqual(t, len(s.files(t, "*.tmp")), 0)
				wantSampleSurvives(t, s)
				if name == "cut" {
					wantEqual(t, readFile(t, s.file.Path+".damaged-1"), text)
				}
				more = failed != ""
			})
		}
	}
}

// wantSampleSurvives accepts the file from before or after saving game(10).
func wantSampleSurvives(t *testing.T, s *Store) {
	t.Helper()
	if got := load(t, s).Tables; !cmp.Equal(got, sampleTables()) {
		wantEqual(t, got, sampleAnd(game(10)))
	}
}

func TestSaveWithEachOperationFailing(t *testing.T) {
	forEachFault(t, func(t *testing.T, faulty, sound *Store) {
		if _, err := faulty.Save("ultra", ByScore, game(10)); err == nil {
			wantEqual(t, load(t, sound), Board{Tables: sampleAnd(game(10))})
		} else if !errors.Is(err, errDisk) {
			t.Errorf("the error %v hides its cause", err)
		}
	})
}

func TestAReadErrorIsNeverTakenForNoScores(t *testing.T) {
	forEachFault(t, func(t *testing.T, faulty, _ *Store) {
		if board, err := faulty.Load(); !errors.Is(err, errDisk) {
			wantEqual(t, board.Tables, sampleTables())
		}
	})
}
