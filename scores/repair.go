package scores

import (
	"fmt"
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

// setAside keeps a damaged file and returns the notice for the player.
func (s *Store) setAside(locked *safefile.Locked, data []byte, damage error) (string, error) {
	path, err := locked.SetAside(s.file.Path, data)
	if err != nil {
		return "", err
	}
	return textfile.Printable(fmt.Sprintf(
		"%s was damaged (%v). It is set aside as %s, and every whole entry is kept.",
		fileName, damage, filepath.Base(path))), nil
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
