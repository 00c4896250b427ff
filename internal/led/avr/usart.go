package avr

// The bits of UCSR0A and UCSR0B.
const (
	usartRXC   = 0x80
	usartTXC   = 0x40
	usartUDRE  = 0x20
	usartDOR   = 0x08
	usartU2X   = 0x02
	usartMPCM  = 0x01
	usartRXEN  = 0x10
	usartTXEN  = 0x08
	usartUCSZ2 = 0x04
)

type usartConfig struct {
	// number is the digit in the registers' names. vectorPrefix starts the names of the vectors.
	number, vectorPrefix           string
	ucsrA, ucsrB, ucsrC, ubrr, udr uint16
	prr                            field
	// Both pads are on one port.
	rxdPad, txdPad pad
}

// usart is the serial port. Whole frames come and go at the baud rate, with no edges on the pins.
type usart struct {
	m *MCU
	usartConfig
	unit                    *gatedUnit
	rxd, txd                portBit
	sentEvent, arrivedEvent event
	txVector                vector

	// shifting is the byte being sent, and buffered comes next unless UDRE is set.
	shifting, buffered byte
	// incoming has the bytes that have yet to arrive.
	incoming []byte
	// received has the two bytes of the buffer, and one that waits in the shift register.
	received [3]byte
	count    int
}

// SendSerial queues bytes for the serial port. They arrive one after another at the
// program's own baud rate, and wait for as long as its receiver is off.
func (m *MCU) SendSerial(data []byte) {
	u := &m.usarts[0]
	u.incoming = append(u.incoming, data...)
	u.listen()
}

func (u *usart) attach(m *MCU, config usartConfig) {
	u.m, u.usartConfig, u.rxd, u.txd = m, config, m.ports.find(config.rxdPad), m.ports.find(config.txdPad)
	u.unit = m.power.addUnit(gatedUnit{name: "the " + u.vectorPrefix, prr: u.prr, peripheral: u}, u.ucsrA, u.udr)
	// Each enable bit has the place in UCSRB that its flag has in UCSRA.
	addInterrupt := func(suffix string, mask byte) vector {
		return m.addInterrupt(u.vectorPrefix+suffix, interruptSource{enable: field{u.ucsrB, mask}, flag: field{u.ucsrA, mask}, keepsFlag: mask != usartTXC})
	}
	addInterrupt("_RX", usartRXC)
	addInterrupt("_UDRE", usartUDRE)
	u.txVector = addInterrupt("_TX", usartTXC)
	m.onWrite(u.ucsrA, func(v byte) {
		const settings = usartU2X | usartMPCM
		m.data[u.ucsrA] = m.data[u.ucsrA]&^(settings|v&usartTXC) | v&settings
		if v&usartMPCM != 0 {
			m.warnUnmodelled("the USART's multi-processor mode (MPCM" + u.number + ")")
		}
	})
	m.mapSetting(u.ucsrB, 0xFD, u.configure)
	m.mapSetting(u.ucsrC, 0xFF, func() {
		if m.data[u.ucsrC]&0xC0 != 0 {
			m.warnUnmodelled("the USART's synchronous or SPI mode (UMSEL" + u.number + ")")
		}
	})
	m.mapSetting(u.ubrr, 0xFF, nil)
	m.mapSetting(u.ubrr+1, 0x0F, nil)
	m.onWrite(u.udr, u.write)
	m.onRead(u.udr, u.read)
	m.io[u.udr].readClearsFlag = true
	u.sentEvent, u.arrivedEvent = m.events.add(u.sent), m.events.add(u.arrived)
}

func (u *usart) reset() {
	u.m.data[u.ucsrA], u.m.data[u.ucsrC] = usartUDRE, 0x06
	u.count = 0
}

// gate suspends both directions for as long as the unit has no clock.
func (u *usart) gate(clocked bool) {
	m := u.m
	if !clocked && m.events.isSet(u.sentEvent) && m.isNew("cut frame", 0) {
		m.warn("the USART's clock is stopped %s while it is sending, which garbles a byte on a real board: "+
			"call Serial.flush first", m.here())
	}
	m.power.gate(u.sentEvent, clocked)
	m.power.gate(u.arrivedEvent, clocked)
	u.listen()
}

func (u *usart) configure() {
	m, p := u.m, u.txd.port
	control := m.data[u.ucsrB]
	if control&usartUCSZ2 != 0 {
		m.warnUnmodelled("the USART's ninth data bit (UCSZ" + u.number + "2)")
	}
	if control&usartRXEN == 0 {
		u.count = 0
		m.data[u.ucsrA] &^= usartRXC | usartDOR
		m.events.set(u.arrivedEvent, never)
	}
	u.listen()
	transmits := control&usartTXEN != 0
	if transmits != (p.forcedOut&u.txd.mask != 0) || control&usartRXEN != 0 != (p.forcedIn&u.rxd.mask != 0) {
		p.overridePin(u.txd.mask, transmits, true)
		p.forcedOut = withBits(p.forcedOut, u.txd.mask, transmits)
		p.forcedIn = withBits(p.forcedIn, u.rxd.mask, control&usartRXEN != 0)
		p.update()
	}
}

func (u *usart) dataBits() byte { return 5 + u.m.data[u.ucsrC]>>1&3 }

// frameEnd is when a frame that starts now will be over.
func (u *usart) frameEnd() int64 {
	d := &u.m.data
	parity, stop := d[u.ucsrC]>>5&1, 1+d[u.ucsrC]>>3&1
	bit := (int64(u.m.ioWord(u.ubrr)) + 1) * 16 >> (d[u.ucsrA] / usartU2X & 1)
	return u.m.now + bit*int64(1+u.dataBits()+parity+stop)
}

func (u *usart) write(v byte) {
	m := u.m
	switch {
	case m.data[u.ucsrB]&usartTXEN == 0:
		m.warnIgnored("UDR"+u.number, "the transmitter is off; call Serial.begin")
		return
	case m.data[u.ucsrA]&usartUDRE == 0:
		m.warnIgnored("UDR"+u.number, "its buffer is full; wait for UDRE"+u.number)
		return
	}
	u.buffered = v & (1<<u.dataBits() - 1)
	m.data[u.ucsrA] &^= usartUDRE
	if !m.events.isSet(u.sentEvent) {
		u.startFrame()
	}
}

func (u *usart) startFrame() {
	u.shifting = u.buffered
	u.m.data[u.ucsrA] |= usartUDRE
	u.m.events.set(u.sentEvent, u.frameEnd())
}

func (u *usart) sent() {
	m := u.m
	switch {
	case u != &m.usarts[0]:
		if m.isNew("other USART", int(u.udr)) {
			m.warn("what Serial%s sends is not modelled, and is lost; only Serial is shown", u.number)
		}
	case m.OnSerial != nil:
		m.advanceKernel()
		m.OnSerial(u.shifting)
	}
	if m.data[u.ucsrA]&usartUDRE == 0 {
		u.startFrame()
	} else {
		m.raise(u.txVector)
	}
}

// listen starts the next incoming frame, if there is one and the line is free.
func (u *usart) listen() {
	m := u.m
	if len(u.incoming) > 0 && m.data[u.ucsrB]&usartRXEN != 0 && m.power.isClocked(u.unit) && !m.events.isSet(u.arrivedEvent) {
		m.events.set(u.arrivedEvent, u.frameEnd())
	}
}

func (u *usart) arrived() {
	status := &u.m.data[u.ucsrA]
	if u.count == len(u.received) {
		u.count--
		*status |= usartDOR
	}
	u.received[u.count] = u.incoming[0] & (1<<u.dataBits() - 1)
	u.incoming = u.incoming[1:]
	u.count++
	*status |= usartRXC
	u.listen()
}

func (u *usart) read() byte {
	v := u.received[0]
	if u.count > 0 {
		u.m.idle.disturb()
		copy(u.received[:], u.received[1:u.count])
		u.count--
		status := &u.m.data[u.ucsrA]
		*status = withBits(*status&^usartDOR, usartRXC, u.count > 0)
	}
	return v
}
