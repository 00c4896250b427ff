package term

import (
	"testing"

	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"
)

func TestOffscreenFramesLeaveNothingBehind(t *testing.T) {
	size := Size{20, 7}
	styles := []Style{{}, {Fg: BrightRed}, {Fg: Green, Bg: Indexed(200)}, {Attr: Reverse}}
	rapid.Check(t, func(t *rapid.T) {
		var screen Offscreen
		terminal, c := vt.NewEmulator(size.Cols, size.Rows), NewCanvas(size, Display{})
		for range 8 {
			for range rapid.IntRange(0, 40).Draw(t, "changes") {
				x, y := rapid.IntRange(-1, size.Cols).Draw(t, "x"), rapid.IntRange(0, size.Rows).Draw(t, "y")
				text := rapid.SampledFrom([]string{"■", "   ", "ab", "李", "▀"}).Draw(t, "text")
				if style := rapid.SampledFrom(styles).Draw(t, "style"); text == "■" {
					c.SetWide(x, y, '■', style)
				} else {
					c.Text(x, y, text, style)
				}
			}
			if _, err := terminal.Write(screen.Paint(c)); err != nil {
				t.Fatal(err)
			}
			wantShown(t, terminal, c, 0, 0)
		}
	})
}

func TestOffscreenWritesEachKindOfStyle(t *testing.T) {
	var screen Offscreen
	c := NewCanvas(Size{3, 1}, Display{})
	screen.Paint(c)
	c.Set(0, 0, 'a', Style{Fg: Red, Bg: BrightBlue, Attr: Bold | Reverse})
	c.Set(1, 0, 'b', Style{Fg: Indexed(45), Bg: RGB(1, 2, 3), Attr: Dim})
	c.Set(2, 0, 'c', Style{})
	const want = "\x1b[1;1H\x1b[0;1;7;31;104ma\x1b[0;2;38;5;45;48;2;1;2;3mb\x1b[0mc"
	if got := string(screen.Paint(c)); got != want {
		t.Errorf("%q", got)
	}
	if again := screen.Paint(c); len(again) > 0 {
		t.Errorf("nothing changed, and it wrote %q", again)
	}
}
