package live

import (
	"strings"
	"testing"

	"tetris/internal/led/part"
	"tetris/internal/tui"
)

func TestACharacterLCDShowsItsTextAndItsCustomPixelsOnEveryTerminal(t *testing.T) {
	for _, size := range []string{"16x2", "20x4"} {
		s := newSnakeScene(t, "hd44780 size="+size)
		lcd := s.running.Chips[0].Model.(*part.LCD)
		write := func(isData bool, bytes string) {
			for _, value := range []byte(bytes) {
				lcd.Take(value, isData)
			}
		}
		write(false, "\x38\x0C")
		write(true, "Score 12\x00")
		for _, d := range everyDisplay() {
			draw := func(topRow string) *tui.Canvas {
				write(false, "\x40")
				write(true, topRow)
				return s.canvas(d)
			}
			// The two patterns have the same outline, so only their pixels tell them apart.
			before, after := draw("\x1F\x1F").String(), draw("\x1F\x11").String()
			inColoursOnly := d.Colors >= 256 && d.HalfBlock > 0
			if !strings.Contains(after, "Score 12") || before == after && !inColoursOnly || !d.Holds(s.Layout(d)) {
				t.Fatalf("%s on %+v:\n%s\n%s", size, d, before, after)
			}
		}
	}
}

func TestEveryPixelOfASmallScreenFitsTheSmallestWindow(t *testing.T) {
	s := newSnakeScene(t, "pcd8544 din=2 clk=3 dc=4")
	screen := s.running.Chips[0].Model.(*part.PCD8544Screen)
	screen.Wake()
	for _, column := range []byte{0x0F, 0x01, 0x02, 0x04} {
		screen.Take(column, true)
	}
	s.see(t, "⡏⠢⠀")
}
