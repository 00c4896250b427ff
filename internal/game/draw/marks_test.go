package draw

import (
	"fmt"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// withoutColour describes a cell by its characters, and by whether each has a background.
func withoutColour(d tui.Display, look Look, k scale, t tile) (text string) {
	c := tui.NewCanvas(tui.Size{Cols: k.cols(1), Rows: k.rows(1)}, d)
	tilePainter{c, look, k}.paint(0, 0, &tiles{{t}}, cellRange{width: 1, height: 1})
	for y := range c.Rows {
		for x := range c.Cols {
			char, style := c.At(x, y)
			text += fmt.Sprint(char, style.Bg != tui.Default, style.Attr&tui.Reverse != 0)
		}
	}
	return text
}

func TestMarksDifferWithoutColour(t *testing.T) {
	for _, d := range []tui.Display{
		{Colors: 256, HalfBlock: 1},
		{Colors: 256, HalfBlock: 1, FewGlyphs: true},
		{Colors: 256, HalfBlock: 2, Wide: true},
		{Colors: 8, HalfBlock: 1},
		{HalfBlock: 1},
		{Colors: 16, ASCII: true},
	} {
		for theme := range config.Theme(config.Themes) {
			for k := normalScale; k <= config.MaxScale+1; k++ {
				if k%2 == 1 && (d.HalfBlock != 1 || !hasShades(d, theme)) {
					continue
				}
				seen := map[string]shape{}
				for _, mark := range []shape{gridPoint, ghost, target, miss} {
					looks := withoutColour(d, Look{Theme: theme}, k, tile{shape: mark, kind: engine.T})
					if other, taken := seen[looks]; taken {
						t.Errorf("%v at scale %d on %+v: mark %d looks like %d", theme, k, d, mark, other)
					}
					seen[looks] = mark
				}
			}
		}
	}
}

func TestTheGhostShowsThroughATarget(t *testing.T) {
	for k := normalScale; k <= config.MaxScale+1; k++ {
		if withoutColour(terminal, Look{}, k, tile{shape: target, underGhost: true}) == withoutColour(terminal, Look{}, k, tile{shape: target}) {
			t.Errorf("not at scale %d", k)
		}
	}
}
