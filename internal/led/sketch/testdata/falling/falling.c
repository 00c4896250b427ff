// An L falls down four MAX7219 modules. Whoever includes this defines the pins DIN, CLK, CS, LEFT, RIGHT,
// TURN, DROP and START, and these:
//
//   ACTIVE     the level of a pressed button, and PULLED, if the pins' own pull-ups are on
//   TRANSPOSE  whether a module's digits run across the well, and FLIP_X and FLIP_Y, whether each axis runs backwards
//   UPWARDS    whether the chain starts at the bottom of the well
//   STICK      if set, LEFT is a stick's sideways axis, which reads highest to the left if ACTIVE is set
#define F_CPU 16000000
#include <avr/io.h>
#include <util/delay.h>

#define reg(kind, pin) (*((pin) < 8 ? &kind##D : (pin) < 14 ? &kind##B : &kind##C))
#define mask(pin) (1 << ((pin) < 8 ? (pin) : (pin) < 14 ? (pin) - 8 : (pin) - 14))
#define put(pin, level) ((level) ? (reg(PORT, pin) |= mask(pin)) : (reg(PORT, pin) &= ~mask(pin)))
#define pressed(pin) (!!(reg(PIN, pin) & mask(pin)) == ACTIVE)

static unsigned char digits[4][8];
static signed char x, y, turns;

static void shift(unsigned char value) {
	for (unsigned char bit = 128; bit; bit >>= 1) { put(DIN, value & bit); put(CLK, 1); put(CLK, 0); }
}

static void send(unsigned char address, int value) {
	put(CS, 0);
	for (char chip = 4; chip--;) { shift(address); shift(value < 0 ? digits[chip][address - 1] : value); }
	put(CS, 1);
}

static void plot(char column, char row) {
	char a = FLIP_X ? 7 - column : column, b = FLIP_Y ? 7 - row % 8 : row % 8;
	digits[UPWARDS ? 3 - row / 8 : row / 8][TRANSPOSE ? a : b] |= 1 << (TRANSPOSE ? b : a);
}

static void show(void) {
	for (char digit = 0; digit < 8; digit++) send(1 + digit, -1);
	for (char i = 0; i < 32; i++) digits[i / 8][i % 8] = 0;
}

static void drawPiece(void) {
	static const signed char cells[4][2] = {{0, -1}, {0, 0}, {0, 1}, {1, 1}};
	for (char i = 0; i < 4; i++) {
		signed char dx = cells[i][0], dy = cells[i][1], was;
		for (char t = 0; t < turns; t++) was = dx, dx = -dy, dy = was;
		plot(x + dx, y + dy);
	}
	show();
}

static signed char sideways(void) {
#if STICK
	ADMUX = 0x40 | (LEFT - 14);
	for (ADCSRA = 0xC7; ADCSRA & 64;) {}
	return (ADC < 300 ? -1 : ADC > 700 ? 1 : 0) * (ACTIVE ? -1 : 1);
#else
	return pressed(RIGHT) - pressed(LEFT);
#endif
}

int main(void) {
	reg(DDR, DIN) |= mask(DIN), reg(DDR, CLK) |= mask(CLK), reg(DDR, CS) |= mask(CS);
	if (PULLED) put(LEFT, !STICK), put(RIGHT, !STICK), put(TURN, 1), put(DROP, 1), put(START, 1);
	send(0x0B, 7), send(0x09, 0), send(0x0C, 1);
	// The title is an F and a P, which read only one way round.
	for (char i = 0; i < 15; i++) {
		if (0b001001011001111 >> i & 1) plot(2 + i % 3, 1 + i / 3);
		if (0b001001111101111 >> i & 1) plot(2 + i % 3, 9 + i / 3);
	}
	show();
	while (!pressed(START)) _delay_ms(10);
	x = 3, y = 1;
	for (unsigned char tick = 0, rest = 0;; _delay_ms(20)) {
		signed char step = sideways();
		if (rest) rest--;
		else if (step && x + step > 0 && x + step < 7) x += step, rest = 8;
		else if (pressed(TURN)) turns = (turns + 1) % 4, rest = 8;
		else if (pressed(DROP)) y++, rest = 8;
		if (++tick == 25) tick = 0, y++;
		if (y > 30) y = 1;
		drawPiece();
	}
}
