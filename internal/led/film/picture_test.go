package film_test

import (
	"bytes"
	"image"
	"image/draw"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tetris/internal/led/film"
	"tetris/internal/led/sim"
)

func painted(p *film.Picture, area image.Rectangle) *image.RGBA {
	img := image.NewRGBA(area)
	p.Paint(img)
	return img
}

func TestRepaintingWhatHasChangedGivesTheWholePicture(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		emitter := rapid.SampledFrom([]sim.Emitter{sim.LEDs, sim.Pixels, sim.Characters, sim.Segments}).Draw(t, "emitter")
		light := sim.NewLight(emitter, 2*sim.CellCols, sim.CellRows)
		sizes := slices.DeleteFunc(film.Sizes(light), func(s film.Size) bool { return s.X > 120 })
		size := rapid.SampledFrom(sizes).Draw(t, "size")
		room := image.Rectangle{Max: size.Add(image.Pt(5, 3))}
		newPicture := func() *film.Picture { return film.NewPicture(func() *sim.Light { return light }, size, room.Max) }
		picture := newPicture()
		shown := painted(picture, room)
		for range 4 {
			light.Dots[rapid.IntRange(0, len(light.Dots)-1).Draw(t, "dot")] = sim.RGB{R: rapid.SampledFrom([]uint8{255, 120, 0}).Draw(t, "red")}
			var changes []image.Rectangle
			picture.Update(func(r image.Rectangle) { changes = append(changes, r.Intersect(room)) })
			for _, r := range changes {
				draw.Draw(shown, r, painted(picture, r), r.Min, draw.Src)
			}
			if !bytes.Equal(shown.Pix, painted(newPicture(), room).Pix) {
				t.Fatalf("the picture is stale outside %v", changes)
			}
		}
	})
}

func TestAScreensPixelsStayExactAtAWholeScale(t *testing.T) {
	const scale = 3
	light := sim.NewLight(sim.Pixels, 20, 10)
	light.Set(7, 4, sim.RGB{R: 10, G: 200, B: 30})
	sizes := film.Sizes(light)
	size := sizes[slices.IndexFunc(sizes, func(s film.Size) bool { return s.X-s.Y == scale*(light.Cols-light.Rows) })]
	img := painted(film.NewPicture(func() *sim.Light { return light }, size, size.Point), image.Rectangle{Max: size.Point})
	if n := bytes.Count(img.Pix, []byte{10, 200, 30, 255}); n != scale*scale {
		t.Errorf("%d pixels have the dot's colour", n)
	}
}
