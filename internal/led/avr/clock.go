package avr

import (
	"math/bits"

	"tetris/internal/led/sim"
)

// The bits of CLKPR.
const (
	clkprCLKPCE = 0x80
	clkprCLKPS  = 0x0F
)

// maxClockShift divides by 256. The values of CLKPS above it are reserved.
const maxClockShift = 8

// clock is the system clock prescaler. The CPU and its peripherals count cycles, and each
// cycle is 1<<shift ticks of the crystal. The watchdog and the EEPROM have oscillators of
// their own, so the prescaler does not slow them.
type clock struct {
	m     *MCU
	shift uint8
	// baseCycle and baseTick are the moment at which shift last changed.
	baseCycle, baseTick int64
	unlockedUntil       int64
	// tickLength is a tick in nanoseconds, with tickFraction binary places, or 0 if that is not exact.
	// It spares a division at each edge for the usual crystals.
	tickLength uint64
}

const tickFraction = 8

func (c *clock) attach(m *MCU) {
	c.m = m
	if second := int64(sim.Second) << tickFraction; second%m.config.Hertz == 0 {
		c.tickLength = uint64(second / m.config.Hertz)
	}
	m.onWrite(m.arduino.clkpr, c.write)
}

func (c *clock) reset() {
	c.baseCycle, c.baseTick = c.m.now, c.tickOf(c.m.now)
	c.shift, c.unlockedUntil = 0, -1
	c.m.end = c.m.cycleAt(c.m.until)
}

func (c *clock) write(v byte) {
	m := c.m
	switch unlocked := m.now <= c.unlockedUntil; {
	case v == clkprCLKPCE && !unlocked:
		c.unlockedUntil = m.cycle + timedSequence - 1
	case v&clkprCLKPCE == 0 && unlocked:
		m.data[m.arduino.clkpr], c.unlockedUntil = v&clkprCLKPS, -1
		c.setShift(min(v&clkprCLKPS, maxClockShift))
	case v != clkprCLKPCE && v != m.data[m.arduino.clkpr]:
		m.warnIgnored("CLKPR", "it must come within four cycles of a write of CLKPCE alone; call clock_prescale_set")
	}
}

// setShift changes the length of a cycle, and reschedules the events that depend on real time and
// not on cycles.
func (c *clock) setShift(shift uint8) {
	m := c.m
	m.advanceKernel()
	old := *c
	c.baseCycle, c.baseTick, c.shift = m.now, old.tickOf(m.now), shift
	for _, e := range [...]event{m.watchdog.event, m.ports.humEvent, m.eeprom.event} {
		// Outside a write, the EEPROM's event is the end of EEMPE, which is counted in cycles.
		if m.events.isSet(e) && (e != m.eeprom.event || m.data[m.eeprom.eecr]&eecrEEPE != 0) {
			m.events.set(e, c.cycleAtTick(old.tickOf(m.events.at[e])))
		}
	}
	m.end = m.cycleAt(m.until)
}

// tickOf is the tick of the crystal on which a cycle starts.
func (c *clock) tickOf(cycle int64) int64 { return c.baseTick + (cycle-c.baseCycle)<<c.shift }

// cycleAtTick is the first cycle that starts at or after a tick.
func (c *clock) cycleAtTick(tick int64) int64 {
	return c.baseCycle + (tick-c.baseTick+1<<c.shift-1)>>c.shift
}

// durationOf is how long some ticks of the crystal take, rounded down.
func (m *MCU) durationOf(ticks int64) sim.Time {
	if m.clock.tickLength != 0 {
		hi, lo := bits.Mul64(uint64(ticks), m.clock.tickLength)
		return sim.Time(hi<<(64-tickFraction) | lo>>tickFraction)
	}
	hi, lo := bits.Mul64(uint64(ticks), uint64(sim.Second))
	t, _ := bits.Div64(hi, lo, uint64(m.config.Hertz))
	return sim.Time(t)
}

// ticksIn is the ticks of the crystal in a duration, rounded up.
func (m *MCU) ticksIn(d sim.Time) int64 {
	const second = int64(sim.Second)
	return int64(d)/second*m.config.Hertz + (int64(d)%second*m.config.Hertz+second-1)/second
}

// timeOf is when a cycle starts, rounded down.
func (m *MCU) timeOf(cycle int64) sim.Time { return m.durationOf(m.clock.tickOf(cycle)) }

// cycleAt is the first cycle that starts at or after a time.
func (m *MCU) cycleAt(t sim.Time) int64 { return m.clock.cycleAtTick(m.ticksIn(t)) }

// cycleIn is the first cycle that starts once a duration has passed from now.
func (m *MCU) cycleIn(d sim.Time) int64 {
	return m.clock.cycleAtTick(m.clock.tickOf(m.now) + m.ticksIn(d))
}
