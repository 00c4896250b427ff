package part

import "tetris/internal/led/sim"

// The pins that a small screen has beside DIN, CLK and CS.
var (
	dcPin    = Pin{Name: "dc", Aliases: "dc", RareAliases: "dcx rs a0"}
	resetPin = Pin{Name: "reset", Optional: true, Aliases: "reset res rst", RareAliases: "resx nrst rstn nreset resetn"}
)

// CommandChip is a display's controller that is sent bytes, each as a command or as data.
type CommandChip interface {
	Take(value byte, isData bool)
}

// fourWirePort is the SPI interface of a CommandChip. It implements sim.Receiver.
type fourWirePort struct {
	chip CommandChip
	// cs is nil if it is tied low.
	dc, cs *sim.Wire
	// partial holds the first partialBits bits of a byte.
	partial     byte
	partialBits int
}

// connect puts the port on a part's pins. Deselecting or resetting the chip drops a partial byte.
func (f *fourWirePort) connect(h *Hardware, p Part, chip CommandChip) {
	f.chip, f.dc, f.cs = chip, h.WireOn(p, dcPin.Name), h.WireOn(p, CS.Name)
	data := h.WireOn(p, DIN.Name)
	h.WireOn(p, CLK.Name).OnRise(func() { f.shiftIn(byte(bit(data))) })
	for _, w := range []*sim.Wire{f.cs, h.WireOn(p, resetPin.Name)} {
		if w != nil {
			w.OnRise(func() { f.partialBits = 0 })
		}
	}
}

func (f *fourWirePort) selected() bool { return f.cs == nil || !f.cs.High() }

func (f *fourWirePort) shiftIn(level byte) {
	if !f.selected() {
		return
	}
	f.partial, f.partialBits = f.partial<<1|level, (f.partialBits+1)%8
	if f.partialBits == 0 {
		f.chip.Take(f.partial, f.dc.High())
	}
}

// Receive implements sim.Receiver.
func (f *fourWirePort) Receive(data []byte, _, _ sim.Time) {
	for _, value := range data {
		if f.partialBits == 0 && f.selected() {
			f.chip.Take(value, f.dc.High())
			continue
		}
		for b := 7; b >= 0; b-- { // a stray clock may have put the bytes out of step
			f.shiftIn(value >> b & 1)
		}
	}
}

// resetInput is a chip's active-low reset pin. The zero value is tied high.
type resetInput struct{ wire *sim.Wire }

// newResetInput has reset called whenever a part's reset pin falls.
func newResetInput(h *Hardware, p Part, reset func()) resetInput {
	w := h.WireOn(p, resetPin.Name)
	if w != nil {
		w.OnFall(reset)
	}
	return resetInput{w}
}

// isHeld reports whether the chip is being held in reset, and so ignores its bus.
func (r resetInput) isHeld() bool { return r.wire != nil && !r.wire.High() }
