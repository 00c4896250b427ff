package part_test

import (
	"fmt"
	"strings"
	"testing"

	"tetris/internal/led/board"
	"tetris/internal/led/sim"
)

const (
	fourBitLCD  = "hd44780 rs=9 rw=10 e=8 d4=4 d5=5 d6=6 d7=7 "
	eightBitLCD = fourBitLCD + "d0=0 d1=1 d2=2 d3=3 "
	// lcdSetUp is for eight bits and two lines.
	lcdSetUp = "\x38\x0C\x01\x06"
)

// strobe puts a byte on pins 0 to 7, and pulses E.
func (b *wiredBench) strobe(rs bool, bus byte) {
	b.Net("D9").Drive(sim.LevelOf(rs))
	b.Net("D8").Drive(sim.High)
	for i := range 8 {
		b.Net(fmt.Sprint("D", i)).Drive(sim.LevelOf(bus>>i&1 != 0))
	}
	b.Net("D8").Drive(sim.Low)
}

// lcdWrites sends instructions and text in turn, on eight bits.
func (b *wiredBench) lcdWrites(turns ...string) {
	for i, turn := range turns {
		for _, value := range []byte(turn) {
			b.strobe(i%2 == 1, value)
			b.wait(2 * sim.Millisecond)
		}
	}
}

func TestWhatACharacterLCDShows(t *testing.T) {
	for _, c := range []struct {
		name, size string
		turns      []string
		want       string
	}{
		{"off at power-on", "8x2", []string{"", "text"}, "|        ||        |"},
		{"the font's differences from ASCII", "8x2", []string{lcdSetUp, "a#\\~\xDF\xFF", "\xC1", "end"}, "|a#¥→°█  || end    |"},
		{"one line leads to the next", "8x2", []string{lcdSetUp + "\xA7", "abc"}, "|        ||bc      |"},
		{"one-line mode", "8x2", []string{"\x30\x0C", "a", "\xC0", "b"}, "|a       ||        |"},
		{"leftwards", "8x2", []string{lcdSetUp + "\x04\x83", "abc"}, "| cba    ||        |"},
		{"shifts", "8x2", []string{lcdSetUp, "abc", "\x1C\x1C\x18\x10", "d"}, "| abd    ||        |"},
		{"home", "8x2", []string{lcdSetUp, "abc", "\x18\x02", "d"}, "|dbc     ||        |"},
		{"shifting with each character", "8x2", []string{lcdSetUp + "\x07\x88", "abc"}, "|     abc||        |"},
		{"two halves", "16x1", []string{lcdSetUp + "\xC0", "a"}, "|        a       |"},
		{
			"four rows", "20x4",
			[]string{lcdSetUp + "\x93", "ab", "\xD4", "c"},
			"|                   a||                    ||b                   ||c                   |",
		},
		{"custom characters", "8x1", []string{lcdSetUp + "\x48", "\x10\x00\x00\x00\x00\x00\x00\x01", "\x80", "\x01\x09\x02"}, "|⢁⢁      |"},
	} {
		b := newWiredBench(t, eightBitLCD+"size="+c.size)
		b.lcdWrites(c.turns...)
		same(t, c.name, strings.Join(b.picture(), ""), c.want)
		b.warned(t)
	}
}

func TestACharacterLCDsPixels(t *testing.T) {
	b := newWiredBench(t, eightBitLCD+"size=8x1 picture=dots")
	firstCells := func() (rows []string) {
		for _, row := range b.picture() {
			rows = append(rows, row[:10])
		}
		return rows
	}
	b.lcdWrites(lcdSetUp+"\x0F", "F")
	same(t, "a letter and the cursor", firstCells(), []string{
		"#####.....",
		"#.........",
		"#.........",
		"####......",
		"#.........",
		"#.........",
		"#.........",
		".....#####",
	})
	b.wait(410 * sim.Millisecond)
	same(t, "blinking", firstCells()[1], "#....#####")
}

func TestReadingACharacterLCDOnFourBits(t *testing.T) {
	b := newWiredBench(t, fourBitLCD)
	write := func(rs bool, value byte) {
		b.Net("D10").Drive(sim.Low)
		b.strobe(rs, value)
		b.strobe(rs, value<<4)
	}
	read := func(rs bool) (value byte) {
		b.Net("D9").Drive(sim.LevelOf(rs))
		b.Net("D10").Drive(sim.High)
		for range 2 {
			b.Net("D8").Drive(sim.High)
			for pin := 7; pin >= 4; pin-- {
				w := b.Net(fmt.Sprint("D", pin))
				w.Release(false)
				value <<= 1
				if w.High() {
					value++
				}
			}
			b.Net("D8").Drive(sim.Low)
		}
		return value
	}
	for _, instruction := range []byte{0x33, 0x32, 0x28, 0x0C, 0x06, 0xC2} {
		write(false, instruction)
	}
	write(true, 'Q')
	same(t, "busy, and the address", read(false), 0xC3)
	b.wait(37 * sim.Microsecond)
	same(t, "ready", read(false), 0x43)
	write(false, 0xC2)
	same(t, "the character, and the address after it", []byte{read(true), read(false) & 0x7F}, []byte{'Q', 0x43})
	b.warned(t)
	write(false, 0x01)
	write(true, 'Q')
	b.warned(t, "too soon after Clear")
}

func TestBackpacks(t *testing.T) {
	for _, c := range []struct {
		name                        string
		setUp, prefix               []byte
		rs, enable, backlight, dark byte
		d4                          int
	}{
		{"pcf8574", nil, nil, 0x01, 0x04, 0x08, 0, 4},
		{"mjkdz", nil, nil, 0x40, 0x10, 0, 0x80, 0},
		{"mcp23008", []byte{0x00, 0x00}, []byte{0x09}, 0x02, 0x04, 0x80, 0, 3},
	} {
		b := newWiredBench(t, "hd44780 size=8x1 backpack="+c.name)
		b.write(0x27, c.setUp...)
		setPins := func(pins byte) { b.write(0x27, append(c.prefix, pins)...) }
		for i, value := range []byte("\x33\x32\x28\x0C\x06Hi") {
			for _, nibble := range []byte{value >> 4, value & 0x0F} {
				pins := nibble<<c.d4 | c.backlight
				if i >= 5 {
					pins |= c.rs
				}
				setPins(pins | c.enable)
				setPins(pins)
			}
		}
		same(t, c.name, b.picture(), board.Picture{"|Hi      |"})
		lit := b.light().Background
		setPins(c.dark)
		b.wait(sim.Second)
		if unlit := b.light().Background; unlit.G >= lit.G {
			t.Errorf("%s: the ground is %v with the backlight, and %v without", c.name, lit, unlit)
		}
	}
}
