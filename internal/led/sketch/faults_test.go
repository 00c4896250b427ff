package sketch

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/board"
	"tetris/internal/led/sim"
	"tetris/internal/testkit"
	"tetris/internal/testkit/avrtest"
)

// faultsOf runs a program on some parts for a moment, and returns the texts of its faults.
func faultsOf(t *testing.T, path string, hertz int64, parts ...string) (texts []string) {
	t.Helper()
	s := New(path)
	s.Hertz = hertz
	for _, text := range parts {
		testkit.Must(t, s.Add(text))
	}
	testkit.Must(t, s.Load(t.Context()))
	b, err := s.NewBoard()
	testkit.Must(t, err)
	running := b.PowerOn(board.Options{})
	running.OnWarning = func(w sim.Warning) {
		if w.IsFault {
			texts = append(texts, w.Text)
		}
	}
	running.RunUntil(sim.Millisecond)
	return texts
}

func TestSwappedWiresAreNamed(t *testing.T) {
	t.Parallel()
	const snake = "../../../docs/ledsim/snake/snake.hex"
	for pins, want := range map[[3]int]string{
		{11, 13, 10}: "", {11, 10, 13}: "CLK and CS look swapped", {13, 11, 10}: "DIN and CLK", {10, 13, 11}: "din=11 cs=10",
		{13, 10, 11}: "", {11, 13, 9}: "", // wrong in other ways
	} {
		got := faultsOf(t, snake, 0, "stick x=A0 y=A1", fmt.Sprintf("max7219 din=%d clk=%d cs=%d chain=4", pins[0], pins[1], pins[2]))
		if len(got) != min(len(want), 1) || slices.ContainsFunc(got, func(text string) bool { return !strings.Contains(text, want) }) {
			t.Errorf("%v: got %q, want %q", pins, got, want)
		}
	}
}

func TestSwappedWiresAreNamedOnOtherKindsOfDisplay(t *testing.T) {
	t.Parallel()
	const slowClock = 2_000_000 // which makes the trials' seconds cheap
	for file, c := range map[string]struct{ right, swapped, want string }{
		"tft.c":     {"st7735 din=11 clk=13 dc=9 cs=10", "st7735 din=11 clk=13 dc=10 cs=9", "DC and CS"},
		"oled.c":    {"ssd1306", "ssd1306 sda=A5 scl=A4", "SDA and SCL"},
		"lcd.c":     {"hd44780 rs=2 e=3 d4=4 d5=5 d6=6 d7=7", "hd44780 rs=2 e=3 d4=4 d5=5 d6=7 d7=6", "D6 and D7"},
		"tm1637.c":  {"tm1637 dio=2 clk=3", "tm1637 dio=3 clk=2", "CLK and DIO"},
		"max7219.c": {"hc595 din=11 clk=13 latch=10 chain=8", "hc595 din=11 clk=10 latch=13 chain=8", "CLK and LATCH"},
	} {
		path := avrtest.Compile(t, "atmega328p", fmt.Sprintf("#include %q\n", "redraw/"+file))
		right, swapped := faultsOf(t, path, slowClock, c.right), faultsOf(t, path, slowClock, c.swapped)
		if len(right) != 0 || len(swapped) != 1 || !strings.Contains(swapped[0], c.want+" look swapped") {
			t.Errorf("%s: got %q when right, and %q when swapped", file, right, swapped)
		}
	}
}
