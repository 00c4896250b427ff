package replaystore

import (
	"cmp"
	"maps"
	"os"
	"slices"
)

// Keep is how many replays are kept beside those that score entries link to.
const Keep = 100

// Prune removes the older replays, once their totals are in the ledger. It spares
// those whose game is linked or being played, and those that it did not name or
// cannot read.
func (a Archive) Prune(linked func(id string) bool) error {
	files, err := a.List()
	others := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.ID == "" || linked(f.ID) })
	if len(others) <= Keep {
		return err
	}
	file := a.ledgerFile()
	locked, err := file.Lock()
	if err != nil {
		return err
	}
	defer locked.Unlock()
	book, err := a.parseLedger(locked.Read(file.Path))
	if err != nil {
		return err
	}
	maps.DeleteFunc(book.counted, func(id string, _ bool) bool {
		return !slices.ContainsFunc(files, func(f File) bool { return f.ID == id })
	})
	old := others[Keep:]
	slices.Reverse(old)
	const batch = 100 // each takes an open file for its lock
	for some := range slices.Chunk(old, batch) {
		if err := book.retire(some, func() error { return locked.Write(file.Path, book.text()) }); err != nil {
			return err
		}
	}
	return nil
}

// retire enters games in the ledger, saves it, and only then removes their files.
func (l ledger) retire(files []File, save func() error) error {
	held := map[string]*lock{}
	for _, f := range files {
		claimed, busy := claim(f.Path)
		if busy != nil {
			continue
		}
		s := summarize(f)
		if s.Err != nil {
			claimed.release(true)
			continue
		}
		if held[f.Path] = claimed; !l.counted[f.ID] {
			l.counted[f.ID] = true
			l.tables.add(s)
		}
	}
	if len(held) == 0 {
		return nil
	}
	err := save()
	saved := err == nil
	for path, claimed := range held {
		removed := false
		if saved {
			failure := os.Remove(path)
			removed, err = failure == nil, cmp.Or(err, failure)
		}
		claimed.release(removed)
	}
	return err
}
