package part_test

import (
	"testing"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

var (
	black = sim.RGB{}
	red   = sim.RGB{R: 255}
	green = sim.RGB{G: 255}
	blue  = sim.RGB{B: 255}
)

var st7735 = part.ControllerOf(part.ST7735)

type screen struct {
	*bench
	*part.TFT
	dc, cs, reset *sim.Wire
}

func newScreen(panel part.Panel) *screen {
	s := &screen{bench: newBench()}
	s.dc, s.cs, s.reset = s.wire("DC", sim.Low), s.wire("CS", sim.Low), s.wire("RESET", sim.High)
	s.TFT = part.NewTFT(&s.Kernel, st7735, part.TFTPins{Clock: s.clock, Data: s.data, DC: s.dc, CS: s.cs, Reset: s.reset}, panel)
	return s
}

// readyScreen is the tft board's, set up.
func readyScreen() *screen {
	s := newScreen(part.Landscape160x128())
	s.send(0x36, 0x60)
	s.send(0x3A, 0x55)
	s.send(0x2A, 0, 0, 0, 159)
	s.send(0x2B, 0, 0, 0, 127)
	s.turnOn()
	return s
}

func (s *screen) turnOn() {
	s.send(0x11)
	s.wait(120 * sim.Millisecond)
	s.send(0x29)
}

func (s *screen) send(command byte, parameters ...byte) {
	s.dc.Drive(sim.Low)
	s.shift(uint64(command), 8)
	s.more(parameters...)
}

func (s *screen) more(parameters ...byte) {
	s.dc.Drive(sim.High)
	for _, p := range parameters {
		s.shift(uint64(p), 8)
	}
}

func (s *screen) row(x, y, n int) (colours []sim.RGB) {
	for i := range n {
		colours = append(colours, s.Pixel(x+i, y))
	}
	return colours
}

func TestST7735NeedsBothSleepOutAndDisplayOn(t *testing.T) {
	s := newScreen(st7735.WholeRAM(0))
	same(t, "at power-on", s.Registers(),
		[]string{"madctl 00 colmod 06 sleep in display off inversion off window x 0..131 y 0..161", "written nothing"})
	s.send(0x2C, 0xFC, 0, 0, 0, 0xFC, 0)
	s.warned(t, "pixels sent to a sleeping display")
	for _, step := range []struct {
		command byte
		want    sim.RGB
	}{{0x29, black}, {0x11, red}, {0x28, black}, {0x29, red}, {0x10, black}, {0x21, black}} {
		s.wait(120 * sim.Millisecond)
		s.send(step.command)
		same(t, "the pixel", s.Pixel(0, 0), step.want)
	}
	s.warned(t)
}

func TestST7735ColourDepths(t *testing.T) {
	for colmod, data := range map[byte][]byte{
		0x05: {0xF8, 0x00, 0x07, 0xE0, 0x00, 0x1F, 0x84, 0x10},
		0x55: {0xF8, 0x00, 0x07, 0xE0, 0x00, 0x1F, 0x84, 0x10},
		0x66: {0xFC, 0x03, 0x03, 0x00, 0xFF, 0x00, 0x00, 0x00, 0xFC, 0x80, 0x80, 0x80},
		0x03: {0xF0, 0x00, 0xF0, 0x00, 0xF8, 0x88},
	} {
		s := readyScreen()
		s.send(0x3A, colmod)
		s.send(0x2C, data...)
		grey := map[byte]sim.RGB{5: {R: 132, G: 130, B: 132}, 6: {R: 130, G: 130, B: 130}, 3: {R: 136, G: 136, B: 136}}
		same(t, "pixels", s.row(0, 0, 5), []sim.RGB{red, green, blue, grey[colmod&7], black})
		s.warned(t)
	}
	s := readyScreen()
	s.send(0x3A, 0x50)
	s.warned(t, "COLMOD 50")
}

func TestST7735FillsItsWindowAndWraps(t *testing.T) {
	s := readyScreen()
	s.send(0x2A, 0, 150, 0, 151)
	s.send(0x2B, 0, 7, 0, 8)
	s.send(0x2C, 0xFF, 0xFF, 0x07, 0xE0, 0x00, 0x1F, 0xF8, 0x00, 0xF8, 0x00)
	same(t, "first row", s.row(149, 7, 4), []sim.RGB{black, red, green, black})
	same(t, "second row", s.row(149, 8, 4), []sim.RGB{black, blue, red, black})
	s.send(0x2C, 0x00, 0x1F, 0xFF)
	same(t, "2C starts again", s.row(150, 7, 2), []sim.RGB{blue, green})
	same(t, "written", s.Registers()[1], "written x 150..151 y 7..8 = mixed (address space); the rest never written")
	s.warned(t)

	s.send(0x2A, 0, 161, 1, 0)
	s.send(0x2C, 1, 1, 1, 1)
	s.warned(t, "window x 161..256 y 7..8 is backwards or outside the RAM, which is x 0..161 y 0..131")
	same(t, "written", s.Registers()[1], "written 5 pixels within x 150..161 y 7..8 = mixed (address space); the rest never written")
}

func TestST7735Framing(t *testing.T) {
	s := readyScreen()
	s.send(0x2C, 0xF8)
	s.shift(0xFF, 3)
	s.cs.Drive(sim.High)
	s.warned(t, "CS rose after 3 bits")
	s.send(0x28)
	s.cs.Drive(sim.Low)
	s.more(0x00)
	same(t, "CS high drops bits but not the command", s.Pixel(0, 0), red)

	s.dc.Drive(sim.Low)
	s.shift(0x07>>1, 7)
	s.dc.Drive(sim.High)
	s.shift(1, 1)
	s.more(0xE0)
	same(t, "DC counts at the eighth bit", s.Pixel(1, 0), green)

	s.send(0xB1, 0x28, 0x2C, 0xFF, 0xFF)
	same(t, "an unknown command ends a write and is skipped", s.row(0, 0, 3), []sim.RGB{red, green, black})
	same(t, "traffic", s.Traffic()[5:], []string{"120.000 ms  29 DISPON", "120.000 ms  2C RAMWR 4 bytes", "120.000 ms  B1 FRMCTR1 28 2C FF FF"})
}

func TestST7735SteersWrites(t *testing.T) {
	// Where the address (1, 2) lands in the RAM.
	for madctl, want := range map[byte][2]int{
		0x00: {1, 2}, 0x40: {130, 2}, 0x80: {1, 159}, 0xC0: {130, 159},
		0x20: {2, 1}, 0x60: {129, 1}, 0xA0: {2, 160}, 0xE0: {129, 160},
	} {
		s := newScreen(st7735.WholeRAM(0))
		s.turnOn()
		s.send(0x36, madctl)
		s.send(0x2A, 0, 1, 0, 1)
		s.send(0x2B, 0, 2, 0, 2)
		s.send(0x2C, 0xFC, 0, 0)
		s.send(0x36, ^madctl&0xE0) // which moves nothing already written
		if got := s.Light().At(want[0], want[1]); got != red || litCount(s.Light()) != 1 {
			t.Errorf("MADCTL %02X: %v is %v", madctl, want, got)
		}
	}
}

func TestST7735SwapsAndInvertsWhatIsAlreadyWritten(t *testing.T) {
	s := readyScreen()
	s.send(0x2C, 0xF8, 0x00)
	s.send(0x36, 0x68)
	same(t, "BGR", s.Pixel(0, 0), blue)
	s.send(0x21)
	same(t, "inverted", s.Light().At(0, 0), sim.RGB{R: 255, G: 255})
	s.send(0x20)
	same(t, "and back", s.Pixel(0, 0), blue)
}

func TestST7735GlassIsAWindowOnTheRAM(t *testing.T) {
	s := newScreen(part.Square128x128())
	s.Wake()
	s.send(0x2A, 0, 2, 0, 129)
	s.send(0x2B, 0, 3, 0, 130)
	s.send(0x2C, 0xF8, 0x00)
	same(t, "the corner", s.Pixel(0, 0), red)
	same(t, "the guess", s.LikelyPanel().String(), "128x128+2+3@C8")
	s.send(0x2A, 0, 131, 0, 131)
	s.send(0x2C, 0xF8, 0x00)
	same(t, "lit after a write behind the frame", litCount(s.Light()), 1)
	same(t, "the next guess", s.LikelyPanel(), st7735.WholeRAM(0xC8))
}

func TestST7735Resets(t *testing.T) {
	s := readyScreen()
	s.send(0x21)
	s.send(0x01)
	same(t, "software reset", s.Registers()[0], "madctl 60 colmod 55 sleep in display off inversion off window x 0..161 y 0..131")
	s.reset.Drive(sim.Low)
	s.send(0x29)
	s.warned(t, "the reset pin is low")
	same(t, "reset pin", s.Registers()[0], "madctl 00 colmod 06 sleep in display off inversion off window x 0..131 y 0..161")
}

func TestST7735WarnsOfHasteButObeys(t *testing.T) {
	s := newScreen(part.Landscape160x128())
	s.send(0x01)
	s.wait(5 * sim.Millisecond)
	s.send(0x11)
	s.wait(120*sim.Millisecond - sim.Microsecond)
	s.send(0x29)
	s.send(0x20)
	s.warned(t, "at 5.000 ms: ST7735: command 11 comes 5.000 ms after 01", "command 29 comes 119.999 ms after 11")
	same(t, "running", s.Running(), true)
}

func TestST7735AllocatesNothing(t *testing.T) {
	s := readyScreen()
	pixels := make([]byte, 1000)
	same(t, "allocations", testing.AllocsPerRun(20, func() {
		s.send(0x2A, 0, 1, 0, 9)
		s.send(0x2C, 1, 2, 3)
		s.Receive(pixels, s.Now(), 1)
		s.Light()
	}), 0)
}
