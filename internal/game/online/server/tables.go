package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"tetris/internal/background"
	"tetris/internal/game/replay"
	"tetris/internal/game/session"
	"tetris/internal/game/store/records"
	"tetris/scores"
)

// tables has each player's best game in each table, as the players' own files list them.
type tables struct {
	log *slog.Logger
	// readOnly is set for a reader of the folder of a server that may be running.
	readOnly bool
	// loaded is closed once the games from before this start are in.
	loaded chan struct{}

	mu     sync.Mutex
	byName map[string]*table
}

type table struct {
	ranking scores.Ranking
	// rows are in no order.
	rows []row
	// sorted is shared by all who have asked since the rows last changed, or is nil.
	sorted []scores.Entry
}

type row struct {
	scores.Entry
	owner *player
}

func newTables(log *slog.Logger) *tables {
	return &tables{log: log, loaded: make(chan struct{}), byName: map[string]*table{}}
}

// load reads every player's best games, and recovers the games that a kill interrupted.
func (t *tables) load(ctx context.Context, players []*player) {
	const loaders = 4
	began := time.Now()
	group := background.Group{OnPanic: func(report string) { t.log.Error("panic", "report", report) }}
	for share := range slices.Chunk(players, len(players)/loaders+1) {
		group.Go(func() {
			for i := 0; i < len(share) && ctx.Err() == nil; i++ {
				t.loadPlayer(share[i])
			}
		})
	}
	group.Wait()
	if ctx.Err() == nil {
		t.log.Info("tables loaded", "players", len(players), "after", time.Since(began).Round(time.Millisecond))
		close(t.loaded)
	}
	for i := 0; i < len(players) && ctx.Err() == nil; i++ {
		if players[i].skimmed {
			t.readOrLog(players[i])
		}
	}
}

func (t *tables) loadPlayer(p *player) {
	folder := session.In(p.folder)
	folder.Replays.Supervisor = recovery{t, p}
	folder.Recover()
	p.skimmed = t.skim(p)
	if !p.skimmed {
		t.readOrLog(p)
	}
}

func (t *tables) readOrLog(p *player) {
	if _, err := t.pinned(p); err != nil {
		t.log.Warn("cannot read a player's games", "player", p.id, "error", err)
	}
}

// recovery implements replaystore.Supervisor for a folder in which nobody is playing.
type recovery struct {
	tables *tables
	player *player
}

func (recovery) Locked(string)       {}
func (recovery) Reclaim(string) bool { return false }

func (r recovery) Saved(path string, at time.Time) error { return r.tables.submit(r.player, path, at) }

// show makes games a player's rows. The caller holds the player's bestMu.
func (t *tables) show(p *player, games []bestGame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if p.inTables {
		for _, table := range t.byName {
			table.remove(p)
		}
	}
	p.inTables = true
	for _, g := range games {
		if t.byName[g.Table] == nil {
			t.byName[strings.Clone(g.Table)] = &table{ranking: records.RankingOf(g.Rank)}
		}
		table, entry := t.byName[g.Table], g.Entry.Entry
		// The id is a part of a file's text, and would keep all of that in memory.
		entry.ID, entry.Name = strings.Clone(entry.ID), p.name
		table.rows, table.sorted = append(table.rows, row{entry, p}), nil
	}
}

func (t *table) remove(p *player) {
	if i := slices.IndexFunc(t.rows, func(r row) bool { return r.owner == p }); i >= 0 {
		t.rows, t.sorted = slices.Delete(t.rows, i, i+1), nil
	}
}

// order sorts a table. Of two equal games, the earlier ranks higher.
func order(ranking scores.Ranking, a, b scores.Entry) int {
	switch {
	case ranking.Better(a, b):
		return -1
	case ranking.Better(b, a):
		return 1
	}
	return cmp.Or(a.Date.Compare(b.Date), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Name, b.Name))
}

func (t *tables) loading() bool {
	select {
	case <-t.loaded:
		return false
	default:
		return true
	}
}

// board waits until the tables are loaded. Their entries are shared, and must not be changed.
func (t *tables) board(ctx context.Context) (board scores.Board, err error) {
	select {
	case <-t.loaded:
	case <-ctx.Done():
		return board, context.Cause(ctx)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(t.byName)) {
		if table := t.byName[name]; len(table.rows) > 0 {
			board.Tables = append(board.Tables, scores.Table{Name: name, Ranking: table.ranking, Entries: table.entries()})
		}
	}
	return board, nil
}

func (t *table) entries() []scores.Entry {
	if t.sorted == nil {
		slices.SortFunc(t.rows, func(a, b row) int { return order(t.ranking, a.Entry, b.Entry) })
		t.sorted = make([]scores.Entry, len(t.rows))
		for i, r := range t.rows {
			t.sorted[i] = r.Entry
		}
	}
	return t.sorted
}

var errNoReplay = errors.New("that game is no longer in the tables")

// replay returns the game of an entry, and no other.
func (t *tables) replay(id string) (r *replay.Replay, err error) {
	owner := t.ownerOf(id)
	if owner == nil {
		return nil, errNoReplay
	}
	err = t.withBest(owner, func(games bestGames) (err error) {
		if i := slices.IndexFunc(games, func(g bestGame) bool { return g.ID == id }); i >= 0 {
			r, err = replay.Load(owner.replayPath(games[i].file))
		}
		return err
	})
	if err != nil || r == nil {
		return nil, errNoReplay
	}
	r.Path = id // Do not show server paths to players.
	return r, nil
}

func (t *tables) ownerOf(id string) *player {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, table := range t.byName {
		for _, r := range table.rows {
			if r.ID == id {
				return r.owner
			}
		}
	}
	return nil
}
