// Package softspi sends SPI mode 0 on any two pins, by setting them in turn.
package softspi

import "tetris/internal/led/hal"

// Bus is a write-only hal.SPI.
type Bus struct {
	clock, data hal.Pin
	high        bool
}

// New returns a bus on the given pins.
func New(clock, data hal.Pin) *Bus { return &Bus{clock: clock, data: data} }

// Configure makes both pins low outputs.
func (b *Bus) Configure() {
	for _, pin := range [...]hal.Pin{b.clock, b.data} {
		pin.Set(false)
		pin.Mode(hal.Output)
	}
	b.high = false
}

// Tx sends w, high bit first. There is no pin to read from, so r is zeroed.
func (b *Bus) Tx(w, r []byte) error {
	for _, value := range w {
		for mask := byte(0x80); mask != 0; mask >>= 1 {
			if high := value&mask != 0; high != b.high {
				b.high = high
				b.data.Set(high)
			}
			b.clock.Set(true)
			b.clock.Set(false)
		}
	}
	clear(r)
	return nil
}
