// Redraws four MAX7219s on the SPI unit, with LOAD on pin 10.
#include "redraw.h"

static void send(uint8_t address, uint8_t value) {
	PORTB &= ~4;
	for (uint8_t chip = 0; chip < 4; chip++) {
		spi(address);
		spi(value);
	}
	PORTB |= 4;
}

int main(void) {
	startSPI();
	send(0x0B, 7);
	send(0x0C, 1);
	for (uint8_t frame = 0;; frame++)
		for (uint8_t row = 1; row <= 8; row++) send(row, (frame + row) | 1);
}
