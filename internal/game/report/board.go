package report

import (
	"io"
	"time"

	"tetris/scores"
)

// Board writes the named table, or all of them if name is empty.
func Board(w io.Writer, board scores.Board, name string, format Format, zone *time.Location) error {
	switch tables := chooseTables(board, name); {
	case format != Text:
		return writeRows(w, rowsOfTables(tables), format, zone)
	case len(tables) == 0:
		return NoScores(w, name, board.Tables)
	default:
		return Scores(w, tables, zone)
	}
}

func chooseTables(board scores.Board, name string) []scores.Table {
	if table, ok := board.Table(name); ok {
		return []scores.Table{table}
	} else if name != "" {
		return nil
	}
	return board.Tables
}
