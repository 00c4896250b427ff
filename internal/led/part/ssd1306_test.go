package part_test

import (
	"testing"

	"tetris/internal/led/sim"
)

// upright turns an OLED on, with its columns and rows remapped as modules need.
const upright = "\xA1\xC8\xAF"

func (b *wiredBench) oledCommands(commands string) { b.write(0x3C, []byte("\x00"+commands)...) }

func (b *wiredBench) oledData(data string) { b.write(0x3C, []byte("\x40"+data)...) }

func TestWhereAnOLEDShowsItsRAM(t *testing.T) {
	const topRow, threeBytes = "\x01", "\x01\x01\x01"
	for _, c := range []struct {
		name, part, commands, data string
		want                       [][2]int
	}{
		{"off at power-on", "ssd1306", "", topRow, nil},
		{"not remapped", "ssd1306", "\xAF", topRow, [][2]int{{127, 63}}},
		{"page addressing wraps within the page", "ssd1306", upright + "\xB1\x0F\x17", "\x01\x80", [][2]int{{127, 8}, {0, 15}}},
		{"horizontal", "ssd1306", upright + "\x20\x00\x21\x05\x06\x22\x02\x03", threeBytes, [][2]int{{5, 16}, {6, 16}, {5, 24}}},
		{"vertical", "ssd1306", upright + "\x20\x01\x21\x05\x06\x22\x02\x04", threeBytes + topRow, [][2]int{{5, 16}, {6, 16}, {5, 24}, {5, 32}}},
		{"start line", "ssd1306", upright + "\x48", topRow, [][2]int{{0, 56}}},
		{"offset", "ssd1306", upright + "\xD3\x08", topRow, [][2]int{{0, 56}}},
		{"multiplex ratio", "ssd1306", upright + "\xA8\x2F", topRow, [][2]int{{0, 16}}},
		{"a 128x32 set-up lights every other row of 128x64", "ssd1306", upright + "\xA8\x1F\xDA\x02", "\x03", [][2]int{{0, 1}, {0, 3}}},
		{"sides swapped", "ssd1306", upright + "\xDA\x32", topRow, [][2]int{{0, 1}}},
		{"128x32", "ssd1306 size=128x32", upright + "\xA8\x1F\xDA\x02", "\x03", [][2]int{{0, 0}, {0, 1}}},
		{"72x40", "ssd1306 size=72x40", upright + "\xA8\x27\x0C\x11", topRow, [][2]int{{0, 0}}},
		{"64x48", "ssd1306 size=64x48", upright + "\xA8\x2F\x00\x12", topRow, [][2]int{{0, 0}}},
		{"the SH1106 hides two columns", "sh1106", upright, threeBytes, [][2]int{{0, 0}}},
		{"the SH1106 never wraps", "sh1106", upright + "\x01\x18", threeBytes + threeBytes, [][2]int{{127, 0}}},
	} {
		b := newWiredBench(t, c.part)
		b.oledCommands(c.commands)
		b.oledData(c.data)
		same(t, c.name, b.onPlaces(), c.want)
	}
}

func TestAnOLEDsEffectsLeaveItsRAMAlone(t *testing.T) {
	b := newWiredBench(t, "ssd1306")
	b.write(0x3C, 0x80, 0xA1, 0x80, 0xC8, 0xC0, 0x01, 0x00, 0xAF) // a control byte for each of the first three
	dim := b.light().At(0, 0)
	for _, c := range []struct {
		commands string
		lit      int
	}{{"\xA7", 128*64 - 1}, {"\xA6\xA5", 128 * 64}, {"\xA4\xAE", 0}, {"\xAF\xA0\x81\xFF", 1}} {
		b.oledCommands(c.commands)
		same(t, "lit pixels", litCount(b.light()), c.lit)
	}
	if bright := b.light().At(0, 0); bright.R <= dim.R {
		t.Errorf("contrast 7F gives %v, and FF gives %v", dim, bright)
	}
}

func TestAnSSD1306ScrollsByItself(t *testing.T) {
	// A frame is 54 clocks for each of 64 rows, at 370 kHz, and these steps are two frames.
	const step = 2 * 54 * 64 * sim.Second / 370_000
	for setUp, want := range map[string][][2]int{
		"\x26\x00\x00\x07\x00\x00\xFF":         {{3, 0}},
		"\x27\x00\x00\x07\x00\x00\xFF":         {{125, 0}},
		"\x26\x00\x01\x07\x07\x00\xFF":         {{0, 0}},
		"\xA3\x00\x10\x29\x00\x00\x07\x07\x02": {{3, 10}},
	} {
		b := newWiredBench(t, "ssd1306")
		b.oledCommands(upright)
		b.oledData("\x01")
		b.oledCommands(setUp + "\x2F")
		b.wait(step)
		b.light()
		b.wait(2 * step)
		same(t, "after three steps", b.onPlaces(), want)
	}
}

func TestSelectAndResetOnSPI(t *testing.T) {
	b := newWiredBench(t, "ssd1306 din=11 clk=13 dc=9 cs=10 reset=8")
	cs, reset := b.Net("D10"), b.Net("D8")
	reset.Drive(sim.High)
	b.shift(0, 3)
	cs.Drive(sim.High)
	b.spi(true, 0xFF)
	cs.Drive(sim.Low)
	b.spi(false, []byte(upright)...)
	b.spi(true, 0x02)
	same(t, "after a partial byte and a byte for another chip", b.onPlaces(), [][2]int{{0, 1}})
	reset.Drive(sim.Low)
	b.spi(false, 0xAF)
	same(t, "in reset", b.onPlaces(), nil)
}

func TestPCD8544(t *testing.T) {
	b := newWiredBench(t, "pcd8544 din=11 clk=13 dc=9")
	b.spi(false, 0x20, 0x0C, 0x80|83, 0x45)
	b.spi(true, 0x80, 0x01)
	same(t, "with no voltage", b.onPlaces(), nil)
	b.spi(false, 0x21, 0xB8, 0x22, 0x80|7, 0x45)
	b.spi(true, 0x01, 0x01)
	same(t, "after wrapping across and down", b.onPlaces(), [][2]int{{0, 0}, {8, 0}, {7, 40}, {83, 47}})
	for command, on := range map[byte]int{0x0D: 84*48 - 4, 0x09: 84 * 48, 0x08: 0} {
		b.spi(false, command)
		same(t, "dark pixels", len(b.onPlaces()), on)
	}
}
