package part

import (
	"fmt"

	"tetris/internal/led/sim"
)

// TFTPins are a screen's wires. It is on SPI if it has a Clock, and otherwise on the eight pins of
// Parallel. CS, Reset, WR and RD are active low. CS, Reset, RD and MISO may be nil, which ties an
// input to the level at which the chip works.
type TFTPins struct {
	DC, CS, Reset     *sim.Wire
	Clock, Data, MISO *sim.Wire
	WR, RD            *sim.Wire
	Parallel          [8]*sim.Wire
}

// listenOnSPI has bits shifted in as the clock rises, and out as it falls.
func (s *TFT) listenOnSPI() {
	s.pins.Clock.OnRise(func() {
		if s.selected() {
			s.shiftIn(byte(bit(s.pins.Data)), s.kernel.Now())
		}
	})
	// A clock that idles high rises once as the SPI is set up. Modules with no CS work all the same.
	if s.pins.CS == nil {
		s.pins.DC.OnFall(func() {
			if s.partialBits == 1 && s.command == nil {
				s.partialBits = 0
			}
		})
	}
	if s.pins.MISO != nil {
		s.outputs = []tristate{newTristate(s.kernel, s.pins.MISO)}
		s.pins.Clock.OnFall(s.shiftOut)
	}
}

// listenInParallel has a byte taken as WR rises, and given while RD is low.
func (s *TFT) listenInParallel() {
	s.pins.WR.OnRise(func() {
		if !s.selected() || !s.hasWRFallen {
			return
		}
		var value byte
		for i, w := range &s.pins.Parallel {
			value |= byte(bit(w)) << i
		}
		s.decodeByte(value, s.kernel.Now())
	})
	// WR first rises as the program makes it an output, which is no write.
	s.pins.WR.OnFall(func() { s.hasWRFallen = true })
	if s.pins.RD == nil {
		return
	}
	for _, w := range s.pins.Parallel {
		s.outputs = append(s.outputs, newTristate(s.kernel, w))
	}
	s.pins.RD.OnRise(s.releaseOutputs)
	s.pins.RD.OnFall(func() {
		if !s.selected() || !s.pins.DC.High() {
			return
		}
		value := s.nextAnswer()
		for i := range s.outputs {
			s.outputs[i].drive(sim.LevelOf(value>>i&1 != 0))
		}
		s.isDriving = true
	})
}

func (s *TFT) selected() bool { return s.pins.CS == nil || !s.pins.CS.High() }

func (s *TFT) deselect() {
	if s.partialBits != 0 && !s.answer.isOpen {
		s.reception.errors++
		s.kernel.Warn(fmt.Sprintf("%s: short frame: CS rose after %d bits of a byte, which is dropped", s.chip.Name, s.partialBits))
	}
	s.partialBits = 0
	s.releaseOutputs()
	if s.pins.Clock != nil {
		s.answer = answer{}
	}
}

func (s *TFT) releaseOutputs() {
	if !s.isDriving {
		return
	}
	s.isDriving = false
	for i := range s.outputs {
		s.outputs[i].drive(sim.Floating)
	}
}

func (s *TFT) shiftIn(level byte, at sim.Time) {
	s.partial = s.partial<<1 | level
	s.partialBits++
	if s.partialBits == 8 {
		s.partialBits = 0
		s.decodeByte(s.partial, at)
	}
}

// shiftOut puts the next bit of an answer on MISO.
func (s *TFT) shiftOut() {
	a := &s.answer
	if !a.isOpen || !s.selected() {
		return
	}
	if a.bitsLeft == 0 {
		a.shifting, a.bitsLeft = s.nextAnswer(), 8
	}
	a.bitsLeft--
	s.outputs[0].drive(sim.LevelOf(a.shifting>>a.bitsLeft&1 != 0))
	s.isDriving = true
}

// Receive implements sim.Receiver.
func (s *TFT) Receive(data []byte, first, period sim.Time) {
	switch {
	case !s.selected():
		return
	case s.partialBits == 0 && len(data) == 1:
		s.decodeByte(data[0], first)
	case s.partialBits == 0:
		s.decodeBytes(data, first, period)
	default: // A stray clock has put the bytes out of step.
		for i, value := range data {
			for b := 7; b >= 0; b-- {
				s.shiftIn(value>>b&1, first+sim.Time(i)*period-sim.Time(b)*period/8)
			}
		}
	}
	if s.IsAnswering() && !s.pins.Clock.High() { // the clock has fallen after the last bit
		s.shiftOut()
	}
}

// IsAnswering implements sim.Answerer.
func (s *TFT) IsAnswering() bool { return s.answer.isOpen && s.pins.MISO != nil }

// tristate is a chip's output on a wire that the processor may drive too.
type tristate struct{ toGround, toSupply sim.Switch }

func newTristate(k *sim.Kernel, w *sim.Wire) tristate {
	return tristate{sim.Switch{A: w, B: k.Rail(false)}, sim.Switch{A: w, B: k.Rail(true)}}
}

// drive sets the output's level. It lets go of one rail before it takes the other.
func (t *tristate) drive(l sim.Level) {
	if l != sim.Low {
		t.toGround.Set(false)
	}
	t.toSupply.Set(l == sim.High)
	t.toGround.Set(l == sim.Low)
}
