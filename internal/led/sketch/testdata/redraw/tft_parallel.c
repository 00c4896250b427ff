// Fills a colour screen that is wired as an Uno's shields are: data on pins 8, 9 and 2 to 7, WR on A1 and DC on A2.
#include "redraw.h"

static inline __attribute__((always_inline)) void write(uint8_t value) {
	PORTB = (PORTB & ~3) | (value & 3);
	PORTD = (PORTD & 3) | (value & ~3);
	PORTC &= ~2;
	PORTC |= 2;
}

static void command(uint8_t code) {
	PORTC &= ~4;
	write(code);
	PORTC |= 4;
}

int main(void) {
	PORTC = DDRC = 6;
	DDRB = 3;
	DDRD = 0xFC;
	command(0x11);
	_delay_ms(5);
	command(0x3A);
	write(0x55);
	command(0x29);
	command(0x2C);
	for (uint16_t colour = 0;; colour++) {
		write(colour >> 8);
		write(colour);
	}
}
