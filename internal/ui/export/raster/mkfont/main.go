// Command mkfont draws Go Mono as the bitmaps in font.bin, so that the game needs
// no font parser. The font is under the same licence as Go.
package main

import (
	"image"
	"log"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"tetris/internal/ui/export/raster"
)

const (
	// size makes a character as wide as a column.
	size     = 17
	baseline = 15
)

func main() {
	var levels []byte
	for _, ttf := range [][]byte{gomono.TTF, gomonobold.TTF} {
		parsed, err := opentype.Parse(ttf)
		check(err)
		face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
		check(err)
		for _, char := range raster.Characters {
			glyph := image.NewAlpha(image.Rect(0, 0, raster.ColWidth, raster.RowHeight))
			pen := font.Drawer{Dst: glyph, Src: image.Opaque, Face: face, Dot: fixed.P(0, baseline)}
			pen.DrawString(string(char))
			for _, alpha := range glyph.Pix {
				levels = append(levels, byte((int(alpha)*raster.FullInk+127)/255))
			}
		}
	}
	packed := make([]byte, len(levels)*raster.InkBits/8)
	for i, level := range levels {
		bit := i * raster.InkBits
		packed[bit/8] |= level << (bit % 8)
	}
	check(os.WriteFile("font.bin", packed, 0o644))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
