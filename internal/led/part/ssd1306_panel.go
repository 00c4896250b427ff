package part

import (
	"cmp"
	"fmt"
	"math/bits"

	"tetris/internal/led/sim"
)

// The bits of the COM pins' configuration. The pins stand on two sides of the chip, and
// consecutive rows go either along one side or to each side in turn.
const (
	comAlternating  = 0x10
	comSidesSwapped = 0x20
)

// OLEDPanel is the glass of an OLED. It is upright when both the columns and the rows are
// remapped, which is with a module's pins at the top.
type OLEDPanel struct {
	cols, rows int
	// comPins is the configuration that suits the way in which the rows are bonded.
	comPins         byte
	ssd1306, sh1106 bonding
}

// bonding says which of a chip's outputs go to the glass. left is the column at the left edge,
// and bottom is the COM output of the bottom row.
type bonding struct{ left, bottom int }

// oledPanels are the usual panels, the commonest first.
var oledPanels = []*OLEDPanel{
	{128, 64, comAlternating, bonding{0, 0}, bonding{2, 0}},
	{128, 32, 0, bonding{0, 0}, bonding{2, 0}},
	{96, 16, 0, bonding{0, 0}, bonding{2, 0}},
	{72, 40, comAlternating, bonding{28, 0}, bonding{30, 12}},
	{64, 48, comAlternating, bonding{32, 0}, bonding{32, 0}},
	{64, 32, comAlternating, bonding{32, 0}, bonding{32, 0}},
}

func (p *OLEDPanel) String() string { return fmt.Sprintf("%dx%d", p.cols, p.rows) }

func (o *OLED) bondingOf(p *OLEDPanel) bonding {
	if o.isSH1106 {
		return p.sh1106
	}
	return p.ssd1306
}

// rowOn returns the row of RAM that a line of the glass shows, or false if the line is not driven.
func (o *OLED) rowOn(p *OLEDPanel, y int) (row int, driven bool) {
	const side = oledRows / 2
	pin := o.bondingOf(p).bottom + p.rows - 1 - y
	if p.comPins&comAlternating != 0 {
		pin = pin/2 + pin%2*side
	}
	if o.comPins&comSidesSwapped != 0 {
		pin ^= side
	}
	com := pin
	if o.comPins&comAlternating != 0 {
		com = pin%side*2 + pin/side
	}
	if o.rowsRemapped {
		com = oledRows + o.multiplex - 1 - com
	}
	scanned := (com + o.offset) % oledRows
	return (o.scroll.row(scanned) + o.startLine) % oledRows, scanned < o.multiplex
}

// glass is the light of a panel whose pixels have a colour.
func (o *OLED) glass(p *OLEDPanel, colour sim.RGB) Display {
	light := sim.NewLight(sim.Pixels, p.cols, p.rows)
	return displayFunc(func() *sim.Light {
		// A panel is still plainly lit at the least contrast.
		const dimmest = 150
		lit := cmp.Or(colour, red).Dimmed(uint8(dimmest + int(o.contrast)*(255-dimmest)/255))
		leftSegment := o.columns - 1 - o.bondingOf(p).left
		o.catchUpScroll()
		clear(light.Dots)
		for y := 0; y < p.rows && o.on; y++ {
			row, driven := o.rowOn(p, y)
			for x := 0; x < p.cols && driven; x++ {
				if isSet := o.ram[row/8][leftSegment-x]>>(row%8)&1 != 0; o.allLit || isSet != o.inverted {
					light.Set(x, y, lit)
				}
			}
		}
		return light
	})
}

// oledUsage is what a chip has been sent, as evidence of what it is.
type oledUsage struct {
	// settings has a bit for each kind of set-up command that has come, and unknown counts the
	// commands that neither chip has.
	settings          uint16
	commands, unknown int
	// hasWindows is set by a command that only the SSD1306 has, and hasConverter by one that only the SH1106 has.
	hasWindows, hasConverter bool
	// next is the column of the next byte, as if the RAM had no right edge. Data has been written to
	// the columns from left up to right.
	next, left, right int
}

func (u *oledUsage) noteCommand(o *OLED, code byte, known bool) {
	const sh1106Converter = 0x8A
	u.commands++
	if !known {
		u.unknown++
	}
	for i, setting := range [...]byte{
		oledChargePump, oledMultiplex, oledCOMPins, oledClock, oledPrecharge, oledDeselectLevel,
		oledContrast, oledOffset, oledAddressing, oledRemapColumns | 1, oledRemapRows | 8, oledDisplayOn | 1,
	} {
		if code == setting {
			u.settings |= 1 << i
		}
	}
	switch {
	case code < oledAddressing:
		u.next = o.column
	case code == oledColumnRange:
		u.hasWindows = true
	case code == oledConverter:
		u.hasConverter = o.command[1]&^1 == sh1106Converter
	}
}

func (u *oledUsage) noteData() {
	if u.right == 0 {
		u.left = u.next
	}
	u.left, u.right = min(u.left, u.next), max(u.right, u.next+1)
	u.next++
}

// OLEDEvidence says how much a chip's traffic looks like an OLED's.
type OLEDEvidence struct {
	// Settings counts the different set-up commands. Unknown counts those among Commands that neither chip has.
	Settings, Commands, Unknown int
}

// Evidence sums up what the chip has been sent.
func (o *OLED) Evidence() OLEDEvidence {
	u := &o.usage
	return OLEDEvidence{bits.OnesCount16(u.settings), u.commands, u.unknown}
}

// LikelyKind tells the two chips apart by what an SSD1306 has been sent. A program for the SH1106
// sets no windows, and either starts its converter or leaves out the two columns on each side.
func (o *OLED) LikelyKind() *Kind {
	u, wide := &o.usage, oledPanels[0]
	if !u.hasWindows && (u.hasConverter || u.left == wide.sh1106.left && u.right == u.left+wide.cols) {
		return SH1106
	}
	return SSD1306
}

// LikelyOptions returns options with the panel that suits the chip's set-up, turned so that the picture is upright.
func (o *OLED) LikelyOptions() *OLEDOptions {
	options := newOLEDOptions()
	options.Address = o.address
	for _, p := range oledPanels {
		if p.rows == o.multiplex && p.comPins == o.comPins&comAlternating {
			options.Panel = p
		}
	}
	if !o.columnsRemapped && !o.rowsRemapped {
		options.Rotate = 2 * QuarterTurn
	}
	return options
}
