package live

import (
	"image"
	"strings"
	"testing"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// testFont has the capitals and digits of a character LCD.
func testFont() *sim.Font {
	f := &sim.Font{Cols: sim.CellCols, Rows: sim.CellRows, Characters: map[uint64]rune{}}
	for _, char := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" {
		var glyph uint64
		for i, dot := range strings.Join(part.LCDGlyph(char), "") {
			if dot == '#' {
				glyph |= 1 << i
			}
		}
		f.Characters[glyph] = char
	}
	return f
}

func printOn(l *sim.Light, at image.Point, scale int, text string) {
	for i, char := range text {
		rows := part.LCDGlyph(char)
		for y := range scale * sim.CellRows {
			for x := range scale * sim.CellCols {
				if rows[y/scale][x/scale] == '#' {
					l.Set(at.X+i*scale*(sim.CellCols+1)+x, at.Y+y, white)
				}
			}
		}
	}
}

func TestTextTooSmallToDrawIsShownAsLettersAndFollowsTheScreen(t *testing.T) {
	d := tui.Display{Size: small, HalfBlock: 1, Colors: tui.TrueColor}
	light := sim.NewLight(sim.Pixels, 240, 320)
	views := blendedViews(d, light, testFont())
	v := views[len(views)-22]
	shown := func() string {
		c := tui.NewCanvas(v.Size, d)
		v.draw(c, 0, 0, light)
		return c.String()
	}
	printOn(light, image.Pt(10, 20), 1, "SCORE 120")
	printOn(light, image.Pt(40, 200), 2, "LEVEL")
	if screen := shown(); !strings.Contains(screen, "SCORE 120") || !strings.Contains(screen, "LEVEL") {
		t.Errorf("it shows\n%s", screen)
	}
	clear(light.Dots[:100*light.Cols])
	printOn(light, image.Pt(10, 20), 1, "OVER")
	if screen := shown(); strings.Contains(screen, "SCORE") || !strings.Contains(screen, "OVER") || !strings.Contains(screen, "LEVEL") {
		t.Errorf("after a change, it shows\n%s", screen)
	}
}

func TestEveryPixelOfAnOLEDIsShownInTheSmallestWindow(t *testing.T) {
	s := newSnakeScene(t, "ssd1306", "stick x=A0 y=A1")
	oled := s.running.Chips[0].Model.(*part.OLED)
	oled.Wake()
	for i := range 128 * 64 / 8 {
		oled.Take([]byte{0x11, 0x88}[i%2], true)
	}
	if screen := s.smallScreen(); strings.Count(screen, strings.Repeat("⢁", 128/2)) != 64/4 {
		t.Errorf("it shows\n%s", screen)
	}
}
