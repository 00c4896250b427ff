package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"tetris/internal/game/records"
	"tetris/internal/game/replay"
	"tetris/internal/game/session"
	"tetris/scores"
)

// tables has each player's best game in each table. It is made from the players' own
// replays and stored nowhere, so no crash can leave it out of step with them.
type tables struct {
	log *slog.Logger
	// loaded is closed once the games from before this start are in.
	loaded chan struct{}

	mu sync.Mutex
	// best is by table, and then by player.
	best map[string]map[string]proof
}

// proof is an entry with the replay that gave it.
type proof struct {
	records.Entry
	path string
}

func newTables(log *slog.Logger) *tables {
	return &tables{log: log, loaded: make(chan struct{}), best: map[string]map[string]proof{}}
}

// load takes each player's own tables as a guide to which replays are worth verifying.
func (t *tables) load(ctx context.Context, players []player) {
	defer close(t.loaded)
	for _, p := range players {
		if ctx.Err() != nil {
			return
		}
		folder := session.In(p.folder)
		folder.Recover()
		board, loadErr := folder.Scores.Load()
		files, listErr := folder.Replays.List()
		if err := cmp.Or(loadErr, listErr); err != nil {
			t.log.Warn("cannot read a player's games", "player", p.id, "error", err)
		}
		paths := map[string]string{}
		for _, f := range files {
			paths[f.ID] = f.Path
		}
		for _, table := range board.Tables {
			for _, e := range table.Entries {
				if path, kept := paths[e.ID]; kept && t.submit(p, path) {
					break
				}
			}
		}
	}
}

// submit verifies a replay, and reports whether its game is one for the tables. That must be
// over, since anyone can watch it, and would learn its coming pieces.
func (t *tables) submit(p player, path string) (proved bool) {
	r, err := replay.Load(path)
	if err != nil || !r.Finished() && r.Closed == replay.Open || r.Game.IsPractice() || r.Game.Mode.Custom != nil {
		return false
	}
	game, err := records.OfReplay(r)
	if err != nil {
		t.log.Warn("a replay does not verify", "error", err)
	}
	entry, earned := game.Entry()
	info, missing := os.Stat(path)
	if err != nil || missing != nil || !earned {
		return false
	}
	entry.Name, entry.Date = p.name, info.ModTime().UTC().Truncate(time.Second)

	t.mu.Lock()
	defer t.mu.Unlock()
	if t.best[entry.Table] == nil {
		t.best[entry.Table] = map[string]proof{}
	}
	if old, found := t.best[entry.Table][p.id]; !found || entry.Beats(old.Entry.Entry) {
		t.best[entry.Table][p.id] = proof{entry, path}
	}
	return true
}

// board waits for load, unless ctx is cancelled.
func (t *tables) board(ctx context.Context) (board scores.Board) {
	select {
	case <-t.loaded:
	case <-ctx.Done():
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(t.best)) {
		table := scores.Table{Name: name}
		for _, p := range t.best[name] {
			table.Ranking, table.Entries = records.RankingOf(p.Rank), append(table.Entries, p.Entry.Entry)
		}
		slices.SortFunc(table.Entries, func(a, b scores.Entry) int {
			switch {
			case table.Ranking.Better(a, b):
				return -1
			case table.Ranking.Better(b, a):
				return 1
			}
			return cmp.Or(a.Date.Compare(b.Date), cmp.Compare(a.ID, b.ID))
		})
		board.Tables = append(board.Tables, table)
	}
	return board
}

var errNoReplay = errors.New("that game is no longer in the tables")

// replay returns the game of an entry, and no other.
func (t *tables) replay(id string) (*replay.Replay, error) {
	r, err := replay.Load(t.pathOf(id))
	if err != nil {
		return nil, errNoReplay
	}
	r.Path = id // not even the folder's name is for others
	return r, nil
}

func (t *tables) pathOf(id string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, table := range t.best {
		for _, p := range table {
			if p.ID == id {
				return p.path
			}
		}
	}
	return ""
}
