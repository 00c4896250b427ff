package menu

import (
	"errors"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var usual = tui.Display{Size: tui.Size{Cols: 80, Rows: 23}, Colors: 256, HalfBlock: 1}

func screen(s tui.Scene, d tui.Display) string {
	c := tui.NewCanvas(s.Layout(d), d)
	s.Draw(c)
	return c.String()
}

func tap(s tui.Scene, codes ...tui.Code) {
	for _, code := range codes {
		k := tui.Key{Code: code}
		if code < tui.Left {
			k.Text = rune(code)
		}
		s.Key(0, k)
	}
}

func see(t *testing.T, s tui.Scene, texts ...string) {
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
	return NewMain(func() []Item { return *items }, func() draw.Theme { return config.Standard })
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

func scenes() map[string]tui.Scene {
	menu := mainOf(new(sampleItems()))
	tap(menu, tui.Down, tui.Down)
	settings := NewSettings(config.Default(), "ann", func(config.Settings) error { return nil })
	tap(settings, tui.Down, tui.Down, tui.Down, tui.Down)
	return map[string]tui.Scene{"main": menu, "scores": sampleScores(), "settings": settings}
}

func TestGoldenScreens(t *testing.T) {
	for name, s := range scenes() {
		var all strings.Builder
		for _, d := range []tui.Display{
			usual,
			{Size: usual.Size, ASCII: true, Keyboard: tui.WindowsKeys},
			{Size: tui.Size{Cols: 80, Rows: 18}, Colors: 8, Wide: true, HalfBlock: 2, Keyboard: tui.KittyProtocol},
			{Size: smallestPage, Colors: 256, HalfBlock: 1},
		} {
			all.WriteString(screen(s, d) + "\n")
		}
		testkit.Golden(t, name+".txt", all.String())
	}
}

func TestAnyKeysLeaveTheFrameWhole(t *testing.T) {
	codes := []tui.Code{
		tui.Up, tui.Down, tui.Left, tui.Right, tui.Enter, tui.Tab, tui.Backspace,
		tui.End, tui.PageUp, tui.PageDown, tui.Unnamed, '+', '7', 'x', '李',
	}
	rapid.Check(t, func(t *rapid.T) {
		d := tui.Display{Colors: 256, ASCII: rapid.Bool().Draw(t, "ascii"), Wide: true}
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
		s.Key(0, tui.Key{Code: tui.Esc, Phase: tui.Repeat})
		s.Key(0, tui.Key{Code: tui.Esc, Phase: tui.Release})
		if s.Done() {
			t.Errorf("%s closed on a key held from before", name)
		}
		if tap(s, tui.Esc); !s.Done() || s.Deadline() != tui.Never {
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
	m.Key(0, tui.Key{Code: tui.Enter, Phase: tui.Repeat})
	m.Key(0, tui.Key{Code: tui.Down, Phase: tui.Release})
	see(t, m, "It broke.", "> Marathon")
	if tap(m, tui.Enter); started != 1 || strings.Contains(screen(m, usual), "It broke.") {
		t.Errorf("started %d times, showing:\n%s", started, screen(m, usual))
	}
	tap(m, tui.Up, tui.Up)
	see(t, m, "> Exit")
	items = items[:2]
	see(t, m, "> Marathon")
}

func TestScoreBrowser(t *testing.T) {
	s := sampleScores()
	s.Watch = func(_ time.Duration, id string) error { return errors.New("no replay of " + id) }
	tap(s, tui.Down, tui.Enter)
	see(t, s, "no replay of b", "Enter watch", "0:58.204")
	tap(s, tui.Right, tui.Enter)
	see(t, s, "No scores yet.")

	s = NewScores(func() ([]scores.Table, error) { return nil, errors.New("disk on fire") }, "")
	tap(s, tui.Right, tui.Down, tui.Enter)
	if got := screen(s, usual); !strings.Contains(got, "disk on fire") || strings.Contains(got, "No scores") {
		t.Errorf("the error is shown as:\n%s", got)
	}
}

func TestKeyOf(t *testing.T) {
	for code, want := range map[tui.Code]config.Key{
		tui.Left: "left", tui.Space: "space", tui.Backspace: "backspace", 'x': "x", '~': "~", 'ö': "ö",
		tui.Esc: "", tui.Unnamed: "", '?': "", 0: "",
	} {
		if got := KeyOf(code); got != want {
			t.Errorf("%#x is %q, want %q", code, got, want)
		}
	}
	s := config.Default()
	for code := tui.Left; code < tui.Esc; code++ {
		s.Keys = s.Keys.Bind(config.Hold, KeyOf(code))
	}
	if err := config.Save(t.TempDir()+"/config.toml", s); err != nil {
		t.Errorf("a named key is unknown to the file: %v", err)
	}
	if n := testing.AllocsPerRun(10, func() { s.Keys.Command(KeyOf('x')); s.Keys.Command(KeyOf(tui.Up)) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
