package sketch

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/board"
	"tetris/internal/led/sim"
	"tetris/internal/testkit"
)

// faultsOf runs a program on some parts for a moment, and returns the texts of its faults.
func faultsOf(t *testing.T, path string, parts ...string) (texts []string) {
	t.Helper()
	s := New(path)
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
		got := faultsOf(t, snake, "stick x=A0 y=A1", fmt.Sprintf("max7219 din=%d clk=%d cs=%d chain=4", pins[0], pins[1], pins[2]))
		if len(got) != min(len(want), 1) || slices.ContainsFunc(got, func(text string) bool { return !strings.Contains(text, want) }) {
			t.Errorf("%v: got %q, want %q", pins, got, want)
		}
	}
}
