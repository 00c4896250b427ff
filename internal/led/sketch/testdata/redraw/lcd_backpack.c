// Fills a character LCD behind a PCF8574.
#define BACKPACK
#include "lcd.c"
