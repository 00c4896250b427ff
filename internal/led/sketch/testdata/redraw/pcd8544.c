// Fills a PCD8544, with DC on pin 9.
#include "redraw.h"

int main(void) {
	startSPI();
	for (uint8_t i = 0; i < 5; i++) spi("\x21\xB8\x14\x20\x0C"[i]);
	PORTB = 1 << 1;
	for (uint8_t n = 0;; n++) spi(n);
}
