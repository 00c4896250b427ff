// Package report lays out what the commands print, for people and for scripts.
package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"tetris/internal/game/text"
	"tetris/scores"
)

// Scores writes tables for a person to read, with dates in the given zone.
func Scores(w io.Writer, tables []scores.Table, zone *time.Location) error {
	blocks := make([]string, len(tables))
	for i, t := range tables {
		rows := [][]string{{"#", "Name", "Score", "Lines", "Time", "Date"}}
		for place, e := range t.Entries {
			rows = append(rows, []string{
				strconv.Itoa(place + 1), e.Name, strconv.Itoa(e.Score), strconv.Itoa(e.Lines),
				clock(e.Played, t.Ranking), e.Date.In(zone).Format(time.DateOnly),
			})
		}
		blocks[i] = fmt.Sprintf("%s (by %s)\n%s", t.Name, t.Ranking,
			columns(rows, []alignment{right, left, right, right, right, left}))
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// NoScores says that the named table is empty, or that all are if name is "".
// It lists the other tables, in case the name was mistyped.
func NoScores(w io.Writer, name string, others []scores.Table) error {
	text := "No scores yet."
	if name != "" {
		text = "No scores in " + name + " yet."
	}
	if len(others) > 0 {
		names := make([]string, len(others))
		for i, t := range others {
			names[i] = t.Name
		}
		text += " Tables with scores: " + strings.Join(names, ", ") + "."
	}
	_, err := fmt.Fprintln(w, text)
	return err
}

// Imported says how a record fared in the table that it was saved to.
func Imported(w io.Writer, record scores.Entry, t scores.Table) error {
	text := fmt.Sprintf("The record %d is not among the %d best in %s, so it was not kept.",
		record.Score, scores.MaxEntries, t.Name)
	if rank, ok := t.Rank(record.ID); ok {
		text = fmt.Sprintf("Imported %d for %s: number %d in %s.", record.Score, record.Name, rank, t.Name)
	}
	_, err := fmt.Fprintln(w, text)
	return err
}

// clock writes minutes and seconds, and milliseconds where they decide the rank.
func clock(d time.Duration, ranking scores.Ranking) string {
	if ranking == scores.ByScore {
		return text.Clock(d, 0)
	}
	return text.Clock(d, 3)
}
