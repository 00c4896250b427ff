package avr

import "tetris/internal/led/sim"

// The bits of TWCR.
const (
	twcrTWINT = 0x80
	twcrTWEA  = 0x40
	twcrTWSTA = 0x20
	twcrTWSTO = 0x10
	twcrTWWC  = 0x08
	twcrTWEN  = 0x04
	twcrTWIE  = 0x01
)

// The status codes of a master, with avr-libc's names. The code for a byte that was not
// acknowledged is twNack more than the code for a byte that was.
const (
	twStart     = 0x08
	twRepStart  = 0x10
	twMTSLAAck  = 0x18
	twMTDataAck = 0x28
	twMRSLAAck  = 0x40
	twMRDataAck = 0x50
	twNoInfo    = 0xF8
	twNack      = 0x08
)

// twarReset is TWAR's value at reset. Only a program that acts as a slave changes it.
const twarReset = 0xFE

type twiConfig struct {
	twbr, twsr, twar, twdr, twcr uint16
	prr                          field
	// Both pads are on one port.
	sdaPad, sclPad pad
}

// twiStep is what the TWI does between one write to TWCR and the next.
type twiStep uint8

const (
	twiWaiting twiStep = iota
	twiStarting
	twiStopping
	// twiShifting makes the edges of a byte, and twiExchanging hands the byte to the bus whole.
	twiShifting
	twiExchanging
)

// A step is timed in quarters of SCL's period. In each period of a byte, SDA changes after the
// first quarter, SCL rises after the second, and SCL falls after the fourth.
const (
	twiQuarters     = 4
	twiDataQuarters = 8 * twiQuarters
	twiByteQuarters = sim.I2CFrameBits * twiQuarters
)

// twi is the two-wire interface, as the only master on a bus with pull-ups.
type twi struct {
	m *MCU
	twiConfig
	event    event
	sda, scl portBit

	step twiStep
	// status is the outcome of the current step, or else of the last step. It is twNoInfo on a free
	// bus. During a byte it has the code for an acknowledgement.
	status byte
	// quarter is how far the step will have got at the next event. period is SCL's period in cycles.
	quarter, period int64
	// out has the nine bits to send, with 1 for each that is left to the target. in has the bits seen.
	out, in uint16
	// lastAddress is the latest address that was sent.
	lastAddress byte
	hasStarted  bool
}

func (t *twi) attach(m *MCU) {
	t.m, t.twiConfig = m, m.arduino.twi
	t.sda, t.scl = m.ports.find(t.sdaPad), m.ports.find(t.sclPad)
	m.power.addUnit(gatedUnit{"the TWI", t.prr, idle, t}, t.twbr, t.twcr)
	m.addInterrupt("TWI", interruptSource{enable: field{t.twcr, twcrTWIE}, flag: field{t.twcr, twcrTWINT}, keepsFlag: true, wakesFrom: powerDown})
	m.mapSetting(t.twbr, 0xFF, nil)
	m.mapSetting(t.twar, 0xFF, nil)
	m.onWrite(t.twdr, t.writeData)
	m.onWrite(t.twcr, t.writeControl)
	m.onWrite(t.twsr, func(v byte) { m.data[t.twsr] = m.data[t.twsr]&twNoInfo | v&3 })
	t.event = m.events.add(t.onEvent)
}

// TWIPins returns the pins of the TWI, which the board labels SDA and SCL.
func (a *Arduino) TWIPins() (sda, scl Pin) { return a.pinOn(a.twi.sdaPad), a.pinOn(a.twi.sclPad) }

// TWIUse reports whether the TWI has its pins now, and whether it has ever begun a transfer.
func (m *MCU) TWIUse() (enabled, hasStarted bool) {
	return m.data[m.twi.twcr]&twcrTWEN != 0, m.twi.hasStarted
}

func (t *twi) reset() {
	d := &t.m.data
	t.step, t.status, d[t.twsr], d[t.twar], d[t.twdr] = twiWaiting, twNoInfo, twNoInfo, twarReset, 0xFF
}

func (t *twi) gate(clocked bool) { t.m.power.gate(t.event, clocked) }

func (t *twi) show(status byte) { t.m.data[t.twsr] = t.m.data[t.twsr]&3 | status }

func (t *twi) writeData(v byte) {
	m := t.m
	collides := m.data[t.twcr]&twcrTWINT == 0
	m.data[t.twcr] = withBits(m.data[t.twcr], twcrTWWC, collides)
	if collides {
		m.warnIgnored("TWDR", "the TWI is not ready; wait for TWINT")
		return
	}
	m.data[t.twdr] = v
}

func (t *twi) writeControl(v byte) {
	m, before := t.m, t.m.data[t.twcr]
	m.data[t.twcr] = v&^(twcrTWINT|twcrTWSTO|twcrTWWC) | before&^v&twcrTWINT | before&(twcrTWSTO|twcrTWWC)
	if (before^v)&twcrTWEN != 0 {
		t.enable(v&twcrTWEN != 0)
	}
	if v&twcrTWEN != 0 && m.data[t.twar]&^1 != twarReset && m.data[t.twar] != 0 {
		m.warnUnmodelled("TWI as a slave")
	}
	if v&(twcrTWINT|twcrTWEN) != twcrTWINT|twcrTWEN {
		return
	}
	switch {
	case v&twcrTWSTO != 0 && t.status != twNoInfo:
		m.data[t.twcr] |= twcrTWSTO
		t.begin(twiStopping, twNoInfo, 1)
	case t.step != twiWaiting: // a START that is asked for during a STOP follows it
	case v&twcrTWSTA != 0 && t.status == twNoInfo:
		t.begin(twiStarting, twStart, 1)
	case v&twcrTWSTA != 0:
		t.begin(twiStarting, twRepStart, 1)
	case t.status != twNoInfo:
		t.beginByte()
	}
}

// enable takes the pins from the port, or gives them back. Either way, any transfer is abandoned.
func (t *twi) enable(enabled bool) {
	m, p, both := t.m, t.sda.port, t.sda.mask|t.scl.mask
	t.step, t.status = twiWaiting, twNoInfo
	t.show(twNoInfo)
	m.data[t.twcr] &^= twcrTWSTO
	m.events.set(t.event, never)
	p.overridePin(both, enabled, false)
	p.forcedIn, p.forcedOut = withBits(p.forcedIn, both, enabled), withBits(p.forcedOut, both, enabled)
	p.update()
}

// hold pulls a pin low, or lets go of it.
func (t *twi) hold(pin portBit, low bool) {
	pin.port.forcedIn = withBits(pin.port.forcedIn, pin.mask, !low)
	pin.port.update()
}

// begin starts a step, whose first event comes after some quarters.
func (t *twi) begin(step twiStep, status byte, quarters int64) {
	m := t.m
	t.step, t.status, t.quarter, t.hasStarted = step, status, 0, true
	t.show(twNoInfo)
	t.period = 16 + 2*int64(m.data[t.twbr])<<(2*(m.data[t.twsr]&3))
	t.waitUntil(quarters)
}

func (t *twi) waitUntil(quarter int64) {
	t.m.events.set(t.event, t.m.now+t.period*quarter/twiQuarters-t.period*t.quarter/twiQuarters)
	t.quarter = quarter
}

func (t *twi) beginByte() {
	m := t.m
	value, status := m.data[t.twdr], byte(twMTDataAck)
	t.out, t.in = uint16(value)<<1|1, 0
	switch {
	case t.status == twStart || t.status == twRepStart:
		status = pick[byte](uint16(value), 0, twMTSLAAck, twMRSLAAck)
	case t.status >= twMRSLAAck:
		status, t.out = twMRDataAck, 0xFF<<1
		if m.data[t.twcr]&twcrTWEA == 0 {
			t.out |= 1
		}
	}
	if m.config.I2C == nil || m.kernel.Traced() || m.noShortcuts || t.sda.port.watched&(t.sda.mask|t.scl.mask) != 0 {
		t.begin(twiShifting, status, 1)
		return
	}
	t.begin(twiExchanging, status, twiDataQuarters)
}

func (t *twi) onEvent() {
	switch t.step {
	case twiStarting, twiStopping:
		t.makeCondition(t.step == twiStarting)
	case twiShifting:
		t.shift()
	case twiExchanging:
		t.exchange()
	}
}

// makeCondition makes the next edge of a START, in which SDA falls while SCL is high, or of a
// STOP, in which SDA rises.
func (t *twi) makeCondition(isStart bool) {
	switch t.quarter {
	case 1:
		t.hold(t.sda, !isStart)
	case 2:
		t.hold(t.scl, false)
	case 3:
		t.hold(t.sda, isStart)
	default:
		t.endCondition(isStart)
		return
	}
	t.waitUntil(t.quarter + 1)
}

func (t *twi) endCondition(isStart bool) {
	if isStart {
		t.hold(t.scl, true)
		t.finish()
		return
	}
	t.step = twiWaiting
	t.m.data[t.twcr] &^= twcrTWSTO
	if t.m.data[t.twcr]&twcrTWSTA != 0 {
		t.begin(twiStarting, twStart, 1)
	}
}

// shift makes the next edge of a byte.
func (t *twi) shift() {
	switch t.quarter % twiQuarters {
	case 1:
		t.hold(t.sda, t.out>>(sim.I2CFrameBits-1-t.quarter/twiQuarters)&1 == 0)
		t.waitUntil(t.quarter + 1)
	case 2:
		t.hold(t.scl, false)
		t.in <<= 1
		if w := t.sda.connection().Wire; w != nil && w.Level() != sim.Low || w == nil && t.sda.port.outputs&t.sda.mask == 0 {
			t.in |= 1
		}
		t.waitUntil(t.quarter + 2)
	default:
		t.hold(t.scl, true)
		if t.quarter == twiByteQuarters {
			t.endByte()
			return
		}
		t.waitUntil(t.quarter + 1)
	}
}

// exchange hands a byte to the bus at the moments at which its edges would have taken effect.
func (t *twi) exchange() {
	m := t.m
	m.advanceKernel()
	if t.quarter == twiByteQuarters {
		m.config.I2C.Acknowledge(t.in&1 == 0)
		t.hold(t.sda, t.out&1 == 0)
		t.endByte()
		return
	}
	carried, acknowledged := m.config.I2C.Exchange(byte(t.out >> 1))
	t.in = uint16(carried) << 1
	if !acknowledged {
		t.in |= t.out & 1
	}
	t.waitUntil(twiByteQuarters)
}

func (t *twi) endByte() {
	value, acknowledged := byte(t.in>>1), t.in&1 == 0
	t.m.data[t.twdr] = value
	if t.status == twMTSLAAck || t.status == twMRSLAAck {
		t.checkAnswer(value>>1, acknowledged)
	}
	if !acknowledged {
		t.status += twNack
	}
	t.finish()
}

func (t *twi) finish() {
	t.step = twiWaiting
	t.show(t.status)
	t.m.data[t.twcr] |= twcrTWINT
}

// checkAnswer warns of a device that is missing, unless the program is only scanning the addresses in turn.
func (t *twi) checkAnswer(address byte, acknowledged bool) {
	const firstUnreserved = 8
	isScan := address == t.lastAddress+1 || address <= firstUnreserved && address != t.lastAddress || address == 0
	t.lastAddress = address
	if !acknowledged && !isScan && t.m.isNew("TWI", int(address)) {
		t.m.warn("nothing answers at address 0x%02X on the TWI (I2C): check the part's address and pins", address)
	}
}
