// Sends frames to 256 WS2812s on pin 6, at 800 kHz.
#include "redraw.h"

#define sendBit(value, bit) do { \
	PORTD = 0x40; \
	__builtin_avr_delay_cycles(3); \
	if (!((value) & 1 << (bit))) PORTD = 0; \
	__builtin_avr_delay_cycles(7); \
	PORTD = 0; \
	__builtin_avr_delay_cycles(6); \
} while (0)

int main(void) {
	DDRD = 0x40;
	for (uint8_t frame = 0;; frame++) {
		for (uint16_t i = 0; i < 3 * 256; i++) {
			uint8_t v = frame + i;
			sendBit(v, 7); sendBit(v, 6); sendBit(v, 5); sendBit(v, 4);
			sendBit(v, 3); sendBit(v, 2); sendBit(v, 1); sendBit(v, 0);
		}
		_delay_us(60);
	}
}
