package server

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tetris/internal/game/replay"
	"tetris/internal/game/session"
	"tetris/internal/game/store/records"
	"tetris/internal/textfile"
)

// The methods in this file keep one player's best.txt, and their rows in the tables, in step
// with their replays. A game is written to the file before anyone sees it in a table, and until
// then its replay stays marked as interrupted. So no kill can lose a record.

func (p *player) replayPath(file string) string { return filepath.Join(p.folder, "replays", file) }

// withBest calls use with a player's best games, and keeps others from changing them meanwhile.
func (t *tables) withBest(p *player, use func(bestGames) error) error {
	p.bestMu.Lock()
	defer p.bestMu.Unlock()
	games, err := t.readBest(p)
	if err != nil {
		return err
	}
	return use(games)
}

// readBest rebuilds a list that is missing, was damaged, or does not match the replays.
func (t *tables) readBest(p *player) (bestGames, error) {
	games, notice, err := p.bestFile().Load()
	if errors.Is(err, textfile.ErrNewerVersion) {
		return nil, err
	}
	damaged := err != nil || notice != ""
	if damaged {
		t.log.Warn("rebuilding a player's best games from their replays", "player", p.id, "notice", notice, "error", err)
	}
	if damaged || games == nil && !p.hasBestFile() || slices.ContainsFunc(games, p.replayHasChanged) {
		return t.rebuildBest(p, games)
	}
	if !p.inTables {
		t.show(p, games)
	}
	return games, nil
}

func (p *player) hasBestFile() bool {
	_, err := os.Stat(p.bestFile().Path)
	return err == nil
}

func (p *player) replayHasChanged(g bestGame) bool {
	info, err := os.Stat(p.replayPath(g.file))
	return err != nil || info.Size() != g.size
}

// rebuildBest goes through all of a player's replays. A game keeps the date that it had in
// the old list, or else in the player's own tables.
func (t *tables) rebuildBest(p *player, old bestGames) (games bestGames, err error) {
	folder := session.In(p.folder)
	files, err := folder.Replays.List()
	if err != nil {
		return nil, err
	}
	dates := map[string]time.Time{}
	own, _ := folder.Scores.Load() // without it, the replays' own dates will do
	for _, table := range own.Tables {
		for _, e := range table.Entries {
			dates[e.ID] = e.Date
		}
	}
	for _, g := range old {
		dates[g.ID] = g.Date
	}
	for _, f := range files {
		if g, proved := t.prove(f.Path); proved && f.ID != "" {
			g.Date = cmp.Or(dates[g.ID], g.Date)
			games.add(g)
		}
	}
	if !t.readOnly {
		if err := writeBest(p, games); err != nil { // the next start finds the same games again
			t.log.Warn("cannot save a player's best games", "error", err)
		}
	}
	t.show(p, games)
	return games, nil
}

func writeBest(p *player, games bestGames) error {
	_, _, err := p.bestFile().Update(func(stored *bestGames) { *stored = games })
	return err
}

// prove verifies a replay, and reports whether its game is one for the tables. The game must be
// over, since anyone can watch it, and would learn its coming pieces.
func (t *tables) prove(path string) (g bestGame, proved bool) {
	r, err := replay.Load(path)
	if err != nil || !r.Over() || !competes(r.Game) {
		return g, false
	}
	game, err := records.OfReplay(r)
	if err != nil {
		t.log.Warn("a replay does not verify", "error", err)
		return g, false
	}
	entry, earned := game.Entry()
	info, err := os.Stat(path)
	if err != nil || !earned {
		return g, false
	}
	entry.Name, entry.Date = "", r.EndDate().UTC().Truncate(time.Second)
	return bestGame{Entry: entry, file: info.Name(), size: info.Size()}, true
}

// submit enters a replay's game in the tables, if it belongs there. With a zero date, the
// replay gives its own.
func (t *tables) submit(p *player, path string, ended time.Time) error {
	g, proved := t.prove(path)
	if !proved {
		return nil
	}
	g.Date = cmp.Or(ended, g.Date).UTC().Truncate(time.Second)
	return t.withBest(p, func(games bestGames) error {
		if !games.add(g) {
			return nil
		}
		err := writeBest(p, games)
		if err == nil {
			t.show(p, games)
		}
		return err
	})
}

// pinned returns the ids of a player's games in the tables.
func (t *tables) pinned(p *player) (ids []string, err error) {
	err = t.withBest(p, func(games bestGames) error {
		for _, g := range games {
			ids = append(ids, g.ID)
		}
		return nil
	})
	return ids, err
}
