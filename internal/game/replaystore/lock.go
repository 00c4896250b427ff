package replaystore

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrBusy means that another process is playing the game.
var ErrBusy = errors.New("that game is being played in another window")

// lock is the right to write one replay. It is held on a file of its own, because
// on Windows a lock on the replay would keep readers out. The system drops it when
// its process dies.
type lock struct{ file *flock.Flock }

func claim(path string) (*lock, error) {
	folder, name := filepath.Split(path)
	folder = filepath.Join(folder, ".locks")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	file := flock.New(filepath.Join(folder, name+".lock"))
	switch got, err := file.TryLock(); {
	case err != nil:
		return nil, err
	case !got:
		return nil, ErrBusy
	}
	return &lock{file}, nil
}

// release lets go. The file is removed only for a game that nobody can resume:
// otherwise two processes could each lock a different file of that name.
func (l *lock) release(forGood bool) {
	_ = l.file.Close() // it goes with the process in any case
	if forGood {
		_ = os.Remove(l.file.Path())
	}
}
