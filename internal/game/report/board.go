package report

import (
	"io"
	"time"

	"tetris/scores"
)

// Board writes the named table, or all of them if name is empty.
func Board(w io.Writer, board scores.Board, name string, asJSON bool, zone *time.Location) error {
	tables := board.Tables
	if table, ok := board.Table(name); ok {
		tables = []scores.Table{table}
	} else if name != "" {
		tables = nil
	}
	switch {
	case asJSON:
		return ScoresJSON(w, tables)
	case len(tables) == 0:
		return NoScores(w, name, board.Tables)
	default:
		return Scores(w, tables, zone)
	}
}
