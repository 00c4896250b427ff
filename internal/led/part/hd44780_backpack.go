package part

import "tetris/internal/led/sim"

// Backpack is a board that drives an HD44780 from the eight pins of an I²C expander.
type Backpack struct {
	name string
	// rs, rw, enable and backlight are masks of the expander's pins. rw is zero if RW is tied low.
	rs, rw, enable, backlight byte
	// d4 is the number of the pin that has D4. D5 to D7 follow it.
	d4 int
	// activeLow has the backlight's pin if a low level lights it.
	activeLow byte
	// isMCP23008 is set if the expander is not a PCF8574.
	isMCP23008 bool
}

// Backpacks are the usual backpacks, the commonest first. The last is Adafruit's.
var Backpacks = []*Backpack{
	{name: "pcf8574", rs: 0x01, rw: 0x02, enable: 0x04, backlight: 0x08, d4: 4},
	{name: "mjkdz", rs: 0x40, rw: 0x20, enable: 0x10, backlight: 0x80, d4: 0, activeLow: 0x80},
	{name: "mcp23008", rs: 0x02, enable: 0x04, backlight: 0x80, d4: 3, isMCP23008: true},
}

// BackpackAddresses are the addresses of the PCF8574 and the MCP23008, and those of the PCF8574A.
var BackpackAddresses = []AddressRange{{0x20, 0x27}, {0x38, 0x3F}}

// UsualBackpackAddress is that of a PCF8574 whose jumpers are open.
const UsualBackpackAddress = 0x27

// Drive returns the backpack's expander, soldered to a display.
func (b *Backpack) Drive(lcd *LCD, address byte) sim.I2CTarget {
	if b.isMCP23008 {
		lcd.backlit = false
		return &mcp23008{expander: expander{Backpack: b, lcd: lcd, address: address}, registers: [mcpRegisters]byte{mcpIODIR: 0xFF}}
	}
	lcd.backlit = b.activeLow == 0
	return &pcf8574{expander{b, lcd, address, 0xFF}}
}

// expander is what the two kinds of expander share. pins has the levels that it puts out.
type expander struct {
	*Backpack
	lcd           *LCD
	address, pins byte
}

// setPins changes all the pins at once. If E falls, the display takes the levels from before the change.
func (e *expander) setPins(pins byte) {
	before := e.pins
	e.pins = pins
	e.lcd.setBacklight((pins^e.activeLow)&e.backlight != 0)
	if before&^pins&e.enable != 0 {
		const openPins = 0x0F // D0 to D3, which the display pulls up
		e.lcd.Strobe(before&e.rs != 0, before&e.rw != 0, before>>e.d4<<4|openPins)
	}
}

// pcf8574 puts each byte on its pins, which are only weakly high, so that they can also be read.
type pcf8574 struct{ expander }

func (p *pcf8574) Select(first byte) sim.I2CRole { return sim.I2CRoleAt(p.address, first) }

func (p *pcf8574) Write(value byte) { p.setPins(value) }

func (p *pcf8574) Read() byte {
	if p.pins&p.enable == 0 || p.pins&p.rw == 0 {
		return p.pins
	}
	heldLow := ^p.lcd.output(p.pins&p.rs != 0) >> 4 << p.d4
	return p.pins &^ heldLow
}

// The registers of the MCP23008 that affect its outputs.
const (
	mcpIODIR     = 0x00
	mcpIOCON     = 0x05
	mcpGPIO      = 0x09
	mcpOLAT      = 0x0A
	mcpRegisters = 0x0B

	// mcpSEQOP is the bit of IOCON that keeps the register's address from counting on.
	mcpSEQOP = 0x20
)

// mcp23008 takes a register's address, and then values. Its inputs read as low.
type mcp23008 struct {
	expander
	registers [mcpRegisters]byte
	// pointer is the address of the next register, unless awaitsPointer is set.
	pointer       byte
	awaitsPointer bool
}

func (m *mcp23008) Select(first byte) sim.I2CRole {
	m.awaitsPointer = true
	return sim.I2CRoleAt(m.address, first)
}

func (m *mcp23008) Write(value byte) {
	if m.awaitsPointer {
		m.pointer, m.awaitsPointer = value%mcpRegisters, false
		return
	}
	register := m.nextRegister()
	if register == mcpGPIO {
		register = mcpOLAT
	}
	m.registers[register] = value
	m.registers[mcpGPIO] = m.registers[mcpOLAT] &^ m.registers[mcpIODIR]
	m.setPins(m.registers[mcpGPIO])
}

func (m *mcp23008) Read() byte { return m.registers[m.nextRegister()] }

func (m *mcp23008) nextRegister() byte {
	register := m.pointer
	if m.registers[mcpIOCON]&mcpSEQOP == 0 {
		m.pointer = (register + 1) % mcpRegisters
	}
	return register
}
