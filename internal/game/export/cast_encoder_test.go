package export

import (
	"testing"

	"tetris/internal/testkit/termtest"
	"tetris/internal/tui"

	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"
)

func TestCastFramesLeaveNothingBehind(t *testing.T) {
	size := tui.Size{Cols: 20, Rows: 7}
	rapid.Check(t, func(t *rapid.T) {
		var screen castEncoder
		terminal, c := vt.NewEmulator(size.Cols, size.Rows), tui.NewCanvas(size, tui.Display{})
		for range 8 {
			termtest.Scribble(t, c)
			if _, err := terminal.Write(screen.paint(c)); err != nil {
				t.Fatal(err)
			}
			termtest.WantShown(t, terminal, c)
		}
	})
}

func TestCastWritesEachKindOfStyle(t *testing.T) {
	var screen castEncoder
	c := tui.NewCanvas(tui.Size{Cols: 3, Rows: 1}, tui.Display{})
	screen.paint(c)
	c.Set(0, 0, 'a', tui.Style{Fg: tui.Red, Bg: tui.BrightBlue, Attr: tui.Bold | tui.Reverse})
	c.Set(1, 0, 'b', tui.Style{Fg: tui.Indexed(45), Bg: tui.RGB(1, 2, 3), Attr: tui.Dim})
	c.Set(2, 0, 'c', tui.Style{})
	const want = "\x1b[1;1H\x1b[0;1;7;31;104ma\x1b[0;2;38;5;45;48;2;1;2;3mb\x1b[0mc"
	if got := string(screen.paint(c)); got != want {
		t.Errorf("%q", got)
	}
	if again := screen.paint(c); len(again) > 0 {
		t.Errorf("nothing changed, and it wrote %q", again)
	}
}
