// Fills a character LCD, on pins 2 (RS), 3 (E) and 4 to 7, or with BACKPACK behind a PCF8574.
#ifdef BACKPACK
#include "twowire.h"
static void nibble(uint8_t high, uint8_t rs) { start(); send(0x4E); send(high | rs | 0x0C); send(high | rs | 0x08); stop(); }
#else
#include "redraw.h"
static void nibble(uint8_t high, uint8_t rs) { DDRD = 0xFC; PORTD = high | rs << 2; PORTD |= 8; PORTD &= ~8; _delay_us(19); }
#endif

static void write(uint8_t value, uint8_t rs) { nibble(value & 0xF0, rs); nibble(value << 4, rs); }

int main(void) {
	for (uint8_t i = 0; i < 6; i++) { write("\x33\x32\x28\x0C\x06\x01"[i], 0); _delay_ms(2); }
	for (uint8_t frame = 0;; frame++) {
		write(frame & 1 ? 0xC0 : 0x80, 0);
		for (uint8_t i = 0; i < 16; i++) write('a' + (frame + i) % 26, 1);
	}
}
