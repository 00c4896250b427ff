package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tetris/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type fataler interface{ Fatal(...any) }

func must(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

type frame struct {
	at  time.Duration
	img *image.RGBA
}

func plain(grey uint8) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 32, 32))
	draw.Draw(img, img.Rect, image.NewUniform(color.Gray{grey}), image.Point{}, draw.Src)
	return img
}

func colourful(colours int) *image.RGBA {
	img := plain(0)
	for i := range 32 * 32 {
		n := i % colours
		img.SetRGBA(i%32, i/32, color.RGBA{uint8(n % 32 * 8), uint8(n / 32 * 8), 9, 255})
	}
	return img
}

// replay writes frames, and returns what the standard decoder reads and shows.
func replay(t fataler, dir string, end time.Duration, frames ...frame) (*gif.GIF, []*image.RGBA) {
	path := filepath.Join(dir, "a.gif")
	g, err := NewGIF(path)
	must(t, err)
	for _, f := range frames {
		must(t, g.Add(f.at, f.img))
	}
	must(t, g.Close(end))
	data, err := os.ReadFile(path)
	must(t, err)
	decoded, err := gif.DecodeAll(bytes.NewReader(data))
	must(t, err)
	var shown []*image.RGBA
	screen := plain(0)
	for _, part := range decoded.Image {
		draw.Draw(screen, part.Rect, part, part.Rect.Min, draw.Over)
		shown = append(shown, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
	}
	return decoded, shown
}

func TestEveryFrameIsShownExactlyAndOnTime(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		var frames []frame
		var at time.Duration
		for range rapid.IntRange(1, 12).Draw(t, "frames") {
			img := colourful(rapid.SampledFrom([]int{1, 2, 5, 255, 256}).Draw(t, "colours"))
			img.Set(rapid.IntRange(0, 31).Draw(t, "x"), rapid.IntRange(0, 31).Draw(t, "y"), img.At(1, 0))
			frames = append(frames, frame{at, img})
			at += time.Duration(rapid.IntRange(20, 99).Draw(t, "ms")) * time.Millisecond
		}
		decoded, shown := replay(t, dir, at, frames...)
		i, ends := 0, time.Duration(decoded.Delay[0])*tick
		for n, f := range frames {
			for ends <= f.at+tick/2 {
				i++
				ends += time.Duration(decoded.Delay[i]) * tick
			}
			if !bytes.Equal(shown[i].Pix, f.img.Pix) {
				t.Fatalf("frame %d is not on show at %v", n, f.at)
			}
		}
		if i != len(shown)-1 || ends != at.Round(tick) {
			t.Fatalf("delays %v do not end at %v", decoded.Delay, at)
		}
	})
}

func TestOnlyChangesAreStored(t *testing.T) {
	dotted := plain(1)
	dotted.Set(3, 4, color.White)
	dotted.Set(6, 5, color.White)
	const s = time.Second
	decoded, _ := replay(t, t.TempDir(), 9*s, frame{5 * s, plain(1)}, frame{6 * s, plain(1)},
		frame{7 * s, plain(2)}, frame{7*s + time.Millisecond, dotted})
	if !slices.Equal(decoded.Delay, []int{200, 200}) || decoded.Image[1].Rect != image.Rect(3, 4, 7, 6) {
		t.Errorf("delays %v, second frame %v", decoded.Delay, decoded.Image[1].Rect)
	}
}

func TestALongStillDoesNotOverflow(t *testing.T) {
	decoded, _ := replay(t, t.TempDir(), (2*maxTicks+1)*tick, frame{0, plain(1)})
	if want := []int{maxTicks, maxTicks - 1, minTicks}; !slices.Equal(decoded.Delay, want) {
		t.Errorf("delays %v, want %v", decoded.Delay, want)
	}
}

func TestTooManyColoursComeCloseAndSpoilNoLaterFrame(t *testing.T) {
	many, few := colourful(1024), colourful(256)
	_, shown := replay(t, t.TempDir(), 2*time.Second, frame{0, many}, frame{time.Second, few})
	for i, want := range many.Pix {
		if got := shown[0].Pix[i]; max(got, want)-min(got, want) > 16 {
			t.Fatalf("byte %d is %d, want about %d", i, got, want)
		}
	}
	if !bytes.Equal(shown[1].Pix, few.Pix) {
		t.Error("the frame of 256 colours is not exact")
	}
}

func TestMemoryDoesNotGrowWithLength(t *testing.T) {
	g, err := NewGIF(os.DevNull)
	must(t, err)
	frames, at := []*image.RGBA{plain(1), plain(2)}, time.Duration(0)
	heapAfter := func(n int) int64 {
		for i := range n {
			at += time.Second
			must(t, g.Add(at, frames[i%2]))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(10)
	if grown := heapAfter(4000) - before; grown > 100<<10 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	must(t, g.Close(at))
}

func TestAFailedAnimationLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	g, err := NewGIF(filepath.Join(dir, "a.gif"))
	must(t, err)
	if g.Add(0, &image.RGBA{}) == nil || g.Close(0) == nil {
		t.Error("an animation of nothing was accepted")
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
