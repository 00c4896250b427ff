package part

import (
	"fmt"

	"tetris/internal/led/sim"
)

// HD44780 is a character LCD, on its own pins or behind an I²C backpack. Its controller, its glass
// and its backpacks have files of their own.
var HD44780 = &Kind{
	Name: "hd44780", Bus: I2C, Lights: true,
	Pins: []Pin{
		SDA, SCL,
		{Name: "rs", Bus: Parallel, Aliases: "rs", Wokwi: "RS"},
		{Name: "rw", Bus: Parallel, Optional: true, Aliases: "rw", Wokwi: "RW"},
		{Name: "e", Bus: Parallel, Role: Strobe, Aliases: "e en enable", Wokwi: "E"},
		lcdDataPin(0), lcdDataPin(1), lcdDataPin(2), lcdDataPin(3), lcdDataPin(4), lcdDataPin(5), lcdDataPin(6), lcdDataPin(7),
		{Name: "backlight", Bus: Parallel, Optional: true, Aliases: "backlight bl", Wokwi: "A"},
	},
	Defaults: func() Options { return newHD44780Options() },
	Wokwi:    Wokwi{Types: []string{"wokwi-lcd1602", "wokwi-lcd2004"}, OtherTerminals: "VCC GND VSS VDD V0 K"},
}

// lcdDataPin declares one of D0 to D7. A four-bit bus has only the last four.
func lcdDataPin(bit int) Pin {
	return Pin{Name: fmt.Sprint("d", bit), Bus: Parallel, Role: Data, Optional: bit < 4, Aliases: fmt.Sprint("db", bit), Wokwi: fmt.Sprint("D", bit)}
}

// HD44780Options are the options of an HD44780.
type HD44780Options struct {
	// Address and Backpack count only on I²C.
	Address   byte
	Backpack  *Backpack
	Size      LCDSize
	Backlight LCDColours
	// AsDots is set if a text picture has the display's pixels in place of its characters.
	AsDots bool
}

func newHD44780Options() *HD44780Options {
	return &HD44780Options{Address: UsualBackpackAddress, Backpack: Backpacks[0], Size: lcdSizes[0], Backlight: lcdBacklights[0].Value}
}

// Settings implements Options.
func (o *HD44780Options) Settings(p *Part) []Setting {
	var sizes []Named[LCDSize]
	for _, size := range lcdSizes {
		sizes = append(sizes, Named[LCDSize]{fmt.Sprintf("%dx%d", size.Cols, size.Rows), size})
	}
	var backpacks []Named[*Backpack]
	for _, b := range Backpacks {
		backpacks = append(backpacks, Named[*Backpack]{b.name, b})
	}
	return []Setting{
		addressSetting(p, &o.Address, BackpackAddresses...),
		Choice("backpack", &o.Backpack, backpacks),
		alwaysShown(Choice("size", &o.Size, sizes)),
		Choice("color", &o.Backlight, lcdBacklights),
		Switch("picture", &o.AsDots, "text", "dots"),
	}
}

// Build implements Options.
func (o *HD44780Options) Build(h *Hardware, p Part) error {
	chip := NewLCD(h.Kernel)
	h.AddChip(p, chip, Fixed(chip.glass(*o)))
	if p.IsOnI2C() {
		return h.addI2CTarget(p, o.Address, o.Backpack.Drive(chip, o.Address))
	}
	if o.Backpack != Backpacks[0] {
		return fmt.Errorf("it has pins of its own, and so no backpack %s", o.Backpack.name)
	}
	return chip.connect(h, p)
}

// connect puts the chip on its own pins.
func (c *LCD) connect(h *Hardware, p Part) error {
	var data [8]*sim.Wire
	for i := range data {
		name := lcdDataPin(i).Name
		data[i] = h.WireOn(p, name)
		if i < 4 && (data[i] == nil) != (data[0] == nil) {
			return fmt.Errorf("it has only one of d0 and %s; give all of d0 to d3, or none", name)
		}
	}
	c.hasEightPins = data[0] != nil
	rs, rw, enable := h.WireOn(p, "rs"), h.WireOn(p, "rw"), h.WireOn(p, "e")
	isRead := func() bool { return rw != nil && rw.High() }
	h.countBits(enable, len(p.NetsWhere(func(pin Pin) bool { return pin.Role == Data })))
	sink := func(low byte) {
		for i, w := range data {
			if w != nil && (low^c.heldLow)>>i&1 != 0 {
				w.Sink(low>>i&1 != 0)
			}
		}
		c.heldLow = low
	}
	for _, w := range data {
		if w != nil && rw != nil {
			w.PullUp(true)
		}
	}
	enable.OnRise(func() {
		if isRead() {
			sink(^c.output(rs.High()))
		}
	})
	enable.OnFall(func() {
		var bus byte
		for i, w := range data {
			if w == nil || w.High() { // the chip pulls up a pin that is left open
				bus |= 1 << i
			}
		}
		c.Strobe(rs.High(), isRead(), bus)
		sink(0)
	})
	if backlight := h.WireOn(p, "backlight"); backlight != nil {
		c.setBacklight(backlight.High())
		backlight.OnRise(func() { c.setBacklight(true) })
		backlight.OnFall(func() { c.setBacklight(false) })
	}
	return nil
}
