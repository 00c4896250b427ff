package avr

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/debuginfo"
	"tetris/internal/led/sim"
	"tetris/internal/led/snapshot"
	"tetris/internal/testkit"
	"tetris/internal/testkit/avrtest"
)

// compileWithLines builds a program whose source is in game.c, from line 1. It returns the path of the ELF file.
func compileWithLines(tb testing.TB, a *Arduino, source string) string {
	tb.Helper()
	return avrtest.Compile(tb, simavrName(a), "#include \"prelude.h\"\n#define apart __attribute__((noinline))\n#line 1 \"game.c\"\n"+source, "-gdwarf-2")
}

// bootWithLines powers on a slow Uno, whose seconds are cheap to simulate.
func bootWithLines(tb testing.TB, source string) *testBoard {
	tb.Helper()
	return newTestBoard(mustLoad(tb, compileWithLines(tb, Uno, source)), func(_ *sim.Kernel, c *Config) { c.Hertz = 250_000 })
}

// wantWarning checks that there has been one warning with all of some texts, or none if there are no texts.
func (tb *testBoard) wantWarning(t *testing.T, texts ...string) {
	t.Helper()
	if len(tb.warnings) != min(len(texts), 1) || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(tb.warnings[0], text) }) {
		t.Errorf("want a warning with %q, got %q", texts, tb.warnings)
	}
}

const (
	leak = `void *volatile piece;
		apart void spawn() { piece = malloc(100); calls++; }
		void test() { for (char i = 0; i < 30; i++) spawn(); }`
	collision = `void *volatile frame;
		apart void draw() { volatile char copy[1100]; copy[1099] = 1; }
		void test() { frame = malloc(1000); draw(); calls++; }`
	freeze = `volatile char rows[256];
		apart void clear() { for (unsigned char y = 7; y >= 0; y--) rows[y] = 0; }
		void test() { DDRB = 1; clear(); calls++; }`
)

func TestWarningsAboutRAM(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"leak":      {leak, []string{"malloc or new finds no room for 100 bytes in spawn (game.c:2), called from test (game.c:3)"}},
		"collision": {collision, []string{"the stack has run into the heap in draw (game.c:2), called from test (game.c:3)", "the heap 1002"}},
		"realloc":   {`void *volatile p; void test() { p = malloc(900); p = realloc(p, 2500); }`, []string{"realloc finds no room for 2500 bytes in test (game.c:1)"}},
		"a heap that has shrunk": {`void *volatile p; apart void draw() { volatile char copy[1500]; copy[0] = 1; }
			void test() { p = malloc(1500); free(p); draw(); p = malloc(1500); }`, nil},
		"measuring the free memory": {`void test() { int size = 2048; void *volatile p; while (!(p = malloc(--size))) {} free(p); }`, nil},
		"nothing asked for":         {`void *volatile p; void test() { p = malloc(4); p = realloc(p, 0); p = malloc(0); }`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			tb := bootWithLines(t, c.source)
			tb.RunUntil(sim.Second)
			tb.wantWarning(t, c.want...)
		})
	}
}

func TestTheHeapIsWatchedInAHEXFileToo(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{leak: "finds no room for 100 bytes at 0x", collision: "has run into the heap at 0x"} {
		path := compileWithLines(t, Uno, source)
		avrtest.Tool(t, "avr-objcopy", "-O", "ihex", path, path+".hex")
		tb := newTestBoard(mustLoad(t, path+".hex"), nil)
		tb.RunUntil(50 * sim.Millisecond)
		tb.wantWarning(t, want)
	}
}

func TestThePeakIsTheMostInUseAtOneMoment(t *testing.T) {
	t.Parallel()
	tb := bootWithLines(t, `volatile char board[300]; apart void draw() { volatile char copy[500]; copy[0] = board[0]; }
		void test() { void *volatile p = malloc(700); free(p); draw(); calls++; }`)
	tb.RunUntil(sim.Second)
	// Calls and saved registers take a little more, and so does avr-libc.
	use, near := tb.RAMUse(), func(got, least int) bool { return got >= least && got < least+32 }
	if use.Size != 2048 || !near(use.Variables, 300) || use.Heap != 702 || !near(use.Stack, 500) || !near(use.Peak, use.Variables+702) {
		t.Error(use)
	}
}

func TestOnlyAProgramThatIsStuckIsWarnedOf(t *testing.T) {
	t.Parallel()
	const (
		ticks  = "volatile long ticks; ISR(TIMER1_OVF_vect) { ticks++; }\n#define tick() TIMSK1 = 1; TCCR1B = 2; sei()\n"
		button = "void (*volatile onPress)(); ISR(INT0_vect) { if (onPress) onPress(); }\n#define attach(f) onPress = f; EICRA = 3; EIMSK = 1; sei()\n"
		spin   = "volatile int spins, x;\n"
		// states starts a main loop whose switch statement has a table.
		states = spin + "#define C(n) case n: PORTB = n; x += n * calls; break;\n" +
			"void test() { DDRB = 1; calls = 9; for (;;) switch (calls) { C(1) C(2) C(3) C(4) C(5) C(6) C(7) C(8) "
	)
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"a count that never ends": {freeze, []string{"is stuck in clear (game.c:2), called from test (game.c:3)", "for 2 s"}},
		"a search that never ends": {
			"apart void place() {\nwhile (rand() % 8 < 9) calls++;\n}\nvoid test() { DDRB = 1; place(); calls++; }",
			[]string{"seems stuck in place (game.c:2), called from test (game.c:4)", "for 5 s"},
		},
		"a loop within the main loop":                {spin + "void test() { for (;;) { DDRB++;\nwhile (!x) spins++;\n} }", []string{"stuck in test (game.c:3)"}},
		"a loop in one state of the main loop":       {states + "case 9: while (!x) spins++; break; } }", []string{"stuck in test"}},
		"a state of the main loop that does nothing": {states + "case 9: spins++; break; } }", nil},
		"a wait with interrupts off":                 {ticks + spin + "void test() { tick(); cli(); while (ticks < 999) spins++; }", []string{"stuck in test (game.c:4)"}},
		"a loop beside a button's ISR":               {button + spin + "void press() { calls++; } void test() { attach(press); while (!x) spins++; }", []string{"stuck in test"}},

		"a wait for a key":       {spin + "void test() { PORTD = 4; while (PIND & 4) spins++; }", nil},
		"a wait for a callback":  {button + spin + "void press() { x = 1; } void test() { attach(press); while (!x) spins++; }", nil},
		"a wait for an object":   {button + spin + "volatile int *volatile at = &x; void press() { *at = 1; } void test() { attach(press); while (!x) spins++; }", nil},
		"a wait for a time":      {ticks + spin + "void test() { tick(); while (ticks < 999) spins++; }", nil},
		"a wait for a character": {spin + "void test() { UCSR0B = 16; while (!(UCSR0A & 128)) spins++; }", nil},
		"a delay":                {"void test() { DDRB = 1; _delay_ms(9000); }", nil},
		"sleep":                  {ticks + "void test() { tick(); SMCR = 1; for (;;) { sleep_cpu(); calls++; } }", nil},
		"a main loop that calls a game that is over": {spin + "apart void step() { if (x) PORTB++; } void test() { DDRB = 1; for (;;) step(); }", nil},
		"a main loop that only counts":               {spin + "void test() { DDRB = 1; for (;;) { spins++; if (x) PORTB++; } }", nil},
		"the end of a game":                          {"void test() { DDRB = 1; for (;;) {} }", nil},
		"four seconds of thinking":                   {spin + "void test() { for (;;) { DDRB ^= 1; for (long i = 0; i < 56000; i++) spins++; } }", nil},
	} {
		t.Run(name, func(t *testing.T) {
			tb := bootWithLines(t, c.source)
			tb.RunUntil(7 * sim.Second)
			tb.wantWarning(t, c.want...)
		})
	}
}

func TestAnEmptyLoopIsNamedWithoutAWarning(t *testing.T) {
	t.Parallel()
	tb := bootWithLines(t, "char flag;\napart void wait() { while (!flag) {} }\nvoid test() { DDRB = 1; wait(); calls++; }")
	tb.RunUntil(900 * sim.Millisecond)
	if stall, found := tb.Stall(); found {
		t.Errorf("too soon: %v", stall)
	}
	tb.RunUntil(2 * sim.Second)
	if stall, found := tb.Stall(); !found || !strings.Contains(stall.String(), "in an empty loop in wait (game.c:2), called from test (game.c:3)") {
		t.Errorf("got %v, %+v", found, stall)
	}
}

func TestARestoredProcessorGivesTheSameWarningsAtTheSameTimes(t *testing.T) {
	t.Parallel()
	for source, moment := range map[string]sim.Time{leak: 5 * sim.Millisecond, collision: 100 * sim.Microsecond, freeze: 1015 * sim.Millisecond} {
		var runs [2][]string
		tb := bootWithLines(t, source)
		tb.RunUntil(moment)
		saved := snapshot.Take(tb.MCU)
		for i := range runs {
			saved.Restore()
			tb.kernel.OnWarning = func(w sim.Warning) { runs[i] = append(runs[i], w.String()) }
			tb.RunUntil(3 * sim.Second)
			runs[i] = append(runs[i], tb.RAMUse().String())
		}
		if len(runs[0]) != 2 || !slices.Equal(runs[0], runs[1]) {
			t.Errorf("got %q", runs)
		}
	}
}

func TestEveryInstructionHasABacktraceToMain(t *testing.T) {
	t.Parallel()
	const source = `apart int leaf(int n) { volatile char local[70]; local[n] = n; return local[1] / 3; }
		int (*volatile pointer)(int) = leaf;
		static inline __attribute__((always_inline)) void inlined(int n) { calls = pointer(n) + 1; }
		apart void recurse(int n) { if (n) recurse(n - 1); inlined(n); }
		ISR(TIMER0_OVF_vect) { calls = leaf(2); }
		void test() { TIMSK0 = 1; TCCR0B = 2; sei(); for (;;) recurse(2); }`
	for _, a := range []*Arduino{Uno, Mega} {
		p, err := a.Load(compileWithLines(t, a, source))
		testkit.Must(t, err)
		tb, seen := newTestBoard(p, nil), map[string]bool{}
		tb.RunUntil(100 * sim.Microsecond)
		for range 1200 {
			tb.RunUntil(tb.kernel.Now() + 125*sim.Nanosecond)
			var names []string
			for _, f := range tb.Backtrace() {
				names = append(names, f.Function)
			}
			calls := strings.Join(names, " ")
			seen[calls] = true
			// Between the writes of SPH and SPL, the stack pointer is not whole.
			if isHalfSet := tb.sreg&flagI == 0 && names[0] == "leaf" || tb.at(tb.pc).k == regSPL; !strings.HasSuffix(calls, "test main") && !isHalfSet {
				t.Fatalf("%s: at 0x%04X the calls are %s", a.Name, 2*tb.pc, calls)
			}
		}
		all := fmt.Sprint(seen)
		if !seen["leaf inlined recurse recurse recurse test main"] || !strings.Contains(all, "leaf ISR(TIMER0_OVF_vect) ") {
			t.Errorf("%s: saw only %s", a.Name, all)
		}
	}
}

func TestABacktraceLeavesOutTheCoresOwnWorkings(t *testing.T) {
	t.Parallel()
	tb := bootWithLines(t, `apart void wait(); apart void loop() { wait(); calls++; }
		#line 10 "/avr/cores/arduino/wiring.c"
		apart void spin() { for (;;) PORTB++; }
		void wait() { if (!calls) spin(); calls++; }
		#line 20 "game.c"
		void test() { loop(); calls++; }`)
	tb.RunUntil(10 * sim.Millisecond)
	if got, want := tb.Backtrace().String(), "in wait (wiring.c:11), called from loop (game.c:1), called from test (game.c:20)"; !strings.HasPrefix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestABacktraceGoesThroughAvrLibcAndATailCall(t *testing.T) {
	t.Parallel()
	tb := bootWithLines(t, `#include <stdio.h>
		apart int stuck(char c, FILE *f) { for (;;) PORTB++; }
		FILE out = FDEV_SETUP_STREAM(stuck, 0, _FDEV_SETUP_WRITE);
		apart void show() { fprintf(&out, "%d", calls); calls++; }
		void (*volatile method)() = show; apart void forward() { method(); }
		#line 9 "game.ino"
		void test() { forward(); calls++; }`)
	tb.RunUntil(50 * sim.Millisecond)
	if b := tb.Backtrace(); b[2].Function != "vfprintf" || b.String() != "in stuck (game.c:2), reached from test (game.ino:9)" {
		t.Errorf("got %v", []debuginfo.Frame(b))
	}
}
