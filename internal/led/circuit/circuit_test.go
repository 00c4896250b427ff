package circuit_test

import (
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

var nets = []string{"D", "C", "L", "X", "Y"}

func shifter(name string) part.Part {
	return part.Part{Kind: part.HC595, Name: name, Pins: part.Pins{"din": "D", "clk": "C", "latch": "L"}, Options: &part.HC595Options{Chain: 1}}
}

func grid(rowLengths ...int) part.Part {
	return part.Part{Kind: part.LEDGrid, Options: &part.LEDGridOptions{Rows: "a", Red: "b", Green: "c", RowLengths: rowLengths}}
}

func button(name, net string) part.Part {
	return part.Part{Kind: part.Button, Name: name, Pins: part.Pins{"pin": net}, Options: &part.ButtonOptions{}}
}

var (
	stick  = part.Stick.On(part.Pins{"x": "X", "y": "Y"})
	screen = part.Part{Kind: part.ST7735, Pins: part.Pins{"din": "D", "clk": "C", "dc": "L"}, Options: &part.TFTOptions{Panel: part.Square128x128()}}
)

func build(t *testing.T, parts ...part.Part) *part.Hardware {
	t.Helper()
	h, err := circuit.Circuit{Nets: nets, Parts: parts}.Build(new(sim.Kernel))
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestAFaultyCircuitIsRefusedWithItsCause(t *testing.T) {
	with := func(parts ...part.Part) circuit.Circuit { return circuit.Circuit{Nets: nets, Parts: parts} }
	for cause, c := range map[string]circuit.Circuit{
		`the net "A" needs a name of its own`:          {Nets: []string{"A", "A"}},
		`there is no net "B" to start high`:            {StartHigh: []string{"B"}},
		"lacks the Options of its Kind":                with(part.Part{Kind: part.Stick, Pins: stick.Pins, Options: screen.Options}),
		"part 2 has no Kind":                           with(stick, part.Part{}),
		"max7219: the pin din is on no net":            with(part.MAX7219.On(nil)),
		`buzzer: there is no pin "plus"`:               with(part.Buzzer.On(part.Pins{"plus": "D"})),
		`"Q", which is not among the Nets`:             with(button("a", "Q")),
		"a: the pin pin is digital, but X is":          with(button("a", "X"), stick),
		`chain: "9" is not a whole number from 1 to 8`: with(part.Part{Kind: part.HC595, Pins: shifter("").Pins, Options: &part.HC595Options{Chain: 9}}),
		"does not lie within the RAM":                  with(part.Part{Kind: part.ST7735, Pins: screen.Pins, Options: &part.TFTOptions{}}),
		"button: it needs a Name":                      with(button("", "D")),
		`there is an input "X" already`:                with(stick, button("X", "D")),
		"must be named by one word":                    with(button("fire twice", "D")),
		"it needs RowLengths":                          with(grid()),
		`an hc595 named "c"`:                           with(shifter("a"), shifter("b"), grid(8)),
		"with 9 outputs or more":                       with(shifter("a"), shifter("b"), shifter("c"), grid(9)),
	} {
		if _, err := c.Build(new(sim.Kernel)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestAGridTakesOverItsChains(t *testing.T) {
	h := build(t, shifter("a"), shifter("b"), shifter("c"), grid(2, 1))
	if len(h.Displays) != 1 || len(h.Chips) != 3 {
		t.Fatalf("%d displays and %d chips", len(h.Displays), len(h.Chips))
	}
	if fitted := h.Displays[0].Light().Fitted; !slices.Equal(fitted, []bool{true, true, true, false}) {
		t.Errorf("the LEDs are at %v", fitted)
	}
}

func TestAClockThatChipsShareCountsOnce(t *testing.T) {
	h := build(t, shifter("a"), shifter("b"))
	h.Net("C").Drive(sim.High)
	if bits := h.BusBits(); bits != 1 {
		t.Errorf("%d bits", bits)
	}
}

func TestOnlyAChipAloneOnItsBusIsHandedBytes(t *testing.T) {
	alone, shared := build(t, screen), build(t, screen, shifter("a"))
	if alone.Receiver("C", "D") == nil {
		t.Error("a screen that is alone gets edges")
	}
	if alone.Receiver("D", "C") != nil || shared.Receiver("C", "D") != nil {
		t.Error("bytes go past swapped wires or another chip")
	}
}

func TestAnLEDOnTheClockNeedsEveryEdge(t *testing.T) {
	if build(t, screen, part.LED.On(part.Pins{"pin": "C"})).Receiver("C", "D") != nil {
		t.Error("bytes go past the LED")
	}
}
