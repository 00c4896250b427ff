package graphics_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"regexp"
	"strconv"
	"testing"

	"github.com/charmbracelet/x/ansi/kitty"
	"github.com/charmbracelet/x/ansi/sixel"
	"pgregory.net/rapid"

	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/internal/tui/graphics"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// drawing is a tui.Picture made of rectangles.
type drawing struct {
	latest, updated *image.RGBA
	changes         []image.Rectangle
}

func newDrawing(size image.Point) *drawing {
	d := &drawing{latest: image.NewRGBA(image.Rectangle{Max: size}), updated: image.NewRGBA(image.Rectangle{Max: size})}
	d.fill(d.latest.Rect, color.RGBA{A: 255})
	return d
}

func (d *drawing) fill(r image.Rectangle, c color.RGBA) {
	draw.Draw(d.latest, r, image.NewUniform(c), image.Point{}, draw.Src)
	d.changes = append(d.changes, r)
}

func (d *drawing) Update(changed func(image.Rectangle)) {
	copy(d.updated.Pix, d.latest.Pix)
	for _, r := range d.changes {
		changed(r)
	}
	d.changes = nil
}

func (d *drawing) Paint(part *image.RGBA) {
	draw.Draw(part, part.Rect, d.updated, part.Rect.Min, draw.Src)
}

// window is the pixels of a terminal that has both protocols.
type window struct {
	*image.RGBA
	cell, cursor image.Point
	// options and chunks are those of a kitty image that has not ended.
	options *kitty.Options
	chunks  []byte
}

var sequence = regexp.MustCompile(`\x1b\[(\d*);?(\d*)H|\x1bP[\d;]*q([^\x1b]*)\x1b\\|\x1b_G([^;\x1b]*);([^\x1b]*)\x1b\\`)

func (w *window) show(t rapid.TB, output []byte) {
	for _, m := range sequence.FindAllSubmatch(output, -1) {
		var img image.Image
		var err error
		switch {
		case m[3] != nil:
			img, err = new(sixel.Decoder).Decode(bytes.NewReader(withoutRepeats(m[3])))
		case m[4] != nil:
			img, err = w.takeChunk(m[4], m[5])
		default:
			row, _ := strconv.Atoi(string(m[1]))
			col, _ := strconv.Atoi(string(m[2]))
			w.cursor = image.Pt(max(col-1, 0)*w.cell.X, max(row-1, 0)*w.cell.Y)
		}
		if err != nil {
			t.Fatal(err)
		}
		if img != nil {
			draw.Draw(w.RGBA, img.Bounds().Add(w.cursor), img, image.Point{}, draw.Over)
		}
	}
}

var repeat = regexp.MustCompile(`!\d+.`)

// withoutRepeats writes each run of sixels out in full, since sixel.Decoder drops the sixels that follow a run.
func withoutRepeats(sixels []byte) []byte {
	return repeat.ReplaceAllFunc(sixels, func(run []byte) []byte {
		count, _ := strconv.Atoi(string(run[1 : len(run)-1]))
		return bytes.Repeat(run[len(run)-1:], count)
	})
}

func (w *window) takeChunk(options, chunk []byte) (image.Image, error) {
	if w.options == nil {
		w.options, w.chunks = new(kitty.Options), nil
		if err := w.options.UnmarshalText(options); err != nil {
			return nil, err
		}
	}
	w.chunks = append(w.chunks, chunk...)
	if bytes.HasSuffix(options, []byte("m=1")) {
		return nil, nil
	}
	decoder := kitty.Decoder{Decompress: true, Format: kitty.RGBA, Width: w.options.ImageWidth, Height: w.options.ImageHeight}
	w.options = nil
	return decoder.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(w.chunks)))
}

// sendAll encodes until nothing is waiting, and returns the number of bytes.
func (w *window) sendAll(t rapid.TB, e *graphics.Encoder, maxBytes int) (sent int) {
	for more := true; more; {
		var out bytes.Buffer
		more = e.Encode(&out, maxBytes)
		w.show(t, out.Bytes())
		sent += out.Len()
	}
	return sent
}

func start(d tui.Display, area tui.Area) (*graphics.Encoder, *drawing, *window) {
	cell := d.CellPixels
	e, picture := new(graphics.Encoder), newDrawing(image.Pt(area.Cols*cell.X, area.Rows*cell.Y))
	e.Start(d, []tui.PlacedPicture{{Area: area, Picture: picture}})
	return e, picture, &window{RGBA: image.NewRGBA(image.Rect(0, 0, (area.X+area.Cols+1)*cell.X, (area.Y+area.Rows+1)*cell.Y)), cell: cell}
}

// A sixel's colours are percentages, so only these levels are exact.
var exactLevel = rapid.SampledFrom([]uint8{0, 51, 102, 255})

func TestATerminalEndsUpWithThePictureAndNothingAroundIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := tui.Display{
			Graphics:   rapid.SampledFrom([]tui.Graphics{tui.KittyGraphics, tui.Sixel}).Draw(t, "protocol"),
			CellPixels: rapid.SampledFrom([]image.Point{{6, 13}, {8, 18}}).Draw(t, "cell"),
		}
		area := tui.Rect(rapid.IntRange(0, 3).Draw(t, "x"), rapid.IntRange(0, 3).Draw(t, "y"), rapid.IntRange(1, 24).Draw(t, "cols"), rapid.IntRange(1, 8).Draw(t, "rows"))
		e, picture, w := start(d, area)
		across, down := rapid.IntRange(0, picture.latest.Rect.Dx()), rapid.IntRange(0, picture.latest.Rect.Dy())
		for range 3 {
			r := image.Rect(across.Draw(t, "left"), down.Draw(t, "top"), across.Draw(t, "right"), down.Draw(t, "bottom"))
			picture.fill(r, color.RGBA{exactLevel.Draw(t, "red"), exactLevel.Draw(t, "green"), 0, 255})
			w.sendAll(t, e, rapid.IntRange(1, 500).Draw(t, "bytes"))
			want := image.NewRGBA(w.Rect)
			draw.Draw(want, picture.latest.Rect.Add(image.Pt(area.X*w.cell.X, area.Y*w.cell.Y)), picture.latest, image.Point{}, draw.Src)
			if !bytes.Equal(w.Pix, want.Pix) {
				t.Fatalf("the window differs from the picture after %v is filled", r)
			}
		}
	})
}

func TestOnlyWhatHasChangedIsSent(t *testing.T) {
	for _, protocol := range []tui.Graphics{tui.KittyGraphics, tui.Sixel} {
		e, picture, w := start(tui.Display{Graphics: protocol, CellPixels: image.Pt(8, 16)}, tui.Rect(0, 0, 80, 30))
		whole, still := w.sendAll(t, e, 1<<20), w.sendAll(t, e, 1<<20)
		picture.fill(image.Rect(450, 300, 452, 302), color.RGBA{255, 0, 0, 255})
		if dot := w.sendAll(t, e, 1<<20); still != 0 || dot == 0 || 5*dot > whole || w.RGBAAt(451, 301).R != 255 {
			t.Errorf("protocol %d: %d bytes for the picture, %d for no change and %d for a dot", protocol, whole, still, dot)
		}
	}
}

func TestASixelKeepsToTheTerminalsColoursAndKeepsFlatAreasExact(t *testing.T) {
	const registers = 16
	e, picture, w := start(tui.Display{Graphics: tui.Sixel, SixelColors: registers, CellPixels: image.Pt(8, 16)}, tui.Rect(0, 0, 32, 4))
	ground := color.RGBA{0, 51, 102, 255}
	picture.fill(picture.latest.Rect, ground)
	for x := range 256 {
		picture.fill(image.Rect(x, 0, x+1, 8), color.RGBA{uint8(x), 0, 0, 255})
	}
	w.sendAll(t, e, 1<<20)
	colours := map[color.RGBA]bool{}
	for x := range 256 {
		shown := w.RGBAAt(x, 0)
		colours[shown], colours[w.RGBAAt(x, 40)] = true, true
		if off := int(shown.R) - x; max(off, -off) > 32 || w.RGBAAt(x, 40) != ground {
			t.Fatalf("column %d has %v above %v", x, shown, w.RGBAAt(x, 40))
		}
	}
	if len(colours) != registers {
		t.Errorf("there are %d colours", len(colours))
	}
}
