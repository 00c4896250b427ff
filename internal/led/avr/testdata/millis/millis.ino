// Blinks without delay: each lap of loop looks at a button and at millis.
unsigned long changed;
void setup() {
  pinMode(4, INPUT_PULLUP);
  pinMode(13, OUTPUT);
}
void loop() {
  if (digitalRead(4) && millis() - changed >= 100) {
    changed = millis();
    digitalWrite(13, !digitalRead(13));
  }
}
