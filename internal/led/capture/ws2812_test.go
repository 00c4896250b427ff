package capture_test

import (
	"strings"
	"testing"

	"tetris/internal/led/capture"
	"tetris/internal/led/part"
)

func TestWS2812sAreCountedFromTheirFirstFrames(t *testing.T) {
	f := newTrace("1 ns", "Data").step("0d")
	for i := range 4 * 24 {
		f.stamp = 1000 + 1250*i
		f.step("1d").stamp += 400
		if i%24 == 4+8*(i/24) { // a dim green, red and blue, and then none
			f.stamp += 400
		}
		f.step("0d")
	}
	f.stamp += 100_000
	f.step("")
	for want, settings := range map[string][]capture.Setting{
		"GRB.":  nil,
		"RGB.":  {{"order", "rgb"}},
		"GR .B": {{"size", "2x2"}, {"layout", "snake-rows"}},
	} {
		c, warnings := play(t, f, capture.Options{Chip: part.WS2812, Settings: settings})
		if got := strings.Join(c.Text(), " "); got != want || warnings != nil {
			t.Errorf("got %q and %q, want %q", got, warnings, want)
		}
	}
}
