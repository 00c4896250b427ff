package part_test

import (
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/avr"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// desk is some parts in the wiring grammar, with no program on their pins.
type desk struct {
	*part.Hardware
	idle
}

type idle struct{ kernel *sim.Kernel }

func (i idle) RunUntil(t sim.Time)   { i.kernel.AdvanceTo(t) }
func (idle) ShortestPulse() sim.Time { return sim.Microsecond }
func (idle) PowerOff()               {}

func newDesk(tb testing.TB, lines ...string) desk {
	tb.Helper()
	w := circuit.Wiring{Arduino: avr.Uno}
	if err := w.AddLines("desk", strings.Join(lines, "\n")); err != nil {
		tb.Fatal(err)
	}
	h, err := w.Circuit().Build(new(sim.Kernel))
	if err != nil {
		tb.Fatal(err)
	}
	return desk{h, idle{h.Kernel}}
}

func (d desk) wait(t sim.Time) { d.Kernel.Run(d, d.Kernel.Now()+t) }

func (d desk) press(input string, held sim.Time) {
	d.Set(input, part.Down)
	d.wait(held)
	d.Set(input, part.Up)
}

func digit(w *sim.Wire) string { return map[sim.Level]string{sim.Low: "0", sim.High: "1"}[w.Level()] }

// necListener reads frames by the time from each falling edge to the next, as a receiver's program does.
func necListener(d desk, net string) *[]string {
	var (
		heard  []string
		fellAt sim.Time
		bits   []byte
	)
	d.Net(net).OnFall(func() {
		gap := (d.Kernel.Now() - fellAt) / sim.Microsecond
		fellAt = d.Kernel.Now()
		switch gap {
		case 13500:
			bits = nil
		case 11250:
			heard = append(heard, "repeat")
		case 1125, 2250:
			bits = append(bits, '0'+byte(gap/2250))
			if len(bits) == 32 {
				heard = append(heard, string(bits))
			}
		}
	})
	return &heard
}

func TestARemoteSendsAFrameAndThenRepeats(t *testing.T) {
	d := newDesk(t, "ir pin=4 codes=0x45,0xFF18E7", "ir pin=5 address=0x1234 codes=1 name=tv")
	kit, tv := necListener(d, "D4"), necListener(d, "D5")
	d.press("ir.45", 250*sim.Millisecond)
	d.wait(sim.Second)
	d.press("ir.ff18e7", sim.Millisecond)
	d.press("ir.45", part.IRPressTime) // while the other is still being sent
	d.press("tv.01", part.IRPressTime)
	d.wait(sim.Second)
	const power = "00000000" + "11111111" + "10100010" + "01011101" // FFA25D
	same(t, "the kit's frames", *kit, []string{power, "repeat", "repeat", "00000000" + "11111111" + "00011000" + "11100111", power})
	same(t, "the frame with a long address", *tv, []string{"00101100" + "01001000" + "10000000" + "01111111"})
	same(t, "the level at rest", d.Net("D4").Level(), sim.High)
}

func TestAKnobMakesWholeClicksInQuadrature(t *testing.T) {
	d := newDesk(t, "encoder clk=2 dt=3")
	var states []string
	note := func() { states = append(states, digit(d.Net("D2"))+digit(d.Net("D3"))) }
	d.Net("D2").OnChange(note)
	d.Net("D3").OnChange(note)
	d.press("right", sim.Millisecond)
	d.press("left", sim.Millisecond)
	d.wait(sim.Second)
	same(t, "a click each way", states, []string{"01", "00", "10", "11", "10", "00", "01", "11"})
	states = nil
	d.press("right", 500*sim.Millisecond)
	d.wait(sim.Second)
	same(t, "a held input", states, slices.Repeat([]string{"01", "00", "10", "11"}, 3))
}

func TestALadderReadsItsButtonThatIsFarthestFromRest(t *testing.T) {
	d := newDesk(t, "ladder pin=A0", "ladder pin=A1 steps=300,900 rest=0")
	readings := func() [2]uint16 { return [2]uint16{d.AnalogNet("A0").Value, d.AnalogNet("A1").Value} }
	same(t, "at rest", readings(), [2]uint16{1023, 0})
	for _, input := range []string{"a0.2", "a0.4", "a1.2", "a1.1"} {
		d.Set(input, part.Down)
	}
	same(t, "with two down on each", readings(), [2]uint16{144, 900})
	d.Set("a0.2", part.Up)
	d.Set("a1.2", part.Up)
	same(t, "with one down on each", readings(), [2]uint16{504, 300})
}

func TestAGamepadShiftsOutTheButtonsThatWereDownAtTheLatch(t *testing.T) {
	for kind, want := range map[string]string{"nes": "0111110111111111", "snes": "1111110101111111"} {
		d := newDesk(t, "gamepad latch=2 clk=3 data=4 type="+kind)
		d.Set("a", part.Down)
		d.Set("left", part.Down)
		d.Net("D2").Drive(sim.High)
		d.Net("D2").Drive(sim.Low)
		d.Set("left", part.Up)
		got := ""
		for range 16 {
			got += digit(d.Net("D4"))
			pulse(d.Net("D3"))
		}
		same(t, kind, got, want)
	}
}

func TestAStickMayHaveOneAxis(t *testing.T) {
	d := newDesk(t, "stick y=A1")
	same(t, "the inputs", d.Inputs, []part.Input{{Name: "y", Analog: true, Rest: part.Centre}})
}

func TestMistakesInControlsAndScannedDisplaysAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"stick button=2":                               "it needs x=PIN, y=PIN or both",
		"ladder pin=A0 steps=0,1023":                   "a step of 1023 is the same as no button",
		"ladder pin=A0 steps=0,5V":                     `steps: "5V" is not a whole number from 0 to 1023`,
		"ladder pin=A0 keys=left":                      "keys: there are 1, and the ladder has 5",
		"ladder pin=4":                                 "cannot read a voltage",
		"ir pin=4 codes=FFA25D":                        "is not a command such as 69 or 0x45",
		"ir pin=4 codes=7,0x07":                        `there is an input "ir.07" already`,
		"encoder clk=2 dt=2":                           "it is on pin 2 twice",
		"multiplex rows=2-9":                           "it needs rows=PINS and columns=PINS",
		"multiplex rows=2-5 columns=5-9":               "it is on pin 5 twice",
		"multiplex rows=2-5 columns=6-9 green=10":      "it has 4 columns, which are red, but 1 green",
		"multiplex rows=2-5 columns=12-A1":             `there is no pin "12-A1"`,
		"multiplex rows=2-5 columns=Q0-Q999":           "there are more than 64",
		"multiplex rows=2-5 columns=Q0-Q7":             "Q0 is an output of a 74HC595, so an hc595 must come before it",
		"multiplex digits=2,3 segments=4-9":            "it has 6 segments",
		"multiplex digits=2,3 segments=4-10 rotate=90": "digits cannot be rotated",
	} {
		w := circuit.Wiring{Arduino: avr.Uno}
		if err := w.AddLines("game.wiring", "\n"+line); err == nil || !strings.HasPrefix(err.Error(), "game.wiring:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", line, err, want)
		}
	}
}
