package raster

import (
	"bytes"
	"image"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/term"
)

func TestEveryCharacterHasItsOwnPicture(t *testing.T) {
	chars := []rune("█▀▄░■□·─│┌┐└┘├┤┬┴┼")
	for char := ' '; char <= '~'; char++ {
		chars = append(chars, char)
	}
	seen := map[string]rune{}
	for _, char := range chars {
		c := term.NewCanvas(term.Size{Cols: 1, Rows: 1}, term.Display{})
		c.Set(0, 0, char, term.Style{})
		pixels := string(New(image.Rect(0, 0, 1, 1)).Draw(c).Pix)
		if other, ok := seen[pixels]; ok {
			t.Errorf("%q looks like %q", char, other)
		}
		seen[pixels] = char
	}
}

func TestDrawingOnlyTheChangesLeavesNothingBehind(t *testing.T) {
	c := term.NewCanvas(term.Size{Cols: 9, Rows: 2}, term.Display{})
	area := image.Rect(1, 0, 8, 2)
	texts := []string{"██", "█", "░░", "  ", "a", "李", "■"}
	styles := []term.Style{{}, {Fg: term.Indexed(45)}, {Attr: term.Reverse}}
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
	c := term.NewCanvas(term.Size{Cols: 20, Rows: 9}, term.Display{})
	c.SetWide(7, 3, '■', term.Style{Fg: term.Indexed(208)})
	img := New(Used(c)).Draw(c)
	const side = RowHeight + 2*margin
	if got := img.RGBAAt(side/2, side/2); img.Rect.Max != image.Pt(side, side) || (rgb{got.R, got.G, got.B}) != (rgb{255, 135, 0}) {
		t.Errorf("%v with %v in the middle", img.Rect, got)
	}
}
