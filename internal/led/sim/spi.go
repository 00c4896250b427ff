package sim

// Receiver is a chip that can take whole bytes in place of their edges.
type Receiver interface {
	// Receive must act as the edges would have: the eighth rising clock of
	// data[i] falls at first + i×period, and no other wire changes meanwhile.
	Receive(data []byte, first, period Time)
}

// Answerer is a Receiver that may send data back.
type Answerer interface {
	// IsAnswering reports whether the chip needs the edges of the next byte, to shift its answer out.
	IsAnswering() bool
}

// SPI is the microcontroller's SPI unit, in mode 0. It implements hal.SPI.
type SPI struct {
	mcu         *MCU
	clock, data *Wire
	low, high   Time
	receiver    Receiver
}

// SPI adds an SPI unit that runs no faster than hertz. The receiver, which must be the only chip
// on the two wires, is handed bytes unless the wires are being traced.
func (m *MCU) SPI(clock, data *Wire, hertz int64, receiver Receiver) *SPI {
	bit := (Second + Time(hertz) - 1) / Time(hertz)
	clock.Preset(Low)
	data.Preset(Low)
	m.shortestPulse = min(m.shortestPulse, bit/2)
	return &SPI{mcu: m, clock: clock, data: data, low: bit - bit/2, high: bit / 2, receiver: receiver}
}

// Tx implements hal.SPI. No chip here answers, so r is filled with zeroes.
func (s *SPI) Tx(w, r []byte) error {
	s.mcu.spend(s.mcu.costs.Call)
	clear(r)
	if w == nil {
		w = r
	}
	for len(w) > 0 {
		n := s.sendWhole(w)
		if n == 0 {
			s.sendEdges(w[0])
			n = 1
		}
		w = w[n:]
	}
	return nil
}

// sendWhole hands the receiver the bytes that end before the time limit, and returns their number.
// A byte that straddles the limit is left to be sent as edges, so that the picture at any moment
// is the same either way.
func (s *SPI) sendWhole(w []byte) int {
	k, period := s.mcu.kernel, 8*(s.low+s.high)
	n := int(min(Time(len(w)), (s.mcu.limit-k.now-1)/period))
	if k.trace != nil || s.receiver == nil || n <= 0 {
		return 0
	}
	first := k.now + period - s.high
	k.now += Time(n) * period
	s.clock.Rises += 8 * int64(n)
	s.data.Preset(LevelOf(w[n-1]&1 != 0))
	s.receiver.Receive(w[:n], first, period)
	return n
}

func (s *SPI) sendEdges(value byte) {
	for bit := 7; bit >= 0; bit-- {
		s.data.Drive(LevelOf(value>>bit&1 != 0))
		s.mcu.spend(s.low)
		s.clock.Drive(High)
		s.mcu.spend(s.high)
		s.clock.Drive(Low)
	}
}
