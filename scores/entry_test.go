package scores

import (
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"
)

func TestHostileNamesStayText(t *testing.T) {
	for name, want := range map[string]string{
		"":                            "player",
		" \t\n":                       "player",
		"  Zoë   李雷 ":                 "Zoë 李雷",
		"a\n[end]\r\nb":               "a [end] b",
		"\x1b]0;title\a":              "\uFFFD]0;title\uFFFD",
		"\u202eevil\xff":              "\uFFFDevil\uFFFD",
		`"# \`:                        `"# \`,
		strings.Repeat("雷", 1000):     strings.Repeat("雷", MaxNameLen),
		"twenty-three characters cut": "twenty-three characters",
	} {
		s, e := NewStore(t.TempDir()), game(10)
		e.Name = name
		save(t, s, "classic", e)
		e.Name = want
		wantEqual(t, load(t, s), Board{Tables: []Table{{"classic", ByScore, []Entry{e}}}})
	}
}

func FuzzName(f *testing.F) {
	f.Add("\x1b[2J \"a\\\"\n")
	f.Fuzz(func(t *testing.T, name string) {
		clean := CleanName(name)
		if utf8.RuneCountInString(clean) > MaxNameLen || strings.ContainsFunc(clean, unicode.IsControl) {
			t.Errorf("CleanName gave %q", clean)
		}
		wantEqual(t, CleanName(clean), clean)
		quoted := quoteName(clean)
		for size := range len(quoted) + 1 {
			if got, ok := unquoteName(quoted[:size]); ok != (size == len(quoted)) || ok && got != clean {
				t.Errorf("unquoteName(%q) = %q, %v", quoted[:size], got, ok)
			}
		}
	})
}

func TestNewID(t *testing.T) {
	seen := make(map[string]bool)
	for range 1000 {
		id := NewID()
		if seen[id] || strings.Trim(id, "0123456789abcdefghijklmnopqrstuvwxyz") != "" {
			t.Fatalf("NewID gave %q, a repeat or not letters and digits", id)
		}
		seen[id] = true
	}
}

func TestSaveRefusesWhatWouldNotReadBack(t *testing.T) {
	for name, r := range map[string]row{
		"no table":       {"", ByScore, game(1)},
		"table of words": {"a b", ByScore, game(1)},
		"long table":     {strings.Repeat("a", 65), ByScore, game(1)},
		"ranking":        {"classic", 3, game(1)},
		"no id":          {"classic", ByScore, Entry{}},
		"path as id":     {"classic", ByScore, Entry{ID: "a/../b"}},
		"score":          {"classic", ByScore, Entry{ID: "a", Score: -1}},
		"lines":          {"classic", ByScore, Entry{ID: "a", Lines: -1}},
		"time":           {"classic", ByScore, Entry{ID: "a", Played: -1}},
		"date":           {"classic", ByScore, Entry{ID: "a", Date: time.Time{}.AddDate(10000, 0, 0)}},
	} {
		s := NewStore(t.TempDir())
		if _, err := s.Save(r.table, r.ranking, r.Entry); err == nil || len(s.files(t, "*")) != 0 {
			t.Errorf("%s: error %v, files %q", name, err, s.files(t, "*"))
		}
	}
}

func TestBetter(t *testing.T) {
	for _, c := range []struct {
		ranking       Ranking
		winner, loser Entry
	}{
		{ByScore, Entry{Score: 20, Played: time.Hour}, Entry{Score: 10, Lines: 9}},
		{ByTime, Entry{Played: time.Second}, Entry{Score: 10, Played: 1001 * time.Millisecond}},
		{ByLines, Entry{Lines: 2, Played: time.Hour}, Entry{Score: 10, Lines: 1}},
		{ByLines, Entry{Lines: 2, Played: time.Second}, Entry{Lines: 2, Played: time.Hour}},
	} {
		if !c.ranking.Better(c.winner, c.loser) || c.ranking.Better(c.loser, c.winner) {
			t.Errorf("by %v, %+v should beat %+v", c.ranking, c.winner, c.loser)
		}
		tie := c.winner
		tie.Played += time.Microsecond
		if c.ranking.Better(c.winner, tie) || c.ranking.Better(tie, c.winner) {
			t.Errorf("by %v, a microsecond breaks a tie", c.ranking)
		}
	}
}
