// Spends all its time in delay, which watches the timer's count.
void setup() { pinMode(13, OUTPUT); }
void loop() {
  digitalWrite(13, !digitalRead(13));
  delay(100);
}
