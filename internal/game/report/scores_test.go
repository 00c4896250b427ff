package report_test

import (
	"strings"
	"testing"
	"time"

	"tetris/internal/game/report"
	"tetris/scores"
)

func TestScoresLineUpByWidth(t *testing.T) {
	date := time.Date(2026, 3, 14, 23, 0, 0, 0, time.UTC)
	tables := []scores.Table{
		{Name: "classic", Entries: []scores.Entry{
			{Name: "李雷雷", Score: 123000, Lines: 410, Played: 3754 * time.Second, Date: date},
			{Name: "Zoe\u0308", Score: 980, Lines: 33, Played: 9999 * time.Millisecond, Date: date},
		}},
		{Name: "sprint", Ranking: scores.ByTime, Entries: []scores.Entry{
			{Name: "Ada", Score: 5100, Lines: 40, Played: 62007 * time.Millisecond, Date: date},
		}},
	}
	const want = "classic (by score)\n" +
		"#  Name     Score  Lines   Time  Date\n" +
		"1  李雷雷  123000    410  62:34  2026-03-15\n" +
		"2  Zoe\u0308        980     33   0:09  2026-03-15\n" +
		"\n" +
		"sprint (by time)\n" +
		"#  Name  Score  Lines      Time  Date\n" +
		"1  Ada    5100     40  1:02.007  2026-03-15\n"

	var got strings.Builder
	if err := report.Scores(&got, tables, time.FixedZone("east", 2*60*60)); err != nil || got.String() != want {
		t.Errorf("got (error %v):\n%s\nwant:\n%s", err, &got, want)
	}
}
