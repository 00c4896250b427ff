// Never waits: it works out a pattern and shifts it to four MAX7219s, over and over.
void send(byte address, unsigned long bits) {
  digitalWrite(10, LOW);
  for (byte chip = 0; chip < 4; chip++, bits >>= 8) {
    shiftOut(11, 13, MSBFIRST, address);
    shiftOut(11, 13, MSBFIRST, bits);
  }
  digitalWrite(10, HIGH);
}
void setup() {
  pinMode(10, OUTPUT); pinMode(11, OUTPUT); pinMode(13, OUTPUT);
  send(0x0B, 0x07070707);
  send(0x0C, 0x01010101);
}
void loop() {
  for (byte row = 1; row <= 8; row++) send(row, random(0x7FFFFFFF));
}
