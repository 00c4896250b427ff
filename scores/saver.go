package scores

import (
	"cmp"
	"slices"
	"sync"
)

// Saver saves games on its own goroutine, so that play never waits for the
// disk. It sleeps while there is nothing new to write.
type Saver struct {
	store *Store
	done  func(Board, error)

	wake      chan struct{} // holds a token when Save has news
	closing   chan struct{}
	closeOnce sync.Once
	stopped   chan struct{}
	closeErr  error // set before stopped is closed

	mu      sync.Mutex
	pending []row // the latest state of each unsaved game
	refused error // why the first invalid entry was dropped
}

// NewSaver starts a saver, which the caller must close. After each write,
// done is called on the saver's goroutine with the outcome. It may be nil.
// It must not call Close, or wait for anything that is waiting for Close.
func NewSaver(s *Store, done func(Board, error)) *Saver {
	saver := &Saver{
		store:   s,
		done:    done,
		wake:    make(chan struct{}, 1),
		closing: make(chan struct{}),
		stopped: make(chan struct{}),
	}
	go saver.run()
	return saver
}

// Save queues a game for [Store.Save] and returns at once. It supersedes any
// queued state of the same game. A game that fails to be written is tried again
// with the next Save and at Close. An invalid entry is dropped, and Close
// reports it. After Close, Save has no effect.
func (s *Saver) Save(table string, ranking Ranking, e Entry) {
	r, err := newRow(table, ranking, e)

	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.refused = cmp.Or(s.refused, err)
		return
	}
	s.pending = slices.DeleteFunc(s.pending, func(old row) bool { return old.key() == r.key() })
	s.pending = append(s.pending, r)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Close writes what is queued and stops the saver. It returns an error if any
// game is left unsaved. Further calls return the same result.
func (s *Saver) Close() error {
	s.closeOnce.Do(func() { close(s.closing) })
	<-s.stopped
	return s.closeErr
}

func (s *Saver) run() {
	defer close(s.stopped)
	for {
		select {
		case <-s.wake:
			_ = s.flush() // done has had the error, and the games stay queued.
		case <-s.closing:
			err := s.flush()
			s.mu.Lock()
			s.closeErr = cmp.Or(err, s.refused)
			s.mu.Unlock()
			return
		}
	}
}

// flush writes every queued game in one replacement of the file.
func (s *Saver) flush() error {
	s.mu.Lock()
	games := slices.Clone(s.pending)
	s.mu.Unlock()
	if len(games) == 0 {
		return nil
	}

	board, err := s.store.update(games)
	if err == nil {
		// A game that moved on during the write no longer matches, and stays queued.
		s.mu.Lock()
		s.pending = slices.DeleteFunc(s.pending, func(r row) bool { return slices.Contains(games, r) })
		s.mu.Unlock()
	}
	if s.done != nil {
		s.done(board, err)
	}
	return err
}
