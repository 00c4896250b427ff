package infer_test

import (
	"strings"
	"testing"

	"tetris/internal/led/avr"
	"tetris/internal/led/circuit"
	"tetris/internal/led/sketch/infer"
	"tetris/internal/testkit/avrtest"
)

// smallDisplays drives the TWI, and a character LCD with RS on 9, RW on 10, E on 8 and its data on port D.
const smallDisplays = `#include "pins.h"
	static char step(char control) { TWCR = 0x84 | control; while (!(TWCR & 128)) {} return TWSR; }
	static char send(char address, const char *bytes) {
		TWBR = 12; step(0x20); TWDR = address << 1;
		char answered = step(0) == 0x18;
		while (*bytes) { TWDR = *bytes++; step(0); }
		TWCR = 0x94;
		return answered;
	}
	static void strobe(char bus) { DDRB = 7; DDRD = 0xFF; high(8); PORTD = bus; low(8); _delay_us(40); }
	static void poll(void) {
		char busy;
		DDRD = PORTD = 0; low(9); high(10);
		do { high(8); busy = read(7) != 0; low(8); high(8); low(8); } while (busy);
		low(10);
	}
	static void eight(char rs, const char *s) { for (; *s; s++) { if (rs) high(9); else low(9); strobe(*s); _delay_ms(2); } }
	static void four(char rs, const char *s) { for (; *s; s++) { poll(); if (rs) high(9); strobe(*s & 0xF0); strobe(*s << 4); } }
`

func TestSmallDisplaysAndTheirBuses(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, source, want, note string }{
		{
			"an unknown device, and a button", `high(18); high(19); high(2); for (;;) { send(0x68, "\x3B"); if (!read(2)) score++; _delay_ms(50); }`,
			"i2c sda=A4 scl=A5 address=0x68\nbutton name=d2 pin=2 key=space", "address 0x68 on SDA A4 and SCL A5",
		},
		{"a bus that is only opened", "high(18); high(19); TWCR = 4;", "", ""},
		{
			"a probe that must be answered", `if (send(0x73, "")) { send(0x73, "\x21"); send(0x73, "\x81"); }`,
			"ht16k33 sda=A4 scl=A5 address=0x73 layout=8x8", "",
		},
		{
			"a scan", `times(127) score += send(i + 1, ""); if (score < 4) send(0x3C, "\x80\xAD\x80\x8B\x80\xA1\x80\xC8\x80\xAF");`,
			"sh1106 sda=A4 scl=A5 address=0x3C size=128x64", "",
		},
		{"an expander that drives LEDs", `times(200) send(0x27, (char[]){i * 37 | 1, 0});`, "i2c sda=A4 scl=A5 address=0x27", "address 0x27"},
		{
			"an LCD on eight pins", `eight(0, "\x30\x30\x38\x0C\x01\x06"); eight(1, "Top score"); eight(0, "\xD4"); eight(1, "0");`,
			"hd44780 rs=9 e=8 d0=0 d1=1 d2=2 d3=3 d4=4 d5=5 d6=6 d7=7 size=20x4", "",
		},
		{
			"an LCD whose busy flag is polled", `eight(0, "000 "); four(0, "\x28\x0C\x01\x06"); four(1, "Score");`,
			"hd44780 rs=9 rw=10 e=8 d4=4 d5=5 d6=6 d7=7 size=16x2", "",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			program, err := avr.Uno.Load(avrtest.Compile(t, "atmega328p", smallDisplays+"int main(void) { "+c.source+" for (;;) {} }"))
			if err != nil {
				t.Fatal(err)
			}
			parts := &circuit.Wiring{Arduino: avr.Uno}
			notes := strings.Join(infer.AddParts(parts, program, 0), "\n")
			got := strings.TrimSpace(strings.ReplaceAll(parts.Lines(), "part ", ""))
			if got != c.want || !strings.Contains(notes, c.note) || strings.Contains(notes, "I2C device") != (c.note != "") {
				t.Errorf("\n got %s\nwant %s\n%s", got, c.want, notes)
			}
		})
	}
}
