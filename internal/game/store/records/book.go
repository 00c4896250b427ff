package records

import (
	"cmp"
	"errors"
	"fmt"

	"tetris/internal/game/mode"
	"tetris/scores"
)

// Book is a copy in memory of the score file. It answers from memory and never touches the
// disk: whoever reads or writes the file tells it what came of that.
type Book struct {
	board    scores.Board
	readable bool
	// own holds the games of this run of the program, by id. They count as records
	// even before they are written, or if they never are.
	own     map[string]Entry
	trouble error
	notice  string
}

// Update takes the outcome of reading or writing the file.
func (b *Book) Update(board scores.Board, err error) {
	b.trouble, b.notice = err, cmp.Or(board.Notice, b.notice)
	if err == nil {
		b.board, b.readable = board, true
	}
}

// Fail notes that the file cannot be written, unless there is trouble already.
func (b *Book) Fail(err error) { b.trouble = cmp.Or(b.trouble, err) }

// Add adds or updates a game of this run of the program.
func (b *Book) Add(e Entry) {
	if b.own == nil {
		b.own = map[string]Entry{}
	}
	b.own[e.ID] = e
}

// Readable reports whether the file has been read, so that the records are known.
func (b *Book) Readable() bool { return b.readable }

// Best returns the record of a game's table, leaving out the entry with the given id.
func (b *Book) Best(g mode.Game, except string) (best scores.Entry, found bool) {
	table, ranking := g.Table(), RankingOf(g.Mode.Rank)
	consider := func(e scores.Entry) {
		if e.ID != except && (!found || ranking.Better(e, best)) {
			best, found = e, true
		}
	}
	stored, _ := b.board.Table(table)
	for _, e := range stored.Entries {
		consider(e)
	}
	for _, e := range b.own {
		if e.Table == table {
			consider(e.Entry)
		}
	}
	return best, found
}

// Tables lists the table of each ranked mode, and then the others. Only those of the main modes may be empty.
func (b *Book) Tables() ([]scores.Table, error) {
	if !b.readable {
		return nil, b.trouble
	}
	var tables []scores.Table
	for _, m := range mode.Builtin.Current() {
		if stored, played := b.board.Table(string(m.Name)); m.Rank != mode.Unranked && (played || m.Usual == nil) {
			tables = append(tables, scores.Table{Name: string(m.Name), Ranking: RankingOf(m.Rank), Entries: stored.Entries})
		}
	}
	for _, table := range b.board.Tables {
		if _, listed := mode.Builtin.Find(table.Name); !listed {
			tables = append(tables, table)
		}
	}
	return tables, nil
}

// Warning is what the player should know while playing, in a few words and in full.
// Both are empty if the file is whole and can be written.
func (b *Book) Warning() (brief, full string) {
	switch {
	case errors.Is(b.trouble, scores.ErrNewerVersion):
		return fmt.Sprintf("%v: newer file", notSaved), b.notSaved()
	case b.trouble != nil:
		return notSaved, b.notSaved()
	case b.notice != "":
		return "The score file was damaged: pause", b.notice
	}
	return "", ""
}

// LastWarnings are what the player must be told on exit.
func (b *Book) LastWarnings() (warnings []string) {
	if b.notice != "" {
		warnings = append(warnings, b.notice)
	}
	if b.trouble != nil {
		warnings = append(warnings, b.notSaved())
	}
	return warnings
}

const notSaved = "Scores are not being saved"

func (b *Book) notSaved() string { return fmt.Sprintf("%s: %v", notSaved, b.trouble) }
