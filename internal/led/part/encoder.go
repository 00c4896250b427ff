package part

import (
	"cmp"

	"tetris/internal/led/sim"
)

// Encoder is a rotary knob, such as the KY-040 module, with pull-ups on its two contacts. Its inputs
// left and right each turn it one click, and keep it turning while they are held.
var Encoder = &Kind{
	Name: "encoder", KeysSetting: "keys", Aliases: []string{"ky040", "ky-040"},
	Pins:     []Pin{{Name: "clk", Wokwi: "CLK"}, {Name: "dt", Wokwi: "DT"}, {Name: "button", Optional: true, Wokwi: "SW"}},
	Defaults: func() Options { return new(encoderOptions) },
	Wokwi:    Wokwi{Types: []string{"wokwi-ky-040"}, OtherTerminals: "VCC GND"},
}

type encoderOptions struct{}

func (*encoderOptions) Settings(p *Part) []Setting { return []Setting{p.NameSetting()} }

func (*encoderOptions) Build(h *Hardware, p Part) error {
	knob := NewKnob(h.Kernel, h.WireOn(p, "clk"), h.WireOn(p, "dt"))
	h.Keep(knob)
	add := func(name string, clockwise bool) error {
		return h.AddInput(Input{Name: p.inputName(name), PressTime: ClickTime}, func(value int) { knob.Hold(clockwise, value == Down) })
	}
	return cmp.Or(add("left", false), add("right", true), h.addKnobButton(p))
}

const (
	// ClickTime is how long a knob takes from one detent to the next. Each of the four states of its
	// contacts lasts long enough for a sketch that polls them between short delays.
	ClickTime = 4 * quarterClick

	quarterClick = 15 * sim.Millisecond
	// turnDelay is how long an input is held before the knob goes on turning.
	turnDelay = 300 * sim.Millisecond
)

// Knob is the model of a rotary encoder. Both contacts are open at a detent. On the way to the next
// detent they close and open in turn, CLK first if the knob is turned clockwise.
type Knob struct {
	kernel  *sim.Kernel
	clk, dt sim.Switch
	// queued has the directions of the clicks that are yet to finish.
	queued []bool
	// presses counts the inputs' moves, so that an alarm can tell whether its input is still held.
	presses int
}

// NewKnob wires up a knob.
func NewKnob(k *sim.Kernel, clk, dt *sim.Wire) *Knob {
	clk.PullUp(true)
	dt.PullUp(true)
	return &Knob{kernel: k, clk: sim.Switch{A: clk, B: k.Rail(false)}, dt: sim.Switch{A: dt, B: k.Rail(false)}}
}

// Hold starts or stops turning the knob. A click that has begun is always finished.
func (k *Knob) Hold(clockwise, held bool) {
	k.presses++
	if held {
		k.turn(clockwise, k.presses, turnDelay)
	}
}

func (k *Knob) turn(clockwise bool, press int, nextIn sim.Time) {
	if press != k.presses {
		return
	}
	k.queued = append(k.queued, clockwise)
	if len(k.queued) == 1 {
		k.step(0)
	}
	k.kernel.After(nextIn, func() { k.turn(clockwise, press, 2*ClickTime) })
}

// step makes the edge that begins a quarter of the first click in the queue.
func (k *Knob) step(quarter int) {
	if quarter == 4 {
		k.queued, quarter = k.queued[1:], 0
		if len(k.queued) == 0 {
			return
		}
	}
	contact := &k.dt
	if k.queued[0] == (quarter%2 == 0) {
		contact = &k.clk
	}
	contact.Set(quarter < 2)
	k.kernel.After(quarterClick, func() { k.step(quarter + 1) })
}
