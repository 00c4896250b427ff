package part_test

import (
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// pulsesOf gives the times of each bit's pulse, from a time on, and returns when the frame has been shown.
func pulsesOf(at sim.Time, frame []byte, pulse func(roseAt, fellAt sim.Time)) sim.Time {
	for i := range 8 * len(frame) {
		pulse(at, at+375+sim.Time(frame[i/8]>>(7-i%8)&1)*400)
		at += 1250
	}
	return at + 60*sim.Microsecond
}

// sendPixels sends a frame on pin 6.
func (b *wiredBench) sendPixels(frame ...byte) {
	b.AdvanceTo(pulsesOf(b.Now(), frame, func(roseAt, fellAt sim.Time) {
		b.AdvanceTo(roseAt)
		b.Net("D6").Drive(sim.High)
		b.AdvanceTo(fellAt)
		b.Net("D6").Drive(sim.Low)
	}))
}

func (b *wiredBench) letters() string { return strings.Join(b.picture(), " ") }

// sixColours are green, red, blue, yellow, cyan and magenta in the usual order of bytes, all dim.
var sixColours = []byte{40, 0, 0, 0, 40, 0, 0, 0, 1, 9, 9, 0, 40, 0, 40, 0, 40, 40}

func TestWS2812Layouts(t *testing.T) {
	for settings, want := range map[string]string{
		"size=6":                        "GRBYCM",
		"size=4":                        "GRBY",
		"size=8":                        "GRBYCM..",
		"size=6 order=rgb":              "RGBYMC",
		"size=6 order=brg":              "BRGMCY",
		"size=3x2":                      "GRB YCM",
		"size=3x2 layout=snake-rows":    "GRB MCY",
		"size=3x2 layout=columns":       "GBC RYM",
		"size=3x2 layout=snake-columns": "GYC RBM",
		"size=3x2 start=top-right":      "BRG MCY",
		"size=3x2 start=bottom-left":    "YCM GRB",
		"size=3x2 rotate=90":            "YG CR MB",
		"size=3x2 start=bottom-right layout=snake-columns": "MBR CYG",
	} {
		b := newWiredBench(t, "ws2812 din=6 "+settings)
		b.sendPixels(sixColours...)
		same(t, settings, b.letters(), want)
		b.warned(t)
	}
}

func TestWS2812ShowsAFrameOnlyOnceItHasEnded(t *testing.T) {
	b := newWiredBench(t, "ws2812 din=6 size=2 order=grbw")
	b.sendPixels(0, 40, 0, 0, 0, 0, 0, 5)
	same(t, "red and white", b.letters(), "R#")
	if red := b.light().At(0, 0); red.R < 176 {
		t.Errorf("40 of 255 is as dim as %v", red)
	}
	b.wave(b.Net("D6"), 800, 450, 32)
	same(t, "during the next frame", b.letters(), "R#")
	b.wait(50 * sim.Microsecond)
	same(t, "after it", b.letters(), "##")
	same(t, "registers", b.Chips[0].Registers(), []string{"led 0 grbw FFFFFFFF 00000005"})
	b.sendPixels(0, 0, 0)
	b.sendPixels(0, 0, 0)
	same(t, "after too few bytes", b.letters(), "##")
	b.warned(t, "a frame of 24 bits ends within an LED, which takes 32")
}

func TestADitheredWS2812IsSteady(t *testing.T) {
	b := newWiredBench(t, "ws2812 din=6 size=2")
	var first []sim.RGB
	for frame := range 40 {
		var extra byte
		if frame%8 == 0 {
			extra = 1
		}
		b.sendPixels(extra, 0, 0, 1+extra, 3, 0)
		b.wait(5 * sim.Millisecond)
		if frame == 0 {
			first = slices.Clone(b.light().Dots)
		}
		same(t, "the light", b.light().Dots, first)
	}
	b.sendPixels(0, 0, 0, 0, 0, 0)
	same(t, "once the second LED is turned off", b.letters()[1:], ".")
	b.wait(part.Persistence)
	same(t, "once the frames stop", b.letters(), "..")
}

func TestWS2812AllocatesNothing(t *testing.T) {
	b := newWiredBench(t, "ws2812 din=6 size=3x2 rotate=90")
	same(t, "allocations", testing.AllocsPerRun(20, func() {
		b.sendPixels(sixColours...)
		b.light()
	}), 0)
}

func TestTheLayoutOfWS2812sIsToldFromTheirPictures(t *testing.T) {
	// Each scene says whether an LED is lit in a frame.
	piece := func(x, y, frame int) bool { return y == frame && x >= 3 && x <= 5 || y == frame+1 && x == 3 }
	banner := func(x, y, frame int) bool { return y > 0 && ((x+frame)*(x+frame)/7+y/3)%3 == 0 }
	dot := func(x, y, frame int) bool { return x+8*y == frame }
	chase := func(x, _, frame int) bool { return (x+frame)%3 == 0 }
	wipe := func(x, _, frame int) bool { return x <= 3*frame }
	for _, c := range []struct {
		settings string
		lit      func(x, y, frame int) bool
	}{
		{"size=10x20", piece},
		{"size=16x16 layout=snake-rows", piece},
		{"size=8x32 layout=snake-rows start=bottom-left", piece},
		{"size=10x20 layout=snake-columns start=bottom-left", piece},
		{"size=12x16 layout=columns", piece},
		{"size=32x8 layout=snake-columns", banner},
		{"size=8x8", dot},
		{"size=60", chase},
		{"size=60", wipe},
	} {
		b := newWiredBench(t, "ws2812 din=6 "+c.settings)
		want := b.Chips[0].Options.(*part.WS2812Options)
		// Lighting each LED in turn shows where it is.
		var places [][2]int
		for led := range want.Width * want.Height {
			frame := make([]byte, 3*led+3)
			frame[3*led] = 9
			b.sendPixels(frame...)
			places = append(places, b.onPlaces()...)
		}
		var watcher part.PulseWatcher
		var now sim.Time
		for frame := range 14 {
			var sent []byte
			for _, at := range places {
				sent = append(sent, 0, 0, 0)
				if c.lit(at[0], at[1], frame) {
					sent[len(sent)-1] = 20
				}
			}
			now = pulsesOf(now, sent, watcher.Pulse) + 100*sim.Millisecond
		}
		guess, _ := watcher.Guess(now)
		if guess.Options == nil || *guess.Options != *want {
			t.Errorf("%s is taken for %+v", c.settings, guess.Options)
		}
	}
}

func FuzzWS2812(f *testing.F) {
	f.Add(slices.Repeat([]byte{6, 14, 13, 7}, 40))
	f.Add(slices.Repeat(append(slices.Repeat([]byte{6, 14, 13, 7, 6, 14}, 8*16), 6, 255), 2))
	f.Fuzz(func(t *testing.T, times []byte) {
		b := newWiredBench(t, "ws2812 din=6 size=3x2 order=grbw")
		var watcher part.PulseWatcher
		for pair := range slices.Chunk(times[:len(times)&^1], 2) {
			high, low := 62*sim.Time(pair[0]), 62*sim.Time(pair[1])<<(pair[1]/32)
			watcher.Pulse(b.Now(), b.Now()+high)
			b.wave(b.Net("D6"), high, low, 1)
		}
		same(t, "registers", len(b.Chips[0].Registers()), 1)
		same(t, "LEDs", len(b.light().Dots), 6)
		if guess, found := watcher.Guess(b.Now() + sim.Second); found {
			newWiredBench(t, "ws2812 din=6"+guess.Options.Folding.Settings())
		}
	})
}
