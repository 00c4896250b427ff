package avr

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/sim"
)

// The numbers that each program must print are the datasheet's.
func TestPeripheralsGiveTheDatasheetsFigures(t *testing.T) {
	for _, c := range []struct{ name, source, want, warning string }{
		{"pull-up, toggle and PUD", `void test() { PORTC = 2; say(PINC); MCUCR = _BV(PUD); say(PINC); DDRC = 4; PINC = 4; say(PINC); }`, "2 0 4", ""},
		{"INT0 on a falling edge", `ISR(INT0_vect) { calls++; }
			void test() { DDRD = 4; EICRA = 2; EIMSK = 1; sei(); for (char i = 0; i < 5; i++) PIND = 4; say(calls); }`, "2", ""},
		{"a low level lets one instruction run between calls", `ISR(INT1_vect) { calls++; }
			void test() { DDRD = 8; EIMSK = 2; asm volatile("sei\n nop\n nop\n nop\n cli"); say(calls); }`, "3", ""},
		{"pin change", `ISR(PCINT0_vect) { calls++; }
			void test() { DDRB = 6; PCMSK0 = 2; PCICR = 1; sei(); PINB = 2; PINB = 4; PINB = 2; say(calls); }`, "2", ""},
		{"timer overflow", `ISR(TIMER2_OVF_vect) { calls++; }
			void test() { TIMSK2 = 1; TCCR2B = 3; sei(); _delay_ms(10); say(calls); }`, "19", ""},
		{"timer on T1", `void test() { DDRD = 32; TCCR1B = 7; for (char i = 0; i < 14; i++) PIND = 32; say(TCNT1); }`, "7", ""},
		{"input capture", `void test() { DDRB = 1; TCCR1B = 0x41; PORTB = 1; unsigned first = ICR1; PORTB = 0; _delay_us(100); PORTB = 1;
			say((ICR1 - first) / 20 * 20); say(TIFR1 & 32); }`, "1600 32", ""},
		{"SPI", `void test() { DDRB = 0x2C; PORTB = 0x10; SPCR = 0x52; say(elapsed(32, SPDR = 1; SPDR = 2; await(SPSR & 128)));
			say(SPSR); say(SPDR); say(SPSR); }`, "512 192 255 0", "a write to SPDR"},
		{"USART", `void test() { UBRR0 = 103; UCSR0B = 16; say(elapsed(40, await(UCSR0A & 128))); _delay_ms(9); say(UCSR0A & 8);
			while (UCSR0A & 128) put(UDR0); }`, "16640 8 heo", ""},
		{"ADC", `unsigned convert(char admux) { ADMUX = admux; ADCSRA = 0xC7; await(!(ADCSRA & 64)); return ADC; }
			void test() { say(elapsed(64, convert(0x40))); say(elapsed(64, convert(0x40))); say(ADC); say(convert(0x60)); say(convert(0xC0));
			say(convert(0x4E)); }`, "3200 1664 100 6400 454 225", ""},
		{"ADC started by a timer", `ISR(ADC_vect) { calls++; TIFR0 = 1; }
			void test() { ADCSRB = 4; ADCSRA = 0xAC; TCCR0B = 3; sei(); _delay_ms(11); say(calls); }`, "10", ""},
		{"EEPROM", `uint8_t EEMEM cell = 7; void test() { say(eeprom_read_byte(&cell)); eeprom_write_byte(&cell, 9);
			say(elapsed(1000, eeprom_busy_wait())); EEDR = 1; EECR |= 2; say(eeprom_read_byte(&cell)); }`, "7 54000 9", "within four cycles of EEMPE"},
		{
			"TWI", `void step(char c) { TWCR = c; await(TWCR & 128); say(TWSR); }
			void test() { step(0xA4); TWDR = 0x78; step(0x84); step(0xA4); TWDR = 0x79; step(0x84); TWCR = 0x94; await(!(TWCR & 16)); say(TWSR); }`,
			"8 32 16 72 248", "nothing answers at address 0x3C",
		},
		{"power-down stops timers until the watchdog wakes it", `ISR(WDT_vect) { calls++; }
			void test() { WDTCSR = 64; SMCR = 5; sei(); say(elapsed(100, sleep_cpu())); say(calls); }`, "0 1", ""},
		{
			"watchdog reset", `void test() { say(MCUSR); if (MCUSR & 8) { MCUSR = 0; wdt_disable(); } else wdt_enable(WDTO_30MS); }`,
			"1 9", "watchdog has reset the processor in main",
		},
		{"stack", `char big[1900]; void dig(char n) { if (n) dig(n - 1); big[n]++; } void test() { dig(100); for (;;) {} }`, "", "into the variables in dig"},
		{"wild jump", `void test() { ((void (*)(void))0x3000)(); }`, "", "outside the program, to 0x6000; the last jump, call or return was in test"},
		{"no handler", `void test() { TIMSK0 = 1; TCCR0B = 3; sei(); }`, "", "add ISR(TIMER0_OVF_vect)"},
		{"not an output", `void test() { for (;;) PORTD ^= 128; }`, "", "D7 feeds a display and is written in test"},
		{"made an output a little late", `void test() { for (int i = 0; i < 99; i++) PORTD ^= 128; DDRD = 128; }`, "", ""},
		{"no pull-up", `void test() { for (;;) if (PIND & 64) calls++; }`, "", "button on D6 is read in test"},
		{"another pin of the button's port", `void test() { PORTD = 128; DDRD = 128; say(PIND & 128); }`, "128", ""},
		{"the noise canceller", `void test() { TCCR1B = 0x81; }`, "", "(ICNC1) is not modelled"},
		{"the comparator as a trigger", `void test() { ADCSRB = 1; }`, "", "comparator is not modelled"},
		{"a TWI slave", `void test() { TWAR = 8; TWCR = 0x45; }`, "", "TWI as a slave is not modelled"},
		{"multi-processor mode", `void test() { UCSR0A = 1; }`, "", "(MPCM0) is not modelled"},
		{"not modelled", `void test() { for (;;) ASSR = 32; }`, "", "(ASSR) is not modelled"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newTestBoard(compileTest(t, c.source), func(_ *sim.Kernel, c *Config) {
				c.Pins[7].FeedsDisplay, c.Pins[6].SwitchToGround = true, true
			})
			b.SendSerial([]byte("hello"))
			b.RunUntil(100 * sim.Millisecond)
			if strings.Contains(c.name, "an output") {
				b.RunUntil(setUpTime + 100*sim.Millisecond)
			}
			if got := strings.TrimSpace(string(b.serial)); got != c.want {
				t.Errorf("it printed %q, want %q", got, c.want)
			}
			if len(b.warnings) != min(len(c.warning), 1) || !strings.Contains(strings.Join(b.warnings, ""), c.warning) {
				t.Errorf("it warned %q, want %q", b.warnings, c.warning)
			}
		})
	}
}

func TestADisplayPinThatIsLeftAloneIsNamedOnce(t *testing.T) {
	const toggleD5 = 0x9A4D // SBI PIND, 5
	for _, c := range []struct {
		name          string
		loop          uint16
		quiet, warned sim.Time
	}{
		{"beside a busy clock", toggleD5, sim.Second, 1100 * sim.Millisecond},
		{"with no traffic", 0, 9 * sim.Second, 11 * sim.Second},
	} {
		b := newTestBoard(programOf([]uint16{0x9A55, c.loop, 0xCFFE}), func(_ *sim.Kernel, c *Config) { // SBI DDRD, 5
			c.Hertz = MinHertz * 100
			c.Pins[5].FeedsDisplay, c.Pins[7].FeedsDisplay, c.Pins[7].Peers = true, true, []*sim.Wire{c.Pins[5].Wire}
		})
		b.RunUntil(c.quiet)
		early := len(b.warnings)
		b.RunUntil(c.warned)
		if early != 0 || len(b.warnings) != 1 || !strings.Contains(b.warnings[0], "D7 feeds a display") {
			t.Errorf("%s: it warned %q, %d of them early", c.name, b.warnings, early)
		}
	}
}

func TestALowSSIsNamed(t *testing.T) {
	b := newTestBoard(writes(0x24, 0x28, regSPCR, 0x50, regSPDR, 1), nil)
	b.wires[10].PullDown(true)
	b.RunUntil(sim.Millisecond)
	if len(b.warnings) != 1 || !strings.Contains(b.warnings[0], "D10 (SS)") {
		t.Errorf("it warned %q", b.warnings)
	}
}

// writes is a program that makes every pin an output, stores pairs of address and value, and stops.
func writes(pairs ...uint16) *Program {
	var words []uint16
	for pair := range slices.Chunk(append([]uint16{0x24, 0xFF, 0x2A, 0xFF}, pairs...), 2) {
		words = append(words, ldi(16, pair[1]), 0x9300, pair[0])
	}
	return programOf(append(words, 0xCFFF))
}

func TestTimerOutputsFollowTheDatasheetsFormulas(t *testing.T) {
	for _, c := range []struct {
		name         string
		program      *Program
		pin          Pin
		high, period sim.Time // in cycles
	}{
		{"0 normal, toggling", writes(0x44, 0x40, 0x45, 1), 6, 256, 512},
		{"0 CTC", writes(0x47, 9, 0x44, 0x42, 0x45, 2), 6, 80, 160},
		{"0 fast", writes(0x48, 63, 0x44, 0x23, 0x45, 1), 5, 64, 256},
		{"0 fast, inverted", writes(0x48, 0, 0x44, 0x33, 0x45, 1), 5, 255, 256},
		{"2 phase correct", writes(0xB3, 100, 0xB0, 0x81, 0xB1, 3), 11, 200 * 32, 510 * 32},
		{"2 phase correct to OCRA", writes(0xB3, 50, 0xB4, 10, 0xB0, 0x21, 0xB1, 9), 3, 20, 100},
		{"1 fast, 10 bits", writes(0x89, 1, 0x88, 0, 0x80, 0x83, 0x81, 9), 9, 257, 1024},
		{"1 fast to ICR", writes(0x80, 0x22, 0x81, 0x18, 0x87, 3, 0x86, 0xE7, 0x8B, 0, 0x8A, 99, 0x81, 0x19), 10, 100, 1000},
		{"1 frequency correct to OCRA", writes(0x88, 30, 0x80, 0x41, 0x81, 0x11), 9, 60, 120},
	} {
		b := newTestBoard(c.program, func(_ *sim.Kernel, c *Config) { c.Hertz = 1_000_000 })
		var rose, high, period sim.Time
		b.wires[c.pin].OnRise(func() { period, rose = b.kernel.Now()-rose, b.kernel.Now() })
		b.wires[c.pin].OnFall(func() { high = b.kernel.Now() - rose })
		b.RunUntil(100 * sim.Millisecond)
		if high != c.high*sim.Microsecond || period != c.period*sim.Microsecond {
			t.Errorf("timer %s is high for %v of %v, want %d of %d µs", c.name, high, period, c.high, c.period)
		}
	}
}

func TestSPISendsInEachModeAndOrder(t *testing.T) {
	for mode := range uint16(8) {
		b := newTestBoard(writes(regSPCR, 0x51|mode&3<<2|mode&4<<3, regSPDR, 0xC5), nil)
		b.RunUntil(b.timeOf(10)) // the clock has its idle level
		var got byte
		sample := func() { got = withBits(got<<1, 1, b.wires[11].High()) }
		if mode&1 == mode>>1&1 {
			b.wires[13].OnRise(sample)
		} else {
			b.wires[13].OnFall(sample)
		}
		b.RunUntil(sim.Millisecond)
		if want := pick[byte](mode, 2, 0xC5, 0xA3); got != want {
			t.Errorf("mode %d sent %02X, want %02X", mode, got, want)
		}
	}
}

// usage is the set of things that an Observer has been told.
type usage map[string]bool

func (u usage) Tested(pin Pin, pulledUp bool) {
	u[fmt.Sprint("tested ", Uno.Net(pin), " ", pulledUp)] = true
}
func (u usage) Converted(pin Pin) { u[fmt.Sprint("converted ", Uno.Net(pin))] = true }

func TestAnObserverIsToldWhichBitDigitalReadTests(t *testing.T) {
	seen := usage{}
	b := newTestBoard(sketch(t, "waits"), func(_ *sim.Kernel, c *Config) { c.Observer = seen })
	b.RunUntil(10 * sim.Millisecond)
	waiting := len(b.Visited())
	b.wires[4].PullDown(true)
	b.RunUntil(50 * sim.Millisecond)
	if got, want := slices.Sorted(maps.Keys(seen)), []string{"converted A0", "tested D4 true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if waiting == 0 || len(b.Visited()) <= waiting {
		t.Errorf("%d instructions had run before the press, and %d after", waiting, len(b.Visited()))
	}
}

func TestEEPROMCanBeGivenAndTaken(t *testing.T) {
	// It reads cell 0, and writes what it read to cell 2.
	p := writes(regEECR, eecrEERE, regEEARL, 2, regEECR, eecrEEMPE, regEECR, eecrEEPE)
	b := newTestBoard(p, func(_ *sim.Kernel, c *Config) { c.EEPROM = []byte{42} })
	b.RunUntil(5 * sim.Millisecond)
	if got := b.EEPROM(); len(got) != Uno.EEPROMSize || !slices.Equal(got[:4], []byte{42, 0xFF, 42, 0xFF}) {
		t.Errorf("it starts % X", got[:4])
	}
}
