package live

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/firmware/driver/softspi"
	"tetris/internal/led/firmware/hal"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

const modules = "max7219 din=11 clk=13 cs=10 "

// greeter sets up a MAX7219 and sends it some digits. Then it plays 440 Hz on pin 8.
type greeter struct {
	bus        *softspi.Bus
	load, tone hal.Pin
	clock      hal.Clock
}

func (g greeter) Setup() {
	g.bus.Configure()
	g.load.Mode(hal.Output)
	g.tone.Mode(hal.Output)
	for word := range slices.Chunk([]byte{0xC, 1, 0xB, 7, 1, 0x79, 2, 0xED, 3, 0x30}, 2) {
		g.load.Set(false)
		_ = g.bus.Tx(word, nil)
		g.load.Set(true)
	}
}

func (g greeter) Loop() {
	for _, high := range []bool{true, false} {
		g.tone.Set(high)
		g.clock.Sleep(1136)
	}
}

func newCustomScene(t *testing.T, lines ...string) *testScene {
	t.Helper()
	wiring := &circuit.Wiring{Arduino: avr.Uno}
	if err := wiring.AddLines("f", strings.Join(lines, "\n")); err != nil {
		t.Fatal(err)
	}
	m, err := sketch.BoardOf(wiring, "mine", board.Firmware(sim.Costs{Pin: 1, ADC: 1, Call: 1}, func(p *board.Pinout, _ board.Options) hal.Firmware {
		return greeter{softspi.New(p.Pin("D13"), p.Pin("D11")), p.Pin("D10"), p.Pin("D8"), p.Clock()}
	}))
	if err != nil {
		t.Fatal(err)
	}
	s := &testScene{Scene: New(Options{Board: m, Record: true, PowerOnOptions: func() board.Options { return board.Options{} }})}
	t.Cleanup(func() { s.Close() })
	s.wait(100 * ms)
	return s
}

func TestGoldenScreensOfUsersCircuits(t *testing.T) {
	var screens strings.Builder
	for _, lines := range [][]string{
		{modules, "led pin=8", "led pin=7", "buzzer pin=8", "stick x=A0 y=A1", "pot name=speed pin=A2"},
		{modules + "layout=digits", "keypad rows=2,3 columns=4,5,6"},
		{"button name=fire pin=2 key=enter"},
	} {
		fmt.Fprintf(&screens, "== %q\n%s", lines, newCustomScene(t, lines...).canvas(tui.Display{Size: small, HalfBlock: 1}))
	}
	testkit.Golden(t, "custom.txt", screens.String())
}

func TestAnyCircuitFitsEveryTerminalAnyWayUp(t *testing.T) {
	for _, lines := range [][]string{
		{},
		{modules + "chain=4", "led pin=2"},
		{modules + "chain=64"},
		{modules + "chain=4 layout=digits", "keypad rows=0,1,2,3,4 columns=5,6,7,9,12,A0,A1,A2,A3"},
		{"st7735 din=1 clk=2 dc=3", "hc595 din=4 clk=5 latch=6 chain=8 layout=matrix"},
	} {
		s := newCustomScene(t, lines...)
		for i, d := range everyDisplay() {
			s.pane = []pane{automaticPane, noPane, chipsPane}[i%3]
			if i%7 == 0 {
				s.tap('o', 'l')
			}
			c := s.canvas(d)
			if screen := c.String(); !d.Holds(c.Size) || !strings.Contains(screen, "Esc exit") {
				t.Fatalf("%q on %+v:\n%s", lines, d, screen)
			}
		}
	}
}

func TestKeysStepThroughLayoutsAndRotations(t *testing.T) {
	s := newCustomScene(t, modules, "button pin=2 key=l")
	s.tap('[', 'o', tui.Backspace)
	s.wait(100 * ms)
	s.tap('k')
	s.see(t, "parola\n")
	s.see(t, "90\n")
	if got, want := s.lights(), newCustomScene(t, modules+"layout=parola rotate=90").lights(); !slices.Equal(got[0].Dots, want[0].Dots) {
		t.Error("what is drawn is not what those settings give")
	}
	if got := s.running.Picture()[0]; got != ".####..#" {
		t.Errorf("the board's own picture has become %s", got)
	}
}

func TestKeysFollowTheParts(t *testing.T) {
	s := newCustomScene(t, "stick x=A0 y=A1 button=3 left=high", "button name=fire pin=2 key=space", "pot pin=A2 start=1000")
	for _, code := range []tui.Code{tui.Left, tui.Space, '1', '3', '2'} {
		s.tap(code)
		s.wait(400 * ms)
	}
	var got []string
	for _, step := range s.running.recorder.Steps {
		if step.Control != nil {
			got = append(got, fmt.Sprint(step.Control.Name, " ", step.Value))
		}
	}
	if want := []string{"x 1023", "x 512", "fire 1", "fire 0", "button 1", "button 0", "a2 1023", "a2 959"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAThinLineSurvivesBlending(t *testing.T) {
	l := sim.NewLight(sim.Pixels, 5, 5)
	for y := range l.Rows {
		l.Set(3, y, sim.RGB{G: 255})
	}
	if got := blend(l, 0, 0, 5, 5); !isLit(got) || got.R != 0 {
		t.Errorf("it comes out as %v", got)
	}
}
