package part_test

import (
	"testing"

	"tetris/internal/led/sim"
	"tetris/internal/led/snapshot"
)

// idler is a processor that only lets time pass.
type idler struct {
	sim.Processor
	kernel *sim.Kernel
}

func (i idler) RunUntil(t sim.Time) { i.kernel.AdvanceTo(t) }

func (b *wiredBench) idle(d sim.Time) { b.Run(idler{kernel: &b.bench.Kernel}, b.Now()+d) }

// latch sends a word to each MAX7219 whose LOAD is on pin 10.
func (b *wiredBench) latch(words ...uint64) {
	b.Net("D10").Drive(sim.Low)
	for _, word := range words {
		b.shift(word, 16)
	}
	b.Net("D10").Drive(sim.High)
}

func TestADisplayThatIsDrawnToButNeverWoken(t *testing.T) {
	type step = func(*wiredBench)
	for _, c := range []struct {
		part, name string
		draw, wake step
	}{
		{
			"max7219 din=11 clk=13 cs=10 chain=2", "MAX7219 chip 1",
			func(b *wiredBench) { b.latch(0, 0x0C01); b.latch(0x01FF, 0x01FF) }, func(b *wiredBench) { b.latch(0x0C01, 0); b.latch(0x0C00, 0) },
		},
		{"ssd1306", "SSD1306", func(b *wiredBench) { b.write(0x3C, 0x40, 1) }, func(b *wiredBench) { b.write(0x3C, 0, 0xAF, 0xAE) }},
		{"ht16k33", "HT16K33", func(b *wiredBench) { b.write(0x70, 0, 1) }, func(b *wiredBench) { b.write(0x70, 0x21); b.write(0x70, 0x81) }},
		{"tm1637 dio=A4 clk=A5", "TM1637", func(b *wiredBench) { b.transfer(0x03, 1) }, func(b *wiredBench) { b.transfer(0xF1) }},
		{"pcd8544 din=11 clk=13 dc=9", "PCD8544", func(b *wiredBench) { b.spi(true, 1) }, func(b *wiredBench) { b.spi(false, 0x21, 0xC0, 0x20, 0x0C) }},
		{
			eightBitLCD, "HD44780",
			func(b *wiredBench) { b.strobe(true, 'A') }, func(b *wiredBench) { b.strobe(false, 0x0C) },
		},
		{
			"st7735 din=11 clk=13 dc=9", "ST7735",
			func(b *wiredBench) {
				b.spi(false, 0x11)
				b.idle(150 * sim.Millisecond)
				b.spi(false, 0x2C)
				b.spi(true, 0xFF, 0xFF)
			},
			func(b *wiredBench) { b.spi(false, 0x29) },
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			warning := c.name + ": the display is drawn to but has never been woken"
			for _, isWoken := range []bool{false, true} {
				b := newWiredBench(t, c.part)
				b.idle(30 * sim.Second)
				c.draw(b)
				b.idle(3 * sim.Second)
				b.warned(t)
				same(t, "not yet woken", len(b.NotYetWoken()), 1)
				if isWoken {
					c.wake(b)
				}
				b.idle(30 * sim.Second)
				if !isWoken {
					b.warned(t, warning)
				}
				c.draw(b)
				b.idle(30 * sim.Second)
				b.warned(t)
				same(t, "not yet woken", b.NotYetWoken(), nil)
			}
		})
	}
}

func TestDrawingOnIsWarnedOfSoonerAndClearingNever(t *testing.T) {
	for word, want := range map[uint64][]string{0x0180: {"at 1250.000 ms: MAX7219: the display is drawn to"}, 0x0100: nil} {
		b := newWiredBench(t, "max7219 din=11 clk=13 cs=10")
		for range 100 {
			b.idle(100 * sim.Millisecond)
			b.latch(word)
		}
		b.warned(t, want...)
	}
}

func TestARestoredDisplayIsWarnedOfAgainAtTheSameTime(t *testing.T) {
	b := newWiredBench(t, "max7219 din=11 clk=13 cs=10")
	b.idle(100 * sim.Millisecond)
	b.latch(0x0180)
	saved := snapshot.Take(b.Hardware)
	for range 2 {
		b.idle(10 * sim.Second)
		b.warned(t, "at 5250.000 ms: MAX7219")
		saved.Restore()
	}
}
