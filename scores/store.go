package scores

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"tetris/internal/safefile"
)

const (
	fileName    = "scores.txt"
	maxFileSize = 1 << 20
)

// Errors that callers can test for with [errors.Is]. The file is left untouched.
var (
	// ErrNewerVersion means that the file is in a format from a later release.
	ErrNewerVersion = errors.New("a newer tetris wrote it")
	// ErrTooLarge means that the file is over 1 MiB, or would be after a save.
	ErrTooLarge = safefile.ErrTooLarge
	// ErrNoFolder means that the store was made with no folder.
	ErrNoFolder = errors.New("there is no home folder to keep scores in")
)

// Store is the score file of one folder. Any number of goroutines and
// processes may use the same folder at once.
type Store struct {
	file safefile.File
}

// NewStore returns the store in dir, without touching the disk. If dir is
// empty, as for a user with no home, every method fails with [ErrNoFolder].
func NewStore(dir string) *Store {
	if dir == "" {
		return &Store{}
	}
	return &Store{safefile.File{Path: filepath.Join(dir, fileName), Limit: maxFileSize}}
}

// Load reads every table. A missing file is an empty board, and an unreadable
// one is an error. A damaged file is set aside and rebuilt, which the board's
// Notice reports; in no other case does Load write.
func (s *Store) Load() (Board, error) {
	if s.file.Path == "" {
		return Board{}, ErrNoFolder
	}
	_, found, err := readScores(s.file.Path, readShared(s.file))
	if err != nil {
		return Board{}, err
	}
	if found.damage == nil {
		return Board{Tables: tabulate(found.rows)}, nil
	}
	board, err := s.update(nil)
	if err != nil {
		return s.salvage(found, err)
	}
	return board, nil
}

// Save adds a game to a table, or updates the entry with the same id, and
// returns the board once it is on the disk. The table is made if it is new,
// takes the given ranking, and keeps its best [MaxEntries] games.
func (s *Store) Save(table string, ranking Ranking, e Entry) (Board, error) {
	r, err := newRow(table, ranking, e)
	if err != nil {
		return Board{}, err
	}
	return s.update([]row{r})
}

// Writable reports a folder that cannot be made or written to, or a full disk.
// It does not wait for the disk, so a game can afford it at start-up. Trouble
// with the file itself, such as a newer version, is for Load to report.
func (s *Store) Writable() error {
	if s.file.Path == "" {
		return ErrNoFolder
	}
	return s.file.Writable()
}

// update merges games into the file as it is now, repairing it if need be.
func (s *Store) update(games []row) (Board, error) {
	if s.file.Path == "" {
		return Board{}, ErrNoFolder
	}
	locked, err := s.file.Lock()
	if err != nil {
		return Board{}, err
	}
	defer locked.Unlock()

	data, found, err := readScores(s.file.Path, locked.Read)
	if err != nil {
		return Board{}, err
	}
	var board Board
	rows := found.rows
	if found.damage != nil {
		if rows, err = s.withBackup(rows, locked.Read); err != nil {
			return Board{}, err
		}
		if board.Notice, err = s.setAside(locked, data, found.damage); err != nil {
			return Board{}, err
		}
	}
	board.Tables = tabulate(append(rows, games...))

	data = encode(board.Tables)
	if err := locked.Write(s.file.Path, data); err != nil {
		return Board{}, err
	}
	// The games are saved by now. If this fails, the copy before it is still good.
	_ = locked.Write(s.backupPath(), data)
	return board, nil
}

// readFunc reads the score file or one of its companions.
type readFunc func(path string) ([]byte, error)

// readShared reads without holding the file for a write.
func readShared(file safefile.File) readFunc {
	return func(path string) ([]byte, error) {
		file.Path = path
		return file.Read()
	}
}

// readScores reads and parses path. Only a missing file counts as no scores.
func readScores(path string, read readFunc) ([]byte, contents, error) {
	data, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, contents{}, nil
	}
	if err != nil {
		return nil, contents{}, err
	}
	found, err := parse(data)
	if err != nil {
		return nil, contents{}, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return data, found, nil
}
