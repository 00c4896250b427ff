package server

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"tetris/internal/game/online/contest"
	"tetris/internal/game/session"
	"tetris/scores"
)

// storage implements netplay.Storage.
type storage struct {
	server  *Server
	archive contest.Archive
	// contests counts those that have been kept.
	contests atomic.Int32

	mu sync.Mutex
	// unsaved has the final results that the disk has refused.
	unsaved []contest.Record
}

func newStorage(s *Server) *storage {
	st := &storage{server: s, archive: contest.In(s.config.Folder)}
	names, err := st.archive.Names()
	if err != nil {
		s.config.Log.Warn("cannot list the contests", "error", err)
	}
	st.contests.Store(int32(len(names)))
	return st
}

func (st *storage) Board(ctx context.Context) (scores.Board, error) {
	if st.server.isRoom() {
		return scores.Board{}, nil
	}
	return st.server.tables.board(ctx)
}

func (st *storage) CheckRoomForContest() error {
	if st.contests.Load() >= maxContests {
		return fmt.Errorf("the server keeps %d, which is its limit", maxContests)
	}
	return nil
}

func (st *storage) SaveContest(r contest.Record) error {
	err := st.archive.Save(r)
	if err != nil {
		st.server.config.Log.Error("cannot save a contest", "name", r.Name, "error", err)
	}
	if r.Ending == contest.Unfinished {
		return err
	}
	st.contests.Add(1)
	if err != nil {
		st.mu.Lock()
		st.unsaved = append(st.unsaved, r)
		st.mu.Unlock()
	}
	if !st.server.isRoom() {
		st.server.group.Go(func() {
			for _, g := range r.Games {
				st.addToFolder(g)
			}
		})
	}
	return err
}

// addToFolder makes a game of a contest one of its player's own, and so enters it in the tables.
func (st *storage) addToFolder(g contest.Game) {
	s := st.server
	p := s.players.withID(g.Player)
	if p == nil { // a guest
		return
	}
	folder := session.In(p.folder)
	folder.Replays.Supervisor, folder.Replays.Quota = recovery{s.tables, p}, s.config.Limits.Disk
	folder.Pinned = func() ([]string, error) { return s.tables.pinned(p) }
	recording := folder.Replays.Record(g.Header)
	err := recording.Write(g.Text, false)
	recording.Close(false) // Prune then verifies and ranks it, as it would a game that was killed.
	if err == nil {
		err = folder.Prune()
	}
	if err != nil {
		s.config.Log.Warn("cannot add a contest's game to its player's", "player", p.id, "error", err)
	}
}

// saveTheRest tries once more what the disk has refused.
func (st *storage) saveTheRest() error {
	st.mu.Lock()
	defer st.mu.Unlock()
	for ; len(st.unsaved) > 0; st.unsaved = st.unsaved[1:] {
		if err := st.archive.Save(st.unsaved[0]); err != nil {
			return fmt.Errorf("the results of a contest could not be saved: %w", err)
		}
	}
	return nil
}
