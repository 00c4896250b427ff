// Snake for an Uno or a Nano. Four FC-16 MAX7219 modules have DIN on 11, CLK on 13 and
// CS on 10, and a stick is on A0 and A1. The letters w, a, s and d on the serial port
// steer too, at 9600 baud. The best score is kept in the EEPROM.
//
// It uses only the registers, so that its .hex holds nobody else's code.
#include <avr/io.h>
#include <avr/pgmspace.h>

const uint8_t MODULES = 4, WIDTH = 8 * MODULES, HEIGHT = 8;
const uint8_t START_LENGTH = 3, TICKS_PER_SECOND = 50, TICKS_PER_STEP = 10;

// Opposite directions differ in their lowest bit.
const uint8_t LEFT = 0, RIGHT = 1, UP = 2, DOWN = 3;

// A cell is y * WIDTH + x, which just fills a byte.
struct Game {
  uint8_t body[256];  // a ring, from tail to head
  uint8_t head, tail, food, direction, score;
  uint8_t dots[HEIGHT * MODULES];
};

static void spiSend(uint8_t value) {
  SPDR = value;
  while (!(SPSR & _BV(SPIF))) {}
}

static void setAllModules(uint8_t address, uint8_t value) {
  PORTB &= ~_BV(PB2);
  for (uint8_t i = 0; i < MODULES; i++) {
    spiSend(address);
    spiSend(value);
  }
  PORTB |= _BV(PB2);
}

static uint8_t maskOf(uint8_t cell) { return 0x80 >> (cell & 7); }

static bool isSnake(const Game &g, uint8_t cell) { return g.dots[cell >> 3] & maskOf(cell); }

static void draw(const Game &g) {
  for (uint8_t y = 0; y < HEIGHT; y++) {
    PORTB &= ~_BV(PB2);
    for (uint8_t i = y * MODULES; i < (y + 1) * MODULES; i++) {
      spiSend(y + 1);
      spiSend(g.dots[i] | (g.food >> 3 == i ? maskOf(g.food) : 0));
    }
    PORTB |= _BV(PB2);
  }
}

static void put(char c) {
  while (!(UCSR0A & _BV(UDRE0))) {}
  UDR0 = c;
}

static void report(const char *label, uint8_t number) {
  while (char c = pgm_read_byte(label++)) put(c);
  uint8_t tens = number * 205U >> 11, hundreds = tens * 205U >> 11;  // dividing would call a library
  if (hundreds) put('0' + hundreds);
  if (tens) put('0' + tens - 10 * hundreds);
  put('0' + number - 10 * tens);
  put('\r');
  put('\n');
}

// The best score is stored inverted, so that an erased EEPROM reads as 0.
static uint8_t bestScore() {
  while (EECR & _BV(EEPE)) {}
  EEAR = 0;
  EECR |= _BV(EERE);
  return ~EEDR;
}

static void keepIfBest(uint8_t score) {
  if (score <= bestScore()) return;
  EEDR = ~score;
  EECR |= _BV(EEMPE);
  EECR |= _BV(EEPE);
}

static uint16_t readAxis(uint8_t channel) {
  ADMUX = _BV(REFS0) | channel;
  ADCSRA |= _BV(ADSC);
  while (ADCSRA & _BV(ADSC)) {}
  return ADC;
}

static uint8_t steer(uint8_t otherwise) {
  uint16_t x = readAxis(0), y = readAxis(1);
  char typed = UCSR0A & _BV(RXC0) ? UDR0 : 0;
  if (x < 256 || typed == 'a') return LEFT;
  if (x > 768 || typed == 'd') return RIGHT;
  if (y < 256 || typed == 'w') return UP;
  if (y > 768 || typed == 's') return DOWN;
  return otherwise;
}

static void waitForTick() {
  while (!(TIFR1 & _BV(OCF1A))) {}
  TIFR1 = _BV(OCF1A);
}

static void grow(Game &g, uint8_t cell) {
  g.body[++g.head] = cell;
  g.dots[cell >> 3] |= maskOf(cell);
}

// The edges wrap round.
static uint8_t ahead(const Game &g) {
  uint8_t cell = g.body[g.head];
  if (g.direction == UP) return cell - WIDTH;
  if (g.direction == DOWN) return cell + WIDTH;
  return (cell & ~(WIDTH - 1)) | ((g.direction == LEFT ? cell - 1 : cell + 1) & (WIDTH - 1));
}

// step moves the snake, and returns false when the game is over.
static bool step(Game &g) {
  uint8_t next = ahead(g);
  if (next != g.food) {
    uint8_t last = g.body[g.tail++];
    g.dots[last >> 3] &= ~maskOf(last);
  }
  if (isSnake(g, next)) return false;
  grow(g, next);
  if (next != g.food) return true;
  report(PSTR("score "), ++g.score);
  keepIfBest(g.score);
  if (g.score + START_LENGTH == WIDTH * HEIGHT) return false;
  while (isSnake(g, g.food)) g.food = g.food * 5 + 59;  // visits every cell
  return true;
}

static void play() {
  Game g;
  for (uint8_t &dots : g.dots) dots = 0;
  g.head = 0, g.tail = 1, g.food = 3 * WIDTH + 12, g.direction = RIGHT, g.score = 0;
  for (uint8_t x = 0; x < START_LENGTH; x++) grow(g, 3 * WIDTH + 2 + x);
  draw(g);
  report(PSTR("snake: best "), bestScore());
  do {
    draw(g);
    uint8_t wanted = g.direction;
    for (uint8_t i = 0; i < TICKS_PER_STEP; i++) {
      waitForTick();
      wanted = steer(wanted);
    }
    if ((wanted ^ g.direction) != 1) g.direction = wanted;
  } while (step(g));
  report(PSTR("game over at "), g.score);
  for (uint8_t i = 0; i < TICKS_PER_SECOND; i++) waitForTick();
}

int main() {
  PORTB = _BV(PB2);
  DDRB = _BV(PB2) | _BV(PB3) | _BV(PB5);
  SPCR = _BV(SPE) | _BV(MSTR);
  UCSR0A = 0;
  UBRR0 = F_CPU / 16 / 9600 - 1;
  UCSR0B = _BV(RXEN0) | _BV(TXEN0);
  ADCSRA = _BV(ADEN) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);
  OCR1A = F_CPU / 64 / TICKS_PER_SECOND - 1;
  TCCR1B = _BV(WGM12) | _BV(CS11) | _BV(CS10);

  setAllModules(0x0F, 0);  // display test off
  setAllModules(0x09, 0);  // no decoding
  setAllModules(0x0B, 7);  // scan all rows
  setAllModules(0x0A, 8);  // intensity
  setAllModules(0x0C, 1);  // leave shutdown
  for (;;) play();
}

#ifndef ARDUINO
// In place of the C library's start-up code. There are no globals to set, and no interrupts.
extern "C" __attribute__((naked, used, section(".vectors"))) void reset() { asm("clr __zero_reg__\n jmp main"); }
#endif
