package replay

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/play"
	"tetris/internal/testkit"
	"tetris/internal/textfile"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const (
	ms     = play.Millisecond
	header = `tetris-replay 1
id k3x9w0c2m7qa
name "Zoë"
date 2026-03-14T15:09:26Z
mode sprint 1
seed 42
handling 167 33 20
`
	claim  = "stop time 1000 score 36 lines 0 pieces 1 hash 00000000000000ff\n"
	sample = header + "> Bk__Qt(600)MA\n" + claim
)

func parse(t *testing.T, text string) *Replay {
	t.Helper()
	r, err := Parse("f", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestASampleIsReadAndWrittenExactly(t *testing.T) {
	want := &Replay{
		Header: Header{
			ID: "k3x9w0c2m7qa", Name: "Zoë", Date: time.Date(2026, 3, 14, 15, 9, 26, 0, time.UTC),
			Game: mode.Game{Mode: modetest.First(mode.Sprint), Setup: engine.Setup{Seed: 42}}.WithHandling(play.DefaultHandling),
		},
		Path: "f", End: 1000 * ms,
		Events: []Event{{At: 100 * ms, Action: play.Left}, {At: 400 * ms, Action: play.TurnClockwise}, {At: 1000 * ms, Action: play.Drop}},
		Claims: []Claim{{Result: Result{At: 1000 * ms, Score: 36, Pieces: 1, Hash: 255}, Events: 3, Line: 9}},
	}
	if got := parse(t, sample); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if got := string(Rewrite(want).Take()); got != inFormat2(sample) {
		t.Errorf("wrote:\n%s", got)
	}
}

// meaning is a replay without the line numbers.
func meaning(r *Replay) Replay {
	m := *r
	m.Date, m.Claims = r.Date.UTC().Truncate(time.Second), slices.Clone(r.Claims)
	for i := range m.Claims {
		m.Claims[i].Line = 0
	}
	return m
}

func TestTextAsEditorsSaveItIsTheSameReplay(t *testing.T) {
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(sample)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	for name, text := range map[string]string{
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":       wide,
		"spaced out":   "\n# mine\n" + strings.NewReplacer("\n", " \n\n\t", " ", "\t ").Replace(sample),
		"capitals":     strings.NewReplacer("tetris", "TETRIS", "mode sprint", "Mode SPRINT", "k3x", "K3X", claim, strings.ToUpper(claim)).Replace(sample),
		"no last LF":   strings.TrimSpace(sample),
		"zeroes after": sample + strings.Repeat("\x00", 4096),
	} {
		if got := meaning(parse(t, text)); !reflect.DeepEqual(got, meaning(parse(t, sample))) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestBadFilesAreRefusedWithLineAndCause(t *testing.T) {
	with := func(from, to string) string { return strings.Replace(sample, from, to, 1) }
	for _, c := range []struct{ text, want string }{
		{"", "f:1: this is not a replay"},
		{"GIF89a\x00\x01", "f:1: this is not a replay"},
		{header, "f:7: the file stops before the first move"},
		{with("replay 1", "replay 4"), "f:1: a newer tetris"},
		{with("replay 1", "replay 99999999999999999999999"), "f:1: a newer tetris"},
		{with("sprint 1", "sprint 3"), "f:5: it needs version"},
		{with("sprint", "\x1b[2J"), "f:5: there is no mode"},
		{with("k3x9w0c2m7qa", "../../x"), "f:2: an id is"},
		{with("2026-03", "26-3"), "f:4: want a date"},
		{with("seed 42", "seed -1"), "f:6: the seed must"},
		{with("seed 42\n", ""), `f:7: the header has no "seed"`},
		{with("seed 42", "seed 42\nseed 43"), `f:7: there is a line "seed" already`},
		{with("seed 42", "seed 42\nlevel 2"), "f:9: sprint starts at level 1"},
		{with("seed 42", "seed 42\nfield XXXXXXXXXX"), "f:9: the starting position"},
		{with("seed 42", "seed 42\npieces "+strings.Repeat("I", mode.MaxPieces+1)), "f:9: a list of pieces"},
		{with("seed 42", "\x1b]0;title\a 1"), "is not a line of a replay"},
		{with("167 33", "1001 33"), "f:7: the delay must"},
		{with("Bk", "B\x9b"), "cannot be part of a move"},
		{with("Bk", "/Bk"), "f:8: sprint has no second player"},
		{with("MA", "M"), "f:8: the line stops short"},
		{with("(600)", "(-600)"), "f:8: the wait"},
		{with("(600)", "(360000000)"), "f:8: the time is past the limit of 100 hours"},
		{with("(600)", "(99999999999999999999999)"), "f:8: the time is past the limit"},
		{with("time 1000", "time 99999999999999999999999"), "f:9: the time is past the limit"},
		{with("time 1000", "time 999"), "f:9: it claims a time of 999 ms"},
		{with("lines 0", "lines 2147483648"), "f:9: the lines"},
		{sample + "seed 1\n", `f:10: "seed" cannot come after`},
		{with("stop", "end") + "> MA", `f:10: nothing may follow "end"`},
	} {
		_, err := Parse("f", []byte(c.text))
		if err == nil || !strings.Contains(err.Error(), c.want) || textfile.Printable(err.Error()) != err.Error() {
			t.Errorf("got %q, want %q", err, c.want)
		}
	}
}

func TestAHugeFileIsRefusedWithoutReadingItAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.replay")
	if err := os.WriteFile(path, []byte(sample), 0o644); err != nil {
		t.Fatal(err)
	}
	for size, allowed := range map[int64]bool{MaxSize: true, MaxSize + 1: false} {
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); (err == nil) != allowed || !allowed && !strings.Contains(err.Error(), "at most 8 MiB") {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}

func TestANameCannotCarryEscapes(t *testing.T) {
	for _, name := range []string{`"\x1b[31m\u009b\u202e\n"`, "\x1b]0;x\a\xff", strings.Repeat("é", 5000)} {
		got := parse(t, strings.Replace(sample, `"Zoë"`, name, 1)).Name
		if got == "" || got != textfile.Printable(got) || len([]rune(got)) > textfile.MaxName {
			t.Errorf("%q", got)
		}
	}
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := modetest.AnyGame(t)
		w := NewWriter(Header{ID: "a", Game: game})
		var events []Event
		var at play.Time
		for range rapid.IntRange(1, 100).Draw(t, "count") {
			at += play.Time(rapid.SampledFrom([]int{0, 1, 63, 64, 255, 256, 510, 511, 3e6}).Draw(t, "gap")) * ms
			e := Event{At: at, Seat: uint8(rapid.IntRange(0, len(game.Seats)-1).Draw(t, "seat"))}
			e.Action = play.Action(rapid.IntRange(0, play.Actions-1).Draw(t, "action"))
			events = append(events, e)
			w.Event(e)
		}
		r, err := Parse("f", w.Take())
		if err != nil || !reflect.DeepEqual(r.Game, game) || !slices.Equal(r.Events, events) || r.End != at || !r.Cut {
			t.Fatalf("%+v, %v", r, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(linkedSample))
	f.Add([]byte(customSample))
	f.Add([]byte(sample + "#: chosen seed\n#: full\n"))
	f.Add([]byte(strings.Replace(header, "sprint 1", "marathon 1\nlevel 3\nendless\npieces IO\nfield XXX.XXXXXX", 1) + "unranked\n> (9)MA\nen"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse("f", data)
		if err != nil {
			if text := err.Error(); text != textfile.Printable(text) || len(text) > 500 {
				t.Fatalf("the error is %q", text)
			}
			return
		}
		w := Rewrite(r)
		if r.Cut { // so that even an empty body is there
			w.token()
		}
		again, err := Parse("f", w.Take())
		if custom := r.Game.Mode.Custom; err == nil && custom != nil && reflect.DeepEqual(custom, again.Game.Mode.Custom) {
			again.Game.Mode = r.Game.Mode // which holds a function, and so equals only itself
		}
		if err != nil || !reflect.DeepEqual(meaning(again), meaning(r)) {
			t.Fatalf("%v:\n%+v\n%+v", err, r, again)
		}
	})
}

func TestNotesAreCommentsThatOnlyThisGameHeeds(t *testing.T) {
	noted := header + "#: chosen seed\n> Bk__Qt(600)MA\n" + claim + "#: given up\n"
	r := parse(t, strings.Replace(noted, "given up", " Given  UP", 1))
	if !r.Game.ChosenSeed || r.Closed != GivenUp || r.Cut || r.Game.Table() != "sprint-practice" || Choices(r.Game) != Choices(parse(t, sample).Game) {
		t.Errorf("%+v", r)
	}
	if got := string(Rewrite(parse(t, noted)).Take()); got != inFormat2(noted) {
		t.Errorf("wrote:\n%s", got)
	}
	for _, text := range []string{sample + "# given up\n", sample + "#: something new\n", noted + "> MA\n"} {
		if r := parse(t, text); r.Closed != Open {
			t.Errorf("closed as %q:\n%s", r.Closed, text)
		}
	}
}

// inFormat2 is how a solo game of format 1 is written when it is resumed.
func inFormat2(text string) string {
	return strings.NewReplacer("tetris-replay 1", "tetris-replay 2", "handling", "seat").Replace(text)
}
