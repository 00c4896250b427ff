//go:build unix

package safefile_test

import (
	"errors"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"tetris/internal/safefile"
	"tetris/internal/testkit"
)

func TestAFIFOCannotHang(t *testing.T) {
	f := newFile(t)
	for _, suffix := range []string{"", ".lock", ".tmp"} {
		testkit.Must(t, unix.Mkfifo(f.Path+suffix, 0o600))
	}
	if _, err := f.Read(); !errors.Is(err, safefile.ErrNotRegular) {
		t.Errorf("Read: %v, want ErrNotRegular", err)
	}
	// Some systems can lock a FIFO and some refuse; either way the call returns.
	if write(f, "new") == nil {
		wantContents(t, f, "new")
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	link, target := newFile(t), newFile(t)
	testkit.Must(t, os.WriteFile(target.Path, []byte("old"), 0o600))
	testkit.Must(t, os.Symlink(target.Path, link.Path))

	testkit.Must(t, write(link, "new"))
	wantContents(t, target, "new")
	info, err := os.Stat(target.Path)
	testkit.Must(t, err)
	if got := info.Mode().Perm(); got != 0o600 {
		t.Errorf("permissions %v, want them kept private", got)
	}
}
