// Fills an SSD1306 on SPI, with DC on pin 9.
#include "redraw.h"

int main(void) {
	startSPI();
	for (uint8_t i = 0; i < 9; i++) spi("\x8D\x14\x20\x00\xA1\xC8\x81\xCF\xAF"[i]);
	PORTB = 1 << 1;
	for (uint16_t n = 0;; n++) spi(n + (n >> 10));
}
