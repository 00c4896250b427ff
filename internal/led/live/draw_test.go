package live

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"tetris/internal/led/board"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

var small, large = tui.Size{Cols: 80, Rows: 24}, tui.Size{Cols: 120, Rows: 40}

func (s *testScene) canvas(d tui.Display) *tui.Canvas {
	c := tui.NewCanvas(s.Layout(d), d)
	s.Draw(c)
	return c
}

func (s *testScene) see(t *testing.T, text string) {
	t.Helper()
	if screen := s.canvas(tui.Display{Size: small, HalfBlock: 1}).String(); !strings.Contains(screen, text) {
		t.Errorf("no %q in:\n%s", text, screen)
	}
}

func midGame(t *testing.T, name string) *testScene {
	s := newTestScene(t, name, "TLI")
	s.wait(3500 * ms)
	if name == "uttt" {
		s.tap('w', '1', 'd', 'w')
	} else {
		s.tap(tui.Right, tui.Down, tui.Up, tui.Space)
	}
	s.wait(time.Second)
	return s
}

// The golden screens have no colour, so that everything on them is in the text.
func TestGoldenScreens(t *testing.T) {
	for _, m := range board.BuiltIn() {
		s := midGame(t, m.Name)
		var screens strings.Builder
		show := func(name string, d tui.Display) { fmt.Fprintf(&screens, "== %s\n%s", name, s.canvas(d)) }
		show("80x24", tui.Display{Size: small, HalfBlock: 1})
		show("80x24, ASCII", tui.Display{Size: small, ASCII: true})
		show("120x40", tui.Display{Size: large, HalfBlock: 1})
		s.canvas(tui.Display{Size: small, HalfBlock: 1})
		s.tap(tui.Tab, 'p')
		show("80x24, after Tab and P", tui.Display{Size: small, HalfBlock: 1})
		testkit.Golden(t, m.Name+".txt", screens.String())
	}
}

func everyDisplay() (all []tui.Display) {
	for _, size := range []tui.Size{small, {Cols: 100, Rows: 30}, large, {Cols: 200, Rows: 70}} {
		for _, colors := range []int{0, 8, 16, 256, tui.TrueColor} {
			for _, d := range []tui.Display{{ASCII: true}, {}, {HalfBlock: 1, Light: true}, {HalfBlock: 2, Wide: true}, {Wide: true, FewGlyphs: true}} {
				d.Size, d.Colors = size, colors
				all = append(all, d)
			}
		}
	}
	return all
}

func TestEveryBoardFitsEveryTerminal(t *testing.T) {
	for _, m := range board.BuiltIn() {
		s := midGame(t, m.Name)
		for _, d := range everyDisplay() {
			for _, s.pane = range []pane{automaticPane, noPane, chipsPane} {
				c := s.canvas(d)
				screen := c.String()
				foreign := strings.ContainsFunc(screen, func(r rune) bool { return r > '~' || r == '?' })
				blocks := strings.ContainsFunc(screen, func(r rune) bool { return r >= '▀' && r <= '▟' })
				if !d.Holds(c.Size) || d.ASCII && foreign || d.HalfBlock == 0 && blocks || !strings.Contains(screen, "Esc exit") ||
					strings.Contains(screen, "Registers") != (s.pane == chipsPane) || s.pane != chipsPane && !strings.Contains(screen, "Keys") {
					t.Fatalf("%s on %+v:\n%s", m.Name, d, screen)
				}
			}
		}
	}
}

func TestAMoveShowsOnEveryTerminal(t *testing.T) {
	for name, key := range map[string]tui.Code{"matrix": tui.Right, "tft": tui.Right, "uttt": 'w'} {
		before, after := newTestScene(t, name, "T"), newTestScene(t, name, "T")
		before.wait(4 * time.Second)
		after.wait(3500 * ms)
		after.tap(key)
		after.wait(500 * ms)
		for _, d := range everyDisplay() {
			if before.display(d) == after.display(d) {
				t.Errorf("%s looks the same on %+v", name, d)
			}
		}
	}
}

// display lists the characters and styles of the board's display alone.
func (s *testScene) display(d tui.Display) string {
	s.Layout(d)
	c := tui.NewCanvas(s.layout.stack.Size, d)
	s.layout.stack.draw(c, 0, 0, s.lights())
	var cells []byte
	for i := range c.Cols * c.Rows {
		text, style := c.At(i%c.Cols, i/c.Cols)
		cells = append(append(cells, text...), byte(style.Fg), byte(style.Fg>>16), byte(style.Bg), byte(style.Bg>>16))
	}
	return string(cells)
}

func TestTheBuzzerAndWarningsAreShown(t *testing.T) {
	s := newTestScene(t, "tft", "O")
	s.wait(50 * ms)
	s.see(t, "BEEP")
	s.running.Warn("a short frame")
	s.wait(200 * ms)
	s.see(t, "Warning 1 at 50.000 ms: a short frame")
	if s.running.beeped {
		t.Error("the sign outlasts the beep")
	}
}

func TestTheIndicatorIsExplained(t *testing.T) {
	s := newTestScene(t, "uttt", "")
	for _, text := range []string{"Indicator", "red    pick a board", "green  pick a cell", "amber  not allowed", "dark   game over"} {
		s.see(t, text)
	}
}

func TestLargeDigitsAndSmallPrintShareNoRowAt80x24(t *testing.T) {
	s := midGame(t, "tft-game")
	screen := s.canvas(tui.Display{Size: small, HalfBlock: 1}).String()
	digitRows := 0
	for row := range strings.Lines(screen) {
		if !strings.ContainsAny(row, "▀▄█") {
			continue
		}
		digitRows++
		if strings.ContainsFunc(row, func(r rune) bool { return unicode.Is(unicode.Braille, r) }) {
			t.Errorf("they collide in %s", row)
		}
	}
	if digitRows != 9 {
		t.Errorf("%d rows of large digits in:\n%s", digitRows, screen)
	}
}

func TestATitleAcrossTheBandsKeepsItsShape(t *testing.T) {
	s := newTestScene(t, "tft-game", "")
	s.wait(time.Second)
	title := s.lights()[0]
	if lit, _ := block(title, 0, 0, title.Cols, title.Rows); isDark(lit) {
		t.Fatal("there is no title")
	}
	if moved := s.spacers[0].apply(title).Dots[tileSide*title.Cols:]; !slices.Equal(moved[:len(title.Dots)], title.Dots) {
		t.Error("the title was not moved as a whole")
	}
}

func BenchmarkFrame(b *testing.B) {
	s := newTestScene(b, "tft-game", "")
	s.wait(4 * time.Second)
	for b.Loop() {
		s.canvas(tui.Display{Size: large, Colors: 256, HalfBlock: 1})
	}
}
