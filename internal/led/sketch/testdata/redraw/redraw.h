// What the programs of BenchmarkRedrawing share. They are for an Uno.
#define F_CPU 16000000
#include <avr/io.h>
#include <stdint.h>
#include <util/delay.h>

// startSPI runs the SPI unit at its fastest, with pins 8, 9 and 10 as outputs too.
static inline void startSPI(void) {
	DDRB = 0x2F;
	SPCR = 1 << SPE | 1 << MSTR;
	SPSR = 1 << SPI2X;
}

static inline void spi(uint8_t value) {
	SPDR = value;
	while (!(SPSR & 1 << SPIF)) {}
}
