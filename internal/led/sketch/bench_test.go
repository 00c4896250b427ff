package sketch_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"tetris/internal/led/board"
	"tetris/internal/led/film"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/testkit/avrtest"
)

// redrawings are programs in testdata/redraw, each of which redraws one display without pause.
var redrawings = []struct{ name, file, part string }{
	{"max7219", "max7219.c", "max7219 din=11 clk=13 cs=10 chain=4"},
	{"st7735", "tft.c", "st7735 din=11 clk=13 dc=9 cs=10"},
}

// BenchmarkRedrawing runs a simulated second at a time, and takes the light as often as a GIF does.
func BenchmarkRedrawing(b *testing.B) {
	for _, c := range redrawings {
		b.Run(c.name, func(b *testing.B) {
			running := powerOnRedrawing(b, c.file, c.part)
			var now sim.Time
			runSecond := func() {
				for range sim.Second / film.FrameTime {
					now += film.FrameTime
					running.Processor.RunUntil(now)
					running.Displays[0].Light()
				}
			}
			runSecond()
			light := running.Displays[0].Light()
			if !slices.ContainsFunc(light.Dots, func(dot sim.RGB) bool { return dot != light.Background }) {
				b.Fatal("the display is blank")
			}
			b.ReportAllocs()
			for b.Loop() {
				runSecond()
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "×real-time")
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-in-process")
		})
	}
}

func powerOnRedrawing(b *testing.B, file, part string) *board.Instance {
	b.Helper()
	s := sketch.New(avrtest.Compile(b, "atmega328p", fmt.Sprintf("#include %q\n", "redraw/"+file)))
	if err := s.Add(part); err != nil {
		b.Fatal(err)
	}
	if err := s.Load(b.Context()); err != nil {
		b.Fatal(err)
	}
	design, err := s.NewBoard()
	if err != nil {
		b.Fatal(err)
	}
	running := design.PowerOn(board.Options{})
	running.OnWarning = func(w sim.Warning) { b.Fatal(w) }
	return running
}
