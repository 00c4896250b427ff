package main

import (
	"encoding/binary"
	"path/filepath"
	"testing"

	"tetris/internal/testkit/avrtest"
)

func TestTheWAVHasTheBuzzersPitch(t *testing.T) {
	t.Parallel()
	const headerSize, rateAt, hertz = 44, 24, 500
	elf := avrtest.Compile(t, "atmega328p", `#define F_CPU 16000000
#include <avr/io.h>
#include <util/delay.h>
int main(void) { DDRB = 1; for (;; _delay_us(1000)) PINB = 1; }`)
	path := filepath.Join(t.TempDir(), "a.wav")
	wantResult(t, runProgram(t, "run", elf, "--part", "buzzer pin=8", "--until", "1000", "--wav", path), 0)
	wav := []byte(contents(t, path))
	samples, cycles, isHigh := wav[headerSize:], 0, false
	for i := 0; i < len(samples); i += 2 {
		const loud = 2000
		level := int16(binary.LittleEndian.Uint16(samples[i:]))
		if level > loud && !isHigh {
			cycles++
		}
		isHigh = level > loud || isHigh && level > -loud
	}
	if rate := binary.LittleEndian.Uint32(wav[rateAt:]); len(samples) != 2*int(rate) || cycles < hertz-2 || cycles > hertz {
		t.Errorf("%d bytes at %d samples a second have %d cycles", len(samples), rate, cycles)
	}
}
