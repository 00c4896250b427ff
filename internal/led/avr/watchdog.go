package avr

// The bits of WDTCSR.
const (
	wdtWDIF = 0x80
	wdtWDIE = 0x40
	wdtWDP3 = 0x20
	wdtWDCE = 0x10
	wdtWDE  = 0x08
	wdtWDP  = wdtWDP3 | 0x07
)

const (
	watchdogHertz = 128_000
	// timedSequence is the number of cycles for which WDCE, EEMPE or CLKPCE unlocks a change.
	timedSequence = 4
)

type watchdog struct {
	m      *MCU
	wdtcsr uint16
	event  event
	vector vector
	// started is the tick of the crystal at which the count was last zero.
	started       int64
	unlockedUntil int64
}

func (w *watchdog) attach(m *MCU) {
	w.m, w.wdtcsr = m, m.arduino.wdtcsr
	m.onWrite(w.wdtcsr, w.write)
	w.event = m.events.add(w.timeOut)
	w.vector = m.addInterrupt("WDT", interruptSource{enable: field{w.wdtcsr, wdtWDIE}, flag: field{w.wdtcsr, wdtWDIF}, wakesFrom: powerDown})
}

// reset leaves the watchdog running if it was the cause, as WDRF holds WDE set.
func (w *watchdog) reset() {
	w.unlockedUntil = -1
	w.m.data[w.wdtcsr] = w.m.data[w.m.power.mcusr] & mcusrWDRF
	w.restart()
}

func (w *watchdog) write(v byte) {
	m := w.m
	old := m.data[w.wdtcsr]
	kept := old & (wdtWDE | wdtWDP)
	// The datasheet asks for WDCE to be clear in the second write, but much working code leaves it set.
	switch {
	case m.now <= w.unlockedUntil:
		kept, w.unlockedUntil = v&wdtWDP, -1
	case v&(wdtWDCE|wdtWDE) == wdtWDCE|wdtWDE:
		w.unlockedUntil = m.cycle + timedSequence - 1
	case v&wdtWDP != old&wdtWDP || old&^v&wdtWDE != 0:
		m.warnIgnored("WDTCSR's WDE and WDP bits", "it must come within four cycles of a write of WDCE and WDE; call wdt_enable or wdt_disable")
	}
	m.data[w.wdtcsr] = old&^v&wdtWDIF | v&(wdtWDIE|wdtWDE) | kept | m.data[m.power.mcusr]&mcusrWDRF
	if old&(wdtWDE|wdtWDIE) == 0 {
		w.started = m.clock.tickOf(m.now)
	}
	w.schedule()
}

// restart executes the WDR instruction.
func (w *watchdog) restart() {
	w.m.idle.disturb()
	w.started = w.m.clock.tickOf(w.m.now)
	w.schedule()
}

func (w *watchdog) schedule() {
	m := w.m
	control := m.data[w.wdtcsr]
	if control&(wdtWDE|wdtWDIE) == 0 {
		m.events.set(w.event, never)
		return
	}
	ticks := int64(2048) << min(control&7|control&wdtWDP3>>2, 9)
	m.events.set(w.event, max(m.now+1, m.clock.cycleAtTick(w.started+ticks*m.config.Hertz/watchdogHertz)))
}

func (w *watchdog) timeOut() {
	m := w.m
	control := m.data[w.wdtcsr]
	// With both modes on, an interrupt that was never taken does not put off the reset again.
	if control&wdtWDE == 0 || control&(wdtWDIE|wdtWDIF) == wdtWDIE {
		m.raise(w.vector)
		w.restart()
		return
	}
	if m.isNew("watchdog", 0) {
		m.fault("the watchdog has reset the processor %s: wdt_reset was not called in time", m.Backtrace())
	}
	m.reset(mcusrWDRF)
	if m.config.Bootloader {
		m.cycle = max(m.cycle, m.cycleIn(m.arduino.bootloader.resetDelay))
	}
}

// interrupted arms the reset, if both modes are on.
func (w *watchdog) interrupted() {
	if control := &w.m.data[w.wdtcsr]; *control&wdtWDE != 0 {
		*control &^= wdtWDIE
	}
}
