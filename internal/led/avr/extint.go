package avr

// The pins whose edges a peripheral can sense.
const (
	pinICP1 = 1 << 0 // port B
	pinINT0 = 1 << 2 // port D, with INT1 next to it
	pinT0   = 1 << 4 // port D, with T1 next to it
)

// The values of EICRA's two bits for each of INT0 and INT1.
const (
	senseLow = iota
	senseChange
	senseFalling
	senseRising
)

// mapInterrupts maps the external and the pin-change interrupts.
func (ps *ports) mapInterrupts() {
	m := ps.m
	m.flagRegister(regEIFR)
	m.flagRegister(regPCIFR)
	m.setting(regEICRA, 0x0F, ps.watch)
	m.setting(regEIMSK, 0x03, ps.watch)
	m.setting(regPCICR, 0x07, ps.watch)
	for i, pins := range [...]byte{portB: 0xFF, portC: 0x7F, portD: 0xFF} {
		m.setting(uint8(regPCMSK0+i), pins, ps.watch)
	}
}

// watch works out which pins' edges matter, so that the rest are sampled only when read.
func (ps *ports) watch() {
	m := ps.m
	m.spi.catchUp(m.now)
	watched := [3]byte(m.data[regPCMSK0:])
	watched[portB] |= pinICP1
	for n := range 2 {
		if ps.senseControl(n) != senseLow || m.data[regEIMSK]>>n&1 != 0 {
			watched[portD] |= pinINT0 << n
		}
		if m.timers[n].external != 0 {
			watched[portD] |= pinT0 << n
		}
	}
	for i := range ps.list {
		p := &ps.list[i]
		p.sample(watched[i] &^ p.watched)
		p.watched = watched[i]
		if m.data[regPCICR]>>i&1 != 0 {
			p.recordUsage(m.data[regPCMSK0+i])
		}
	}
	ps.list[portD].recordUsage(m.data[regEIMSK] * pinINT0)
	ps.findLowLevels()
	m.spi.schedule()
}

func (ps *ports) senseControl(n int) byte { return ps.m.data[regEICRA] >> (2 * n) & 3 }

func (ps *ports) findLowLevels() {
	for n := range 2 {
		low := ps.list[portD].levels&(pinINT0<<n) == 0
		ps.lowLevels = withBits(ps.lowLevels, 1<<n, low && ps.senseControl(n) == senseLow)
	}
}

// onEdges tells the peripherals that some of a port's watched pins have changed.
func (ps *ports) onEdges(p *port, edges byte) {
	m := ps.m
	if sensed := edges & m.data[regPCMSK0+p.index]; sensed != 0 {
		m.raise(vectorPCINT0 + vector(p.index))
		p.checkPullUps(sensed)
	}
	if p.index == portB && edges&pinICP1 != 0 {
		m.timers[1].capture(p.levels&pinICP1 != 0)
	}
	if p.index != portD {
		return
	}
	ps.findLowLevels()
	p.checkPullUps(edges & (m.data[regEIMSK] * pinINT0))
	for n := range 2 {
		// The datasheet promises only the low level in deep sleep, but real chips wake on edges too.
		if pin := byte(pinINT0 << n); edges&pin != 0 && senses(ps.senseControl(n), p.levels&pin != 0) {
			m.raise(vectorINT0 + vector(n))
		}
		if pin := byte(pinT0 << n); edges&pin != 0 && senses(m.timers[n].external, p.levels&pin != 0) {
			m.timers[n].externalClock()
		}
	}
}

// senses reports whether an edge is of the kind that is asked for.
func senses(control byte, rose bool) bool {
	return control == senseChange || control == senseRising && rose || control == senseFalling && !rose
}
