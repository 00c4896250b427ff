// Fills an HT16K33.
#include "twowire.h"

int main(void) {
	transfer("\xE0\x21");
	transfer("\xE0\x81");
	for (uint8_t frame = 0;; frame++) {
		start(); send(0xE0); send(0x00);
		for (uint8_t i = 0; i < 16; i++) send(frame + i);
		stop();
	}
}
