package part

import (
	"fmt"

	"tetris/internal/led/sim"
)

// SSD1306 and SH1106 are the controllers of small OLEDs, on I²C or SPI. The SH1106 has four more
// columns of RAM, and lacks the SSD1306's addressing modes and scrolling. Their commands and
// their panels have files of their own.
var (
	SSD1306 = &Kind{
		Name: "ssd1306", Bus: I2C, Lights: true, Pins: oledPins, Defaults: oledDefaults,
		Wokwi: Wokwi{Types: []string{"board-ssd1306", "wokwi-ssd1306"}, OtherTerminals: "VCC GND VIN 3V3 DATA CLK DC RST CS"},
	}
	SH1106 = &Kind{Name: "sh1106", Bus: I2C, Lights: true, Pins: oledPins, Defaults: oledDefaults}
)

var oledPins = []Pin{SDA, SCL, DIN.OnlyOn(SPI), CLK.OnlyOn(SPI), dcPin.OnlyOn(SPI), CS.AsOptional().OnlyOn(SPI), resetPin}

// OLEDAddresses are the addresses that an SSD1306 or an SH1106 can have.
var OLEDAddresses = AddressRange{0x3C, 0x3D}

// OLEDOptions are the options of an SSD1306 or an SH1106.
type OLEDOptions struct {
	Address byte
	Panel   *OLEDPanel
	Rotate  int
	Colour  sim.RGB
}

func oledDefaults() Options { return newOLEDOptions() }

func newOLEDOptions() *OLEDOptions {
	return &OLEDOptions{Address: OLEDAddresses.First, Panel: oledPanels[0], Colour: sim.RGB{R: 255, G: 255, B: 255}}
}

// Settings implements Options.
func (o *OLEDOptions) Settings(p *Part) []Setting {
	var sizes []Named[*OLEDPanel]
	for _, panel := range oledPanels {
		sizes = append(sizes, Named[*OLEDPanel]{panel.String(), panel})
	}
	return []Setting{
		addressSetting(p, &o.Address, OLEDAddresses),
		alwaysShown(Choice("size", &o.Panel, sizes)),
		RotateSetting(&o.Rotate),
		ColourSetting(&o.Colour),
	}
}

// Build implements Options.
func (o *OLEDOptions) Build(h *Hardware, p Part) error {
	chip := NewOLED(h.Kernel, p.Kind, o.Address)
	chip.resetInput = newResetInput(h, p, chip.reset)
	h.AddChip(p, chip, Turnable(chip.glass(o.Panel, o.Colour), o.Rotate))
	if p.IsOnI2C() {
		return h.addI2CTarget(p, o.Address, chip)
	}
	chip.connect(h, p, chip)
	return nil
}

// The size of the RAM. A page is eight rows, with the top row in bit 0 of each byte.
const (
	ssd1306Columns = 128
	sh1106Columns  = 132
	oledRows       = 64
	oledPages      = oledRows / 8
)

// The bits of the control byte that comes before commands or data on I²C.
const (
	// controlSingle says that another control byte follows the next byte.
	controlSingle = 0x80
	controlData   = 0x40
)

// addressingMode is the way in which the address moves on after each byte of data.
type addressingMode uint8

const (
	horizontalAddressing addressingMode = iota
	verticalAddressing
	pageAddressing
)

// OLED is an SSD1306 or an SH1106.
type OLED struct {
	fourWirePort
	byteLog
	resetInput resetInput
	isSH1106   bool
	columns    int
	// ram is indexed by page and by segment, so remapping the columns moves only what is written afterwards.
	ram [oledPages][sh1106Columns]byte
	oledRegisters
	usage     oledUsage
	reception reception

	address byte
	// control is the latest control byte on I²C, unless awaitsControl is set.
	control       byte
	awaitsControl bool
}

// oledRegisters is all that a reset restores.
type oledRegisters struct {
	// command has the first commandLength bytes of a command whose parameters are still to come.
	command       [1 + mostOLEDParameters]byte
	commandLength int

	on, allLit, inverted, chargePump    bool
	columnsRemapped, rowsRemapped       bool
	contrast, comPins, clock, precharge byte
	startLine, offset, multiplex        int
	mode                                addressingMode
	column, firstColumn, lastColumn     int
	page, firstPage, lastPage           int
	// savedColumn is where the SH1106's read-modify-write began.
	savedColumn int
	scroll      oledScroll
}

// NewOLED returns a chip of the kind SSD1306 or SH1106, on no wires.
func NewOLED(k *sim.Kernel, kind *Kind, address byte) *OLED {
	o := &OLED{byteLog: byteLog{kernel: k}, isSH1106: kind == SH1106, columns: ssd1306Columns, address: address}
	if o.isSH1106 {
		o.columns = sh1106Columns
	}
	o.reset()
	return o
}

func (o *OLED) reset() {
	o.catchUpScroll()
	o.oledRegisters = oledRegisters{
		contrast: 0x7F, comPins: comAlternating, clock: 0x80, precharge: 0x22, multiplex: oledRows,
		mode: pageAddressing, lastColumn: o.columns - 1, lastPage: oledPages - 1, scroll: oledScroll{areaRows: oledRows},
	}
}

// Select implements sim.I2CTarget.
func (o *OLED) Select(first byte) sim.I2CRole {
	o.awaitsControl = true
	if o.resetInput.isHeld() {
		return sim.Ignore
	}
	return sim.I2CRoleAt(o.address, first)
}

// Write implements sim.I2CTarget.
func (o *OLED) Write(value byte) {
	if o.awaitsControl {
		o.control, o.awaitsControl = value, false
		return
	}
	o.awaitsControl = o.control&controlSingle != 0
	o.Take(value, o.control&controlData != 0)
}

// Read implements sim.I2CTarget. It gives the status, or on an SH1106 the RAM at the address, which
// stays where it is, as it does in read-modify-write.
func (o *OLED) Read() byte {
	const statusOff = 0x40
	switch {
	case o.isSH1106 && o.control&controlData != 0:
		return o.ram[o.page][o.segment(min(o.column, o.columns-1))]
	case o.on:
		return 0
	}
	return statusOff
}

// Take implements CommandChip.
func (o *OLED) Take(value byte, isData bool) {
	if o.resetInput.isHeld() {
		return
	}
	o.catchUpScroll()
	o.logByte(either(isData, dataBytes, commandBytes), value)
	if isData {
		o.writeRAM(value)
		o.reception.noteDraw(o.kernel.Now(), value != 0)
	} else {
		o.takeCommandByte(value)
		o.reception.noteRunning(o.on)
	}
}

// segment returns the output that shows a column.
func (o *OLED) segment(column int) int {
	if o.columnsRemapped {
		return o.columns - 1 - column
	}
	return column
}

func (o *OLED) writeRAM(value byte) {
	o.usage.noteData()
	if o.column >= o.columns {
		return
	}
	o.ram[o.page][o.segment(o.column)] = value
	switch {
	case o.isSH1106:
		o.column++
	case o.mode == verticalAddressing:
		if o.nextPage() {
			o.nextColumn()
		}
	default:
		if o.nextColumn() && o.mode == horizontalAddressing {
			o.nextPage()
		}
	}
}

func (o *OLED) nextColumn() (wrapped bool) {
	wrapped = o.column == o.lastColumn
	o.column = (o.column + 1) % o.columns
	if wrapped {
		o.column = o.firstColumn
	}
	return wrapped
}

func (o *OLED) nextPage() (wrapped bool) {
	wrapped = o.page == o.lastPage
	o.page = (o.page + 1) % oledPages
	if wrapped {
		o.page = o.firstPage
	}
	return wrapped
}

// Wake applies a usual set-up, for a capture that began after the real one: on, upright and addressed horizontally.
func (o *OLED) Wake() {
	o.on, o.columnsRemapped, o.rowsRemapped, o.mode = true, true, true, horizontalAddressing
}

// Running reports whether the display is on.
func (o *OLED) Running() bool { return o.on }

func (o *OLED) received() reception {
	const fewestSettings = 2
	r, e := o.reception, o.Evidence()
	r.hasRun, r.errors = r.hasRun && e.Settings >= fewestSettings, int64(e.Unknown)
	return r
}

func (o *OLED) sleepWarning() (string, reception) {
	return either(o.isSH1106, "SH1106", "SSD1306") + neverWoken + "send the command AF, as a library's begin does", o.reception
}

// Registers gives how the RAM is shown, and then how it is addressed.
func (o *OLED) Registers() []string {
	return []string{
		fmt.Sprintf("display %s contrast %02X inversion %s multiplex %d compins %02X startline %d offset %d pump %s scroll %s",
			either(o.on, "on", "off"), o.contrast, either(o.inverted, "on", "off"), o.multiplex, o.comPins, o.startLine, o.offset,
			either(o.chargePump, "on", "off"), either(o.scroll.active, "on", "off")),
		fmt.Sprintf("addressing %s column %d of %d-%d page %d of %d-%d", [...]string{"horizontal", "vertical", "page"}[o.mode],
			o.column, o.firstColumn, o.lastColumn, o.page, o.firstPage, o.lastPage),
	}
}
