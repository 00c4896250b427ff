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
	{"hc595", "max7219.c", "hc595 din=11 clk=13 latch=10 chain=8"},
	{"st7735", "tft.c", "st7735 din=11 clk=13 dc=9 cs=10"},
	{"ili9341", "tft.c", "ili9341 din=11 clk=13 miso=12 dc=9 cs=10"},
	{"ili9486-parallel", "tft_parallel.c", "ili9486 data=8,9,2,3,4,5,6,7 wr=A1 dc=A2"},
	{"ws2812", "ws2812.c", "ws2812 din=6 size=16x16"},
	{"hub75", "hub75.c", "hub75 r1=2 g1=3 b1=4 r2=5 g2=6 b2=7 a=A0 b=A1 c=A2 d=A3 clk=8 lat=10 oe=9 size=64x32"},
	{"ssd1306", "oled.c", "ssd1306"},
	{"ssd1306-spi", "oled_spi.c", "ssd1306 din=11 clk=13 dc=9 cs=10"},
	{"sh1106-plain-pins", "oled_pins.c", "sh1106 sda=2 scl=3"},
	{"pcd8544", "pcd8544.c", "pcd8544 din=11 clk=13 dc=9 cs=10"},
	{"hd44780", "lcd.c", "hd44780 rs=2 e=3 d4=4 d5=5 d6=6 d7=7"},
	{"hd44780-i2c", "lcd_backpack.c", "hd44780"},
	{"ht16k33", "ht16k33.c", "ht16k33"},
	{"tm1637", "tm1637.c", "tm1637 dio=2 clk=3"},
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

func powerOnRedrawing(b testing.TB, file, part string) *board.Instance {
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
