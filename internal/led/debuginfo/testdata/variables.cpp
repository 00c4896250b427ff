// A variable of each kind of type, each with a value that it has from the start.
#include <avr/pgmspace.h>
#include <stdint.h>

enum State { TITLE, PLAYING, OVER = -1 };
struct Point { int8_t x, y; };
struct Piece : Point {
	uint8_t turn : 2;
	int8_t kick : 3;
	Piece *next;
	constexpr Piece(int8_t x, Piece *next) : Point{x, -2}, turn(3), kick(-1), next(next) {}
};
namespace game { volatile long score = -100000; }
namespace demo { volatile long score = 7; }

volatile uint8_t board[2][3] = {{1, 2, 3}, {4, 5, 255}};
volatile State state = PLAYING;
volatile bool paused = true;
volatile float speed = 1.5;
volatile uint64_t seed = 18446744073709551615u;
volatile char letter = 'T';
char name[8] = "Ann #1";
Piece held(5, nullptr), piece(1, &held);
const uint16_t notes[2] PROGMEM = {440, 880};

int main() {
	static volatile unsigned frames = 65535;
	for (;;) frames += pgm_read_word(notes + state);
}
