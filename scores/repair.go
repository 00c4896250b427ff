package scores

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"tetris/internal/safefile"
	"tetris/internal/textfile"
)

func (s *Store) backupPath() string { return s.file.Path + ".bak" }

// withBackup adds the last good copy to the rows of a damaged file. Those rows
// are at least as recent, so they go last and win.
func (s *Store) withBackup(rows []row, read readFunc) ([]row, error) {
	_, backup, err := readScores(s.backupPath(), read)
	if err != nil {
		return nil, err
	}
	return append(backup.rows, rows...), nil
}

// setAside keeps a damaged file under a free name and returns the notice for
// the player. It copies: a crash after a rename would leave no score file, and
// that reads as no scores.
func (s *Store) setAside(locked *safefile.Locked, data []byte, damage error) (string, error) {
	for n := 1; ; n++ {
		path := fmt.Sprintf("%s.damaged-%d", s.file.Path, n)
		earlier, err := locked.Read(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			if err := locked.Write(path, data); err != nil {
				return "", err
			}
		case errors.Is(err, safefile.ErrNotRegular), errors.Is(err, safefile.ErrTooLarge):
			continue
		case err != nil:
			return "", err
		case !bytes.Equal(earlier, data):
			// An equal copy is reused, so that a repair that keeps failing makes only one.
			continue
		}
		return textfile.Printable(fmt.Sprintf(
			"%s was damaged (%v). It is set aside as %s, and every whole entry is kept.",
			fileName, damage, filepath.Base(path))), nil
	}
}

// salvage shows what a repair would have kept, when the repair failed.
func (s *Store) salvage(found contents, repairErr error) (Board, error) {
	rows, err := s.withBackup(found.rows, readShared(s.file))
	if err != nil {
		return Board{}, err
	}
	notice := fmt.Sprintf("%s is damaged (%v). Every whole entry is shown, but the repair failed: %v.",
		fileName, found.damage, repairErr)
	return Board{Tables: tabulate(rows), Notice: textfile.Printable(notice)}, nil
}
