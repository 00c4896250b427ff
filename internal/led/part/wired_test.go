package part_test

import (
	"strings"
	"testing"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// wiredBench is some parts on an Uno's nets, which are worked by hand. Its two-wire bus is on A4 and A5.
type wiredBench struct {
	*bench
	*part.Hardware
	sda, scl *sim.Wire
}

func newWiredBench(tb testing.TB, lines ...string) *wiredBench {
	tb.Helper()
	wiring, b := circuit.Wiring{Arduino: avr.Uno}, &wiredBench{bench: newBench()}
	err := wiring.AddLines("parts", strings.Join(lines, "\n"))
	if err == nil {
		b.Hardware, err = wiring.Circuit().Build(&b.bench.Kernel)
	}
	if err != nil {
		tb.Fatal(err)
	}
	b.sda, b.scl, b.data, b.clock = b.Net("A4"), b.Net("A5"), b.Net("D11"), b.Net("D13")
	return b
}

func (b *wiredBench) picture() board.Picture {
	return board.DefaultNotation(b.Displays).Write(b.Displays)
}

func (b *wiredBench) light() *sim.Light { return b.Displays[0].Light() }

// onPlaces lists the x and y of each dot that is on.
func (b *wiredBench) onPlaces() (places [][2]int) {
	light := b.light()
	for i := range light.Dots {
		if x, y := i%light.Cols, i/light.Cols; light.IsOn(x, y) {
			places = append(places, [2]int{x, y})
		}
	}
	return places
}

func openDrain(w *sim.Wire, high bool) {
	if high {
		w.Release(false)
	} else {
		w.Drive(sim.Low)
	}
}

// start makes a START, or a repeated START.
func (b *wiredBench) start() {
	openDrain(b.sda, true)
	openDrain(b.scl, true)
	openDrain(b.sda, false)
	openDrain(b.scl, false)
}

func (b *wiredBench) stop() {
	openDrain(b.sda, false)
	openDrain(b.scl, true)
	openDrain(b.sda, true)
}

// exchange clocks eight bits and the acknowledgement, and returns what SDA carried.
func (b *wiredBench) exchange(value byte, acknowledge bool) (carried byte, acknowledged bool) {
	clock := func(high bool) bool {
		openDrain(b.sda, high)
		openDrain(b.scl, true)
		defer openDrain(b.scl, false)
		return b.sda.High()
	}
	for bit := byte(0x80); bit != 0; bit >>= 1 {
		if clock(value&bit != 0) {
			carried |= bit
		}
	}
	b.wait(90 * sim.Microsecond)
	return carried, !clock(!acknowledge)
}

// transfer sends some bytes between a START and a STOP, and reports whether all were acknowledged.
func (b *wiredBench) transfer(bytes ...byte) (acknowledged bool) {
	b.start()
	defer b.stop()
	for _, value := range bytes {
		if _, acknowledged = b.exchange(value, false); !acknowledged {
			break
		}
	}
	return acknowledged
}

func (b *wiredBench) write(address byte, bytes ...byte) bool {
	return b.transfer(append([]byte{address << 1}, bytes...)...)
}

func (b *wiredBench) read(address byte, count int) (bytes []byte) {
	b.start()
	defer b.stop()
	b.exchange(address<<1|1, false)
	for i := range count {
		value, _ := b.exchange(0xFF, i < count-1)
		bytes = append(bytes, value)
	}
	return bytes
}

// spi sends bytes to a display with DC on pin 9.
func (b *wiredBench) spi(isData bool, bytes ...byte) {
	b.Net("D9").Drive(sim.LevelOf(isData))
	for _, value := range bytes {
		b.shift(uint64(value), 8)
	}
}
