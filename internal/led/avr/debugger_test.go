package avr

import (
	"bytes"
	"testing"

	"tetris/internal/led/debuginfo"
	"tetris/internal/led/sim"
)

const debugged = `volatile int score; void *volatile piece; ISR(TIMER0_OVF_vect) { calls++; }
	apart void drop() { score += 257; free(piece); piece = malloc(8); }
	void test() { TIMSK0 = 1; TCCR0B = 1; sei(); for (;;) { drop(); _delay_us(20); } }`

func TestStopsChangeNothingThatTheProgramDoes(t *testing.T) {
	t.Parallel()
	const end = 2 * sim.Millisecond
	p := mustLoad(t, compileWithLines(t, Uno, debugged))
	plain, tb := newTestBoard(p, nil), newTestBoard(p, nil)
	plain.RunUntil(end)

	score := Watchpoint{Address: uint16(p.Debug.Objects["score"]), Size: 2, OnWrite: true}
	tb.Halt()
	tb.SetBreakpoint(2*uint32(p.entryOf("malloc")), true)
	tb.SetWatchpoint(score, true)
	stops := map[StopReason]int{}
	for tb.kernel.Now() < end {
		stop, _ := tb.Stopped()
		stops[stop.Reason]++
		if stop.Reason == AtBreakpoint {
			tb.Step()
		} else {
			tb.Continue()
		}
		tb.RunUntil(end)
	}
	if tb.Registers() != plain.Registers() || tb.Cycles() != plain.Cycles() || !bytes.Equal(tb.memory[Uno.ramStart:], plain.memory[Uno.ramStart:]) || tb.RAMUse() != plain.RAMUse() {
		t.Errorf("with stops: %+v at cycle %d; without: %+v at cycle %d", tb.Registers(), tb.Cycles(), plain.Registers(), plain.Cycles())
	}
	// The start-up code clears the score, and each drop writes both of its bytes. The run may end within a drop.
	if drops := int(tb.data[score.Address]); drops < 20 || stops[AtBreakpoint] < drops-1 || stops[AtBreakpoint] > drops ||
		stops[Stepped] != stops[AtBreakpoint] || stops[AtWatchpoint] != 2+2*drops {
		t.Errorf("%d drops gave the stops %v", drops, stops)
	}
}

func TestAFaultStopsOnlyAProcessorThatIsBeingDebugged(t *testing.T) {
	t.Parallel()
	tb := bootWithLines(t, leak)
	tb.Halt()
	tb.Continue()
	tb.RunUntil(sim.Second)
	stop, _ := tb.Stopped()
	if stoppedAt := tb.kernel.Now(); stop.Reason != Faulted || stoppedAt >= sim.Second || tb.Backtrace()[0].Function != "spawn" {
		t.Errorf("got %+v at %v, %v", stop, stoppedAt, tb.Backtrace())
	}
	tb.Detach()
	tb.RunUntil(sim.Second)
	if _, isStopped := tb.Stopped(); isStopped || tb.kernel.Now() != sim.Second {
		t.Errorf("it has reached only %v", tb.kernel.Now())
	}
	tb.wantWarning(t, stop.Fault)
}

func TestReadingARegisterForADebuggerDoesNotDisturbItsPeripheral(t *testing.T) {
	t.Parallel()
	const udr = 0xC6
	tb := newTestBoard(compileTest(t, `void test() { UCSR0B = 16; _delay_ms(2); await(UCSR0A & 128); put(UDR0); }`), nil)
	tb.SendSerial([]byte("x"))
	tb.RunUntil(sim.Millisecond)
	var got [1]byte
	tb.ReadMemory(debuginfo.DataSpace+udr, got[:])
	tb.RunUntil(5 * sim.Millisecond)
	if got[0] != 'x' || string(tb.serial) != "x" {
		t.Errorf("the debugger read %q, and the program %q", got, tb.serial)
	}
}
