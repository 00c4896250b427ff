package menu

import (
	"errors"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tetris/internal/config"
	"tetris/internal/term"
	"tetris/internal/testkit"
	"tetris/internal/ui/view"
	"tetris/scores"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var usual = term.Display{Size: term.Size{Cols: 80, Rows: 23}, Colors: 256, HalfBlock: 1}

func screen(s term.Scene, d term.Display) string {
	c := term.NewCanvas(s.Layout(d), d)
	s.Draw(c)
	return c.String()
}

func tap(s term.Scene, codes ...term.Code) {
	for _, code := range codes {
		k := term.Key{Code: code}
		if code < term.Left {
			k.Text = rune(code)
		}
		s.Key(0, k)
	}
}

func see(t *testing.T, s term.Scene, texts ...string) {
	t.Helper()
	got := screen(s, usual)
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("no %q in:\n%s", text, got)
		}
	}
}

func sampleItems() []Item {
	var items []Item
	for label := range strings.FieldsSeq(`Continue Classic Marathon Sprint Ultra Dig Master Zen Versus Demo
		Scores Replays Statistics Settings Help Exit`) {
		items = append(items, Item{Label: label, Gap: label == "Classic" || label == "Scores"})
	}
	items[2].Detail, items[2].About = "1234567", "Clear 150 lines while the pieces fall faster at every level."
	items[2].Choice = &Choice{Labels: []string{"Level 1", "Level 2", "Endless"}, Index: new(int)}
	items[3].Detail = "0:58.204"
	return items
}

func mainOf(items *[]Item) *Main {
	return NewMain(func() []Item { return *items }, func() view.Theme { return config.Standard })
}

func sampleScores() *Scores {
	date := time.Date(2025, 3, 9, 12, 0, 0, 0, time.UTC)
	s := NewScores(func() ([]scores.Table, error) {
		return []scores.Table{{Name: "classic"}, {Name: "marathon"}, {Name: "sprint", Ranking: scores.ByTime, Entries: []scores.Entry{
			{ID: "a", Name: "李小龍", Score: 9100, Lines: 40, Played: 58204 * time.Millisecond, Date: date},
			{ID: "b", Name: "Wolfgang Amadeus Mozart!", Score: 12000, Lines: 41, Played: 10 * time.Minute, Date: date},
		}}, {Name: "ultra"}, {Name: "dig"}, {Name: "master"}}, nil
	}, "Sprint")
	s.zone = time.UTC
	return s
}

func scenes() map[string]term.Scene {
	menu := mainOf(new(sampleItems()))
	tap(menu, term.Down, term.Down)
	settings := NewSettings(config.Default(), "ann", func(config.Settings) error { return nil })
	tap(settings, term.Down, term.Down, term.Down, term.Down)
	return map[string]term.Scene{"main": menu, "scores": sampleScores(), "settings": settings}
}

func TestGoldenScreens(t *testing.T) {
	for name, s := range scenes() {
		var all strings.Builder
		for _, d := range []term.Display{
			usual,
			{Size: usual.Size, ASCII: true, Keyboard: term.WindowsKeys},
			{Size: term.Size{Cols: 80, Rows: 18}, Colors: 8, Wide: true, HalfBlock: 2, Keyboard: term.KittyProtocol},
			{Size: smallestPage, Colors: 256, HalfBlock: 1},
		} {
			all.WriteString(screen(s, d) + "\n")
		}
		testkit.Golden(t, name+".txt", all.String())
	}
}

func TestAnyKeysLeaveTheFrameWhole(t *testing.T) {
	codes := []term.Code{
		term.Up, term.Down, term.Left, term.Right, term.Enter, term.Tab, term.Backspace,
		term.End, term.PageUp, term.PageDown, term.Unnamed, '+', '7', 'x', '李',
	}
	rapid.Check(t, func(t *rapid.T) {
		d := term.Display{Colors: 256, ASCII: rapid.Bool().Draw(t, "ascii"), Wide: true}
		d.Cols, d.Rows = rapid.IntRange(40, 90).Draw(t, "cols"), rapid.IntRange(14, 30).Draw(t, "rows")
		keys := rapid.SliceOf(rapid.SampledFrom(codes)).Draw(t, "keys")
		for _, s := range scenes() {
			tap(s, keys...)
			got := screen(s, d)
			frame, _, _ := strings.Cut(got, "\n+-")
			for _, line := range strings.Split(frame, "\n")[1:] {
				if line[0] != '|' || line[len(line)-1] != '|' {
					t.Fatalf("the frame is broken:\n%s", got)
				}
			}
			if !d.Holds(s.Layout(d)) || !strings.Contains(got, "Esc") || d.ASCII && strings.ContainsAny(got, "←↑…") {
				t.Fatalf("unfit for %+v:\n%s", d, got)
			}
		}
	})
}

func TestOnlyAStruckEscCloses(t *testing.T) {
	for name, s := range scenes() {
		s.Key(0, term.Key{Code: term.Esc, Phase: term.Repeat})
		s.Key(0, term.Key{Code: term.Esc, Phase: term.Release})
		if s.Done() {
			t.Errorf("%s closed on a key held from before", name)
		}
		if tap(s, term.Esc); !s.Done() || s.Deadline() != term.Never {
			t.Errorf("%s is not done", name)
		}
	}
}

func TestMainMenu(t *testing.T) {
	items, started := sampleItems(), 0
	items[2].Do = func(time.Duration) { started++ }
	m := mainOf(&items)
	tap(m, 'j', 's', 'h')
	see(t, m, "← Endless →", "Continue", "Exit")

	items = items[1:] // the selection stays on Marathon
	m.Say("It broke.")
	m.Key(0, term.Key{Code: term.Enter, Phase: term.Repeat})
	m.Key(0, term.Key{Code: term.Down, Phase: term.Release})
	see(t, m, "It broke.", "> Marathon")
	if tap(m, term.Enter); started != 1 || strings.Contains(screen(m, usual), "It broke.") {
		t.Errorf("started %d times, showing:\n%s", started, screen(m, usual))
	}
	tap(m, term.Up, term.Up)
	see(t, m, "> Exit")
	items = items[:2]
	see(t, m, "> Marathon")
}

func TestScoreBrowser(t *testing.T) {
	s := sampleScores()
	s.Watch = func(_ time.Duration, id string) error { return errors.New("no replay of " + id) }
	tap(s, term.Down, term.Enter)
	see(t, s, "no replay of b", "Enter watch", "0:58.204")
	tap(s, term.Right, term.Enter)
	see(t, s, "No scores yet.")

	s = NewScores(func() ([]scores.Table, error) { return nil, errors.New("disk on fire") }, "")
	tap(s, term.Right, term.Down, term.Enter)
	if got := screen(s, usual); !strings.Contains(got, "disk on fire") || strings.Contains(got, "No scores") {
		t.Errorf("the error is shown as:\n%s", got)
	}
}

func TestKeyOf(t *testing.T) {
	for code, want := range map[term.Code]config.Key{
		term.Left: "left", term.Space: "space", term.Backspace: "backspace", 'x': "x", '~': "~", 'ö': "ö",
		term.Esc: "", term.Unnamed: "", '?': "", 0: "",
	} {
		if got := KeyOf(code); got != want {
			t.Errorf("%#x is %q, want %q", code, got, want)
		}
	}
	s := config.Default()
	for code := term.Left; code < term.Esc; code++ {
		s.Keys = s.Keys.Bind(config.Hold, KeyOf(code))
	}
	if err := config.Save(t.TempDir()+"/config.toml", s); err != nil {
		t.Errorf("a named key is unknown to the file: %v", err)
	}
	if n := testing.AllocsPerRun(10, func() { s.Keys.Command(KeyOf('x')); s.Keys.Command(KeyOf(term.Up)) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
