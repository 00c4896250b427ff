package raster

import (
	"bytes"
	"image"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/tui"
)

func TestEveryCharacterHasItsOwnPicture(t *testing.T) {
	chars := []rune("█━▀▄░■□·─│┌┐└┘├┤┬┴┼")
	for char := ' '; char <= '~'; char++ {
		chars = append(chars, char)
	}
	seen := map[string]rune{}
	for _, char := range chars {
		c := tui.NewCanvas(tui.Size{Cols: 1, Rows: 1}, tui.Display{})
		c.Set(0, 0, char, tui.Style{})
		pixels := string(New(image.Rect(0, 0, 1, 1)).Draw(c).Pix)
		if other, ok := seen[pixels]; ok {
			t.Errorf("%q looks like %q", char, other)
		}
		seen[pixels] = char
	}
}

func TestDrawingOnlyTheChangesLeavesNothingBehind(t *testing.T) {
	c := tui.NewCanvas(tui.Size{Cols: 9, Rows: 2}, tui.Display{})
	area := image.Rect(1, 0, 8, 2)
	texts := []string{"██", "█", "░░", "  ", "a", "李", "■"}
	styles := []tui.Style{{}, {Fg: tui.Indexed(45)}, {Attr: tui.Reverse}}
	running, random := New(area), engine.Random(1)
	for range 1000 {
		x, y, style := random.Below(c.Cols), random.Below(c.Rows), styles[random.Below(len(styles))]
		if text := texts[random.Below(len(texts))]; text == "■" {
			c.SetWide(x, y, '■', style)
		} else {
			c.Text(x, y, text, style)
		}
		if !bytes.Equal(running.Draw(c).Pix, New(area).Draw(c).Pix) {
			t.Fatalf("something is left behind on\n%s", c)
		}
	}
}

func TestATileHasItsColourAndIsCroppedTo(t *testing.T) {
	c := tui.NewCanvas(tui.Size{Cols: 20, Rows: 9}, tui.Display{})
	c.SetWide(7, 3, '■', tui.Style{Fg: tui.Indexed(208)})
	img := New(Used(c)).Draw(c)
	const side = RowHeight + 2*margin
	if got := img.RGBAAt(side/2, side/2); img.Rect.Max != image.Pt(side, side) || (rgb{got.R, got.G, got.B}) != (rgb{255, 135, 0}) {
		t.Errorf("%v with %v in the middle", img.Rect, got)
	}
}
