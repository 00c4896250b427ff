package part

import "tetris/internal/led/sim"

// Gamepad is an NES or SNES controller. It is a shift register that loads its buttons while the latch
// is high, and puts out the next button, low if it is down, as the clock rises.
var Gamepad = &Kind{
	Name: "gamepad", KeysSetting: "keys", Pins: []Pin{{Name: "latch"}, {Name: "clk"}, {Name: "data"}},
	Defaults: func() Options { return new(gamepadOptions) },
}

// The buttons of each pad, in the order in which they are shifted out.
var (
	nesButtons  = []string{"a", "b", "select", "start", "up", "down", "left", "right"}
	snesButtons = []string{"b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r"}
)

type gamepadOptions struct{ isSNES bool }

func (o *gamepadOptions) buttons() []string {
	if o.isSNES {
		return snesButtons
	}
	return nesButtons
}

func (o *gamepadOptions) Settings(p *Part) []Setting {
	return []Setting{
		alwaysShown(Switch("type", &o.isSNES, "nes", "snes")),
		p.NameSetting(),
	}
}

func (o *gamepadOptions) Build(h *Hardware, p Part) error {
	pad := &gamepadRegister{latch: h.WireOn(p, "latch"), data: sim.Switch{A: h.WireOn(p, "data"), B: h.Kernel.Rail(false)}}
	pad.data.A.PullUp(true)
	pad.latch.OnRise(pad.load)
	h.WireOn(p, "clk").OnRise(func() {
		pad.stages >>= 1
		pad.load()
	})
	for i, name := range o.buttons() {
		set := func(value int) {
			pad.down = pad.down&^(1<<i) | uint16(value)<<i
			pad.load()
		}
		if err := h.AddInput(Input{Name: p.inputName(name)}, set); err != nil {
			return err
		}
	}
	h.Keep(pad)
	return nil
}

// gamepadRegister has a bit for each button that is down, with the first button lowest.
type gamepadRegister struct {
	latch        *sim.Wire
	data         sim.Switch
	down, stages uint16
}

// load takes in the buttons if the latch is high, and puts out the first stage.
func (r *gamepadRegister) load() {
	if r.latch.High() {
		r.stages = r.down
	}
	r.data.Set(r.stages&1 != 0)
}
