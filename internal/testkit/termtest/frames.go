package termtest

import (
	"strings"

	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"

	"tetris/internal/tui"
)

// Scribble draws narrow, wide and ambiguous characters at random places.
func Scribble(t *rapid.T, c *tui.Canvas) {
	styles := []tui.Style{{}, {Fg: tui.BrightRed}, {Fg: tui.Green, Bg: tui.Indexed(200)}, {Attr: tui.Reverse}}
	for range rapid.IntRange(0, 40).Draw(t, "changes") {
		x, y := rapid.IntRange(-1, c.Cols).Draw(t, "x"), rapid.IntRange(0, c.Rows).Draw(t, "y")
		text := rapid.SampledFrom([]string{"■", "   ", "ab", "李", "▀"}).Draw(t, "text")
		if style := rapid.SampledFrom(styles).Draw(t, "style"); text == "■" {
			c.SetWide(x, y, '■', style)
		} else {
			c.Text(x, y, text, style)
		}
	}
}

// WantShown fails unless the terminal shows c in its middle, and nothing else.
func WantShown(t rapid.TB, terminal *vt.Emulator, c *tui.Canvas) {
	t.Helper()
	left, top := (terminal.Width()-c.Cols)/2, (terminal.Height()-c.Rows)/2
	for y := -top; y < terminal.Height()-top; y++ {
		for x := -left; x < terminal.Width()-left; x++ {
			text, style := " ", tui.Plain
			if x >= 0 && y >= 0 && x < c.Cols && y < c.Rows {
				text, style = c.At(x, y)
			}
			shown := terminal.CellAt(left+x, top+y)
			visible := strings.TrimSpace(text)
			sameText := strings.TrimSpace(shown.Content) == visible
			sameBg := text == "" && terminal.CellAt(left+x-1, top+y).Width > 1 || (shown.Style.Bg != nil) == (style.Bg != tui.Default)
			sameFg := visible == "" || (shown.Style.Fg != nil) == (style.Fg != tui.Default)
			if !sameText || !sameBg || !sameFg {
				t.Fatalf("at %d,%d the terminal shows %+v in:\n%s\nwant:\n%s", x, y, shown, terminal, c)
			}
		}
	}
}
