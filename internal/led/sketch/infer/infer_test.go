package infer_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tetris/internal/led/avr"
	"tetris/internal/led/circuit"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch/infer"
	"tetris/internal/testkit/avrtest"
)

func check(t *testing.T, path, want string) {
	t.Helper()
	program, err := avr.Uno.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	parts := &circuit.Wiring{Arduino: avr.Uno}
	notes := infer.AddParts(parts, program, 0)
	got := strings.ReplaceAll(strings.TrimSpace(strings.ReplaceAll(parts.Lines(), "part ", "")), "\n", "; ")
	if got != want {
		t.Errorf("\n got %s\nwant %s\n%q", got, want, notes)
	}
}

func TestAGameBehindATitleAndAStartButton(t *testing.T) {
	check(t, avrtest.Sketch(t, avr.Uno.FQBN, "game"), "max7219 din=12 clk=11 cs=10 layout=fc16; led pin=5; buzzer pin=8; stick x=A0 y=A1 button=2")
}

// scroll moves a wavy line along four modules, whose leftmost column is the bit that an expression in x gives.
func scroll(bit string) string {
	return `wake(2, 3, 4, 4); for (unsigned char t = 0; t < 60; t++) { for (char y = 0; y < 8; y++)
		max(2, 3, 4, 4, 1 + y, ({ char v = 0; for (char x = 0; x < 8; x++) {
			unsigned char at = (8 * i + x + t) / 2 % 14; if (y == at || y == 14 - at || y == at / 3) v |= 1 << (` + bit + `); } v; }));
		_delay_ms(50); }`
}

func TestWhatIsWiredToSmallPrograms(t *testing.T) {
	const reset = "output(9); high(9); low(9); _delay_ms(1); high(9); command(0x11); "
	for _, c := range []struct{ name, source, want string }{
		{"nothing", "", ""},
		{"a chain", "wake(2, 3, 4, 5);", "max7219 din=2 clk=3 cs=4 chain=5 layout=fc16"},
		{"hardware SPI", "times(2) framed(7, spi(0x0B + i); spi(1));", "max7219 din=11 clk=13 cs=7 layout=fc16"},
		{"Code B", "wake(2, 3, 4, 1); max(2, 3, 4, 1, 9, 0xFF);", "max7219 din=2 clk=3 cs=4 layout=digits"},
		{
			"digits spelt by hand", `wake(2, 3, 4, 1); for (char d = 0; d < 4; d++) max(2, 3, 4, 1, 1 + d, "\x6D\x79\x33\x5B"[d]);`,
			"max7219 din=2 clk=3 cs=4 layout=digits",
		},
		{"a picture that scrolls as fc16", scroll("7 - x"), "max7219 din=2 clk=3 cs=4 chain=4 layout=fc16"},
		{"a picture that scrolls as parola", scroll("x"), "max7219 din=2 clk=3 cs=4 chain=4 layout=parola"},
		{
			"two displays on a bus", "output(5); high(5); wake(2, 3, 4, 1); wake(2, 3, 5, 2);",
			"max7219 din=2 clk=3 cs=4 layout=fc16; max7219 din=2 clk=3 cs=5 chain=2 layout=fc16",
		},
		{
			"an LED that blinks between frames", "output(5); for (char n = 0; n < 3; n++) { wake(2, 3, 4, 1); high(5); _delay_ms(99); low(5); }",
			"max7219 din=2 clk=3 cs=4 layout=fc16; led pin=5",
		},
		{"a screen", reset + "fill(0xC0, 0, 0, 128, 160);", "st7735 din=11 clk=13 dc=8 cs=10 reset=9 panel=128x160"},
		{"a screen on its side", "command(0x11); fill(0x60, 0, 0, 160, 128);", "st7735 din=11 clk=13 dc=8 cs=10 panel=160x128"},
		{
			"a button that is pulled up after a screen's set-up", "command(0x11); fill(0xC0, 0, 0, 128, 160); high(7);",
			"st7735 din=11 clk=13 dc=8 cs=10 panel=128x160; button name=d7 pin=7 key=space",
		},
		{"a square screen", "command(0x11); fill(0xC8, 2, 3, 128, 128);", "st7735 din=11 clk=13 dc=8 cs=10 panel=128x128"},
		{"an IPS screen", "command(0x11); command(0x21); fill(0xA8, 1, 26, 160, 80);", "st7735 din=11 clk=13 dc=8 cs=10 panel=160x80"},
		{"a counter", "times(4096) framed(4, shift(2, 3, i >> 8); shift(2, 3, i));", "hc595 din=2 clk=3 latch=4 chain=2"},
		{
			"a multiplexed matrix", "times(64) { framed(4, shift(2, 3, i % 8 * 9); shift(2, 3, ~(1 << i % 8))); _delay_ms(1); }",
			"hc595 din=2 clk=3 latch=4 chain=2 layout=matrix scan=near rows=low columns=high",
		},
		{
			"LEDs that count slowly", "DDRB = 0x1F; times(32) { PORTB = i; _delay_ms(100); }",
			"led pin=8; led pin=9; led pin=10; led pin=11; led pin=12",
		},
		{
			"buttons", "high(6); high(5); for (;;) { if (!read(6)) score--; if (!read(5)) score++; }",
			"button name=d6 pin=6 key=left; button name=d5 pin=5 key=right",
		},
		{"a button that is read much later", "high(6);", "button name=d6 pin=6 key=space"},
		{"spare pins pulled up", "PORTB = PORTD = 0xFF;", ""},
		{"a pull-down", "for (;;) if (read(6)) score++;", "button name=d6 pin=6 key=space to=supply"},
		{"a pull-up resistor", "for (;;) if (!read(6)) score++;", "button name=d6 pin=6 key=space pullup=yes"},
		{
			"a wait for release", "for (;;) { if (read(6)) while (read(6)) {} score = analog(2); }",
			"pot name=a2 pin=A2; button name=d6 pin=6 key=space to=supply",
		},
		{"seeds", "times(32) score += analog(0) + analog(1);", ""},
		{
			"a keypad", `high(9); high(8); for (;;) for (char column = 16; column > 2; column >>= 1) {
				DDRD = column; if (!read(9)) score++; if (!read(8)) score--; PORTD = column; DDRD = 0; PORTD = 0; _delay_ms(3); }`,
			"keypad rows=9,8 columns=4,3,2",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			check(t, avrtest.Compile(t, "atmega328p", "#include \"pins.h\"\nint main(void) { "+c.source+" for (;;) {} }"), c.want)
		})
	}
}

// hex writes a program as Intel HEX.
func hex(flash []byte) []byte {
	var out []byte
	for at := 0; at+16 <= len(flash); at += 16 {
		record := append([]byte{16, byte(at >> 8), byte(at), 0}, flash[at:at+16]...)
		var sum byte
		for _, b := range record {
			sum -= b
		}
		out = fmt.Appendf(out, ":%X%02X\n", record, sum)
	}
	return append(out, ":00000001FF\n"...)
}

func TestNoiseOnEveryPinGivesPartsThatCanBeBuilt(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for round := range 4 {
		flash := make([]byte, 2048)
		for i := range flash {
			flash[i] = byte(rng.Uint32())
		}
		// Half of the programs only add registers and write them to the ports.
		for i := 0; round%2 == 0 && i < len(flash); i += 4 {
			d, port := flash[i]&0xF0, 3+flash[i+1]%9
			copy(flash[i:], []byte{d | flash[i+2]&15, 0x50 | flash[i+3]&15, d | port, 0xB9})
		}
		program, err := avr.Uno.Parse("noise.hex", hex(flash))
		if err != nil {
			t.Fatal(err)
		}
		parts := &circuit.Wiring{Arduino: avr.Uno}
		infer.AddParts(parts, program, avr.DefaultHertz/16)
		if _, err := parts.Circuit().Build(new(sim.Kernel)); err != nil {
			t.Errorf("%v: %v", parts, err)
		}
	}
}
