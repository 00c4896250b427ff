package term

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
	"github.com/mattn/go-runewidth"
	"pgregory.net/rapid"

	"tetris/internal/testkit"
)

func TestTextStaysText(t *testing.T) {
	tests := []struct {
		display    Display
		text, want string
		width      int
	}{
		{Display{}, "a\x1b[2J\tb\r\n\u009b\xff", "a?[2J?b???", 10},
		{Display{}, "李雷 Zoe\u0308", "李雷 Zoe\u0308", 8},
		{Display{}, "←§", "←§", 2},
		{Display{Wide: true}, "←§", "←§", 4},
		{Display{ASCII: true}, "李 Zoë", "? Zo?", 5},
	}
	for _, tt := range tests {
		c := NewCanvas(Size{20, 1}, tt.display)
		if width := c.Text(0, 0, tt.text, Style{}); width != tt.width || c.String() != tt.want+"\n" {
			t.Errorf("%q became %q, %d wide", tt.text, c.String(), width)
		}
	}
}

func TestOwnSymbolsAreOfAmbiguousWidth(t *testing.T) {
	for _, r := range ownSymbols {
		if !runewidth.IsAmbiguousWidth(r) {
			t.Errorf("%c is not", r)
		}
	}
}

func TestWrapAndTruncate(t *testing.T) {
	var d Display
	if got, want := d.Wrap("no room in /a/long/path 李雷李雷", 7), []string{"no room", "in", "/a/long", "/path", "李雷李", "雷"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := d.Truncate("李雷李雷", 6); got != "李雷…" {
		t.Errorf("got %q", got)
	}
}

func TestTooSmallScreen(t *testing.T) {
	var screens []string
	for _, size := range []Size{{39, 14}, {20, 2}, {6, 1}, {1, 1}} {
		c := NewCanvas(size, Display{})
		drawTooSmall(c, Size{40, 15})
		screens = append(screens, c.String())
	}
	testkit.Golden(t, "too-small.txt", strings.Join(screens, "----\n"))
}

// However frames follow each other, the terminal ends up showing the last.
func TestPaintingOnlyTheChangesLeavesNothingBehind(t *testing.T) {
	frame, window := Size{20, 7}, Size{24, 9}
	styles := []Style{{}, {Fg: BrightRed}, {Fg: Green, Bg: Blue}, {Attr: Reverse}}
	rapid.Check(t, func(t *rapid.T) {
		p, err := newPainter(256)
		if err != nil {
			t.Fatal(err)
		}
		defer p.close()
		p.reset(frame, window)
		terminal := vt.NewEmulator(window.Cols, window.Rows)
		c := NewCanvas(frame, Display{})
		for range 8 {
			for range rapid.IntRange(0, 40).Draw(t, "changes") {
				x, y := rapid.IntRange(-1, frame.Cols).Draw(t, "x"), rapid.IntRange(0, frame.Rows).Draw(t, "y")
				text := rapid.SampledFrom([]string{"■", "   ", "ab", "李", "▀"}).Draw(t, "text")
				if style := rapid.SampledFrom(styles).Draw(t, "style"); text == "■" {
					c.SetWide(x, y, '■', style)
				} else {
					c.Text(x, y, text, style)
				}
			}
			if _, err := terminal.Write(p.paint(c)); err != nil {
				t.Fatal(err)
			}
			wantShown(t, terminal, c, (window.Cols-frame.Cols)/2, (window.Rows-frame.Rows)/2)
		}
	})
}

func wantShown(t *rapid.T, terminal *vt.Emulator, c *Canvas, left, top int) {
	for y := range c.Rows {
		for x := range c.Cols {
			text, style := c.At(x, y)
			shown := terminal.CellAt(left+x, top+y)
			sameText := strings.TrimSpace(shown.Content) == strings.TrimSpace(text)
			if !sameText || text != "" && (shown.Style.Bg != nil) != (style.Bg != Default) {
				t.Fatalf("at %d,%d the terminal shows:\n%s\nwant:\n%s", x, y, terminal, c)
			}
		}
	}
}
