// Fills an OLED on I2C page by page.
#include "twowire.h"

int main(void) {
	transfer("\x78\x00\x8D\x14\xA1\xC8\xAF");
	for (uint8_t frame = 0;; frame++) {
		for (uint8_t page = 0; page < 8; page++) {
			start(); send(0x78); send(0x00); send(0xB0 | page); send(0x00); send(0x10); stop();
			start(); send(0x78); send(0x40);
			for (uint8_t x = 0; x < 128; x++) send(x + page + frame);
			stop();
		}
	}
}
