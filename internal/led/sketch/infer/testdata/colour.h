// What the small programs for colour displays share.
#include "pins.h"

// put writes a byte to a screen that has WR on A1, DC on A2 and CS on A3. The program defines
// toPins, which sets the data pins.
static void toPins(unsigned char v);

static void put(char isData, unsigned char v) {
	low(17);
	if (isData) high(16); else low(16);
	toPins(v);
	low(15); high(15);
	high(17);
}

static void startShield(void) { PORTC = 0x0F; DDRC = 0x0F; DDRD = 0xFC; DDRB = 3; }

// read16 returns the last two of four bytes that answer a command. It reads with RD on A0, from data pins that are wired as on a shield.
static unsigned read16(unsigned char code) {
	unsigned id = 0;
	put(0, code);
	low(17); high(16);
	DDRD = DDRB = 0;
	times(4) { low(14); id = id << 8 | (PIND & 0xFC) | (PINB & 3); high(14); }
	startShield();
	return id;
}

// window starts a write through a function like put.
#define window(put, x, y, width, height) do { \
	put(0, 0x2A); put(1, (x) >> 8); put(1, (x) & 255); put(1, ((x) + (width) - 1) >> 8); put(1, ((x) + (width) - 1) & 255); \
	put(0, 0x2B); put(1, (y) >> 8); put(1, (y) & 255); put(1, ((y) + (height) - 1) >> 8); put(1, ((y) + (height) - 1) & 255); \
	put(0, 0x2C); put(1, 0xF8); put(1, 0); \
} while (0)
#define setUp(put, madctl) do { put(0, 0x11); put(0, 0xB4); put(1, 0); put(0, 0x3A); put(1, 0x55); put(0, 0x36); put(1, madctl); put(0, 0x29); } while (0)

static void serial(char isData, unsigned char v) { if (isData) argument(v); else command(v); }

// pixelByte sends a byte to WS2812s on pin 6.
static void pixelByte(unsigned char v) {
	for (unsigned char bit = 128; bit; bit >>= 1) {
		if (v & bit) { high(6); __builtin_avr_delay_cycles(11); low(6); }
		else { high(6); __builtin_avr_delay_cycles(3); low(6); __builtin_avr_delay_cycles(8); }
	}
}

// scan scans a HUB75 panel with its colours on pins 2 to 7, its address from A0 up, and CLK, OE and LAT on 8, 9 and 10.
#define scan(width, rows, colours) do { \
	DDRD = 0xFC; DDRC = (rows) - 1; DDRB = 7; \
	times(6 * (rows)) { \
		for (char x = 0; x < (width); x++) { PORTD = (colours) << 2; high(8); low(8); } \
		high(9); high(10); PORTC = i % (rows); low(10); low(9); \
	} \
} while (0)
