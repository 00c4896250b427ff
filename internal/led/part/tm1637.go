package part

import (
	"errors"
	"fmt"
	"math/bits"

	"tetris/internal/led/sim"
)

// TM1637 drives four or six digits. Its bus has I²C's START, STOP and acknowledgements, but no
// addresses, and sends the lowest bit first.
var TM1637 = &Kind{
	Name: "tm1637", Bus: I2C, Lights: true,
	Pins: []Pin{
		{Name: "clk", Role: I2CClock, Aliases: "clk", RareAliases: "scl sck clock", Wokwi: "CLK"},
		{Name: "dio", Role: I2CData, Aliases: "dio", RareAliases: "sda data din", Wokwi: "DIO"},
	},
	Defaults: func() Options { return &TM1637Options{Digits: clockDigits, Colour: red} },
	Wokwi:    Wokwi{Types: []string{"wokwi-tm1637-7segment"}, OtherTerminals: "VCC GND"},
}

const tm1637Grids = 6

// TM1637Options are the options of a TM1637.
type TM1637Options struct {
	Digits int
	// NoColon is set if the second of four digits has a point, as the others do, in place of the colon.
	NoColon bool
	// Reversed is set if each three of six digits are wired from right to left.
	Reversed bool
	Colour   sim.RGB
}

// Settings implements Options.
func (o *TM1637Options) Settings(*Part) []Setting {
	return []Setting{
		Choice("digits", &o.Digits, []Named[int]{{"4", clockDigits}, {"6", tm1637Grids}}),
		Switch("colon", &o.NoColon, "yes", "no"),
		Switch("order", &o.Reversed, "123456", "321654"),
		ColourSetting(&o.Colour),
	}
}

// Build implements Options.
func (o *TM1637Options) Build(h *Hardware, p Part) error {
	if o.Reversed && o.Digits != tm1637Grids {
		return errors.New("order=321654 needs digits=6")
	}
	chip := NewTM1637(h.Kernel)
	h.AddChip(p, chip, Fixed(coloured(chip.digits(*o), o.Colour)))
	return h.addI2CTarget(p, everyAddress, chip)
}

// The TM1637's three kinds of command, in the top two bits, and their flags.
const (
	tmKind = 0xC0

	tmDataSetting  = 0x40
	tmReadKeys     = 0x02
	tmFixedAddress = 0x04

	tmDisplayControl = 0x80
	tmOn             = 0x08

	tmSetAddress = 0xC0
)

// IsTM1637Command reports whether the first byte of a transfer, read as on I²C, is one of the TM1637's commands.
func IsTM1637Command(first byte) bool {
	command := bits.Reverse8(first)
	return command&^(tmReadKeys|tmFixedAddress) == tmDataSetting || command&0xF0 == tmDisplayControl ||
		command >= tmSetAddress && command < tmSetAddress+tm1637Grids
}

// TM1637Chip is a TM1637. None of the keys that it scans is ever pressed.
type TM1637Chip struct {
	byteLog
	// ram has a byte for each digit, in segmentOrder.
	ram              [tm1637Grids]byte
	on, fixedAddress bool
	pulseWidth       byte
	// grid is the address of the next byte of data. It is past the RAM after any other command than an address.
	grid int
	// everLit has each bit of ram that has been set.
	everLit   [tm1637Grids]byte
	reception reception
}

// NewTM1637 returns a chip on no wires.
func NewTM1637(k *sim.Kernel) *TM1637Chip { return &TM1637Chip{byteLog: byteLog{kernel: k}} }

// Select implements sim.I2CTarget. The first byte is a command.
func (c *TM1637Chip) Select(first byte) sim.I2CRole {
	command := bits.Reverse8(first)
	c.endRun()
	c.logByte("write", command)
	c.grid = tm1637Grids
	if !IsTM1637Command(first) {
		c.reception.errors++
	}
	switch command & tmKind {
	case tmDataSetting:
		c.fixedAddress = command&tmFixedAddress != 0
	case tmDisplayControl:
		c.on, c.pulseWidth = command&tmOn != 0, command&7
		c.reception.noteRunning(c.on)
	case tmSetAddress:
		c.grid = int(command & 7)
	}
	return sim.Listen // which also suits a read, since the code for no key leaves DIO high
}

// Write implements sim.I2CTarget.
func (c *TM1637Chip) Write(value byte) {
	value = bits.Reverse8(value)
	c.logByte("write", value)
	if c.grid >= tm1637Grids {
		return
	}
	c.ram[c.grid] = value
	c.everLit[c.grid] |= value
	c.reception.noteDraw(c.kernel.Now(), value != 0)
	if !c.fixedAddress {
		c.grid++
	}
}

// Read implements sim.I2CTarget, with the code for no key.
func (*TM1637Chip) Read() byte { return 0xFF }

func (c *TM1637Chip) digits(o TM1637Options) Display {
	const dimmest, point = 115, 7
	light, hasColon := newDigitRow(o.Digits), o.Digits == clockDigits && !o.NoColon
	if hasColon {
		light = newClockFace()
	}
	return displayFunc(func() *sim.Light {
		brightness := dimmest + c.pulseWidth*((255-dimmest)/7)
		paintDigitRow(light, func(digit, segment int) sim.RGB {
			switch {
			case !c.on, hasColon && digit == digitBeforeColon && segment == point:
				return sim.RGB{}
			case segment == colonSegment:
				segment = point
			case o.Reversed:
				digit = digit/3*3 + 2 - digit%3
			}
			return sim.RGB{R: c.ram[digit] >> segment & 1 * brightness}
		})
		return light
	})
}

// Wake applies a usual set-up, for a capture that began after the real one.
func (c *TM1637Chip) Wake() { c.on, c.pulseWidth = true, 7 }

// Running reports whether the display is on.
func (c *TM1637Chip) Running() bool { return c.on }

// LikelyOptions returns options with the smallest usual module that has every LED that has been lit.
func (c *TM1637Chip) LikelyOptions() *TM1637Options {
	lit := &c.everLit
	if lit[4]|lit[5] != 0 {
		return &TM1637Options{Digits: tm1637Grids, Reversed: true, Colour: red}
	}
	// Some programs set every point in order to light the colon.
	return &TM1637Options{Digits: clockDigits, NoColon: (lit[0]|lit[2]|lit[3])&^lit[digitBeforeColon]&pointBit != 0, Colour: red}
}

func (c *TM1637Chip) received() reception { return c.reception }

func (c *TM1637Chip) sleepWarning() (string, reception) {
	return "TM1637" + neverWoken + "send a command from 88 to 8F, as a library's setBrightness does", c.reception
}

// Registers gives one line.
func (c *TM1637Chip) Registers() []string {
	return []string{fmt.Sprintf("display %s brightness %d address %s ram % X",
		either(c.on, "on", "off"), c.pulseWidth, either(c.fixedAddress, "fixed", "automatic"), c.ram)}
}
