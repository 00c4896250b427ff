package infer_test

import (
	"cmp"
	"testing"

	"tetris/internal/testkit/avrtest"
)

func TestColourDisplaysAreFound(t *testing.T) {
	const (
		spi      = " din=11 clk=13 dc=8 cs=10 panel="
		hub75    = "hub75 r1=2 g1=3 b1=4 r2=5 g2=6 b2=7 a=A0 b=A1 c=A2 "
		asShield = "PORTD = v & 0xFC; PORTB = PORTB & ~3 | v & 3;"
	)
	for _, c := range []struct{ name, source, toPins, want string }{
		{name: "by its size", source: "setUp(serial, 0x28); window(serial, 0, 0, 320, 240);", want: "ili9341" + spi + "320x240"},
		{name: "the largest", source: "setUp(serial, 0x48); window(serial, 0, 0, 320, 480);", want: "ili9486" + spi + "320x480"},
		{name: "IPS glass", source: "setUp(serial, 0xC0); command(0x21); window(serial, 0, 80, 240, 240);", want: "st7789" + spi + "240x240"},
		{
			name: "with no CS and a clock that idles high", want: "st7789 din=11 clk=13 dc=8 panel=240x240",
			source: `DDRB = 0x2D; high(8); SPCR = 0x5C;
				void send(char isData, char v) { if (isData) high(8); else low(8); SPDR = v; while (!(SPSR & 128)) {} }
				setUp(send, 0xC0); send(0, 0x21); window(send, 0, 80, 240, 240);`,
		},
		{
			name: "after traffic for another chip", want: "st7735" + spi + "128x160",
			source: "times(20) spi(0x40 + i); command(0x01); setUp(serial, 0xC0); window(serial, 0, 0, 128, 160);",
		},
		{
			name: "by its maker's commands", want: "ili9163" + spi + "128x128",
			source: "command(0xE0); times(15) argument(1); setUp(serial, 0x08); window(serial, 0, 0, 129, 129);",
		},
		{
			name: "shift registers that are sent a screen's codes", want: "hc595 din=11 clk=13 latch=10; led pin=8",
			source: "command(0x11); command(0x41); command(0x29); command(0x52); command(0x36); argument(1); times(40) { command(0x60 + i); argument(i); }",
		},
		{
			name: "a shield that must give its ID", want: "ili9341 data=8,9,2,3,4,5,6,7 wr=A1 rd=A0 dc=A2 cs=A3 panel=240x320; button name=d12 pin=12 key=space",
			source: `startShield(); put(0, 0); put(1, 0); put(0, 0); if (read16(0xD3) != 0x9341) for (;;) {}
				setUp(put, 0x48); window(put, 0, 0, 240, 320); high(12); for (;;) if (!read(12)) score++;`,
		},
		{
			name: "a shield whose floating bus passes for an ID", want: "ili9341 data=8,9,2,3,4,5,6,7 wr=A1 rd=A0 dc=A2 cs=A3 panel=240x320",
			source: `startShield(); put(0, 0); put(1, 0); put(0, 0); if (read16(0xFF) != 0 || read16(0xD3) != 0x9341) for (;;) {}
				setUp(put, 0x48); window(put, 0, 0, 240, 320);`,
		},
		{
			name: "eight pins in no order", want: "ili9486 data=7,2,9,4,3,8,5,6 wr=A1 dc=A2 cs=A3 panel=480x320",
			source: "startShield(); setUp(put, 0x28); window(put, 0, 0, 480, 320); window(put, 70, 200, 90, 9);",
			toPins: `unsigned all = 0; times(8) all |= (v >> i & 1) << "\7\2\11\4\3\10\5\6"[i]; PORTD = all; PORTB = all >> 8;`,
		},
		{name: "a strip", source: "output(6); times(30 * 3) pixelByte(i % 4);", want: "ws2812 din=6 size=30"},
		{name: "a dark strip with white dies", source: "output(6); times(10 * 4) pixelByte(0);", want: "ws2812 din=6 size=10 order=grbw"},
		{name: "a panel with one red line", source: "scan(32, 8, x == 5);", want: hub75 + "clk=8 lat=10 oe=9 size=32x16"},
		{
			name: "a panel beside a MAX7219", source: "scan(64, 16, x + i & 63); wake(11, 12, 13, 1);",
			want: hub75 + "d=A3 clk=8 lat=10 oe=9 size=64x32; max7219 din=11 clk=12 cs=13 layout=fc16",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			source := "#include \"colour.h\"\nstatic void toPins(unsigned char v) { " + cmp.Or(c.toPins, asShield) + " }\n"
			check(t, avrtest.Compile(t, "atmega328p", source+"int main(void) { "+c.source+" for (;;) {} }"), c.want)
		})
	}
}
