package part

import (
	"errors"
	"fmt"
	"slices"

	"tetris/internal/led/sim"
)

// HT16K33 drives a small matrix or four digits from an I²C bus.
var HT16K33 = &Kind{
	Name: "ht16k33", Bus: I2C, Lights: true, Pins: []Pin{SDA, SCL},
	Defaults: func() Options {
		return &HT16K33Options{Address: HT16K33Addresses.First, Layout: backpack8x8, Colour: red}
	},
}

// HT16K33Addresses are the addresses that an HT16K33 can have.
var HT16K33Addresses = AddressRange{0x70, 0x77}

// HT16K33Options are the options of an HT16K33.
type HT16K33Options struct {
	Address byte
	Layout  *HT16K33Layout
	Rotate  int
	Colour  sim.RGB
}

// Settings implements Options.
func (o *HT16K33Options) Settings(p *Part) []Setting {
	var named []Named[*HT16K33Layout]
	for _, l := range ht16k33Layouts {
		named = append(named, Named[*HT16K33Layout]{l.name, l})
	}
	return []Setting{
		addressSetting(p, &o.Address, HT16K33Addresses),
		alwaysShown(Choice("layout", &o.Layout, named)),
		RotateSetting(&o.Rotate),
		ColourSetting(&o.Colour),
	}
}

// Build implements Options.
func (o *HT16K33Options) Build(h *Hardware, p Part) error {
	if o.Rotate != 0 && o.Layout == backpackDigits {
		return errors.New("it cannot be rotated, since it reads only one way up")
	}
	chip := NewHT16K33(h.Kernel, o.Address)
	h.AddChip(p, chip, func(steps Steps) View {
		layout := ht16k33Layouts[(slices.Index(ht16k33Layouts, o.Layout)+steps.Layouts)%len(ht16k33Layouts)]
		var view View
		switch layout {
		case backpackDigits:
			view.Display = coloured(chip.digits(), o.Colour)
		case backpackBicolour:
			view = Turnable(chip.matrix(layout), o.Rotate)(steps)
		default:
			view = Turnable(coloured(chip.matrix(layout), o.Colour), o.Rotate)(steps)
		}
		view.Layout = layout.name
		return view
	})
	return h.addI2CTarget(p, o.Address, chip)
}

// HT16K33Layout is how a board's LEDs are wired to its HT16K33.
type HT16K33Layout struct {
	name       string
	cols, rows int
	// led gives the COM output and the ROW output that light a place, counted from the top left.
	led func(x, y int) (com, row int)
}

// The boards that Adafruit calls backpacks.
var (
	backpack8x8      = &HT16K33Layout{"8x8", 8, 8, func(x, y int) (int, int) { return y, (x + 7) % 8 }}
	backpack16x8     = &HT16K33Layout{"16x8", 16, 8, func(x, y int) (int, int) { return y, x }}
	backpack8x16     = &HT16K33Layout{"8x16", 8, 16, func(x, y int) (int, int) { return y % 8, y/8*8 + x }}
	backpackBicolour = &HT16K33Layout{"bicolor", 8, 8, backpack16x8.led}
	backpackDigits   = &HT16K33Layout{name: "digits"}

	ht16k33Layouts = []*HT16K33Layout{
		backpack8x8, backpack16x8, backpack8x16, {"plain8x8", 8, 8, backpack16x8.led}, backpackBicolour, backpackDigits,
	}
)

// The digits are on COM outputs 0, 1, 3 and 4. The colon is between them, in one bit.
const (
	backpackColonCOM = 2
	backpackColonBit = 0x02
)

// The HT16K33's commands, which have their values in the low four bits.
const (
	htDisplayRAM   = 0x00
	htSystemSetUp  = 0x20
	htKeyRAM       = 0x40
	htKeyInterrupt = 0x60
	htDisplaySetUp = 0x80
	htRowOrInt     = 0xA0
	htDimming      = 0xE0
)

const ht16k33COMs = 8

// HT16K33Chip is an HT16K33. None of the keys that it scans is ever pressed.
type HT16K33Chip struct {
	byteLog
	address byte
	// ram has two bytes for each COM output, with a bit for each ROW output.
	ram             [2 * ht16k33COMs]byte
	oscillating, on bool
	blink, dimming  byte
	// command is the first byte of the latest write, unless awaitsCommand is set. Its low bits count
	// on as the address in RAM.
	command       byte
	awaitsCommand bool

	// everLit has each bit of ram that has been set.
	everLit   [2 * ht16k33COMs]byte
	reception reception
}

// NewHT16K33 returns a chip on no wires.
func NewHT16K33(k *sim.Kernel, address byte) *HT16K33Chip {
	return &HT16K33Chip{byteLog: byteLog{kernel: k}, address: address, dimming: 0x0F}
}

// Select implements sim.I2CTarget.
func (c *HT16K33Chip) Select(first byte) sim.I2CRole {
	c.awaitsCommand = true
	return sim.I2CRoleAt(c.address, first)
}

// Write implements sim.I2CTarget.
func (c *HT16K33Chip) Write(value byte) {
	switch {
	case c.awaitsCommand:
		c.endRun()
		c.runCommand(value)
	case c.command&0xF0 == htDisplayRAM:
		c.ram[c.command] = value
		c.everLit[c.command] |= value
		c.reception.noteDraw(c.kernel.Now(), value != 0)
		c.command = (c.command + 1) & 0x0F
	}
	c.logByte("write", value)
}

func (c *HT16K33Chip) runCommand(command byte) {
	c.command, c.awaitsCommand = command, false
	switch command & 0xF0 {
	case htSystemSetUp:
		c.oscillating = command&1 != 0
	case htDisplaySetUp:
		c.on, c.blink = command&1 != 0, command>>1&3
	case htDimming:
		c.dimming = command & 0x0F
	case htDisplayRAM, htKeyRAM, htKeyInterrupt, htRowOrInt:
	default:
		c.reception.errors++
	}
	c.reception.noteRunning(c.Running())
}

// Read implements sim.I2CTarget.
func (c *HT16K33Chip) Read() (value byte) {
	if c.command&0xF0 == htDisplayRAM {
		value, c.command = c.ram[c.command], (c.command+1)&0x0F
	}
	return value
}

// brightness is how bright a lit LED looks now. The blink rates are 2, 1 and 0.5 Hz.
func (c *HT16K33Chip) brightness() uint8 {
	const dimmest, shortestBlink = 105, 250 * sim.Millisecond
	if !c.Running() || c.blink != 0 && c.kernel.Now()/(shortestBlink<<(c.blink-1))%2 == 1 {
		return 0
	}
	return dimmest + c.dimming*((255-dimmest)/0x0F)
}

func (c *HT16K33Chip) output(com, row int) uint8 { return c.ram[2*com+row/8] >> (row % 8) & 1 }

// matrix is red LEDs, or on the two-colour board, green LEDs on the first eight ROW outputs and red on the rest.
func (c *HT16K33Chip) matrix(l *HT16K33Layout) Display {
	light := sim.NewLight(sim.LEDs, l.cols, l.rows)
	if l == backpackBicolour {
		light.Gamut = sim.RedAndGreen
	}
	return displayFunc(func() *sim.Light {
		brightness := c.brightness()
		for i := range light.Dots {
			com, row := l.led(i%l.cols, i/l.cols)
			light.Dots[i] = sim.RGB{R: c.output(com, row) * brightness}
			if l == backpackBicolour {
				light.Dots[i] = sim.RGB{R: c.output(com, row+8) * brightness, G: c.output(com, row) * brightness}
			}
		}
		return light
	})
}

func (c *HT16K33Chip) digits() Display {
	light := newClockFace()
	return displayFunc(func() *sim.Light {
		brightness := c.brightness()
		paintDigitRow(light, func(digit, segment int) sim.RGB {
			if segment == colonSegment {
				return sim.RGB{R: min(c.ram[2*backpackColonCOM]&backpackColonBit, 1) * brightness}
			}
			return sim.RGB{R: c.output(digit+digit/backpackColonCOM, segment) * brightness}
		})
		return light
	})
}

// Wake applies a usual set-up, for a capture that began after the real one.
func (c *HT16K33Chip) Wake() { c.oscillating, c.on = true, true }

// Running reports whether the oscillator and the display are on.
func (c *HT16K33Chip) Running() bool { return c.oscillating && c.on }

// WasSetUp reports whether the chip has ever been running, and has been sent no command that it lacks.
func (c *HT16K33Chip) WasSetUp() bool { return c.reception.hasRun && c.reception.errors == 0 }

// LikelyOptions returns options with the smallest board that has every LED that has been lit.
func (c *HT16K33Chip) LikelyOptions() *HT16K33Options {
	var low [ht16k33COMs]byte
	var high byte
	for com := range low {
		low[com], high = c.everLit[2*com], high|c.everLit[2*com+1]
	}
	options := &HT16K33Options{Address: c.address, Layout: backpack8x8, Colour: red}
	switch {
	case high != 0:
		options.Layout = backpack16x8
	case low[backpackColonCOM]&^backpackColonBit == 0 && low[4] != 0 && low[5]|low[6]|low[7] == 0:
		options.Layout = backpackDigits
	}
	return options
}

func (c *HT16K33Chip) received() reception { return c.reception }

func (c *HT16K33Chip) sleepWarning() (string, reception) {
	return "HT16K33" + neverWoken + "send the commands 21 and 81, as a library's begin does", c.reception
}

// Registers gives one line.
func (c *HT16K33Chip) Registers() []string {
	return []string{fmt.Sprintf("address 0x%02X oscillator %s display %s blink %d dimming %d ram % X",
		c.address, either(c.oscillating, "on", "off"), either(c.on, "on", "off"), c.blink, c.dimming, c.ram)}
}
