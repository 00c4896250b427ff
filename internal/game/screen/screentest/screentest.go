// Package screentest drives screens without a terminal.
package screentest

import (
	"context"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tetris/internal/background"
	"tetris/internal/game/config"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

// Display returns a terminal of 256 colours and Unicode.
func Display(cols, rows int) tui.Display {
	return tui.Display{Size: tui.Size{Cols: cols, Rows: rows}, Colors: 256, HalfBlock: 1}
}

// Canvas returns what a scene draws on a display.
func Canvas(s tui.Scene, d tui.Display) *tui.Canvas {
	d = d.For(s)
	c := tui.NewCanvas(s.Layout(d), d)
	s.Draw(c)
	makeLegible(c)
	return c
}

// makeLegible puts characters where shapes are made of backgrounds and underlines, so
// that they show in plain text.
func makeLegible(c *tui.Canvas) {
	ghostFace := tui.Indexed(237)
	for y := range c.Rows {
		for x := range c.Cols {
			switch text, style := c.At(x, y); {
			case style.Bg == ghostFace && (text == " " || text == "▕") && style.Attr&tui.Bold == 0:
				c.Set(x, y, '░', style)
			case text == " " && style.Attr&^tui.Bold == tui.Underline:
				c.Set(x, y, '_', style)
			case text == " " && style.Bg != tui.Default && style.Fg == tui.Default:
				c.Set(x, y, '█', style)
			case text == "▄" && style.Attr == tui.Reverse:
				c.Set(x, y, '▀', style)
			}
		}
	}
}

// Text returns what a scene shows in the usual window.
func Text(s tui.Scene) string { return Canvas(s, Display(80, 23)).String() }

// See fails unless a scene shows all the texts.
func See(t testing.TB, s tui.Scene, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got := Text(s); !strings.Contains(got, text) {
			t.Errorf("no %q in:\n%s", text, got)
		}
	}
}

// Key returns the tap of a key.
func Key(code tui.Code) tui.Key {
	if code < tui.Left {
		return tui.Key{Code: code, Text: rune(code)}
	}
	return tui.Key{Code: code}
}

// Tap sends keys to a scene that has no clock.
func Tap(s tui.Scene, codes ...tui.Code) {
	for _, code := range codes {
		s.Key(0, Key(code))
	}
}

// Host is a screen.Host whose background work is done at once.
type Host struct{}

// Settings implements screen.Host.
func (Host) Settings() config.Settings { return config.Default() }

// KeysDown implements screen.Host.
func (Host) KeysDown() []tui.Key { return nil }

// Now implements screen.Host.
func (Host) Now() time.Duration { return 0 }

// EscLabel implements screen.Host.
func (Host) EscLabel() string { return "back" }

// Go implements screen.Host.
func (Host) Go(work background.Work) context.CancelFunc {
	then := work(context.Background())
	if then != nil {
		then()
	}
	return func() {}
}

// CheckPage tests what every page must do, with a golden file of its look.
func CheckPage(t *testing.T, golden string, open func() tui.Scene) {
	t.Run("golden", func(t *testing.T) {
		var all strings.Builder
		for _, d := range []tui.Display{
			Display(80, 23),
			{Size: tui.Size{Cols: 80, Rows: 23}, ASCII: true, Keyboard: tui.WindowsKeys},
			{Size: tui.Size{Cols: 80, Rows: 18}, Colors: 8, Wide: true, HalfBlock: 2, Keyboard: tui.KittyProtocol},
			Display(40, 14),
		} {
			all.WriteString(Canvas(open(), d).String() + "\n")
		}
		testkit.Golden(t, golden, all.String())
	})
	t.Run("any keys leave the frame whole", rapid.MakeCheck(func(t *rapid.T) { checkFrame(t, open()) }))
	t.Run("only a struck Esc leaves", func(t *testing.T) {
		s := open()
		s.Key(0, tui.Key{Code: tui.Esc, Phase: tui.Repeat})
		s.Key(0, tui.Key{Code: tui.Esc, Phase: tui.Release})
		early := s.Done()
		Tap(s, tui.Esc)
		if early || !s.Done() || s.Deadline() != tui.Never {
			t.Errorf("done on a key held from before: %v; on Esc: %v", early, s.Done())
		}
	})
}

func checkFrame(t *rapid.T, s tui.Scene) {
	codes := []tui.Code{
		tui.Up, tui.Down, tui.Left, tui.Right, tui.Enter, tui.Tab, tui.Backspace,
		tui.End, tui.PageUp, tui.PageDown, tui.Unnamed, '+', '7', 'x', '李',
	}
	d := tui.Display{Colors: 256, ASCII: rapid.Bool().Draw(t, "ascii"), Wide: true}
	d.Cols, d.Rows = rapid.IntRange(40, 90).Draw(t, "cols"), rapid.IntRange(14, 30).Draw(t, "rows")
	Tap(s, rapid.SliceOf(rapid.SampledFrom(codes)).Draw(t, "keys")...)
	if rapid.Bool().Draw(t, "chinese") {
		s = InChinese(s)
	}
	got := Canvas(s, d).String()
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
