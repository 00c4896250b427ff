package replaystore

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tetris/internal/game/replay"
	"tetris/internal/game/store/records"
	"tetris/scores"
)

// Recover brings the score tables into line with the replays of games whose process
// died before it had written both. It reports whether it changed the score file.
func (s Store) Recover(tables *scores.Store) (changed bool, err error) {
	for _, path := range s.Unsettled() {
		held, busy := lockReplay(path, 0)
		if busy != nil {
			continue
		}
		saved, failure := recoverEntry(path, tables)
		failure = cmp.Or(failure, s.saved(path, time.Time{}))
		held.release(failure == nil)
		changed, err = changed || saved, cmp.Or(err, failure)
	}
	return changed, err
}

// Unsettled returns the paths of the replays that are being written, or whose process died while they were.
func (s Store) Unsettled() (paths []string) {
	if s.dir == "" {
		return nil
	}
	marks, _ := os.ReadDir(filepath.Join(s.dir, lockFolder)) // most often there is none
	for _, mark := range marks {
		if name, isLock := strings.CutSuffix(mark.Name(), lockSuffix); isLock {
			paths = append(paths, filepath.Join(s.dir, name))
		}
	}
	return paths
}

// recoverEntry fails only if the score file does. Nothing is learnt from a replay
// that is missing or does not verify.
func recoverEntry(path string, tables *scores.Store) (saved bool, err error) {
	_ = os.Remove(path + ".tmp") // the draft of a write that was cut off, if any
	r, unreadable := replay.Load(path)
	if unreadable != nil {
		return false, nil //nolint:nilerr // see above
	}
	game, unverified := records.OfReplay(r)
	entry, earned := game.Entry()
	if unverified != nil || !earned {
		return false, nil //nolint:nilerr // see above
	}
	board, err := tables.Load()
	if err != nil {
		return false, err
	}
	entry.Name, entry.Date = scores.CleanName(entry.Name), r.EndDate()
	table, _ := board.Table(entry.Table)
	if place, listed := table.Rank(entry.ID); listed {
		old := table.Entries[place-1]
		// An older replay does not say exactly when the help began, so its entry may be ahead.
		entry.Date = old.Date
		if entry.Entry == old || r.Unranked && !entry.Beats(old) {
			return false, nil
		}
	}
	_, err = entry.SaveIn(tables)
	return err == nil, err
}
