package replaystore

import (
	"cmp"
	"os"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"

	"tetris/internal/game/match"
	"tetris/internal/game/replay"
)

// Recording writes one game's replay on a goroutine of its own, so that play never
// waits for the disk. Text that fails to be written is tried again with the next.
type Recording struct {
	// Path is "" if there is no folder.
	Path string

	mu      sync.Mutex
	pending []byte
	durable bool
	// running is set while the goroutine is at work, and idle waits for that.
	running bool
	idle    sync.WaitGroup

	// These belong to the goroutine.
	lock    *lock
	file    *os.File
	written int64
	err     error
}

// Record has a new game saved in the archive. Its file is made once there is
// something to put in it.
func (a Archive) Record(m *match.Match) *Recording {
	if a.dir == "" {
		return record(m, "", nil)
	}
	return record(m, a.pathOf(m.Header), nil)
}

func record(m *match.Match, path string, held *lock) *Recording {
	r := &Recording{Path: path, lock: held}
	m.Save = r.add
	return r
}

func (r *Recording) add(text []byte, durable bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pending, r.durable = append(r.pending, text...), r.durable || durable
	if !r.running {
		r.running = true
		r.idle.Go(r.drain)
	}
}

// drain writes until there is nothing new. After a failure it waits to be called again.
func (r *Recording) drain() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.pending) > 0 {
		text, durable := r.pending, r.durable
		r.durable = false
		r.mu.Unlock()
		r.err = r.write(text, durable)
		r.mu.Lock()
		if r.err != nil {
			break
		}
		r.pending = r.pending[len(text):]
	}
	r.running = false
}

func (r *Recording) write(text []byte, durable bool) (err error) {
	if r.file == nil {
		err = r.create(text)
	} else {
		// At an offset, so that a second try covers what a failed one left.
		_, err = r.file.WriteAt(text, r.written)
	}
	if err == nil && durable {
		err = r.file.Sync()
	}
	if err == nil {
		r.written += int64(len(text))
	}
	return err
}

// create puts the first text in place whole. For a resumed game that is the entire
// replay, written afresh over a file that may end in mid-line.
func (r *Recording) create(text []byte) (err error) {
	if r.Path == "" {
		return ErrNoFolder
	}
	if r.lock == nil {
		if r.lock, err = claim(r.Path); err != nil {
			return err
		}
	}
	draft, err := os.Create(r.Path + ".tmp")
	if err != nil {
		return err
	}
	_, err = draft.Write(text)
	if err = cmp.Or(err, draft.Sync(), draft.Close()); err == nil {
		err = robustio.Rename(draft.Name(), r.Path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // the first error is the one to report
		return err
	}
	r.file, err = os.OpenFile(r.Path, os.O_WRONLY, 0)
	return err
}

// Close writes what is left and lets others resume the game, unless it is finished.
// The match must not be used after.
func (r *Recording) Close(finished bool) error {
	r.idle.Wait()
	r.durable = true
	r.drain()
	if r.file != nil {
		r.err = cmp.Or(r.err, r.file.Close())
	}
	if r.lock != nil {
		r.lock.release(finished && r.err == nil)
	}
	return r.err
}

// Replay returns the game as recorded so far, even if it could not be written.
func (r *Recording) Replay() (*replay.Replay, error) {
	r.idle.Wait()
	var text []byte
	if r.written > 0 {
		stored, err := os.ReadFile(r.Path)
		if err != nil {
			return nil, err
		}
		text = stored[:min(int64(len(stored)), r.written)]
	}
	return replay.Parse(r.Path, append(text, r.pending...))
}
