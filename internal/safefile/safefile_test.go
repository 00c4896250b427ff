package safefile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/safefile"
	"tetris/internal/safefile/faultfs"
	"tetris/internal/testkit"
)

func newFile(t *testing.T) safefile.File {
	t.Helper()
	return safefile.File{Path: filepath.Join(t.TempDir(), "file"), Limit: 16}
}

func write(f safefile.File, text string) error {
	locked, err := f.Lock()
	if err != nil {
		return err
	}
	defer locked.Unlock()
	return locked.Write(f.Path, []byte(text))
}

func wantContents(t *testing.T, f safefile.File, want string) {
	t.Helper()
	if got, err := f.Read(); err != nil || string(got) != want {
		t.Errorf("Read() = %q, %v; want %q", got, err, want)
	}
}

func wantFolder(t *testing.T, f safefile.File, want ...string) {
	t.Helper()
	got, err := fs.Glob(os.DirFS(filepath.Dir(f.Path)), "*")
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, %v; want %q", got, err, want)
	}
}

// No test can cut the power, so this one holds the order that makes a cut safe.
func TestDataIsSyncedBeforeTheRename(t *testing.T) {
	var ops []string
	f := newFile(t)
	f.FS = faultfs.FS(func(op string) error {
		ops = append(ops, op)
		return nil
	})
	testkit.Must(t, write(f, "new"))
	if got, want := strings.Join(ops, " "), "mkdir lock create write sync close rename syncdir"; got != want {
		t.Errorf("operations: %s\nwant: %s", got, want)
	}
}

func TestEachFailedOperationLeavesAWholeFile(t *testing.T) {
	errDisk := errors.New("disk on fire")
	for n := 0; ; n++ {
		var failed string
		f := newFile(t)
		testkit.Must(t, write(f, "old"))
		faulty := f
		faulty.FS = faultfs.FailAt(n, &fs.PathError{Op: "op", Path: "sidecar", Err: errDisk}, &failed)

		err := write(faulty, "new")
		if failed == "" {
			testkit.Must(t, err)
			return
		}
		if !errors.Is(err, errDisk) || strings.Contains(err.Error(), "sidecar") {
			t.Errorf("%s failed: error %v, want the cause without the sidecar's name", failed, err)
		}
		if failed == "syncdir" {
			wantContents(t, f, "new")
		} else {
			wantContents(t, f, "old")
		}
		wantFolder(t, f, "file", "file.lock")
	}
}

func TestReadCreatesNothingAndLockMakesTheFolder(t *testing.T) {
	outer := newFile(t)
	inner := outer
	inner.Path = filepath.Join(outer.Path, "a", "b")
	for _, f := range []safefile.File{outer, inner} {
		if _, err := f.Read(); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Read of %s: %v, want ErrNotExist", f.Path, err)
		}
	}
	wantFolder(t, outer)
	testkit.Must(t, write(inner, "new"))
	wantContents(t, inner, "new")
}

func TestLimit(t *testing.T) {
	f := newFile(t)
	full := strings.Repeat("x", int(f.Limit))
	testkit.Must(t, write(f, full))
	if err := write(f, full+"x"); !errors.Is(err, safefile.ErrTooLarge) {
		t.Errorf("write over the limit: %v", err)
	}
	wantContents(t, f, full)
	f.Limit--
	if _, err := f.Read(); !errors.Is(err, safefile.ErrTooLarge) {
		t.Errorf("read over the limit: %v", err)
	}
}

func TestAStuckLockStopsOnlyWriters(t *testing.T) {
	f := newFile(t)
	testkit.Must(t, write(f, "old"))
	held, err := f.Lock()
	testkit.Must(t, err)

	impatient := f
	impatient.Timeout = 10 * time.Millisecond
	if err := write(impatient, "new"); !errors.Is(err, safefile.ErrLocked) {
		t.Errorf("write under a held lock: %v", err)
	}
	wantContents(t, f, "old")
	testkit.Must(t, f.Writable())

	held.Unlock()
	testkit.Must(t, write(f, "new"))
}

func TestAReaderHoldsTheLock(t *testing.T) {
	f := newFile(t)
	testkit.Must(t, write(f, "old"))
	writer := f
	writer.Timeout = 10 * time.Millisecond
	var duringRead error
	f.FS = faultfs.FS(func(op string) error {
		if op == "open" {
			duringRead = write(writer, "new")
		}
		return nil
	})
	wantContents(t, f, "old")
	if !errors.Is(duringRead, safefile.ErrLocked) {
		t.Errorf("write during a read: %v", duringRead)
	}
}

func TestAStaleTemporaryFileIsCleared(t *testing.T) {
	f := newFile(t)
	testkit.Must(t, os.WriteFile(f.Path+".tmp", []byte("left by a crash"), 0o600))
	testkit.Must(t, write(f, "new"))
	wantContents(t, f, "new")
	wantFolder(t, f, "file", "file.lock")
}

func TestAFolderInTheFilesPlace(t *testing.T) {
	f := newFile(t)
	testkit.Must(t, os.Mkdir(f.Path, 0o700))
	if _, err := f.Read(); !errors.Is(err, safefile.ErrNotRegular) {
		t.Errorf("Read: %v, want ErrNotRegular", err)
	}
}

func TestWritableReportsEachFailureAndLeavesTheFile(t *testing.T) {
	errDisk := errors.New("disk on fire")
	for n := 0; ; n++ {
		var failed string
		f := newFile(t)
		testkit.Must(t, write(f, "old"))
		faulty := f
		faulty.FS = faultfs.FailAt(n, errDisk, &failed)

		err := faulty.Writable()
		wantContents(t, f, "old")
		if failed == "" {
			testkit.Must(t, err)
			wantFolder(t, f, "file", "file.lock")
			return
		}
		if !errors.Is(err, errDisk) || strings.HasPrefix(failed, "sync") {
			t.Errorf("%s failed: error %v; want the cause, and no syncing at all", failed, err)
		}
	}
}
