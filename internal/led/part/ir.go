package part

import (
	"cmp"
	"fmt"
	"math/bits"

	"tetris/internal/led/sim"
)

// IR is an infrared receiver, with a remote control that speaks the NEC protocol. Each button's input
// is named after its code, as in ir.45.
var IR = &Kind{
	Name: "ir", KeysSetting: "keys", Pins: []Pin{{Name: onlyPin, Wokwi: "DAT"}},
	Defaults: func() Options { return new(irOptions) },
	Wokwi:    Wokwi{Types: []string{"wokwi-ir-receiver"}, OtherTerminals: "VCC GND"},
}

// IRCode is what a button sends. Up to 0xFF it is a command, which goes with the remote's address.
// A larger code is the whole frame with its first bit highest, as IRremote's results.value has it.
type IRCode uint32

// MaxIRCodes is the most buttons on a remote.
const MaxIRCodes = 64

// KitRemote has the commands of the 21-button remote that comes with most kits, in reading order.
var KitRemote = []IRCode{
	0x45, 0x46, 0x47,
	0x44, 0x40, 0x43,
	0x07, 0x15, 0x09,
	0x16, 0x19, 0x0D,
	0x0C, 0x18, 0x5E,
	0x08, 0x1C, 0x5A,
	0x42, 0x52, 0x4A,
}

// kitKeys suit the labels on the KitRemote's buttons.
var kitKeys = []Key{
	'a', 's', 'd',
	LeftArrow, Space, RightArrow,
	DownArrow, UpArrow, Enter,
	'0', 'z', 'x',
	'1', '2', '3',
	'4', '5', '6',
	'7', '8', '9',
}

func (c IRCode) String() string { return fmt.Sprintf("0x%02X", uint32(c)) }

func parseIRCode(text string) (IRCode, error) {
	code, err := parseDecimalOrHex(text, 32)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a command such as 69 or 0x45, or a whole frame such as 0xFFA25D", text)
	}
	return IRCode(code), nil
}

// Frame is the 32 bits that the code sends, with the first bit highest. The protocol sends the address
// and then the command, each with its lowest bit first and followed by its complement. An address
// above 0xFF takes the place of its own complement.
func (c IRCode) Frame(address int) uint32 {
	if c > 0xFF {
		return uint32(c)
	}
	if address <= 0xFF {
		address |= (address ^ 0xFF) << 8
	}
	return bits.Reverse32(uint32(address) | uint32(c)<<16 | uint32(c^0xFF)<<24)
}

type irOptions struct {
	address int
	// codes is nil for the KitRemote.
	codes []IRCode
}

func (o *irOptions) buttons() []IRCode {
	if o.codes == nil {
		return KitRemote
	}
	return o.codes
}

func (o *irOptions) Settings(p *Part) []Setting {
	setAddress := func(text string) error {
		address, err := parseDecimalOrHex(text, 16)
		if err != nil {
			return fmt.Errorf("%.40q is not a number from 0 to 0xFFFF", text)
		}
		o.address = int(address)
		return nil
	}
	return []Setting{
		{Key: "address", Set: setAddress, Get: func() string { return fmt.Sprintf("0x%02X", o.address) }},
		listSetting("codes", &o.codes, MaxIRCodes, parseIRCode, IRCode.String),
		p.NameSetting(),
	}
}

func (o *irOptions) Build(h *Hardware, p Part) error {
	remote := NewRemote(h.Kernel, h.WireOn(p, onlyPin))
	h.Keep(remote)
	for i, code := range o.buttons() {
		input := Input{Name: fmt.Sprintf("%s.%02x", cmp.Or(p.Name, "ir"), uint32(code)), PressTime: IRPressTime}
		if o.codes == nil {
			input.Bindings[0] = KeysOf(kitKeys[i])
		}
		if err := h.AddInput(input, func(value int) { remote.Hold(code.Frame(o.address), value == Down) }); err != nil {
			return err
		}
	}
	return nil
}

// The NEC protocol's times are multiples of necUnit. A frame or a repeat code starts every necPeriod.
const (
	necUnit   = 562500 * sim.Nanosecond
	necPeriod = 192 * necUnit

	// IRPressTime is how long to hold a button for it to send one frame and no repeat code.
	IRPressTime = 80 * sim.Millisecond
)

// Remote is the model of a remote control and its receiver, whose output is low during each burst of light.
type Remote struct {
	kernel *sim.Kernel
	output sim.Switch
	// frame belongs to the latest button that was pressed. isNew is set until it has begun to be sent.
	frame                  uint32
	isNew, held, isSending bool
}

// NewRemote wires up a receiver, which has an open collector and a pull-up.
func NewRemote(k *sim.Kernel, wire *sim.Wire) *Remote {
	wire.PullUp(true)
	return &Remote{kernel: k, output: sim.Switch{A: wire, B: k.Rail(false)}}
}

// Hold presses or releases the button that sends a frame. Repeat codes follow the frame while the button is held.
func (r *Remote) Hold(frame uint32, held bool) {
	switch {
	case held:
		r.frame, r.isNew, r.held = frame, true, true
	case frame == r.frame:
		r.held = false
	}
	if !r.isSending {
		r.sendNext()
	}
}

func (r *Remote) sendNext() {
	r.isSending = r.isNew || r.held
	switch {
	case r.isNew:
		r.Send(NECPulses(r.frame))
	case r.held:
		r.Send([]sim.Time{16 * necUnit, 4 * necUnit, necUnit})
	default:
		return
	}
	r.isNew = false
	r.kernel.After(necPeriod, r.sendNext)
}

// NECPulses gives the lengths of a frame's bursts and of the spaces between them.
func NECPulses(frame uint32) []sim.Time {
	pulses := []sim.Time{16 * necUnit, 8 * necUnit}
	for i := 31; i >= 0; i-- {
		pulses = append(pulses, necUnit, sim.Time(1+2*(frame>>i&1))*necUnit)
	}
	return append(pulses, necUnit)
}

// Send starts to send bursts and spaces of any lengths, which begin and end with a burst.
func (r *Remote) Send(pulses []sim.Time) {
	r.output.Set(len(pulses)%2 == 1)
	if len(pulses) > 0 {
		r.kernel.After(pulses[0], func() { r.Send(pulses[1:]) })
	}
}
