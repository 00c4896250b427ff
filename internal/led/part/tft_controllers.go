package part

import (
	"slices"

	"tetris/internal/led/sim"
)

// Colour screens. Their controllers share one command set, and so one model.
var (
	ST7735  = tftKind(st7735)
	ST7789  = tftKind(st7789)
	ILI9163 = tftKind(ili9163)
	ILI9341 = tftKind(ili9341)
	ILI9486 = tftKind(ili9486)
)

// Controller is what sets one chip of the ST7735's family apart from the others.
type Controller struct {
	// Name is in capitals, as on the datasheet.
	Name    string
	aliases []string
	wokwi   Wokwi

	// ram is the whole frame memory, and straps are the smaller parts of it that the chip can be wired to use.
	ram    RAMSize
	straps []RAMSize
	// settleTime is the wait that the datasheet asks for after SWRESET and SLPOUT.
	settleTime sim.Time
	// ids has the answer to each command that identifies the chip.
	ids map[byte][]byte
	// continues is set if the chip has RAMWRC and RAMRDC.
	continues bool
	// reads16Bits is set if a pixel that is read has 16 bits in that mode. The other chips always give 18.
	reads16Bits bool
	// allowsOverhang is set if no warning is given of a window that starts within the RAM and ends past it.
	// The chip drops the pixels that fall outside, and programs for the larger screens rely on that.
	allowsOverhang bool
	// clampsWindow is set if a window that ends past the RAM is taken to end with it. The modules
	// of such a chip are commonly cleared through a window that is one pixel too large.
	clampsWindow bool

	// panels are the usual modules, with the default first.
	panels []Named[Panel]
	// likely are the panels that a guess may choose, in the order in which they are tried.
	likely []likelyPanel
	// widest is the panel to assume until something has been drawn.
	widest Panel
}

// controllers lists the family.
var controllers = []*Controller{st7735, st7789, ili9163, ili9341, ili9486}

// ControllerOf returns the controller of a kind of colour screen, and nil for any other kind.
func ControllerOf(k *Kind) *Controller {
	i := slices.IndexFunc(controllers, func(c *Controller) bool { return k != nil && c.kindName() == k.Name })
	if i < 0 {
		return nil
	}
	return controllers[i]
}

// The sizes of RAM that the chips have, or that their GM pins can choose.
var (
	ram128x128 = RAMSize{128, 128}
	ram128x160 = RAMSize{128, 160}
	ram132x132 = RAMSize{132, 132}
	ram132x162 = RAMSize{132, 162}
	ram240x320 = RAMSize{240, 320}
	ram320x480 = RAMSize{320, 480}
)

// Landscape160x128 is an ST7735's 1.8-inch screen on its side, with no offset under MADCTL 60.
func Landscape160x128() Panel { return Panel{Width: 160, Height: 128, Upright: MadctlMX | MadctlMV} }

// Portrait128x160 is an ST7735's 1.8-inch screen with a black tab, which has no offset any way up.
func Portrait128x160() Panel {
	return Panel{Width: 128, Height: 160, Upright: MadctlMY | MadctlMX, RAM: ram128x160}
}

// Square128x128 is an ST7735's 1.44-inch screen, which starts at (2, 3) under MADCTL C8.
func Square128x128() Panel {
	return Panel{Width: 128, Height: 128, Upright: MadctlMY | MadctlMX | MadctlBGR, Left: 2, Top: 3, RAM: ram132x132}
}

var st7735 = &Controller{
	Name: "ST7735", ram: ram132x162, straps: []RAMSize{ram128x160, ram132x132}, settleTime: 120 * sim.Millisecond,
	ids: map[byte][]byte{CmdRDDID: {0x7C, 0x89, 0xF0}},
	// Some modules are known by the colour of the tab on their protective film.
	panels: []Named[Panel]{
		{"128x160", Portrait128x160()},
		{"160x128", Panel{Width: 160, Height: 128, Upright: 0x60, RAM: ram128x160}},
		{"128x128", Square128x128()},
		{"160x80", Panel{Width: 160, Height: 80, Upright: 0xA8, Left: 1, Top: 26, IPS: true}},
		{"blacktab", Portrait128x160()},
		{"redtab", Panel{Width: 128, Height: 160, Upright: 0xC8, RAM: ram128x160}},
		{"greentab", Panel{Width: 128, Height: 160, Upright: 0xC8, Left: 2, Top: 1}},
		{"ram", Panel{Width: 132, Height: 162}},
	},
	likely: []likelyPanel{
		{Panel{Width: 80, Height: 160, Left: 26, Top: 1, IPS: true}, atCorner},
		{Panel{Width: 80, Height: 160, Left: 24}, spanned},
		{Panel{Width: 128, Height: 128, Left: 2, Top: 3}, atCorner},
		{Panel{Width: 128, Height: 128, Left: 2, Top: 1}, spanned},
		{Panel{Width: 128, Height: 160}, anywhere},
		{Panel{Width: 128, Height: 160, Left: 2, Top: 1}, anywhere},
	},
	widest: Landscape160x128(),
}

var st7789 = &Controller{
	Name: "ST7789", ram: ram240x320, settleTime: 5 * sim.Millisecond, continues: true, allowsOverhang: true,
	ids: map[byte][]byte{CmdRDDID: {0x85, 0x85, 0x52}},
	panels: []Named[Panel]{
		{"240x320", Panel{Width: 240, Height: 320, Upright: 0xC0, IPS: true}},
		{"320x240", Panel{Width: 320, Height: 240, Upright: 0xA0, IPS: true}},
		{"240x240", Panel{Width: 240, Height: 240, Upright: 0xC0, Top: 80, IPS: true}},
		{"135x240", Panel{Width: 135, Height: 240, Upright: 0xC0, Left: 53, Top: 40, IPS: true}},
	},
	likely: []likelyPanel{
		{Panel{Width: 135, Height: 240, Left: 53, Top: 40, IPS: true}, spanned},
		{Panel{Width: 135, Height: 240, Left: 52, Top: 40, IPS: true}, spanned},
		{Panel{Width: 170, Height: 320, Left: 35, IPS: true}, spanned},
		{Panel{Width: 172, Height: 320, Left: 34, IPS: true}, spanned},
		{Panel{Width: 240, Height: 240, IPS: true}, spanned},
		{Panel{Width: 240, Height: 240, Top: 80, IPS: true}, spanned},
		{Panel{Width: 240, Height: 280, Top: 20, IPS: true}, spanned},
		{Panel{Width: 240, Height: 320, IPS: true}, anywhere},
	},
	widest: Panel{Width: 240, Height: 320, Upright: 0xC0, IPS: true},
}

var ili9163 = &Controller{
	Name: "ILI9163", aliases: []string{"ili9163c"}, ram: ram132x162, straps: []RAMSize{ram128x128, ram128x160, ram132x132},
	settleTime: 5 * sim.Millisecond, clampsWindow: true,
	ids: map[byte][]byte{CmdRDDID: {0x54, 0x80, 0x66}, CmdRDID4: {0x91, 0x63, 0x00}},
	// The 1.44-inch module on a red board is strapped for a taller panel than it has.
	panels: []Named[Panel]{
		{"128x128", Panel{Width: 128, Height: 128, Upright: 0x08, RAM: ram128x128}},
		{"redpcb", Panel{Width: 128, Height: 128, Upright: 0x08, Top: 32, RAM: ram128x160}},
		{"128x160", Panel{Width: 128, Height: 160, Upright: 0x08, RAM: ram128x160}},
	},
	likely: []likelyPanel{
		{Panel{Width: 128, Height: 128, RAM: ram128x160}, spanned},
		{Panel{Width: 128, Height: 128, Top: 32, RAM: ram128x160}, spanned},
		{Panel{Width: 128, Height: 160, RAM: ram128x160}, anywhere},
	},
	widest: Panel{Width: 128, Height: 160, Upright: 0x08, RAM: ram128x160},
}

var ili9341 = &Controller{
	Name: "ILI9341", aliases: []string{"ili9340"}, ram: ram240x320, settleTime: 5 * sim.Millisecond, continues: true, allowsOverhang: true,
	wokwi: Wokwi{Types: []string{"wokwi-ili9341"}, OtherTerminals: "VCC GND LED"},
	ids:   map[byte][]byte{CmdRDID4: {0x00, 0x93, 0x41}},
	panels: []Named[Panel]{
		{"240x320", Panel{Width: 240, Height: 320, Upright: 0x48}},
		{"320x240", Panel{Width: 320, Height: 240, Upright: 0x28}},
	},
	likely: []likelyPanel{{Panel{Width: 240, Height: 320, IPS: true}, anywhere}},
	widest: Panel{Width: 240, Height: 320, Upright: 0x48},
}

var ili9486 = &Controller{
	Name: "ILI9486", ram: ram320x480, settleTime: 5 * sim.Millisecond, continues: true, allowsOverhang: true, reads16Bits: true,
	ids: map[byte][]byte{CmdRDDID: {0x54, 0x80, 0x66}, CmdRDID4: {0x00, 0x94, 0x86}},
	panels: []Named[Panel]{
		{"320x480", Panel{Width: 320, Height: 480, Upright: 0x48}},
		{"480x320", Panel{Width: 480, Height: 320, Upright: 0x28}},
	},
	likely: []likelyPanel{{Panel{Width: 320, Height: 480, IPS: true}, anywhere}},
	widest: Panel{Width: 320, Height: 480, Upright: 0x48},
}
