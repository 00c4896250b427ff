package part

import (
	"fmt"
	"slices"

	"tetris/internal/led/sim"
)

// Hardware is the models of some parts, on the wires of one simulation.
type Hardware struct {
	Kernel *sim.Kernel
	// Displays are in the order of their parts, except that the single LEDs come last.
	Displays []Display
	Chips    []Chip
	Inputs   []Input
	// SendSerial gives bytes to the processor's serial port. Whoever adds a processor with one must set it.
	SendSerial func([]byte)

	parts []Part `snapshot:"-"`
	// building is the index of the part that is being built.
	building int
	wires    map[string]*sim.Wire
	analogs  map[string]*sim.Analog
	// setters move the inputs, by name.
	setters  map[string]func(value int)
	mounts   []mount
	leds     []WiredLED
	sounders []*Sounder
	clocks   []busClock
	i2cBuses []*i2cBus
	// groundSwitches has each wire that a button with no resistor joins to ground.
	groundSwitches []*sim.Wire
	kept           []any
	// sleepers are the chips that have neither been woken nor been warned of.
	sleepers []sleeper
}

// Chip is a part on a bus, with its model.
type Chip struct {
	Part
	Model
}

// Model is a simulated chip, whose state can be looked into.
type Model interface {
	// Registers describes the chip's state, in lines.
	Registers() []string
	// Traffic describes the latest things that the chip was sent, oldest first.
	Traffic() []string
}

// Assemble builds parts on some digital and analogue nets, in their power-on state.
func Assemble(k *sim.Kernel, wires map[string]*sim.Wire, analogs map[string]*sim.Analog, parts []Part) (*Hardware, error) {
	h := &Hardware{Kernel: k, parts: parts, wires: wires, analogs: analogs, setters: map[string]func(int){}}
	for i, p := range parts {
		h.building = i
		firstInput := len(h.Inputs)
		err := p.Options.Build(h, p)
		if err == nil {
			err = p.bindKeys(h.Inputs[firstInput:])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Label(), err)
		}
	}
	h.building = NoPart
	h.watchSleepers()
	if h.leds != nil {
		h.AddDisplay(Fixed(NewLEDRow(k, h.leds)))
	}
	for _, view := range h.Views(Steps{}) {
		h.Displays = append(h.Displays, view.Display)
	}
	return h, nil
}

// Keep makes a model's state part of the hardware's, so that a snapshot of the hardware has it. It is
// for a model that only listeners and inputs refer to, since a snapshot cannot see into a function.
func (h *Hardware) Keep(model any) { h.kept = append(h.kept, model) }

// Net returns a digital net, or nil if there is none of that name.
func (h *Hardware) Net(net string) *sim.Wire { return h.wires[net] }

// AnalogNet returns an analogue net, or nil if there is none of that name.
func (h *Hardware) AnalogNet(net string) *sim.Analog { return h.analogs[net] }

// WireOn returns the wire on a part's pin, or nil if the pin is on no net.
func (h *Hardware) WireOn(p Part, pin string) *sim.Wire {
	net := p.Pins[pin]
	if net == Ground || net == Supply {
		return h.Kernel.Rail(net == Supply)
	}
	return h.wires[net]
}

// AddChip adds the model of a part on a bus, and the display that the chip lights.
func (h *Hardware) AddChip(p Part, model Model, view func(Steps) View) {
	h.Chips = append(h.Chips, Chip{p, model})
	h.mounts = append(h.mounts, mount{h.building, model, view})
	if s, ok := model.(sleeper); ok {
		h.sleepers = append(h.sleepers, s)
	}
	h.countBits(h.wires[p.NetFor(Clock, I2CClock)], 1)
}

// busClock is a wire that moves some bits each time that it rises.
type busClock struct {
	wire *sim.Wire
	bits int
}

// countBits has BusBits count some bits for each rise of a clock, unless the clock is nil.
func (h *Hardware) countBits(clock *sim.Wire, bits int) {
	if c := (busClock{clock, bits}); clock != nil && !slices.Contains(h.clocks, c) {
		h.clocks = append(h.clocks, c)
	}
}

// Receiver returns the chip to which an SPI unit on two nets may hand whole bytes. It
// is nil unless one chip alone is on those nets, and can take bytes in place of edges.
func (h *Hardware) Receiver(clock, data string) sim.Receiver {
	listeners := slices.DeleteFunc(slices.Clone(h.parts), func(p Part) bool {
		return !slices.Contains(p.Nets(), clock) && !slices.Contains(p.Nets(), data)
	})
	i := slices.IndexFunc(h.Chips, func(c Chip) bool { return c.NetFor(Clock) == clock && c.NetFor(Data) == data })
	if len(listeners) != 1 || i < 0 || h.Chips[i].NetFor(Latch) == clock {
		return nil
	}
	receiver, _ := h.Chips[i].Model.(sim.Receiver)
	return receiver
}

// BusBits counts the bits sent to the chips since power-on.
func (h *Hardware) BusBits() (bits int64) {
	for _, clock := range h.clocks {
		bits += clock.wire.Rises * int64(clock.bits)
	}
	return bits
}

// HasSwitchToGround reports whether a button with no resistor joins a wire to ground, so that the wire needs a pull-up.
func (h *Hardware) HasSwitchToGround(w *sim.Wire) bool { return slices.Contains(h.groundSwitches, w) }
