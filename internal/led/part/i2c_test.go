package part_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

func TestOnlyTheAddressedChipAnswers(t *testing.T) {
	b := newWiredBench(t, "ht16k33", "ht16k33 address=0x71")
	same(t, "answers", []bool{b.write(0x70, 0, 1, 2, 3), b.write(0x71, 0, 0xA5), b.write(0x72, 0)}, []bool{true, true, false})
	b.write(0x70, 1)
	same(t, "the first chip's RAM", b.read(0x70, 3), []byte{2, 3, 0})

	b.start()
	b.exchange(0x71<<1, false)
	b.exchange(0, false)
	same(t, "the second chip's RAM, after a repeated START", b.read(0x71, 1), []byte{0xA5})
	same(t, "a missing chip", b.read(0x72, 1), []byte{0xFF})
	same(t, "SDA at rest", b.sda.Level(), sim.High)
	b.warned(t)
}

func TestAPushPullControllerDoesNotFightAnAcknowledgement(t *testing.T) {
	b := newWiredBench(t, "ht16k33")
	b.start()
	for _, value := range []uint{0xE0, 0, 0x5A} {
		for bit := 8; bit >= 0; bit-- {
			b.sda.Drive(sim.LevelOf((value<<1|1)>>bit&1 != 0))
			b.scl.Drive(sim.High)
			if bit == 0 {
				b.sda.Release(false) // late, so that SDA falls while SCL is high
			}
			b.scl.Drive(sim.Low)
		}
	}
	b.stop()
	b.write(0x70, 0)
	same(t, "RAM", b.read(0x70, 1), []byte{0x5A})
	b.warned(t)
}

func TestHT16K33Boards(t *testing.T) {
	for layout, want := range map[string][][2]int{
		"8x8": {{0, 0}, {1, 0}}, "plain8x8": {{0, 0}, {7, 0}}, "16x8": {{0, 0}, {7, 0}, {9, 1}}, "8x16": {{0, 0}, {7, 0}, {1, 9}},
	} {
		b := newWiredBench(t, "ht16k33 layout="+layout)
		b.write(0x70, 0, 0x81, 0, 0, 0x02)
		b.write(0x70, 0x81)
		same(t, "with no oscillator", b.onPlaces(), nil)
		b.write(0x70, 0x21)
		same(t, layout, b.onPlaces(), want)
	}
	b := newWiredBench(t, "ht16k33 layout=bicolor", "ht16k33 address=0x71 layout=digits")
	for _, command := range []byte{0x21, 0x81} {
		b.write(0x70, command)
		b.write(0x71, command)
	}
	b.write(0x70, 0, 0b101, 0b110)
	b.write(0x71, 0, 0x06, 0, 0, 0, 0x02, 0, 0x81, 0, 0x40)
	same(t, "two colours", b.picture()[0], "GRY.....")
	same(t, "digits", b.picture()[8:], board.Picture{
		"...........##.......",
		"...#.....#..........",
		"................##..",
		"...#.....#..........",
		"..............#.....",
	})
	b.write(0x70, 0x85) // blinking at 1 Hz
	b.wait(500 * sim.Millisecond)
	same(t, "half a blink later", b.onPlaces(), nil)
}

func TestTM1637(t *testing.T) {
	// Each byte is written backwards, since the chip takes the lowest bit first.
	const automatic, fixed, firstDigit, fourthDigit, on = 0x02, 0x22, 0x03, 0xC3, 0xF1
	const segmentA, segmentG, point = 0x80, 0x02, 0x01
	for options, want := range map[string]board.Picture{
		"":                      {".##.................", ".........#..........", "................##..", ".........#..........", "...................."},
		"colon=no":              {".##.................", "....................", "................##..", "....................", ".........#.........."},
		"digits=6 order=321654": {"...........##.................", strings.Repeat(".", 30), "..........................##..", strings.Repeat(".", 30), ".........#...................."},
	} {
		b := newWiredBench(t, "tm1637 dio=A4 clk=A5 "+options)
		same(t, "acknowledged", b.transfer(automatic) && b.transfer(firstDigit, segmentA, point), true)
		b.transfer(fixed)
		b.transfer(fourthDigit, segmentA, segmentG)
		same(t, "before it is turned on", b.onPlaces(), nil)
		b.transfer(on)
		same(t, options, b.picture(), want)
	}
}

func TestMistakesInTheWiringOfSmallDisplays(t *testing.T) {
	for lines, want := range map[string]string{
		"ssd1306 address=0x78":                                "parts:1: ssd1306: address: 0x78 includes the read bit; write 0x3C",
		"hd44780 address=0x30":                                `"0x30" is not from 0x20 to 0x27 or 0x38 to 0x3F`,
		"ssd1306\nsh1106":                                     "parts:2: sh1106: another part on A4 and A5 has the address 0x3C",
		"ssd1306 sda=2":                                       "it needs scl=PIN",
		"ssd1306 din=11 clk=13":                               "it needs dc=PIN",
		"ssd1306 sda=2 din=11 clk=13 dc=9":                    "the pin sda is for another bus",
		"ssd1306 din=11 clk=13 dc=9 address=0x3C":             "address: only a part on I2C has one",
		"ssd1306 size=128x128":                                "is not one of 128x64, 128x32",
		"hd44780 rs=2 e=3 d4=4 d5=5 d6=6":                     "it needs d7=PIN",
		"hd44780 rs=2 e=3 d0=8 d4=4 d5=5 d6=6 d7=7":           "give all of d0 to d3, or none",
		"hd44780 rs=2 e=3 d4=4 d5=5 d6=6 d7=7 backpack=mjkdz": "no backpack mjkdz",
		"ht16k33\ntm1637 dio=A4 clk=A5":                       "a chip with no address cannot share its data pin",
		"ht16k33 layout=digits rotate=90":                     "it cannot be rotated",
		"tm1637 dio=2 clk=3 order=321654":                     "needs digits=6",
	} {
		wiring := circuit.Wiring{Arduino: avr.Uno}
		if err := wiring.AddLines("parts", lines); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", lines, err, want)
		}
	}
}

// FuzzSmallDisplays takes pairs of bytes: what to do, and with what.
func FuzzSmallDisplays(f *testing.F) {
	f.Add([]byte("\x00\x78\x01\x00\x01\x29\x01\x00\x01\x00\x01\x07\x01\x07\x01\x3F\x01\x2F\x01\xAF\x07\xFF\x03\x1F\x03\x0F\x04\xFF"))
	f.Add([]byte("\x00\x4E\x01\x2C\x01\x28\x00\x4F\x01\xFF\x00\xE0\x01\x0F\x01\xFF\x05\xFF\x05\x0F\x06\x00\x03\x21\x03\xFF\x03\x20\x03\x47"))
	noise := make([]byte, 20_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // which never fails
	f.Add(noise)
	f.Fuzz(func(t *testing.T, script []byte) {
		for _, parts := range []string{
			"ssd1306\nsh1106 address=0x3D size=72x40\nht16k33 layout=digits\nhd44780 size=20x4\nhd44780 address=0x20 backpack=mcp23008 size=16x1",
			"tm1637 dio=A4 clk=A5 digits=6\nssd1306 din=11 clk=13 dc=9 size=96x16\nsh1106 din=11 clk=13 dc=9\npcd8544 din=11 clk=13 dc=9\n" +
				"hd44780 rs=9 rw=10 e=8 d0=0 d1=1 d2=2 d3=3 d4=4 d5=5 d6=6 d7=7 size=40x2",
		} {
			b := newWiredBench(t, parts)
			for i := 0; i+1 < len(script); i += 2 {
				b.perform(script[i], script[i+1])
			}
			for _, row := range b.picture() {
				if board.IsTextRow(row) && strings.ContainsFunc(row, func(c rune) bool { return !board.IsTextCharacter(c) }) {
					t.Errorf("a scenario could not hold the row %q", row)
				}
			}
			for _, chip := range b.Chips {
				if lines := append(chip.Traffic(), chip.Registers()...); len(lines) == 0 {
					t.Errorf("%v has no state to show", chip.Kind)
				}
			}
		}
	})
}

func (b *wiredBench) perform(action, value byte) {
	switch action % 8 {
	case 0:
		b.start()
		b.exchange(value, false)
	case 1, 2:
		b.exchange(value, action%8 == 2)
	case 3, 4:
		b.spi(action%8 == 4, value)
	case 5:
		b.strobe(action&8 != 0, value)
	case 6:
		wires := b.Wires()
		openDrain(wires[int(value>>1)%len(wires)], value&1 != 0)
	default:
		b.wait(sim.Time(value) * 10 * sim.Millisecond)
		part.Lights(b.Displays)
	}
}
