// Fills a colour screen on the SPI unit, with DC on pin 9 and CS on pin 10. The window stays as it is after a reset.
#include "redraw.h"

static void command(uint8_t code) {
	PORTB &= ~2;
	spi(code);
	PORTB |= 2;
}

int main(void) {
	startSPI();
	command(0x11);
	_delay_ms(120);
	command(0x3A);
	spi(0x55);
	command(0x29);
	command(0x2C);
	for (uint16_t colour = 0;; colour++) {
		spi(colour >> 8);
		spi(colour);
	}
}
