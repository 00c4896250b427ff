// Package replaystore is the folder of replays: it names, lists, writes and prunes them,
// and adds up their statistics.
package replaystore

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tetris/internal/game/replay"
)

// ErrNoFolder is returned by an Archive that was made with no folder.
var ErrNoFolder = errors.New("there is no home folder to keep replays in")

// Archive is the replays of one data folder.
type Archive struct{ dir string }

// In returns the archive of a data folder, which may be "". It touches no file.
func In(dataFolder string) Archive {
	if dataFolder == "" {
		return Archive{}
	}
	return Archive{filepath.Join(dataFolder, "replays")}
}

// File is one replay in the folder.
type File struct {
	Path string
	// ID is the game's id, or "" if someone else named the file.
	ID       string
	Modified time.Time
}

// pathOf is where a new game goes, such as 2026-03-14-sprint-k3x9w0c2m7qa.replay.
func (a Archive) pathOf(h replay.Header) string {
	return filepath.Join(a.dir, fmt.Sprintf("%s-%s-%s%s", h.Date.Format(time.DateOnly), h.Game.Mode.Name, h.ID, replay.Extension))
}

func idOf(name string) string {
	const idLength = 12
	parts := strings.Split(strings.TrimSuffix(name, replay.Extension), "-")
	if len(parts) != 5 || len(parts[4]) != idLength {
		return ""
	}
	if _, err := time.Parse(time.DateOnly, strings.Join(parts[:3], "-")); err != nil {
		return ""
	}
	return parts[4]
}

// List returns the replays, the most recently played first.
func (a Archive) List() ([]File, error) {
	if a.dir == "" {
		return nil, ErrNoFolder
	}
	entries, err := os.ReadDir(a.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var files []File
	for _, entry := range entries {
		// One that has gone meanwhile was pruned by another game.
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && filepath.Ext(entry.Name()) == replay.Extension {
			files = append(files, File{filepath.Join(a.dir, entry.Name()), idOf(entry.Name()), info.ModTime()})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(b.Path, a.Path)) })
	return files, nil
}

// Find returns the replay of the game with an id.
func (a Archive) Find(id string) (*replay.Replay, error) {
	files, err := a.List()
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		if id != "" && strings.EqualFold(f.ID, id) {
			return replay.Load(f.Path)
		}
	}
	return nil, errors.New("there is no replay of that game")
}

// Load reads the replay that a user has named: a path, "last" for the newest, or
// a game's id.
func (a Archive) Load(name string) (*replay.Replay, error) {
	if strings.EqualFold(name, "last") {
		files, err := a.List()
		if len(files) == 0 {
			return nil, cmp.Or(err, errors.New("there are no replays yet"))
		}
		return replay.Load(files[0].Path)
	}
	r, err := replay.Load(name)
	if errors.Is(err, fs.ErrNotExist) {
		if found, notFound := a.Find(name); notFound == nil {
			return found, nil
		}
	}
	return r, err
}
