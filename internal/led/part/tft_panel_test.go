package part_test

import (
	"testing"
)

func panelScreen(t *testing.T, name string) *screen {
	t.Helper()
	panel, err := st7735.ParsePanel(name)
	if err != nil {
		t.Fatal(err)
	}
	s := newScreen(panel)
	s.Wake()
	return s
}

func (s *screen) plot(x, y byte) {
	s.send(0x2A, 0, x, 0, x)
	s.send(0x2B, 0, y, 0, y)
	s.send(0x2C, 0xF8, 0x00)
}

// The offsets are those that Adafruit's library uses for each rotation.
func TestEachRotationStartsAtACornerOfThePanel(t *testing.T) {
	for name, offsets := range map[string][4][2]byte{
		"blacktab": {},
		"redtab":   {},
		"greentab": {{2, 1}, {1, 2}, {2, 1}, {1, 2}},
		"128x128":  {{2, 3}, {3, 2}, {2, 1}, {1, 2}},
	} {
		for i, madctl := range []byte{0xC0, 0xA0, 0x00, 0x60} {
			s := panelScreen(t, name)
			s.send(0x36, madctl)
			s.plot(offsets[i][0], offsets[i][1])
			right, bottom := s.Light().Cols-1, s.Light().Rows-1
			corners := [][2]int{{0, 0}, {right, 0}, {right, bottom}, {0, bottom}}
			same(t, name, litPlaces(s.Light()), corners[i:i+1])
		}
	}
}

func TestIPSGlassNeedsInversion(t *testing.T) {
	s := panelScreen(t, "160x80")
	s.plot(1, 26)
	same(t, "inverted", s.Pixel(0, 0), red)
	s.send(0x20)
	same(t, "lit without", litCount(s.Light()), 160*80)
}

func TestScrollingRollsOnlyItsBand(t *testing.T) {
	s := panelScreen(t, "128x160+0+0@00/128x160")
	for x, y := range []byte{9, 10, 15, 150} {
		s.plot(byte(x), y)
	}
	s.send(0x33, 0, 10, 0, 140, 0, 10)
	s.send(0x37, 0, 13)
	same(t, "scrolled by 3", litPlaces(s.Light()), [][2]int{{0, 9}, {2, 12}, {1, 147}, {3, 150}})
	same(t, "one pixel", s.Pixel(2, 12), red)
	s.send(0x36, 0x10)
	same(t, "from the bottom", litPlaces(s.Light()), [][2]int{{0, 9}, {1, 13}, {2, 18}, {3, 150}})
	s.send(0x33, 0, 0, 0xFF, 0xFF, 0, 0)
	s.send(0x37, 0x10, 0)
	same(t, "lit past the RAM", litCount(s.Light()), 0)
	s.send(0x13)
	same(t, "normal mode", litPlaces(s.Light()), [][2]int{{0, 9}, {1, 10}, {2, 15}, {3, 150}})
}
