package screen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/scores"
)

// Scorebook is the score file as one run of the game sees it. It answers from
// memory and writes in the background, so a slow disk never delays a key.
type Scorebook struct {
	store *scores.Store
	saver *scores.Saver
	board scores.Board
	// own holds this run's games by table and id. They count as records even
	// before they are written, or if they never are.
	own map[string]map[string]scores.Entry

	readable bool
	// writable makes a trial write, once.
	writable func() error
	trouble  error
	notice   string
}

// OpenScorebook reads the scores. The outcome of each later write is passed to
// post, which must run it on the scene's goroutine.
func OpenScorebook(store *scores.Store, post func(func())) *Scorebook {
	b := &Scorebook{store: store, own: map[string]map[string]scores.Entry{}}
	b.update(store.Load())
	b.writable = sync.OnceValue(store.Writable)
	post(func() { // which runs once the first frame is out
		go func() {
			if err := b.writable(); err != nil {
				post(func() { b.trouble = cmp.Or(b.trouble, err) })
			}
		}()
	})
	b.saver = scores.NewSaver(store, func(board scores.Board, err error) {
		post(func() { b.update(board, err) })
	})
	return b
}

func (b *Scorebook) update(board scores.Board, err error) {
	if b.trouble = err; err == nil {
		b.board, b.readable = board, true
	}
	if board.Notice != "" {
		b.notice = board.Notice
	}
}

// save files a game, or updates it.
func (b *Scorebook) save(table string, ranking scores.Ranking, e scores.Entry) {
	if b.own[table] == nil {
		b.own[table] = map[string]scores.Entry{}
	}
	b.own[table][e.ID] = e
	b.saver.Save(table, ranking, e)
}

// best returns the record of a table, leaving out the game with the given id.
func (b *Scorebook) best(table string, ranking scores.Ranking, except string) (best scores.Entry, found bool) {
	consider := func(e scores.Entry) {
		if e.ID != except && (!found || ranking.Better(e, best)) {
			best, found = e, true
		}
	}
	stored, _ := b.board.Table(table)
	for _, e := range stored.Entries {
		consider(e)
	}
	for _, e := range b.own[table] {
		consider(e)
	}
	return best, found
}

// tables lists the table of each ranked mode, empty or not, and then the others.
func (b *Scorebook) tables() ([]scores.Table, error) {
	if !b.readable {
		return nil, b.trouble
	}
	var tables []scores.Table
	for _, m := range mode.All() {
		if m.Rank != mode.Unranked {
			stored, _ := b.board.Table(string(m.Name))
			tables = append(tables, scores.Table{Name: string(m.Name), Ranking: rankingOf(m), Entries: stored.Entries})
		}
	}
	for _, table := range b.board.Tables {
		if _, listed := mode.Find(table.Name); !listed {
			tables = append(tables, table)
		}
	}
	return tables, nil
}

func (b *Scorebook) warning() draw.Warning {
	switch {
	case errors.Is(b.trouble, scores.ErrNewerVersion):
		return draw.Warning{Brief: "Scores are not being saved: newer file", Full: notSaved(b.trouble)}
	case b.trouble != nil:
		return draw.Warning{Brief: "Scores are not being saved", Full: notSaved(b.trouble)}
	case b.notice != "":
		return draw.Warning{Brief: "The score file was damaged: pause", Full: b.notice}
	}
	return draw.Warning{}
}

func notSaved(err error) string { return fmt.Sprintf("Scores are not being saved: %v", err) }

// linked reads the file again, and returns a test for the games in it. It fails
// unless the file is whole, because replays are deleted on its word.
func (b *Scorebook) linked() (func(id string) bool, bool) {
	board, err := b.store.Load()
	return func(id string) bool {
		return slices.ContainsFunc(board.Tables, func(t scores.Table) bool {
			_, found := t.Rank(id)
			return found
		})
	}, err == nil && b.trouble == nil && b.notice == "" && board.Notice == ""
}

// close finishes writing, and returns what the player must be told on exit.
func (b *Scorebook) close() (warnings []string) {
	b.trouble = cmp.Or(b.trouble, b.writable())
	if err := b.saver.Close(); err != nil || len(b.own) > 0 {
		b.trouble = err
	}
	if b.notice != "" {
		warnings = append(warnings, b.notice)
	}
	if b.trouble != nil {
		warnings = append(warnings, notSaved(b.trouble))
	}
	return warnings
}
