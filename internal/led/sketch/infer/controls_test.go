package infer_test

import (
	"strings"
	"testing"

	"tetris/internal/testkit/avrtest"
)

// necDecoder times the gaps between falling edges on pin 2, and acts on three commands.
const necDecoder = `TCCR1B = 3; EICRA = 2; EIMSK = 1; asm("sei");
	for (;;) { _delay_ms(20); unsigned char c = received; received = 0;
		if (c == 0x44) score--; else if (c == 0x43) score += 3; else if (c == 0x40) score = 0; } }
	#include <avr/interrupt.h>
	ISR(INT0_vect) { static unsigned long bits; static char count = 99; unsigned gap = TCNT1; TCNT1 = 0;
		if (gap > 3000 && gap < 3700) count = 0; else if (gap > 700) count = 99;
		else if (count < 32) { bits = bits >> 1 | (gap > 420 ? 1UL << 31 : 0);
			if (++count == 32 && (unsigned char)(bits >> 16 ^ bits >> 24) == 0xFF) received = bits >> 16; } }
	void unused(void) {`

// tvRemote is necDecoder for whole frames from the address 4, which no kit's remote has.
var tvRemote = strings.NewReplacer(
	"unsigned char c = received; received = 0;", "extern volatile unsigned long frame; unsigned long c = frame; frame = 0;",
	"0x44", "0xD827FB04", "0x43", "0xD926FB04", "0x40", "0xDA25FB04",
	"received = bits >> 16; } }", "frame = bits; } }", "#include <avr/interrupt.h>", "#include <avr/interrupt.h>\nvolatile unsigned long frame;",
).Replace(necDecoder)

func TestScannedDisplaysControlsAndUnknownDevices(t *testing.T) {
	const picture = `"\x18\x3C\x7E\x81\x18\x24\x42\x01"`
	for _, c := range []struct{ name, source, want string }{
		{
			"a matrix on pins, with a buzzer", `DDRD = 0xFF; DDRC = 0x3F; output(9); TCCR1A = 0x40; TCCR1B = 9; OCR1A = 9000;
				for (;;) times(6) { PORTC = 0x3F; PORTD = ` + picture + `[i]; PORTC = ~(32 >> i); _delay_ms(2); }`,
			"multiplex rows=A5-A0 columns=0-7 select=low light=high; buzzer pin=9",
		},
		{
			"rows on pins and inverted columns on a 74HC595", `DDRD = 0xFF;
				for (;;) times(8) { PORTD = 0; framed(12, shift(11, 13, ~` + picture + `[i])); PORTD = 1 << i; _delay_ms(1); }`,
			"hc595 din=11 clk=13 latch=12; multiplex rows=0-7 columns=Q0-Q7 select=high light=low",
		},
		{
			"digits with the first bit sent on A", `DDRC = 0x0F;
				for (;;) times(4) { PORTC = 15; framed(12, shift(11, 13, "\xDA\xFC\x66\xFE"[i])); PORTC = 15 ^ 1 << i; _delay_ms(3); }`,
			"hc595 din=11 clk=13 latch=12; multiplex digits=A0-A3 segments=Q7-Q0 select=low light=high",
		},
		{"a remote", necDecoder, "ir pin=2 codes=0x44,0x40,0x43"},
		{"a television's remote", tvRemote, "ir pin=2 codes=0x20DFE41B,0x20DF649B,0x20DFA45B"},
		{
			"a stick with one axis against a wall", `for (;; _delay_ms(20)) { unsigned x = analog(0), y = analog(1);
				if (x < 100) score--; else if (x < 400) score *= 3; else if (x > 600) score++; if (y > 600) score ^= 9; }`,
			"stick x=A0 y=A1",
		},
		{
			"a knob", `PORTD = 0x0C; for (char last = 1;;) { char now = !!read(2); if (last && !now) score += read(3) ? 1 : -1; last = now; _delay_ms(1); }`,
			"encoder clk=2 dt=3",
		},
		{
			"two buttons that count", `PORTD = 0x0C; for (char a = 1, b = 1;; _delay_ms(1)) {
				if (a && !read(2)) score++; if (b && !read(3)) score--; a = !!read(2); b = !!read(3); }`,
			"button name=d2 pin=2 key=left; button name=d3 pin=3 key=right",
		},
		{
			"a ladder", `for (;; _delay_ms(20)) { unsigned v = analog(0);
				if (v < 60) score++; else if (v < 260) score--; else if (v < 450) score *= 3; else if (v < 800) score ^= 9; }`,
			"ladder name=a0 pin=A0 steps=0,159,352,621",
		},
		{
			"one axis", `for (;; _delay_ms(20)) { unsigned v = analog(1); if (v < 400) score--; if (v > 600) score++; }`,
			"stick x=A1",
		},
		{
			"a gamepad", `output(2); output(3); for (;; _delay_ms(16)) { high(2); low(2); times(8) { if (!read(4)) score += i; high(3); low(3); } }`,
			"gamepad latch=2 clk=3 data=4 type=nes",
		},
		{
			"an SPI device that answers", `times(99) { framed(10, spi(0x80 | i); spi(0)); score = SPDR; framed(10, spi(i); spi(score | 3)); _delay_ms(9); }`,
			"",
		},
		{
			"a chip whose frames are not whole bytes, beside an LED", `output(7); for (;;) times(20) {
				framed(4, shift(2, 3, i); high(3); low(3)); _delay_ms(30); if (i == 9) high(7); if (i == 19) low(7); }`,
			"led pin=7",
		},
		{
			"a serial port on plain pins", `output(6); times(40) { for (unsigned v = i * 74 | 0x200; v; v >>= 1) { if (v & 1) high(6); else low(6); _delay_us(104); } }`,
			"",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			source := "#include \"pins.h\"\nvolatile unsigned char received;\nint main(void) { " + c.source + " for (;;) {} }"
			check(t, avrtest.Compile(t, "atmega328p", source), c.want)
		})
	}
}
