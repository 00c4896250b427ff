package avr

import (
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/sim"
	"tetris/internal/testkit/avrtest"
)

// The Arduino core has tables of its own, so this checks the pin map, the ADC's channels and the timers' pads.
func TestTheMegasPinsAreThoseOfTheArduinoCore(t *testing.T) {
	p, err := Mega.Load(avrtest.Sketch(t, Mega.FQBN, "pins"))
	if err != nil {
		t.Fatal(err)
	}
	var rose, pwm []Pin
	b := newTestBoard(p, func(k *sim.Kernel, c *Config) {
		for pin := range Mega.PinCount() {
			if pin >= Mega.A0() {
				c.Pins[pin] = Connection{Wire: k.Wire(Mega.Net(pin)), Analog: &sim.Analog{Value: 'a' + uint16(pin-Mega.A0())}}
			}
			c.Pins[pin].Wire.OnRise(func() { rose = append(rose, pin) })
		}
	})
	b.RunUntil(50 * sim.Millisecond)
	for pin := range Mega.PinCount() {
		if rose[pin] != pin {
			t.Fatalf("writing to pin %d raised pin %d", pin, rose[pin])
		}
		if pin < Mega.A0() && b.wires[pin].Rises > 10 {
			pwm = append(pwm, pin)
		}
	}
	if want := []Pin{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 44, 45, 46}; !slices.Equal(pwm, want) {
		t.Errorf("there is PWM on %v, want %v", pwm, want)
	}
	if string(b.serial) != "abcdefghijklmnop" || b.warnings != nil {
		t.Errorf("it read %q, and warned %q", b.serial, b.warnings)
	}
}

func TestPinsAreAlsoNamedByTheirPads(t *testing.T) {
	for a, want := range map[*Arduino]string{Uno: "D11", Nano168: "D11", Mega: "D50", Bare644: "PB3"} {
		if pin, err := a.ParsePin("pb3"); err != nil || a.Net(pin) != want {
			t.Errorf("PB3 on %s is pin %d, %v; want %s", a.ID, pin, err, want)
		}
	}
	if _, err := Mega.ParsePin("PD4"); err == nil || !strings.Contains(err.Error(), "no pin on PD4") {
		t.Errorf("a pad that is not brought out gives %v", err)
	}
}

// The comparison with simavr rounds the times of interrupts, so these are the datasheet's figures.
func TestALongReturnAddressTakesLongerToPush(t *testing.T) {
	const source = `ISR(INT0_vect, ISR_NAKED) { asm("out 0x1D, r1\n reti"); }
		void test() { DDRD = 5; TCCR1B = 1; EIMSK = 1; unsigned a = TCNT1; asm volatile("cli\n nop\n cli"); unsigned b = TCNT1;
		asm volatile("sei\n nop\n cli"); unsigned c = TCNT1; say(c - b - (b - a)); }`
	// The entry, the vector's JMP, the OUT and the RETI.
	for a, want := range map[*Arduino]string{Uno: "12 ", Mega1280: "12 ", Mega: "14 "} {
		b := newTestBoard(compileFor(t, a, source), nil)
		b.RunUntil(sim.Millisecond)
		if string(b.serial) != want {
			t.Errorf("an interrupt on %s takes %q cycles, want %q", a.ID, b.serial, want)
		}
	}
}

func TestSkippingLoopsChangesNothingOnAMega(t *testing.T) {
	p, err := Mega.Load(avrtest.Sketch(t, Mega.FQBN, "waits"))
	if err != nil {
		t.Fatal(err)
	}
	fast, plain := newTestBoard(p, nil), newTestBoard(p, nil)
	plain.noShortcuts = true
	for _, until := range []sim.Time{100 * sim.Millisecond, 400 * sim.Millisecond} {
		for _, b := range []*testBoard{fast, plain} {
			b.RunUntil(until)
			b.wires[4].PullDown(true)
		}
		if fast.cycle != plain.cycle || fast.pc != plain.pc || !slices.Equal(fast.memory, plain.memory) {
			t.Errorf("at %v, the shortcuts end at cycle %d, PC %X, and plain running at %d, %X", until, fast.cycle, fast.pc, plain.cycle, plain.pc)
		}
	}
}
