// Scans a 64x32 HUB75 panel with four bits of each colour. The colours are on pins 2 to 7, the address
// is on A0 to A3, and CLK, OE and LAT are 8, 9 and 10. A row's lowest bit is lit while the next is shifted.
#include "redraw.h"

int main(void) {
	DDRD = 0xFC;
	DDRC = 0x0F;
	DDRB = 7;
	for (uint8_t frame = 0;; frame++)
		for (uint8_t row = 0; row < 16; row++)
			for (uint8_t plane = 0; plane < 4; plane++) {
				for (uint8_t x = 0; x < 64; x++) {
					PORTD = (x + row + plane + frame) << 2;
					PORTB = 1;
					PORTB = 0;
				}
				for (uint8_t wait = 1; wait < 1 << ((plane + 3) & 3); wait++) _delay_us(36);
				PORTB = 2;
				PORTB = 6;
				PORTC = row;
				PORTB = 0;
			}
}
