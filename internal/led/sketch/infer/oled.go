package infer

import (
	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// An OLED's reset pin is pulsed from high. A pin that rises only once is more likely its supply.
const fewestOLEDResetRises = 2

const oledNote = "the pins cannot prove an OLED's size, so it is taken to be the panel that its set-up suits"

func newOLED(address byte) *part.OLED { return part.NewOLED(new(sim.Kernel), part.SSD1306, address) }

// isOLEDSetUp reports whether a chip has been given some of its settings, and hardly a command that it lacks.
func isOLEDSetUp(e part.OLEDEvidence, fewestSettings int) bool {
	return e.Settings >= fewestSettings && 20*e.Unknown <= e.Commands
}

// findI2COLED asks for no more than the charge pump and turning on, since the address says much.
func (g *guess) findI2COLED(bus *busRecord, address byte) bool {
	if !part.OLEDAddresses.Has(address) {
		return false
	}
	chip := newOLED(address)
	bus.replay(chip)
	if !isOLEDSetUp(chip.Evidence(), 2) {
		return false
	}
	reset := g.takeReset(bus.devices[address].firstAt, fewestOLEDResetRises)
	g.addI2CDevice(chip.LikelyKind(), chip.LikelyOptions(), bus, address, reset)
	g.note(oledNote)
	return true
}

func (g *guess) findSPIOLED(clock avr.Pin) bool {
	replayed := func(b *fourWireBus) *part.OLED {
		chip := newOLED(part.OLEDAddresses.First)
		g.replayOn(b, chip)
		return chip
	}
	bus, found := g.findFourWire(clock, fourWireChip{
		opening:   6,
		opensWell: func(b *fourWireBus) bool { return isOLEDSetUp(replayed(b).Evidence(), 1) },
		isSound:   func(b *fourWireBus) bool { return isOLEDSetUp(replayed(b).Evidence(), 4) },
	})
	if found {
		chip := replayed(&bus)
		g.addFourWire(g.withOptions(chip.LikelyKind(), chip.LikelyOptions()), bus, fewestOLEDResetRises)
		g.note(oledNote)
	}
	return found
}
