package graphics

import (
	"bytes"
	"cmp"
	"image"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/sixel"
)

// sixelTile bounds one sixel image. xterm cuts off an image at 1000 pixels, and the encoder takes up to
// 32 bytes for a pixel.
var sixelTile = image.Pt(400, 240)

type sixelProtocol struct {
	quantizer quantizer
	payload   bytes.Buffer
}

// newSixelProtocol is for a terminal with some colour registers, or 0 if it has not said how many.
func newSixelProtocol(registers int) *sixelProtocol {
	return &sixelProtocol{quantizer: quantizer{maxColors: min(max(cmp.Or(registers, sixel.MaxColors), 2), sixel.MaxColors)}}
}

// cover takes only what has changed in each tile, since a sixel is drawn over whatever is there.
func (*sixelProtocol) cover(changed *cellSet, cell image.Point) []image.Rectangle {
	tiles := changed.tiles(sixelTile, cell)
	for i, tile := range tiles {
		tiles[i] = changed.within(tile)
	}
	return tiles
}

func (s *sixelProtocol) write(out *bytes.Buffer, _ piece, pixels *image.RGBA) {
	// A sixel is six pixels high, so the last row of sixels may reach below the piece.
	const keepPixelsNotDrawn = 1
	s.payload.Reset()
	_ = new(sixel.Encoder).Encode(&s.payload, s.quantizer.reduce(pixels)) // writing to a bytes.Buffer cannot fail
	out.WriteString(ansi.SixelGraphics(0, keepPixelsNotDrawn, 0, s.payload.Bytes()))
}

// erase has nothing to do, since sixels go with the cells that they cover.
func (*sixelProtocol) erase(*bytes.Buffer) {}
