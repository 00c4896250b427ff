package sketch_test

import (
	"slices"
	"testing"

	"tetris/internal/led/sim"
	"tetris/internal/led/snapshot"
)

// The wiring is guessed by trying one moment several times, so no display may keep anything from a run that was undone.
func TestEveryDisplayGoesOnAlikeFromARestoredMoment(t *testing.T) {
	for _, c := range redrawings {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			running := powerOnRedrawing(t, c.file, c.part)
			film := func() (frames [][]sim.RGB) {
				for range 8 {
					running.RunUntil(running.Now() + 13*sim.Millisecond)
					frames = append(frames, slices.Clone(running.Displays[0].Light().Dots))
				}
				return frames
			}
			running.RunUntil(400 * sim.Millisecond)
			moment := snapshot.Take(running.Kernel, running.Hardware, running.Processor)
			first := film()
			moment.Restore()
			if again := film(); !slices.EqualFunc(first, again, slices.Equal) {
				t.Error("the pictures differ the second time")
			}
			if len(slices.CompactFunc(first, slices.Equal)) < 2 {
				t.Error("the picture is still, so the test shows nothing")
			}
		})
	}
}
