package rulefile_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"tetris/internal/game/mode"
	"tetris/internal/game/mode/rulefile"
	"tetris/internal/game/play"
	"tetris/internal/testkit"
	"tetris/internal/textfile"
	"tetris/internal/tomlfile"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func parse(t *testing.T, text string) *mode.Mode {
	t.Helper()
	m, err := rulefile.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return m
}

// rulesOnly is a mode without what only names it.
func rulesOnly(m *mode.Mode) mode.Mode {
	bare := *m
	bare.Name, bare.Label, bare.Version, bare.About, bare.Custom, bare.Usual = "", "", 0, "", nil, nil
	if bare.Config.Finesse != nil { // which follows from the rest
		bare.Config.Finesse = new(play.Finesse)
	}
	return bare
}

func TestEveryModeLoadsAgainExactly(t *testing.T) {
	for _, m := range mode.Builtin {
		if m.Unlisted { // it is not for a player to start from
			continue
		}
		loaded := parse(t, string(rulefile.Of(m).Format()))
		stored := parse(t, strings.Join(loaded.Custom.Lines, "\n"))
		if !reflect.DeepEqual(rulesOnly(loaded), rulesOnly(m)) || !reflect.DeepEqual(rulesOnly(stored), rulesOnly(m)) {
			t.Errorf("%s %d is\n%+v\nand loads as\n%+v", m.Name, m.Version, rulefile.Of(m), rulefile.Of(loaded))
		}
	}
}

func TestFormat(t *testing.T) {
	testkit.Golden(t, "nes.toml", string(rulefile.Of(mode.NES).Format()))
}

// A stored replay and a table's name depend on these for good.
func TestVersion1LoadsAndKeepsItsTable(t *testing.T) {
	m, err := rulefile.Load("testdata/version1.toml")
	testkit.Must(t, err)
	want := `version = 1
name = "Little dig"
rank = "time"
countdown = true
field.width = 6
field.height = 12
field.start = ["TT....", "XX.XXX"]
pieces.randomiser = "nes"
pieces.previews = 2
time.gravity_ms = [800, 16.639, "never"]
time.entry_delay_ms = [100]
goal.lines = 0
goal.garbage = 5
goal.garbage_showing = 3
choices.level = false
choices.lines = [10, 18, 100]`
	if got, table := strings.Join(m.Custom.Lines, "\n"), (mode.Game{Mode: m}).Table(); got != want || table != "little-dig-97c9010b" {
		t.Errorf("table %s, of:\n%s", table, got)
	}
}

func TestVersion2LoadsAndKeepsItsTable(t *testing.T) {
	m, err := rulefile.Load("testdata/version2.toml")
	testkit.Must(t, err)
	want := `version = 2
name = "Spin city"
countdown = true
pieces.turning = "srs+"
scoring.spins = "all"
scoring.back_to_back_chain = [2, 5]
goal.lines = 0
goal.seconds = 120
top_out.clutch = true
choices.level = false`
	if got, table := strings.Join(m.Custom.Lines, "\n"), (mode.Game{Mode: m}).Table(); got != want || table != "spin-city-f386f5f1" {
		t.Errorf("table %s, of:\n%s", table, got)
	}
}

// Rules that version 1 could say must keep its hash, and any others must not pass for version 1.
func TestRulesAreStoredInTheOldestVersionThatCanSayThem(t *testing.T) {
	for text, want := range map[string]string{
		"version = 2\nscoring.spins = 't'\nscoring.back_to_back_chain = []\ntop_out.clutch = false": "version = 1",
		"top_out = { lock_out = false, clutch = true }":                                             "version = 1",
		"version = 1\npieces.turning = 'SRS+'":                                                      "version = 2",
		"scoring.spins = 'all'":                                                                     "version = 2",
		"scoring.back_to_back_chain = 3":                                                            "version = 2",
		"top_out.clutch = true":                                                                     "version = 2",
		"base = 'sprint+'":                                                                          "version = 2",
	} {
		if got := parse(t, text).Custom.Lines[0]; got != want {
			t.Errorf("%s, want %s, for:\n%s", got, want, text)
		}
	}
}

func TestTheTableFollowsTheRulesAndNotHowTheyAreWritten(t *testing.T) {
	table := func(text string) string { return mode.Game{Mode: parse(t, text)}.Table() }
	want := table("base = 'sprint'\n[field]\nwidth = 6")
	for _, text := range []string{
		"FIELD.Width = 0x6\nBase = 'SPRINT'",
		"# mine\nbase = 'sprint'\nfield = { width = 6 }\n[pieces]\nHold = true\nrandomizer = 'Bag'",
		string(rulefile.Of(parse(t, "base = 'sprint'\nfield.width = 6")).Format()),
	} {
		if got := table(text); got != want {
			t.Errorf("%s, want %s, for:\n%s", got, want, text)
		}
	}
	named := table("name = '../李 Ann!'\nbase = 'sprint'\nfield.width = 6")
	if other := table("base = 'sprint'\nfield.width = 7"); other == want || named != strings.Replace(want, "custom", "ann", 1) {
		t.Errorf("%s, %s and %s", want, other, named)
	}
}

func TestALookIsKeptOnlyWhereItCanShowTheRules(t *testing.T) {
	for text, want := range map[string]mode.Layout{
		"base = 'classic'\ntime.gravity_ms = 100": mode.CourseLayout,
		"base = 'classic'\nfield.width = 12":      mode.ModernLayout,
		"base = 'nes'\npieces.hard_drop = true":   mode.NESLayout,
		"base = 'nes'\npieces.hold = true":        mode.ModernLayout,
	} {
		if m := parse(t, text); m.Layout != want || (m.Keys == mode.CourseKeys) != (want == mode.CourseLayout) {
			t.Errorf("layout %d and keys %d for %s", m.Layout, m.Keys, text)
		}
	}
}

func TestFaultsNameTheFileTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "1: the file has no rules",
		"\n\nwidth = 6":                          `3: unknown setting "width"; did you mean width under [field]?`,
		"[field]\nwidht = 6":                     "2: unknown setting \"field.widht\"; did you mean width?",
		"[well]":                                 "1: unknown table \"well\"; there are [field], [pieces]",
		"[field]\nwidth = 3":                     "2: field.width: 3 is not a whole number from 4 to 18",
		"[field]\nwidth = 6\nwidth = 7":          "3: field.width appears twice: it is on line 2 too",
		"[field]\nwidth 6":                       "2: expected",
		"base = 'tetris'":                        `1: base: "tetris" is not one of "classic", "marathon"`,
		"colour = 1\nversion = 3":                "2: a newer tetris wrote it",
		`name = "\u001b[2J"`:                     "1: name: \"\\x1b[2J\" holds a control character",
		"time.gravity_ms = [100, -1]":            "1: time.gravity_ms: -1 is not a number of milliseconds",
		"time.gravity_ms = nan":                  "1: time.gravity_ms: nan is not a number",
		"time.gravity_ms = []":                   "1: time.gravity_ms: want a list of 1 to 100 values",
		"scoring.lines = [1, 2, 3]":              "1: scoring.lines: want a list of 4 values, not 3",
		"scoring.spins = 'some'":                 `1: scoring.spins: "some" is not one of "t", "all"`,
		"scoring.back_to_back_chain = [8, 3]":    "1: scoring.back_to_back_chain: the lengths must be in order",
		"scoring.back_to_back_chain = 0":         "1: scoring.back_to_back_chain: 0 is not a whole number from 2",
		"pieces.queue = 'IOX'":                   "1: pieces.queue: 'X' is not a piece",
		"field.start = ['XX?']":                  `1: field.start: "?" is not a cell`,
		"field.start = ['XXXXXXXXXX']":           "1: the starting field must have rows of 10 cells, none of them full",
		"base = 'combo'\nfield.width = 5":        "2: the starting field must have rows of 5 cells",
		"[field]\nheight = 30\nhidden_rows = 20": "3: the height and the hidden rows may add up to 40",
		"pieces.queue_ends = true":               "1: a queue that ends needs its pieces",
		"base = 'ultra'\nrank = 'time'":          `2: rank = "time" needs a goal`,
		"base = 'versus'\ngoal.lines = 4":        "2: a match has no goal",
		"base = 'dig'\ntop_out.forgiving = true": "2: a forgiving game would sweep",

		// These could never end a step.
		"[time]\ngravity_ms = 0\nlock_delay_ms = []": "3: pieces would lock as fast as they come",
		"[time]\nlock_delay_ms = [500, 0]":           "2: pieces would lock as fast as they come",
		"base = 'zen'\n\npieces.hard_drop = false":   "3: a piece could never lock",
		// These would never let a piece in.
		"base = 'dig'\ngoal.garbage_showing = 0":                                                      "2: the I would have no room to come in",
		"base = 'nes'\nfield.height = 4\nfield.start = '.....X..../X........./X........./X.........'": "3: the I would have no room",
		"top_out.stack_rows = 20":                                                                     "1: stack_rows must leave",

		strings.Repeat("#", 1<<16+1): " the file is too large",
	} {
		path := filepath.Join(t.TempDir(), "mine.toml")
		testkit.Must(t, os.WriteFile(path, []byte(text), 0o666))
		if _, err := rulefile.Load(path); err == nil || !strings.Contains(err.Error(), path+":"+want) {
			t.Errorf("%.60q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, m := range mode.Builtin.Current() {
		loaded, err := rulefile.Parse(rulefile.Of(m).Format())
		testkit.Must(f, err)
		f.Add([]byte(strings.Join(loaded.Custom.Lines, "\n")))
	}
	f.Add([]byte("base = 'dig'\nfield = { start = '''\nx.........\n''' }\n[pieces]\nqueue = 'i, o'"))
	f.Fuzz(func(t *testing.T, text []byte) {
		m, err := rulefile.Parse(text)
		if err != nil {
			if _, placed := errors.AsType[*tomlfile.Error](err); !placed || err.Error() != textfile.Printable(err.Error()) {
				t.Fatalf("the error is %q", err)
			}
			return
		}
		for _, again := range []string{string(rulefile.Of(m).Format()), strings.Join(m.Custom.Lines, "\n")} {
			if loaded := parse(t, again); !reflect.DeepEqual(loaded.Custom, m.Custom) || !reflect.DeepEqual(rulesOnly(loaded), rulesOnly(m)) {
				t.Fatalf("%v loads again as %v", m.Custom, loaded.Custom)
			}
		}
		p := play.New(mode.Game{Mode: m}.WithHandling(play.DefaultHandling).Config(0))
		if p.Ended() && p.Stats.Pieces == 0 {
			t.Fatal("no piece came in")
		}
		p.Advance(10 * play.Second)
	})
}
