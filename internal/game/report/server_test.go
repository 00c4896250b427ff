package report_test

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/report"
	"tetris/internal/testkit"
	"tetris/scores"
)

func TestAServersTablesAndContests(t *testing.T) {
	date := time.Date(2026, 3, 14, 15, 9, 26, 0, time.UTC)
	board := scores.Board{Tables: []scores.Table{{Name: "classic", Entries: []scores.Entry{
		{ID: "p0d4n8r1t6zb", Name: "Ada L", Score: 230, Lines: 23, Played: 5 * time.Minute, Date: date},
	}}}}
	contests := []contest.Results{
		{Name: "contest-a", Room: "7", Mode: "classic", Rank: mode.ByScore, Date: date, Length: 5 * time.Minute, Ending: contest.Complete, Standings: []contest.Standing{
			{Place: 1, ID: "p0d4n8r1t6zb", Name: "Ada L", Status: contest.TimeUp, Score: 230, Lines: 23, PlayedMS: 300_000},
			{Place: 2, ID: "z9y8x7w6v5u4", Name: "李雷", Guest: true, Status: contest.ToppedOut, Score: 40, Lines: 4, PlayedMS: 98_250},
		}},
		{Name: "contest-b", Mode: "sprint", Rank: mode.ByTime, Date: date, Length: time.Minute, Ending: contest.Unfinished, Standings: []contest.Standing{
			{Place: 1, ID: "a1b2c3d4e5f6", Name: "=1+1", Status: contest.Finished, Score: 5100, Lines: 40, PlayedMS: 52_007},
		}},
	}
	var got strings.Builder
	for _, c := range []struct {
		name   string
		format report.Format
	}{{"", report.Text}, {"", report.CSV}, {"last", report.JSON}, {"classic", report.JSON}, {"contest-a", report.Text}, {"nes", report.Text}, {"nes", report.JSON}} {
		got.WriteString("--- " + c.name + "\n")
		testkit.Must(t, report.Server(&got, board, contests, c.name, c.format, time.FixedZone("east", 2*60*60)))
	}
	testkit.Golden(t, "server.txt", got.String())
}

func TestANameStaysTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-2": "'-2", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1", "007": "'007", "1/2": "'1/2", "(5)": "'(5)", "'x": "''x",
		"True": "'True", "March 1": "'March 1", "sept2": "'sept2", `a;=1+1`: `a;'=1+1`, `a; "=1`: `a;' "=1`,
		"Ada, \"L\"": "Ada, \"L\"", "李雷": "李雷", "May": "May", "Trueman": "Trueman", "s07": "s07",
	} {
		var out strings.Builder
		board := scores.Board{Tables: []scores.Table{{Name: "classic", Entries: []scores.Entry{{Name: name}}}}}
		testkit.Must(t, report.Board(&out, board, "", report.CSV, time.UTC))
		if records, err := csv.NewReader(strings.NewReader(out.String())).ReadAll(); err != nil || records[1][2] != want {
			t.Errorf("%q is written as %q: %v", name, &out, err)
		}
	}
}
