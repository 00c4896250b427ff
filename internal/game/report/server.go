package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/store/records"
	"tetris/internal/game/text"
	"tetris/scores"
)

// AllContests and LastContest choose among a server's contests, as a table's name does among its tables.
const (
	AllContests = "contests"
	LastContest = "last"
)

// Server writes a server's tables and then its contests, which must be the oldest first. A name
// chooses one table or contest, or is AllContests or LastContest.
func Server(w io.Writer, board scores.Board, contests []contest.Results, name string, format Format, zone *time.Location) error {
	tables, chosen := chooseTables(board, name), chooseContests(contests, name)
	if format != Text {
		rows := rowsOfTables(tables)
		for _, c := range chosen {
			rows = append(rows, rowsOfContest(c)...)
		}
		return writeRows(w, rows, format, zone)
	}
	switch {
	case len(tables)+len(chosen) > 0:
	case name == AllContests || name == LastContest:
		_, err := fmt.Fprintln(w, "No contests yet.")
		return err
	default:
		return NoScores(w, name, board.Tables)
	}
	var out strings.Builder
	_ = Scores(&out, tables, zone) // A Builder never fails.
	for _, c := range chosen {
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		out.WriteString(contestText(c, zone))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func chooseContests(all []contest.Results, name string) []contest.Results {
	switch name {
	case "", AllContests:
		return all
	case LastContest:
		return all[max(len(all)-1, 0):]
	}
	return slices.DeleteFunc(slices.Clone(all), func(c contest.Results) bool { return c.Name != name })
}

var endingNotes = map[contest.Ending]string{
	contest.Unfinished: ", unfinished: it is still on, or its server was killed",
	contest.EndedEarly: ", ended early",
}

func contestText(c contest.Results, zone *time.Location) string {
	rank := cmp.Or(c.Rank, mode.ByScore) // A damaged file may have lost it.
	rows := [][]string{{"#", "Name", "Score", "Lines", "Time", ""}}
	for _, s := range c.Standings {
		note := strings.ReplaceAll(string(s.Status), "-", " ")
		if s.Guest {
			note += ", guest"
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Place), s.Name, strconv.Itoa(s.Score), strconv.Itoa(s.Lines), clock(s.Played(), records.RankingOf(rank)), note,
		})
	}
	where := "a host's room"
	if c.Room != "" {
		where = "room " + c.Room
	}
	return fmt.Sprintf("%s (by %s)\n%s for %s in %s, %s%s\n%s", c.Name, rank, cmp.Or(c.Mode, "?"), text.Clock(c.Length, 0), where,
		c.Date.In(zone).Format(text.DateAndTime), endingNotes[c.Ending], columns(rows, []alignment{right, left, right, right, right, left}))
}

func rowsOfContest(c contest.Results) (rows []scoreRow) {
	for _, s := range c.Standings {
		rows = append(rows, scoreRow{
			Table: c.Name, Rank: s.Place, ID: s.ID, Name: s.Name, Score: s.Score, Lines: s.Lines, TimeMS: int64(s.PlayedMS), Date: c.Date,
			Contest: &contestColumns{Room: c.Room, Mode: c.Mode, Seconds: int(c.Length.Seconds()), Ending: c.Ending, Status: s.Status, Guest: s.Guest},
		})
	}
	return rows
}
