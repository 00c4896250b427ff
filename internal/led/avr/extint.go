package avr

import "strconv"

// The values of the two ISC bits that EICRA has for each external interrupt.
const (
	senseLow = iota
	senseChange
	senseFalling
	senseRising
)

// externalInterrupt is INT0, INT1 or another of their kind.
type externalInterrupt struct {
	portBit
	number uint16
	vector vector
}

// mapInterrupts maps the registers of the external and the pin-change interrupts.
func (ps *ports) mapInterrupts() {
	m := ps.m
	var intBits, iscBits uint16
	for n, name := range ps.intPads {
		if name == "" {
			continue
		}
		source := interruptSource{enable: field{ps.eimsk, 1 << n}, flag: field{ps.eifr, 1 << n}, wakesFrom: powerDown}
		ps.external = append(ps.external, externalInterrupt{ps.find(name), uint16(n), m.addInterrupt("INT"+strconv.Itoa(n), source)})
		intBits, iscBits = intBits|1<<n, iscBits|3<<(2*n)
	}
	m.flagRegister(ps.eifr)
	m.mapSetting(ps.eimsk, byte(intBits), ps.watch)
	m.mapSetting(ps.eicra, byte(iscBits), ps.watch)
	if iscBits>>8 != 0 {
		m.mapSetting(ps.eicra+1, byte(iscBits>>8), ps.watch)
	}

	for n, pads := range ps.pcintPads {
		source := interruptSource{enable: field{ps.pcicr, 1 << n}, flag: field{ps.pcifr, 1 << n}, wakesFrom: powerDown}
		v, pins := m.addInterrupt("PCINT"+strconv.Itoa(n), source), make([]portBit, len(pads))
		for bit, name := range pads {
			pins[bit] = ps.find(name)
			pins[bit].port.pinChangeVector = v
		}
		ps.pcintPins = append(ps.pcintPins, pins)
		m.mapSetting(ps.pcmsk[n], 1<<len(pads)-1, ps.watch)
	}
	m.flagRegister(ps.pcifr)
	m.mapSetting(ps.pcicr, 1<<len(ps.pcintPads)-1, ps.watch)
}

// watch works out which pins' edges matter, so that the other pins are sampled only when they are read.
func (ps *ports) watch() {
	m := ps.m
	m.spi.catchUp(m.now)
	for n, pins := range ps.pcintPins {
		for bit, pin := range pins {
			selected := m.data[ps.pcmsk[n]]>>bit&1 != 0
			pin.port.pinChanges = withBits(pin.port.pinChanges, pin.mask, selected)
			if selected && m.data[ps.pcicr]>>n&1 != 0 {
				pin.port.recordUsage(pin.mask)
			}
		}
	}
	for _, e := range ps.external {
		if ps.isEnabled(e) {
			e.port.recordUsage(e.mask)
		}
	}
	for i := range ps.list {
		p := &ps.list[i]
		watched := ps.edgesWanted(p)
		p.sample(watched &^ p.watched)
		p.watched = watched
		for bit := range p.connections {
			if w := p.connections[bit].Wire; w != nil && watched&^p.listenedTo>>bit&1 != 0 {
				w.OnChange(func() { ps.watchedWireChanged = true })
			}
		}
		p.listenedTo |= watched
	}
	ps.findLowLevels()
	m.spi.schedule()
}

// edgesWanted returns the pins of a port whose edges an interrupt or a timer senses.
func (ps *ports) edgesWanted(p *port) byte {
	wanted := p.pinChanges
	for _, e := range ps.external {
		if e.port == p && (ps.senseControl(e) != senseLow || ps.isEnabled(e)) {
			wanted |= e.mask
		}
	}
	for i := range ps.m.timers {
		t := &ps.m.timers[i]
		if t.capturePin.port == p {
			wanted |= t.capturePin.mask
		}
		if t.clockPin.port == p && t.external != 0 {
			wanted |= t.clockPin.mask
		}
	}
	return wanted
}

func (ps *ports) isEnabled(e externalInterrupt) bool { return ps.m.data[ps.eimsk]>>e.number&1 != 0 }

func (ps *ports) senseControl(e externalInterrupt) byte {
	return byte(ps.m.ioWord(ps.eicra)>>(2*e.number)) & 3
}

func (ps *ports) findLowLevels() {
	ps.m.interrupts.lowLevels = 0
	for _, e := range ps.external {
		if !e.isHigh() && ps.senseControl(e) == senseLow {
			ps.m.interrupts.lowLevels |= 1 << e.vector
		}
	}
}

// onEdges tells the peripherals that some of a port's watched pins have changed.
func (ps *ports) onEdges(p *port, edges byte) {
	m := ps.m
	if sensed := edges & p.pinChanges; sensed != 0 {
		m.raise(p.pinChangeVector)
		p.checkPullUps(sensed)
	}
	for _, e := range ps.external {
		if !e.isAmong(p, edges) {
			continue
		}
		ps.findLowLevels()
		if ps.isEnabled(e) {
			p.checkPullUps(e.mask)
		}
		// The datasheet promises only the low level in deep sleep, but real chips wake on edges too.
		if senses(ps.senseControl(e), e.isHigh()) {
			m.raise(e.vector)
		}
	}
	for i := range m.timers {
		t := &m.timers[i]
		if t.capturePin.isAmong(p, edges) {
			t.capture(t.capturePin.isHigh())
		}
		if t.clockPin.isAmong(p, edges) && senses(t.external, t.clockPin.isHigh()) {
			t.externalClock()
		}
	}
}

// senses reports whether an edge is of the kind that is asked for.
func senses(control byte, rose bool) bool {
	return control == senseChange || control == senseRising && rose || control == senseFalling && !rose
}
