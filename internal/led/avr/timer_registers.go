package avr

const (
	gtccrTSM = 0x80
	tccrICNC = 0x80
)

func (t *timer) attach(m *MCU, config timerConfig) {
	t.m, t.timerConfig, t.max, t.modes = m, config, 0xFF, waveforms8
	t.clockPin, t.capturePin = m.ports.find(t.clockPad), m.ports.find(t.capturePad)
	t.overflowVector = t.addInterrupt("OVF", tifrTOV)
	if t.is16Bit {
		t.max, t.modes, t.captureVector = 0xFFFF, waveforms16, t.addInterrupt("CAPT", tifrICF)
	}
	for i, name := range t.outputPads {
		t.units = append(t.units, compareUnit{vector: t.addInterrupt("COMP"+"ABC"[i:i+1], tifrOCFA<<i), pin: m.ports.find(name)})
	}
	t.unit = m.power.addUnit(gatedUnit{"timer " + t.number, t.prr, t.runsUntil, t}, t.tccrA, t.ocrA+uint16(len(t.units))*t.width()-1)
	t.event = m.events.add(func() {
		t.sync()
		t.setEvent()
	})
	t.mapControl()
	t.mapValue(t.tcnt, true, t.readCount, func(v uint16) {
		t.count, t.blocked = v, true
	})
	for i := range t.units {
		u, address := &t.units[i], t.ocrA+uint16(i)*t.width()
		t.mapValue(address, false, func() uint16 { return u.buffer }, func(v uint16) {
			u.buffer = v & t.mode.ocrMask()
			if u.buffer != v && m.isNew("OCR"+t.number, i) {
				m.warn("%d, written to OCR%s%c %s, becomes %d, as timer %s is in a mode that counts to %d: "+
					"write a smaller value, or set the WGM bits first", v, t.number, 'A'+i, m.here(), u.buffer, t.number, t.top())
			}
			if t.mode.slope == nonPWM {
				u.ocr = v
			}
		})
	}
	if t.is16Bit {
		t.mapValue(t.icr, true, func() uint16 { return t.captured }, func(v uint16) {
			if t.mode.top == topICR {
				t.captured = v
			} else if v != t.captured {
				m.warnIgnored("ICR"+t.number, "the datasheet allows one only in a mode that has ICR"+t.number+" as TOP; set the WGM bits first")
			}
		})
	}
}

func (t *timer) reset() {
	t.timerState = timerState{mode: t.modes[0], origin: t.m.now, synced: t.m.now}
	for i, u := range t.units {
		t.units[i] = compareUnit{vector: u.vector, pin: u.pin}
	}
	t.m.trapReads(t.tifr, true)
}

func (t *timer) gate(bool) { t.configure() }

// width is the bytes in the count.
func (t *timer) width() uint16 { return pick[uint16](t.max, 8, 1, 2) }

// addInterrupt takes the bit that an interrupt has in both TIFR and TIMSK.
func (t *timer) addInterrupt(suffix string, mask byte) vector {
	t.interruptBits |= mask
	return t.m.addInterrupt("TIMER"+t.number+"_"+suffix, interruptSource{enable: field{t.timsk, mask}, flag: field{t.tifr, mask}, wakesFrom: t.runsUntil})
}

func (t *timer) mapControl() {
	m := t.m
	const wgmBits = 0x03
	comBits := ^byte(0xFF >> (2 * len(t.units)))
	m.mapSetting(t.tccrA, comBits|wgmBits, t.configure)
	m.mapSetting(t.timsk, t.interruptBits, t.configure)
	m.onWrite(t.psr.address, func(v byte) { m.writeGTCCR(t.psr.address, v) })
	if t.is16Bit {
		m.mapSetting(t.tccrA+1, 0xDF, func() {
			if m.data[t.tccrA+1]&tccrICNC != 0 {
				m.warnUnmodelled("the input capture's noise canceller (ICNC" + t.number + ")")
			}
			t.configure()
		})
		m.onWrite(t.tccrA+2, t.force)
	} else {
		m.onWrite(t.tccrA+1, func(v byte) {
			m.data[t.tccrA+1] = v & 0x0F
			t.configure()
			t.force(v)
		})
	}
	m.flagRegister(t.tifr)
	m.onWrite(t.tifr, func(v byte) {
		t.sync()
		m.data[t.tifr] &^= v
	})
	m.onRead(t.tifr, func() byte {
		t.sync()
		m.idle.expires(t.cycleAfter(t.quietClocks))
		return m.data[t.tifr]
	})
}

// mapValue maps a register as wide as the count. The high byte of a 16-bit one is written
// through temp, and also read through it if latched.
func (t *timer) mapValue(address uint16, latched bool, get func() uint16, set func(uint16)) {
	m := t.m
	m.onRead(address, func() byte {
		v := get()
		if high := byte(v >> 8); latched && high != t.temp {
			t.temp = high
			m.idle.disturb()
		}
		return byte(v)
	})
	m.onWrite(address, func(low byte) {
		t.sync()
		set((uint16(t.temp)<<8 | uint16(low)) & t.max)
		t.down = t.down && t.count != 0
		t.schedule()
	})
	if !t.is16Bit {
		return
	}
	m.onWrite(address+1, func(high byte) { t.temp = high })
	m.onRead(address+1, func() byte {
		if latched {
			return t.temp
		}
		return byte(get() >> 8)
	})
}

func (t *timer) readCount() uint16 {
	t.sync()
	t.m.idle.expires(t.cycleAfter(0))
	return t.count
}

// configure runs the timer up to now under its old settings, and then applies the registers' new values.
func (t *timer) configure() {
	m := t.m
	t.sync()
	a, b := m.data[t.tccrA], m.data[t.tccrA+1]
	t.mode = t.modes[int(a&3|b>>1&0xC)%len(t.modes)]
	t.down = t.down && t.mode.slope == dualSlope
	if t.mode.slope == nonPWM {
		t.loadBuffers()
	}
	t.observed = m.data[t.timsk] != 0 || m.adc.autoTriggers()
	for i := range t.units {
		com := a >> (6 - 2*i) & 3
		if com == comToggle && t.mode.slope != nonPWM && (i != 0 || !t.mode.togglesA) {
			com = 0
		}
		t.units[i].com, t.observed = com, t.observed || com != 0
	}
	t.selectClock(int(b & 7))
	m.trapReads(t.tifr, !t.observed)
	t.schedule()
	t.updatePins()
}

func (t *timer) selectClock(cs int) {
	external := byte(0)
	t.running = false
	switch {
	case cs > len(t.prescaler):
		external = pick[byte](uint16(cs), 0, senseFalling, senseRising)
	case cs > 0:
		t.shift = t.prescaler[cs-1]
		t.running = t.powered() && (t.shift == 0 || !t.m.isSet(t.psr))
	}
	if external != t.external {
		t.external = external
		t.m.ports.watch()
	}
}

// force handles the FOC bits, which move a pin as a match would.
func (t *timer) force(v byte) {
	t.sync()
	for i := range t.units {
		if v&(0x80>>i) != 0 && t.mode.slope == nonPWM {
			t.units[i].match(false)
		}
	}
	t.updatePins()
}

// writeGTCCR resets prescalers, and holds them in reset while TSM is set.
func (m *MCU) writeGTCCR(address uint16, v byte) {
	resets := v | m.data[address]
	m.data[address] = pick(uint16(v), 7, 0, v&(gtccrTSM|0x03))
	for i := range m.timers {
		if t := &m.timers[i]; resets&t.psr.mask != 0 {
			t.sync()
			t.origin = m.now
			t.configure()
		}
	}
}
