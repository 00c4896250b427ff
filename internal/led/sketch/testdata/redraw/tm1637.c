// Fills a TM1637. It takes the lowest bit first, so its commands are written backwards.
#define PLAIN_PINS
#include "twowire.h"

int main(void) {
	for (uint8_t frame = 0;; frame++) {
		transfer("\x02");
		start(); send(0x03);
		for (uint8_t i = 0; i < 4; i++) send(frame + i);
		stop();
		transfer("\xF1");
	}
}
