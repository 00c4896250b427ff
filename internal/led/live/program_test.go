package live

import (
	"fmt"
	"strings"
	"testing"

	"tetris/internal/led/board"
	"tetris/internal/led/gdb"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/testkit"
	"tetris/internal/testkit/avrtest"
	"tetris/internal/tui"
)

// newEndedScene plays a game that ends at once in an empty loop.
func newEndedScene(t *testing.T, o Options) *testScene {
	t.Helper()
	o.Sketch = sketch.New(avrtest.Compile(t, "atmega328p", `#include <avr/io.h>
		#line 1 "game.c"
		volatile int score = 40; volatile unsigned char well[30][10] = {{1}, {0, 2}};
		__attribute__((noinline)) void gameOver() { while (score) {} }
		int main() { DDRB = 32; gameOver(); return well[0][0]; }`, "-gdwarf-2"))
	testkit.Must(t, o.Sketch.Add("led pin=13"))
	testkit.Must(t, o.Sketch.Load(t.Context()))
	var err error
	o.Board, err = o.Sketch.NewBoard()
	testkit.Must(t, err)
	o.PowerOnOptions = func() board.Options { return board.Options{} }
	s := &testScene{Scene: New(o)}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestGoldenScreensOfAProgram(t *testing.T) {
	var screens strings.Builder
	s := newEndedScene(t, Options{Print: []string{"well", "score", "lives"}})
	show := func(title string) { fmt.Fprintf(&screens, "== %s\n%s", title, s.smallScreen()) }
	s.wait(1200 * ms)
	show("variables, and an empty loop")
	s.options.Print = []string{"score"}
	s.tap(tui.Backspace)
	s.wait(100 * ms)
	s.tap('p')
	show("paused")
	testkit.Golden(t, "program.txt", screens.String())
}

func TestTheFirstFaultIsNotHiddenByItsEffects(t *testing.T) {
	s := newTestScene(t, "matrix", "I")
	s.running.Warn("a slip")
	s.running.Report(sim.Warning{Text: "the cause", IsFault: true})
	s.running.Warn("an effect")
	s.see(t, "Warning 3 at 0.000 ms: the cause")
}

func TestPLetsASketchRunWithoutGDB(t *testing.T) {
	server, err := gdb.Listen(0)
	testkit.Must(t, err)
	t.Cleanup(server.Close)
	s := newEndedScene(t, Options{GDB: server})
	s.wait(100 * ms)
	s.tap('.', tui.Backspace)
	if s.running.Now() != 0 || s.Deadline() != tui.Never {
		t.Errorf("it has run to %v", s.running.Now())
	}
	s.tap('p')
	s.wait(100 * ms)
	if s.running.Now() == 0 {
		t.Error("it is still held")
	}
}

func TestBesideATallDisplayAPauseShowsItsCallsAndAFaultAllOfItsText(t *testing.T) {
	s := newSnakeScene(t, modules+"chain=4 rotate=90", snakeParts[1])
	s.pane = noPane
	s.tap('p')
	wantAll := func(texts ...string) {
		t.Helper()
		for _, text := range texts {
			if screen := s.canvas(tui.Display{Size: tui.Size{Cols: 80, Rows: 35}, HalfBlock: 1}).String(); !strings.Contains(screen, text) {
				t.Errorf("no %q in:\n%s", text, screen)
			}
		}
	}
	wantAll("Paused at 0x", callsTitle)
	s.running.Report(sim.Warning{Text: strings.Repeat("a long fault ", 12) + "and its end", IsFault: true})
	wantAll("and its end")
}
