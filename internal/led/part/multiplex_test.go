package part_test

import (
	"fmt"
	"testing"

	"tetris/internal/led/sim"
)

// drive sets some pins from the first upwards: 0, 1, or z to let a pin go.
func (d desk) drive(first int, levels string) {
	for i, level := range levels {
		d.Net(fmt.Sprint("D", first+i)).Drive(map[rune]sim.Level{'0': sim.Low, '1': sim.High}[level])
	}
}

// latch shifts bytes into a chain on pins 11, 13 and 12.
func (d desk) latch(values ...byte) {
	for _, value := range values {
		for bit := 7; bit >= 0; bit-- {
			d.Net("D11").Drive(sim.LevelOf(value>>bit&1 != 0))
			pulse(d.Net("D13"))
		}
	}
	pulse(d.Net("D12"))
}

func TestAScannedMatrixShowsItsPictureAtAnySpeedAndNoGhosts(t *testing.T) {
	for _, dwell := range []sim.Time{100 * sim.Microsecond, 3 * sim.Millisecond, 15 * sim.Millisecond} {
		d := newDesk(t, "multiplex rows=2-4 columns=8-5")
		for range 200 {
			for row, selected := range []string{"0zz", "z0z", "zz0"} {
				d.drive(2, selected)
				d.wait(dwell / 30) // while the last row's columns are still on
				d.drive(5, []string{"1000", "0110", "0000"}[row])
				d.wait(dwell)
			}
		}
		same(t, fmt.Sprint("the picture with ", dwell, " a row"), drawn(d.Displays[0].Light()), "...# .##. ....")
		d.drive(2, "111")
		d.wait(100 * sim.Millisecond)
		same(t, "the picture once the scan has stopped", litCount(d.Displays[0].Light()), 0)
	}
}

func TestRedAndGreenColumnsOnShiftRegisters(t *testing.T) {
	d := newDesk(t, "hc595 din=11 clk=13 latch=12 chain=2", "multiplex rows=2,3 columns=Q0-Q2 green=Q10-Q8 select=high light=low")
	for range 20 {
		for row, selected := range []string{"10", "01"} {
			d.latch(^[]byte{0b110, 0}[row], ^[]byte{0b001, 0b100}[row])
			d.drive(2, selected)
			d.wait(sim.Millisecond)
		}
	}
	same(t, "the number of displays", len(d.Displays), 1)
	same(t, "the dots", d.Displays[0].Light().Dots, []sim.RGB{{R: 255, G: 255}, {G: 255}, {}, {}, {}, {R: 255}})
}

func TestScannedDigits(t *testing.T) {
	d := newDesk(t, "multiplex digits=2,3 segments=4-10")
	for range 20 {
		d.drive(2, "01"+"1110000")
		d.wait(sim.Millisecond)
		d.drive(2, "10"+"0110011")
		d.wait(sim.Millisecond)
	}
	same(t, "74", drawn(d.Displays[0].Light()), ".##....... ...#.#..#. ......##.. ...#....#. ..........")
}

func TestDigitsThatAreNotScanned(t *testing.T) {
	d := newDesk(t, "hc595 din=11 clk=13 latch=12 chain=2", "multiplex segments=Q0-Q15")
	d.latch(0x66, 0x87)
	d.wait(sim.Second)
	same(t, "7.4", drawn(d.Displays[0].Light()), ".##....... ...#.#..#. ......##.. ...#....#. ....#.....")
}

func FuzzMultiplex(f *testing.F) {
	f.Add([]byte{0x12, 0x80, 0x33, 0xF1, 0x07})
	f.Fuzz(func(t *testing.T, edges []byte) {
		d := newDesk(t, "hc595 din=0 clk=1 latch=2 oe=3", "multiplex rows=4,5,Q0 columns=6,7,Q1 green=Q2-Q4", "gamepad latch=4 clk=5 data=8")
		for _, e := range edges {
			d.drive(int(e&7), "01z1"[e>>3&3:][:1])
			d.wait(sim.Time(e>>5) * sim.Time(e>>5) * 500 * sim.Microsecond)
			for _, dot := range d.Displays[0].Light().Dots {
				if dot.B != 0 {
					t.Fatalf("a red and green LED is %v", dot)
				}
			}
		}
	})
}
