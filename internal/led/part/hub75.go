package part

import (
	"fmt"
	"slices"

	"tetris/internal/led/sim"
)

// HUB75 is a panel of colour LEDs that lights two rows at a time, one in each half.
var HUB75 = &Kind{
	Name: "hub75", Lights: true,
	Pins: []Pin{
		{Name: "r1"},
		{Name: "g1"},
		{Name: "b1"},
		{Name: "r2"},
		{Name: "g2"},
		{Name: "b2"},
		{Name: "a"},
		{Name: "b"},
		{Name: "c"},
		{Name: "d", Optional: true},
		{Name: "e", Optional: true},
		{Name: "clk", Role: Clock},
		{Name: "lat"},
		{Name: "oe", Optional: true},
	},
	Defaults: func() Options { return new(HUB75Options) },
}

// The pins that carry the colours of the two rows, and those that choose the rows, lowest bit first.
var (
	HUB75ColourPins  = []string{"r1", "g1", "b1", "r2", "g2", "b2"}
	HUB75AddressPins = []string{"a", "b", "c", "d", "e"}
)

// hub75Size is the size of a panel, or of a chain of panels side by side.
type hub75Size struct{ width, height int }

var hub75Sizes = func() (sizes []Named[hub75Size]) {
	for _, height := range []int{16, 32, 64} {
		for _, width := range []int{32, 64, 96, 128} {
			sizes = append(sizes, Named[hub75Size]{fmt.Sprintf("%dx%d", width, height), hub75Size{width, height}})
		}
	}
	return sizes
}()

// HUB75Options are the options of a HUB75.
type HUB75Options struct {
	// size is zero for a panel that is 32 wide, and as tall as its address pins allow.
	size   hub75Size
	Rotate int
}

// Settings implements Options.
func (o *HUB75Options) Settings(*Part) []Setting {
	return []Setting{Choice("size", &o.size, hub75Sizes), RotateSetting(&o.Rotate)}
}

// hub75PinsOf returns the wires that a panel is on.
func hub75PinsOf(h *Hardware, p Part) HUB75Pins {
	pins := HUB75Pins{Clock: h.WireOn(p, "clk"), Latch: h.WireOn(p, "lat"), OE: h.WireOn(p, "oe")}
	for i, name := range HUB75ColourPins {
		pins.Colours[i] = h.WireOn(p, name)
	}
	for _, name := range HUB75AddressPins {
		if w := h.WireOn(p, name); w != nil {
			pins.Address = append(pins.Address, w)
		}
	}
	return pins
}

// Build implements Options.
func (o *HUB75Options) Build(h *Hardware, p Part) error {
	pins, size := hub75PinsOf(h, p), o.size
	if size == (hub75Size{}) {
		size = hub75Size{32, 2 << len(pins.Address)}
	}
	if size.height != 2<<len(pins.Address) || p.Pins["e"] != "" && p.Pins["d"] == "" {
		return fmt.Errorf("a panel of %d rows has the address pins %s, and no others",
			size.height, map[int]string{16: "a, b and c", 32: "a, b, c and d", 64: "a, b, c, d and e"}[size.height])
	}
	panel := NewHUB75(h.Kernel, pins, size.width)
	h.Keep(panel)
	h.AddDisplay(Turnable(panel, o.Rotate))
	h.countBits(pins.Clock, len(pins.Colours))
	return nil
}

// HUB75Pins are a panel's wires. OE is active low, and may be nil.
type HUB75Pins struct {
	Colours          [6]*sim.Wire
	Address          []*sim.Wire
	Clock, Latch, OE *sim.Wire
}

// HUB75Panel is a panel's shift registers and row drivers, and the light that they have given.
type HUB75Panel struct {
	kernel *sim.Kernel
	pins   HUB75Pins
	// stages is the shift registers as a ring, in which oldest is the leftmost column. Each
	// column, here and in latched, has a bit for each of the Colours.
	stages, latched []byte
	oldest          int
	address         int
	isEnabled       bool
	eye             scanExposure
}

// NewHUB75 wires up a panel with some columns. Its address pins give its height.
func NewHUB75(k *sim.Kernel, pins HUB75Pins, width int) *HUB75Panel {
	p := &HUB75Panel{
		kernel: k, pins: pins, stages: make([]byte, width), latched: make([]byte, width),
		eye: newScanExposure(width, 1<<len(pins.Address)),
	}
	pins.Clock.OnRise(p.shift)
	pins.Latch.OnRise(p.latch)
	for _, w := range append(slices.Clone(pins.Address), pins.OE) {
		if w != nil {
			w.OnRise(p.selectRows)
			w.OnFall(p.selectRows)
		}
	}
	p.selectRows()
	return p
}

func (p *HUB75Panel) shift() {
	var column uint64
	for i, w := range &p.pins.Colours {
		column |= bit(w) << i
	}
	p.stages[p.oldest] = byte(column)
	p.oldest++
	if p.oldest == len(p.stages) {
		p.oldest = 0
	}
	if p.pins.Latch.High() { // the latch is transparent
		p.latch()
	}
}

func (p *HUB75Panel) latch() {
	p.expose()
	n := copy(p.latched, p.stages[p.oldest:])
	copy(p.latched[n:], p.stages)
}

func (p *HUB75Panel) selectRows() {
	p.expose()
	p.address, p.isEnabled = 0, p.pins.OE == nil || !p.pins.OE.High()
	for i, w := range p.pins.Address {
		p.address |= int(bit(w)) << i
	}
}

// expose accounts for the light up to now. It must come before any change to what is lit.
func (p *HUB75Panel) expose() { p.eye.advance(p.kernel.Now(), p.isEnabled, p.address, p.latched) }

// Light returns the light of the latest whole scans. It is valid until the next call.
func (p *HUB75Panel) Light() *sim.Light {
	p.expose()
	return p.eye.light
}
