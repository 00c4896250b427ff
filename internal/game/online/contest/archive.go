package contest

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tetris/internal/game/replay"
	"tetris/internal/safefile"
)

// Record is all that there is to keep of a contest.
type Record struct {
	Results
	// Games is empty until the contest has ended, since a replay tells the coming pieces.
	Games []Game
}

// Game is one player's replay.
type Game struct {
	// Player is the id by which the server knows them.
	Player string
	Header replay.Header
	Text   []byte
}

// Archive is the path of a folder that has a folder for each contest. Any number of processes may
// share it. Its methods wait for the disk.
type Archive string

// In returns the archive of a server's folder.
func In(serverFolder string) Archive { return Archive(filepath.Join(serverFolder, "contests")) }

func (a Archive) results(name string) safefile.Store[Results, *Results] {
	return safefile.NewStore[Results](filepath.Join(string(a), name), "results.txt", format)
}

// Save returns once a record is on the disk. The replays come first, so final results never lack them.
// Unfinished results that arrive late do not replace final ones.
func (a Archive) Save(r Record) error {
	folder := filepath.Join(string(a), r.Name)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	var unwritten error
	for _, g := range r.Games {
		unwritten = cmp.Or(unwritten, safefile.Replace(filepath.Join(folder, g.Header.ID+replay.Extension), g.Text))
	}
	_, _, err := a.results(r.Name).Update(func(stored *Results) {
		if r.Ending != Unfinished || cmp.Or(stored.Ending, Unfinished) == Unfinished {
			*stored = r.Results
		}
	})
	return cmp.Or(err, unwritten)
}

// Names lists the contests.
func (a Archive) Names() (names []string, err error) {
	entries, err := os.ReadDir(string(a))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), Prefix) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// Load reads every contest, the oldest first. A file that is damaged or cannot be read is one of the
// troubles, and costs no other contest.
func (a Archive) Load() (all []Results, troubles []error) {
	names, err := a.Names()
	if err != nil {
		troubles = append(troubles, err)
	}
	for _, name := range names {
		r, notice, err := a.results(name).Load()
		if notice != "" {
			troubles = append(troubles, errors.New(name+": "+notice))
		}
		if err != nil {
			troubles = append(troubles, err)
		} else if len(r.Standings) > 0 {
			r.Name, r.Ending = name, cmp.Or(r.Ending, Unfinished)
			Rank(r.Rank, r.Standings)
			all = append(all, r)
		}
	}
	slices.SortStableFunc(all, func(a, b Results) int { return a.Date.Compare(b.Date) })
	return all, troubles
}
