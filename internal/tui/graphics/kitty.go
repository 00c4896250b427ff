package graphics

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"image"
	"slices"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
)

// kittyTile is about the size of one image. A picture is a fixed grid of images, each replaced when it changes.
var kittyTile = image.Pt(128, 96)

// noReplies keeps the terminal from answering a command, even if it fails.
const noReplies = 2

// kittyProtocol compresses pixels itself, since kitty.EncodeGraphics allocates a megabyte for each image.
type kittyProtocol struct {
	compressor *zlib.Writer
	compressed bytes.Buffer
	encoded    []byte
}

func newKittyProtocol() *kittyProtocol {
	k := new(kittyProtocol)
	k.compressor, _ = zlib.NewWriterLevel(&k.compressed, zlib.BestSpeed) // fails only for an unknown level
	return k
}

func (*kittyProtocol) cover(changed *cellSet, cell image.Point) []image.Rectangle {
	return changed.tiles(kittyTile, cell)
}

func (k *kittyProtocol) write(out *bytes.Buffer, p piece, pixels *image.RGBA) {
	k.compressed.Reset()
	k.compressor.Reset(&k.compressed)
	_, _ = k.compressor.Write(pixels.Pix) // writing to a bytes.Buffer cannot fail
	_ = k.compressor.Close()
	k.encoded = base64.StdEncoding.AppendEncode(k.encoded[:0], k.compressed.Bytes())

	// An image's ID comes from its place, so that it replaces the image that was there.
	first := kitty.Options{
		Action: kitty.TransmitAndPut, Quite: noReplies, ID: 1<<24 | p.corner().Y<<12 | p.corner().X, PlacementID: 1,
		Format: kitty.RGBA, Compression: kitty.Zlib, ImageWidth: pixels.Rect.Dx(), ImageHeight: pixels.Rect.Dy(),
		Columns: p.cells.Dx(), Rows: p.cells.Dy(), DoNotMoveCursor: true,
	}
	options, left := first.Options(), len(k.encoded)
	for chunk := range slices.Chunk(k.encoded, kitty.MaxChunkSize) {
		left -= len(chunk)
		more := "m=1"
		if left == 0 {
			more = "m=0"
		}
		out.WriteString(ansi.KittyGraphics(chunk, append(options, more)...))
		options = (&kitty.Options{Quite: noReplies}).Options()
	}
}

func (*kittyProtocol) erase(out *bytes.Buffer) {
	all := kitty.Options{Action: kitty.Delete, Delete: kitty.DeleteAll, DeleteResources: true, Quite: noReplies}
	out.WriteString(ansi.KittyGraphics(nil, all.Options()...))
}
