package avr

import (
	"math/bits"

	"tetris/internal/led/sim"
)

// The bits of SPCR and SPSR.
const (
	spcrSPIE  = 0x80
	spcrSPE   = 0x40
	spcrDORD  = 0x20
	spcrMSTR  = 0x10
	spcrCPOL  = 0x08
	spcrCPHA  = 0x04
	spsrSPIF  = 0x80
	spsrWCOL  = 0x40
	spsrSPI2X = 0x01
)

type spiConfig struct {
	spcr, spsr, spdr uint16
	prr              field
	// All four pads are on one port.
	ssPad, mosiPad, misoPad, sckPad pad
}

// spiEdges is the clock's edges in a byte. Step 0 comes before them, and puts out the first bit.
const spiEdges = 16

// spi is the SPI unit, as a master. Its edges are made lazily, in a batch, but always before
// anything else touches the wires. If nothing happened during a byte, the byte can be handed to
// the receiver whole.
type spi struct {
	m *MCU
	spiConfig
	event               event
	port                *port
	ss, mosi, miso, sck portBit

	busy bool
	// frozen is set in place of busy while the unit's clock is stopped, and frozenAt is the cycle at
	// which it stopped.
	frozen   bool
	frozenAt int64
	// Step n of the current byte falls at start + n×half. step is the next to be made.
	start, half int64
	step        int
	// control is SPCR as the byte began. out and in have their first bit at the top.
	control byte
	out, in byte
	// seen are the flags that a read of SPSR has shown, which an access to SPDR clears.
	seen byte
	// whole is the buffer in which the receiver is handed a byte.
	whole [1]byte
	// answerer is the receiver, if that can answer.
	answerer sim.Answerer
}

func (s *spi) attach(m *MCU) {
	s.m, s.spiConfig = m, m.arduino.spi
	s.ss, s.mosi, s.miso, s.sck = m.ports.find(s.ssPad), m.ports.find(s.mosiPad), m.ports.find(s.misoPad), m.ports.find(s.sckPad)
	s.port = s.sck.port
	s.answerer, _ = m.config.Receiver.(sim.Answerer)
	m.power.addUnit(gatedUnit{name: "the SPI", prr: s.prr, peripheral: s}, s.spcr, s.spdr)
	m.addInterrupt("SPI_STC", interruptSource{enable: field{s.spcr, spcrSPIE}, flag: field{s.spsr, spsrSPIF}})
	m.mapSetting(s.spcr, 0xFF, s.configure)
	m.onWrite(s.spsr, func(v byte) { m.data[s.spsr] = m.data[s.spsr]&^spsrSPI2X | v&spsrSPI2X })
	m.onRead(s.spsr, func() byte {
		m.idle.disturb()
		m.trapReads(s.spsr, false) // until the next flag is set
		s.seen = m.data[s.spsr] & (spsrSPIF | spsrWCOL)
		return m.data[s.spsr]
	})
	m.onRead(s.spdr, func() byte {
		m.idle.disturb()
		s.clearSeen()
		return m.data[s.spdr]
	})
	m.onWrite(s.spdr, s.send)
	m.io[s.spdr].readClearsFlag = true
	s.event = m.events.add(s.onEvent)
}

func (s *spi) reset() { s.busy, s.frozen, s.seen = false, false, 0 }

// gate suspends the current byte for as long as the unit has no clock.
func (s *spi) gate(clocked bool) {
	switch now := s.m.now; {
	case !clocked && s.busy:
		s.catchUp(now)
		s.busy, s.frozen, s.frozenAt = false, true, now
	case clocked && s.frozen:
		s.busy, s.frozen, s.start = true, false, s.start+now-s.frozenAt
	}
	s.schedule()
}

func (s *spi) isMaster() bool { return s.m.data[s.spcr]&(spcrSPE|spcrMSTR) == spcrSPE|spcrMSTR }

func (s *spi) configure() {
	m, p := s.m, s.port
	m.advanceKernel()
	control, master := m.data[s.spcr], s.isMaster()
	s.busy = s.busy && master
	s.schedule()
	if !s.busy {
		p.overridePin(s.sck.mask, master, control&spcrCPOL != 0)
	}
	p.overridden = withBits(p.overridden, s.mosi.mask, master)
	p.forcedIn = withBits(p.forcedIn, s.miso.mask, master)
	for i := range m.timers {
		m.timers[i].updatePins() // a timer's output may share MOSI
	}
	p.drive()
}

func (s *spi) clearSeen() {
	s.m.data[s.spsr] &^= s.seen
	s.seen = 0
}

func (s *spi) setFlag(flag byte) {
	s.m.data[s.spsr] |= flag
	s.m.trapReads(s.spsr, true)
}

// send handles a write to SPDR.
func (s *spi) send(v byte) {
	m := s.m
	s.clearSeen()
	control := m.data[s.spcr]
	switch {
	case s.busy:
		s.setFlag(spsrWCOL)
		m.warnIgnored("SPDR", "the byte before is still being sent; wait for SPIF")
	case s.isMaster():
		if ss := s.ss.connection().Wire; s.port.outputs&s.ss.mask == 0 && ss != nil && ss.Level() == sim.Low {
			m.warnUnmodelled(m.arduino.Net(s.ss.pin()) + " (SS) turning the SPI into a slave while it is a low input")
		}
		s.control = control
		s.busy, s.start, s.step, s.out, s.in = true, m.now, 0, s.inOrder(v), 0
		s.half = [...]int64{2, 8, 32, 64}[control&3] >> (m.data[s.spsr] & spsrSPI2X)
		s.port.noteMisuse(s.mosi.mask | s.sck.mask)
		s.schedule()
	case control&spcrSPE != 0:
		m.warnUnmodelled("SPI as a slave")
	default:
		m.warnIgnored("SPDR", "the SPI is off; call SPI.begin")
	}
}

// inOrder converts between a byte and its bits in the order in which they travel.
func (s *spi) inOrder(v byte) byte {
	if s.control&spcrDORD != 0 {
		return bits.Reverse8(v)
	}
	return v
}

func (s *spi) cycleOf(step int) int64 { return s.start + int64(step)*s.half }

// schedule sets an event for SPIF, which is a cycle after the last edge, or for the next
// edge if a pin-change interrupt is watching.
func (s *spi) schedule() {
	at := s.cycleOf(spiEdges) + 1
	switch {
	case !s.busy:
		at = never
	case s.step <= spiEdges && s.isWatched():
		at = s.cycleOf(s.step)
	}
	s.m.events.set(s.event, at)
}

func (s *spi) isWatched() bool {
	return s.port.watched&(s.mosi.mask|s.sck.mask) != 0 || s.m.noShortcuts
}

func (s *spi) onEvent() {
	m := s.m
	s.catchUp(m.now)
	if m.now <= s.cycleOf(spiEdges) {
		s.schedule()
		return
	}
	s.busy = false
	m.data[s.spdr] = s.inOrder(s.in)
	s.setFlag(spsrSPIF)
}

// catchUp makes the edges that fall up to and including a cycle.
func (s *spi) catchUp(cycle int64) {
	if s.busy {
		s.makeEdges(cycle)
	}
}

func (s *spi) makeEdges(cycle int64) {
	if s.step == 0 && s.cycleOf(spiEdges) <= cycle && s.canSendWhole() {
		s.sendWhole()
		return
	}
	p := s.port
	for s.step <= spiEdges && s.cycleOf(s.step) <= cycle {
		step := s.step
		s.step++
		s.m.kernel.AdvanceTo(s.m.timeOf(s.cycleOf(step)))
		leading := step%2 == 1
		samples := leading == (s.control&spcrCPHA == 0)
		if step > 0 {
			if samples {
				s.in = s.in<<1 | s.sampleMISO()
			}
			p.override = withBits(p.override, s.sck.mask, leading == (s.control&spcrCPOL == 0))
			p.drive()
		}
		if !samples && step < spiEdges {
			p.override = withBits(p.override, s.mosi.mask, s.out<<(step/2)&0x80 != 0)
			p.drive()
		}
	}
}

func (s *spi) sampleMISO() byte {
	s.port.sample(s.miso.mask &^ s.port.watched)
	return min(s.port.levels&s.miso.mask, 1)
}

// wires returns the wires on SCK and MOSI.
func (s *spi) wires() (clock, data *sim.Wire) {
	return s.sck.connection().Wire, s.mosi.connection().Wire
}

// canSendWhole is false in mode 1, where a chip that samples as the clock rises gets each bit late.
func (s *spi) canSendWhole() bool {
	m := s.m
	clock, data := s.wires()
	return m.config.Receiver != nil && clock != nil && data != nil && !m.kernel.Traced() && !s.isWatched() &&
		s.control&(spcrCPOL|spcrCPHA) != spcrCPHA && s.port.outputs&(s.mosi.mask|s.sck.mask) == s.mosi.mask|s.sck.mask &&
		clock.High() == (s.control&spcrCPOL != 0) && (s.answerer == nil || !s.answerer.IsAnswering())
}

// sendWhole hands the byte to the receiver, and leaves the wires as its edges would have.
func (s *spi) sendWhole() {
	m, p := s.m, s.port
	clock, data := s.wires()
	before := s.out >> 1
	if data.High() {
		before |= 0x80
	}
	clock.Rises += 8
	data.Rises += int64(bits.OnesCount8(s.out &^ before))
	last := s.out&1 != 0
	data.Preset(sim.LevelOf(last))
	p.override, p.high, m.ports.fresh = withBits(p.override, s.mosi.mask, last), withBits(p.high, s.mosi.mask, last), 0
	s.step, s.in, s.whole[0] = spiEdges+1, -s.sampleMISO(), s.out

	lastRise := spiEdges - 1
	if s.control&spcrCPOL != 0 {
		lastRise = spiEdges
	}
	eighth := m.timeOf(s.cycleOf(lastRise))
	m.kernel.AdvanceTo(eighth)
	m.config.Receiver.Receive(s.whole[:], eighth, m.durationOf(spiEdges*s.half<<m.clock.shift))
}
