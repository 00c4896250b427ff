package infer

import (
	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// findPCD8544 looks for a set-up that gives the glass its voltage, which only the extended instructions can do.
func (g *guess) findPCD8544(clock avr.Pin) bool {
	evidence := func(b *fourWireBus) part.PCD8544Evidence {
		chip := part.NewPCD8544(new(sim.Kernel))
		g.replayOn(b, chip)
		return chip.Evidence()
	}
	bus, found := g.findFourWire(clock, fourWireChip{
		opening: 4,
		opensWell: func(b *fourWireBus) bool {
			e := evidence(b)
			return e.WasExtended && e.Unknown == 0
		},
		isSound: func(b *fourWireBus) bool {
			e := evidence(b)
			return e.HasRun && 20*e.Unknown <= e.Commands+20
		},
	})
	if found {
		g.addFourWire(part.PCD8544.Name, bus, 1)
	}
	return found
}
