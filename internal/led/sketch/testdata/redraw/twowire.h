// A two-wire bus, on the TWI at 400 kHz, or with PLAIN_PINS on pins 2 (SDA) and 3 (SCL) with no waits.
#include "redraw.h"

#ifdef PLAIN_PINS

#define hold(pin) (DDRD |= 1 << (pin))
#define release(pin) (DDRD &= ~(1 << (pin)))

static void start(void) { hold(2); hold(3); }
static void stop(void) { hold(2); release(3); release(2); }

static void send(uint8_t value) {
	for (uint8_t bit = 0; bit < 9; bit++, value = value << 1 | 1) {
		if (value & 0x80) release(2); else hold(2);
		release(3);
		hold(3);
	}
}

#else

static void step(uint8_t control) {
	TWCR = 1 << TWINT | 1 << TWEN | control;
	while (!(TWCR & 1 << TWINT)) {}
}

static void start(void) { TWBR = 12; step(1 << TWSTA); }
static void stop(void) { TWCR = 1 << TWINT | 1 << TWEN | 1 << TWSTO; }
static void send(uint8_t value) { TWDR = value; step(0); }

#endif

// transfer sends the bytes of a string literal, of which the first has the address.
#define transfer(bytes) do { start(); for (uint8_t i = 0; i < sizeof(bytes) - 1; i++) send(bytes[i]); stop(); } while (0)
