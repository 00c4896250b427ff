// Each way that a sketch waits, with PWM, a tone and both kinds of SPI going on meanwhile.
#include <SPI.h>
void setup() {
  Serial.begin(115200);
  pinMode(4, INPUT_PULLUP);
  for (byte pin = 5; pin <= 8; pin++) pinMode(pin, OUTPUT);
  SPI.begin();
  analogWrite(9, 70);
  tone(3, 880, 150);
}
void loop() {
  while (digitalRead(4)) {}
  Serial.println(micros());
  for (unsigned long start = millis(); millis() - start < 7;) {}
  for (byte i = 0; i < 20; i++) SPI.transfer(micros());
  delayMicroseconds(900);
  shiftOut(5, 6, MSBFIRST, analogRead(A0));
  delay(3);
  for (unsigned long start = micros(); micros() - start < 2500;) {}
  Serial.println(pulseIn(4, HIGH, 2000) + micros());
}
