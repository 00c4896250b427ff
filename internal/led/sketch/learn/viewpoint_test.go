package learn

import (
	"testing"

	"tetris/internal/led/part"
	"tetris/internal/testkit"
)

// barAt is a picture of four modules in a row, with a bar that has fallen some cells from their right end, along a wall.
func barAt(fallen int) frame {
	const cols, rows = 32, 8
	dots := make([]byte, cols*rows)
	dots[cols-1-fallen], dots[2*cols-1-fallen] = 1, 1
	return frame{picture: picture{cols, rows, dots}}
}

// If the chain is folded back on itself, the leap between its ends looks like a short step.
func TestLeapsBetweenTheTopAndTheFootDoNotFoldAChain(t *testing.T) {
	modules := part.MAX7219.On(nil)
	testkit.Must(t, modules.Set("chain", "4"))
	testkit.Must(t, modules.Set("layout", "fc16"))
	var frames []frame
	for fallen := range 32 {
		frames = append(frames, barAt(fallen))
	}
	for range 6 { // a new piece appears, and is dropped
		frames = append(frames, barAt(0), barAt(31))
	}
	viewpoints := viewpointsOf(0, modules)
	judge(viewpoints, film{frames})
	if best, lead := likeliest(viewpoints, 0); best.arrangement != nil || lead < 1 {
		t.Errorf("the likeliest of %d layouts is %+v, by %d; want the straight one", len(viewpoints), best.arrangement, lead)
	}
}
