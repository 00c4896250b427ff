package part_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// shield works a screen on eight pins, 2 to 9.
type shield struct {
	*wiredBench
	bus        []*sim.Wire
	wr, rd, dc *sim.Wire
}

func newShield(tb testing.TB, kind string) *shield {
	s := &shield{wiredBench: newWiredBench(tb, kind+" data=2,3,4,5,6,7,8,9 rd=A0 wr=A1 dc=A2")}
	for i := range 8 {
		s.bus = append(s.bus, s.Net("D"+strconv.Itoa(2+i)))
	}
	s.rd, s.wr, s.dc = s.Net("A0"), s.Net("A1"), s.Net("A2")
	s.rd.Drive(sim.High)
	s.wr.Drive(sim.High)
	return s
}

func (s *shield) put(isData bool, value byte) {
	s.dc.Drive(sim.LevelOf(isData))
	for i, w := range s.bus {
		w.Drive(sim.LevelOf(value>>i&1 != 0))
	}
	pulse(s.wr)
}

func (s *shield) command(code byte, parameters ...byte) {
	s.put(false, code)
	for _, p := range parameters {
		s.put(true, p)
	}
}

func (s *shield) get() (value byte) {
	s.dc.Drive(sim.High)
	for _, w := range s.bus {
		w.Drive(sim.Floating)
	}
	s.rd.Drive(sim.Low)
	for i, w := range s.bus {
		if w.Level() == sim.High {
			value |= 1 << i
		}
	}
	s.rd.Drive(sim.High)
	return value
}

func (s *shield) ask(code byte, count int) (answer string) {
	s.command(code)
	for range count {
		answer += fmt.Sprintf("%02X", s.get())
	}
	return answer
}

func (s *shield) setUp(madctl byte) {
	s.command(0x11)
	s.wait(120 * sim.Millisecond)
	s.command(0x3A, 0x55)
	s.command(0x36, madctl)
	s.command(0x29)
}

// window sets a window that is two pixels wide.
func (s *shield) window(x, y, height int) {
	const width = 2
	s.command(0x2A, byte(x>>8), byte(x), byte((x+width-1)>>8), byte(x+width-1))
	s.command(0x2B, byte(y>>8), byte(y), byte((y+height-1)>>8), byte(y+height-1))
}

func TestEachTFTIsDrawnOnAndReadThroughEightPins(t *testing.T) {
	for _, c := range []struct {
		kind            string
		upright         byte
		width, height   int
		id, id4, pixels string
	}{
		{"st7735", 0xC0, 128, 160, "007C89F0", "00000000", "00FC000000FC00"},
		{"st7789", 0xC0, 240, 320, "00858552", "00000000", "00FC000000FC00"},
		{"ili9163", 0x08, 128, 128, "00548066", "00916300", "00FC000000FC00"},
		{"ili9341", 0x48, 240, 320, "00000000", "00009341", "00FC000000FC00"},
		{"ili9486", 0x48, 320, 480, "00548066", "00009486", "00F80007E0F800"},
	} {
		s := newShield(t, c.kind)
		same(t, c.kind, []string{s.ask(0x04, 4), s.ask(0xD3, 4), s.ask(0x0A, 2)}, []string{c.id, c.id4, "0008"})
		s.setUp(c.upright)
		if c.kind == "st7789" {
			s.command(0x21)
		}
		s.window(c.width-2, c.height-1, 1)
		s.command(0x2C, 0xF8, 0x00, 0x07, 0xE0)
		light := s.light()
		same(t, c.kind, []int{light.Cols, light.Rows, litCount(light)}, []int{c.width, c.height, 2})
		same(t, c.kind, light.Dots[len(light.Dots)-2:], []sim.RGB{{R: 255}, {G: 255}})
		same(t, c.kind, []string{s.ask(0x2E, 7), s.ask(0x0A, 2), s.ask(0x0C, 2)}, []string{c.pixels, "009C", "0055"})
		s.warned(t)
	}
}

func TestWindowsPastTheRAM(t *testing.T) {
	s := newShield(t, "ili9341")
	s.setUp(0x48)
	s.window(239, 0, 2)
	s.command(0x2C, 0xFF, 0xFF, 0xFF, 0xFF)
	s.command(0x3C, 0xFF, 0xFF)
	same(t, "an overhang", s.onPlaces(), [][2]int{{239, 0}, {239, 1}})
	s.warned(t)
	s.window(240, 0, 2)
	s.command(0x2C, 0)
	s.warned(t, "ILI9341: window x 240..241 y 0..1 is backwards or outside the RAM")

	s = newShield(t, "ili9163")
	s.setUp(0x08)
	s.window(127, 0, 2)
	s.command(0x2C, 0xFF, 0xFF, 0xFF, 0xFF)
	same(t, "a window that is cut", s.onPlaces(), [][2]int{{127, 0}, {127, 1}})
}

func TestATFTAnswersOnMISO(t *testing.T) {
	b := newWiredBench(t, "st7789 din=11 clk=13 miso=12 dc=9 cs=10")
	ask := func(code byte, bits int) (answer uint32) {
		b.Net("D10").Drive(sim.Low)
		b.spi(false, code)
		b.Net("D9").Drive(sim.High)
		for range bits {
			answer <<= 1
			if b.Net("D12").High() {
				answer |= 1
			}
			b.shift(0, 1)
		}
		b.Net("D10").Drive(sim.High)
		return answer
	}
	same(t, "the ID after its dummy clock", ask(0x04, 25), 0x858552)
	same(t, "the last byte of the ID", ask(0xDC, 8), 0x52)
	same(t, "MISO while the screen is not selected", b.Net("D12").Level(), sim.Floating)
	b.warned(t)
}

// Light redraws only what has been written since it was last called, whereas Pixel keeps nothing.
func checkLightAgainstPixels(t *testing.T, s *shield) {
	t.Helper()
	screen, light := s.Chips[0].Model.(*part.TFT), s.light()
	for i, dot := range light.Dots {
		if want := screen.Pixel(i%light.Cols, i/light.Cols); dot != want {
			t.Fatalf("the light at %d,%d is %v, want %v", i%light.Cols, i/light.Cols, dot, want)
		}
	}
}

func TestATFTsLightKeepsUpWithItsRAM(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, panel := range []string{"128x160", "160x128", "128x128", "160x80", "ram"} {
		s := newShield(t, "st7735 panel="+panel)
		s.setUp(0)
		for round := range 40 {
			if round%8 == 7 {
				s.command(0x36, byte(rng.Uint32()))
			}
			s.window(rng.IntN(120), rng.IntN(120), 2)
			s.command(0x2C, 1, 2, 3, 4, 5, 6, 7, 8)
			checkLightAgainstPixels(t, s)
		}
	}
}

func FuzzTFT(f *testing.F) {
	for kind := range byte(5) {
		f.Add(kind, []byte{0, 0x2A, 1, 1, 1, 9, 1, 255, 1, 255, 0, 0x3C, 1, 7, 1, 7, 0, 0x2E, 2, 0, 2, 0, 3, 0, 0, 0x37, 1, 1, 1, 1, 0, 0x3E, 2, 0})
	}
	f.Fuzz(func(t *testing.T, kind byte, steps []byte) {
		s := newShield(t, []string{"st7735", "st7789", "ili9163", "ili9341", "ili9486"}[kind%5])
		s.setUp(0x20)
		for ; len(steps) >= 2; steps = steps[2:] {
			switch steps[0] % 4 {
			case 0, 1:
				s.put(steps[0]%4 == 1, steps[1])
			case 2:
				s.get()
			default:
				s.light()
			}
		}
		checkLightAgainstPixels(t, s)
	})
}

func TestATFTWithNoCSTakesAClockThatIdlesHigh(t *testing.T) {
	b := newWiredBench(t, "st7789 din=11 clk=13 dc=9")
	b.Net("D9").Drive(sim.High)
	pulse(b.clock)
	b.clock.Drive(sim.Low)
	b.spi(false, 0x11)
	same(t, "the traffic", b.Chips[0].Traffic(), []string{"0.000 ms  11 SLPOUT"})
}
