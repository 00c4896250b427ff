package infer

import (
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// i2cRecognisers each try to explain the device at an address, and report whether they have added a part.
var i2cRecognisers = []func(*guess, *busRecord, byte) bool{
	(*guess).findI2COLED,
	(*guess).findBackpack,
	(*guess).findHT16K33,
}

// findI2CDevices adds or reports each device that is addressed on a two-wire bus. The TWI keeps its
// pins even if it has sent nothing yet.
func (g *guess) findI2CDevices() {
	twi := g.twiPins()
	if enabled, _ := g.mcu.TWIUse(); enabled && !g.pins[twi.sda].isTested() && !g.pins[twi.scl].isTested() {
		g.taken.add(twi.sda, twi.scl)
	}
	for _, s := range g.standIns {
		bus := s.record
		if bus.mayBeTM1637 {
			g.addTM1637(bus)
			continue
		}
		for address, device := range bus.devices {
			if device.hasData || device.bytes > 0 && !bus.wasScanned {
				g.explainDevice(bus, byte(address))
			}
		}
	}
}

func (g *guess) explainDevice(bus *busRecord, address byte) {
	for _, recognise := range i2cRecognisers {
		if recognise(g, bus, address) {
			return
		}
	}
	g.add("i2c sda=%v scl=%v address=0x%02X", bus.sda, bus.scl, address)
	g.note("no part explains the I2C device at address 0x%02X on SDA %v and SCL %v, so a stand-in answers there with zeroes", address, bus.sda, bus.scl)
}

// withOptions writes a kind of part and its options in the grammar, without its pins.
func (g *guess) withOptions(kind *part.Kind, options part.Options) string {
	return g.wiring.Format(part.Part{Kind: kind, Options: options})
}

// addI2CDevice adds a part on a bus. Its other pins, if it has any, are in the grammar.
func (g *guess) addI2CDevice(kind *part.Kind, options part.Options, bus *busRecord, address byte, otherPins string) {
	g.add("%s sda=%v scl=%v address=0x%02X %s", g.withOptions(kind, options), bus.sda, bus.scl, address, otherPins)
}

func (g *guess) findHT16K33(bus *busRecord, address byte) bool {
	if !part.HT16K33Addresses.Has(address) {
		return false
	}
	chip := part.NewHT16K33(new(sim.Kernel), address)
	bus.replay(chip)
	if !chip.WasSetUp() {
		return false
	}
	g.addI2CDevice(part.HT16K33, chip.LikelyOptions(), bus, address, "")
	g.note("the pins cannot prove an HT16K33's layout, so it is taken to be the smallest usual board that has the LEDs that are lit")
	return true
}

func (g *guess) addTM1637(bus *busRecord) {
	chip := part.NewTM1637(new(sim.Kernel))
	bus.replay(chip)
	options := chip.LikelyOptions()
	g.add("%s clk=%v dio=%v", g.withOptions(part.TM1637, options), bus.scl, bus.sda)
	if options.Reversed {
		g.note("the pins cannot tell the order of a TM1637's six digits, so it is taken to be that of the usual module")
	}
}
