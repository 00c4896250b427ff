// Counts rows on a MAX7219, which it forgets to wake. At the twelfth row it freezes, since a byte is never below 0.
struct Piece { int8_t x, y; };
volatile byte rows[256];
volatile int score;
volatile Piece piece = {3, -1};
void send(byte address, byte value) {
  digitalWrite(10, LOW);
  shiftOut(12, 11, MSBFIRST, address);
  shiftOut(12, 11, MSBFIRST, value);
  digitalWrite(10, HIGH);
}
__attribute__((noinline)) void clearLines() {
  for (byte y = 7; y >= 0; y--) rows[y] = 0;
}
void setup() {
  pinMode(10, OUTPUT); pinMode(11, OUTPUT); pinMode(12, OUTPUT);
}
void loop() {
  piece.y++;
  send(1, ++score);
  delay(100);
  if (score == 12) clearLines();
}
struct Screen : Print {
  static volatile byte count;
  volatile byte brightness;
  Screen() { brightness = ++count + 6; }
  size_t write(uint8_t) { return brightness; }
} screen;
volatile byte Screen::count;
