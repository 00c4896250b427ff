// Fills an OLED on I2C, with plain pins.
#define PLAIN_PINS
#include "oled.c"
