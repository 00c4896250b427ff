package film

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tetris/internal/led/sim"
	"tetris/internal/testkit"
)

// beside returns the colour some pixels to the right of the centre of a dot in the top row.
func (c *renderer) beside(x, pixels int) color.RGBA {
	corner := c.square(x, 0).Min
	return c.image.RGBAAt(corner.X+c.pitch/2+pixels, corner.Y+c.pitch/2)
}

func TestLEDsFollowTheLight(t *testing.T) {
	l := sim.NewLight(sim.LEDs, 5, 1)
	l.Dots = []sim.RGB{{}, {}, {R: 90}, {R: 255}, {R: 255, G: 255}}
	l.Fitted = []bool{false, true, true, true, true}
	c := newRenderer(l)
	if got := c.beside(0, 0); got != boardColour {
		t.Errorf("where there is no LED: %v", got)
	}
	for x := 1; x <= 3; x++ {
		if dimmer, brighter := c.beside(x-1, 6), c.beside(x, 6); brighter.R <= dimmer.R {
			t.Errorf("LED %d is %v, and its neighbour %v", x, brighter, dimmer)
		}
	}
	if unlit, lit := c.beside(1, 10), c.beside(3, 10); unlit != boardColour || lit.R <= boardColour.R {
		t.Errorf("the glow is %v unlit and %v lit", unlit, lit)
	}
	if both := c.beside(4, 6); both.R-both.G < 50 || both.G-both.B < 100 {
		t.Errorf("red and green make %v, which is not amber", both)
	}
}

func TestGroupsStandApart(t *testing.T) {
	l := sim.NewLight(sim.LEDs, 4, 4)
	l.Group = 3
	c := newRenderer(l)
	within, between := c.square(2, 2).Min.Sub(c.square(1, 1).Max), c.square(3, 3).Min.Sub(c.square(2, 2).Max)
	if within != (image.Point{}) || between != image.Pt(groupGap, groupGap) {
		t.Errorf("gaps of %v within a group and %v between", within, between)
	}
}

func TestPixelsAreCrisp(t *testing.T) {
	l := sim.NewLight(sim.Pixels, 3, 3)
	l.Set(1, 1, sim.RGB{R: 232, G: 232, B: 64})
	pix := newRenderer(l).image.Pix
	if n := bytes.Count(pix, []byte{232, 232, 64, 255}); n != pixelScale*pixelScale {
		t.Errorf("one pixel became %d", n)
	}
}

func TestAGIFEndsOnTheSamePictureAsAPNG(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.gif")
	g, err := NewGIF(path)
	testkit.Must(t, err)
	l := sim.NewLight(sim.LEDs, 4, 4)
	for frame := range 12 {
		clear(l.Dots)
		l.Set(frame/4, 1, sim.RGB{G: 200})
		testkit.Must(t, g.Add(sim.Time(frame)*FrameTime, l))
	}
	testkit.Must(t, g.Close(sim.Second))

	data, err := os.ReadFile(path)
	testkit.Must(t, err)
	decoded, err := gif.DecodeAll(bytes.NewReader(data))
	testkit.Must(t, err)
	want := newRenderer(l).image
	got := image.NewRGBA(want.Rect)
	for _, part := range decoded.Image {
		draw.Draw(got, part.Rect, part, part.Rect.Min, draw.Over)
	}
	if same := bytes.Equal(got.Pix, want.Pix); !same || !slices.Equal(decoded.Delay, []int{8, 8, 84}) {
		t.Errorf("same picture: %v; delays %v", same, decoded.Delay)
	}
}

func BenchmarkAddUnchangedScreen(b *testing.B) {
	g, err := NewGIF(os.DevNull)
	testkit.Must(b, err)
	defer g.Abort()
	l := sim.NewLight(sim.Pixels, 160, 128)
	for b.Loop() {
		testkit.Must(b, g.Add(0, l))
	}
}
