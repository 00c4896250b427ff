package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"sync"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/textfile"
	"tetris/scores"
)

// Format is whom scores are written for.
type Format uint8

// The formats.
const (
	Text Format = iota
	JSON
	CSV
)

// scoreRow is one game of a table or of a contest.
type scoreRow struct {
	Table   string          `json:"table"`
	Rank    int             `json:"rank"`
	ID      string          `json:"id"`
	Name    string          `json:"name"`
	Score   int             `json:"score"`
	Lines   int             `json:"lines"`
	TimeMS  int64           `json:"time_ms"`
	Date    time.Time       `json:"date"`
	Contest *contestColumns `json:"contest,omitempty"`
}

type contestColumns struct {
	Room    string         `json:"room"`
	Mode    mode.Name      `json:"mode"`
	Seconds int            `json:"seconds"`
	Ending  contest.Ending `json:"ending"`
	Status  contest.Status `json:"status"`
	Guest   bool           `json:"guest"`
}

func rowsOfTables(tables []scores.Table) []scoreRow {
	rows := []scoreRow{} // nil would print as null
	for _, t := range tables {
		for place, e := range t.Entries {
			rows = append(rows, scoreRow{
				Table: t.Name, Rank: place + 1, ID: e.ID, Name: e.Name,
				Score: e.Score, Lines: e.Lines, TimeMS: e.Played.Milliseconds(), Date: e.Date,
			})
		}
	}
	return rows
}

func writeRows(w io.Writer, rows []scoreRow, format Format, zone *time.Location) error {
	if format == CSV {
		return writeCSV(w, rows, zone)
	}
	enc := textfile.NewJSONEncoder(w)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	return enc.Encode(rows)
}

func writeCSV(w io.Writer, rows []scoreRow, zone *time.Location) error {
	const byteOrderMark = "\ufeff" // Without it, Excel does not read UTF-8.
	records := [][]string{{byteOrderMark + "table", "rank", "name", "score", "lines", "time_ms", "date", "room", "mode", "ending", "status", "guest"}}
	for _, r := range rows {
		inContest := make([]string, 5)
		if c := r.Contest; c != nil {
			inContest = []string{asText(c.Room), asText(string(c.Mode)), string(c.Ending), string(c.Status), strconv.FormatBool(c.Guest)}
		}
		records = append(records, append([]string{
			asText(r.Table), strconv.Itoa(r.Rank), asText(r.Name), strconv.Itoa(r.Score), strconv.Itoa(r.Lines),
			strconv.FormatInt(r.TimeMS, 10), r.Date.In(zone).Format(time.DateTime),
		}, inContest...))
	}
	return csv.NewWriter(w).WriteAll(records)
}

// These are compiled on first use, so that they cost a game's start nothing.
var (
	// notPlainText matches what a spreadsheet might take for a formula, a number, a truth value or a date.
	notPlainText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(\PL|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d)`)
	})
	// formulaAfterSemicolon matches what would start a cell where semicolons part them, as in much of Europe.
	formulaAfterSemicolon = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`;([ "]*[=+@-])`)
	})
)

// asText puts an apostrophe before a text that a spreadsheet would otherwise work out or convert.
func asText(text string) string {
	text = formulaAfterSemicolon().ReplaceAllString(text, ";'$1")
	if notPlainText().MatchString(text) {
		return "'" + text
	}
	return text
}
