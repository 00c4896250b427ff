package part

import (
	"slices"

	"tetris/internal/led/sim"
)

// Buzzer sounds while its pin is high, or carries a wave.
var Buzzer = &Kind{
	Name: "buzzer", Pins: []Pin{{Name: onlyPin}},
	Defaults: func() Options { return buzzerOptions{} },
	Wokwi:    Wokwi{Types: []string{"wokwi-buzzer"}, OtherTerminals: "1 2"},
}

type buzzerOptions struct{}

func (buzzerOptions) Settings(*Part) []Setting { return nil }

func (buzzerOptions) Build(h *Hardware, p Part) error {
	h.sounders = append(h.sounders, NewBuzzer(h.Kernel, h.WireOn(p, onlyPin)))
	return nil
}

// Beeping reports whether a buzzer is sounding.
func (h *Hardware) Beeping() bool { return slices.ContainsFunc(h.sounders, (*Sounder).Sounding) }

// BuzzerWires lists the wire of each buzzer.
func (h *Hardware) BuzzerWires() (wires []*sim.Wire) {
	for _, s := range h.sounders {
		wires = append(wires, s.wire)
	}
	return wires
}

// Pitch is the highest frequency at which a buzzer is being driven, in hertz, or 0.
func (h *Hardware) Pitch() (hertz float64) {
	for _, s := range h.sounders {
		hertz = max(hertz, s.Pitch())
	}
	return hertz
}

// longestPeriod is the period of 20 Hz. Slower edges are heard as clicks, and have no pitch.
const longestPeriod = 50 * sim.Millisecond

// Sounder is the model of a buzzer. It sounds at the pitch of the wave on its wire. On a steady
// high level it sounds too, as an active buzzer does.
type Sounder struct {
	kernel *sim.Kernel
	wire   *sim.Wire
	// first and last are rising edges of the present note, and periods counts the cycles between them.
	first, last sim.Time
	periods     int64
	// period is the length of the latest cycle, or 0 if only one edge has come.
	period sim.Time
	begun  bool
}

// NewBuzzer wires up a buzzer.
func NewBuzzer(k *sim.Kernel, wire *sim.Wire) *Sounder {
	z := &Sounder{kernel: k, wire: wire}
	wire.OnRise(z.rise)
	return z
}

// rise averages the period over a note, since edges that an interrupt makes come a little early or late.
func (z *Sounder) rise() {
	const semitone = 17 // a semitone is about this fraction of a period
	now := z.kernel.Now()
	switch period := now - z.last; {
	case !z.begun || period > longestPeriod:
		z.first, z.periods, z.period = now, 0, 0
	case max(period-z.period, z.period-period) > period/(2*semitone):
		z.first, z.periods, z.period = z.last, 1, period
	default:
		z.periods, z.period = z.periods+1, period
	}
	z.last, z.begun = now, true
}

// Pitch is the frequency in hertz, or 0 if the wire carries no wave now.
func (z *Sounder) Pitch() float64 {
	if z.last == z.first || z.kernel.Now()-z.last > 2*z.period {
		return 0
	}
	return float64(z.periods) * float64(sim.Second) / float64(z.last-z.first)
}

// Sounding reports whether the buzzer can be heard.
func (z *Sounder) Sounding() bool { return z.wire.High() || z.Pitch() > 0 }
