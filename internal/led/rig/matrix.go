package rig

import (
	"tetris/internal/led/chip"
	"tetris/internal/led/firmware/matrix"
	"tetris/internal/led/hal"
	"tetris/internal/led/sim"
)

const stickAtRest = 512

func matrixModel() *Model {
	const ms = sim.Millisecond
	return &Model{
		Name:    "matrix",
		Summary: "Tetris on four 8×8 LED modules",
		Parts:   []string{"Arduino Nano", "4 × MAX7219 module", "analogue stick with button"},
		Pins: []Pin{
			{"DIN", "D6", "to the lowest module"},
			{"CLK", "D5", ""},
			{"CS", "D3", ""},
			{"X", "A0", "stick; its first reading seeds the pieces"},
			{"Y", "A1", "stick"},
			{"BUTTON", "D2", "pulled up, low when pressed"},
		},
		Controls: []Control{
			// The firmware takes one move in 201 ms, and none while it times the button.
			{Name: "x", Does: "move", Analog: true, Rest: stickAtRest, Tap: 60 * ms, Gap: 150 * ms},
			{Name: "y", Does: "fall faster", Analog: true, Rest: stickAtRest, Tap: 10 * ms, Gap: 10 * ms},
			{Name: "button", Does: "turn", Tap: 40 * ms, Gap: 20 * ms},
		},
		Shape:      rectangle(8, 32),
		Letters:    ".#",
		Deals:      true,
		Resolution: sim.Microsecond,
		// What digitalWrite and analogRead take at 16 MHz.
		costs: sim.Costs{Pin: 4 * sim.Microsecond, ADC: 112 * sim.Microsecond, Call: 2 * sim.Microsecond},
		wire: func(r *Rig, o Options) hal.Firmware {
			f := matrix.New(wireMatrix(r))
			f.Pieces, f.Seed = o.Pieces, o.Seed
			return f
		},
	}
}

func wireMatrix(r *Rig) matrix.Pins {
	din, clk, cs := r.Wire("DIN"), r.Wire("CLK"), r.Wire("CS")
	cs.Preset(sim.High) // so that making it an output latches nothing
	modules := chip.NewMAX7219(&r.Board, din, clk, cs, 4)
	r.Chips, r.clocks = []Chip{modules}, []*sim.Wire{clk}
	r.light = modules.Light
	r.picture = func() Picture { return MatrixPicture(modules.Light()) }
	return matrix.Pins{
		DIN: r.Pin(din), CLK: r.Pin(clk), CS: r.Pin(cs),
		X: r.axis("x"), Y: r.axis("y"), Button: r.button("button"),
		Clock: r.Clock(),
	}
}

func (r *Rig) axis(name string) hal.ADC {
	axis := r.Analog(stickAtRest)
	r.inputs[name] = func(value int) { axis.Value = uint16(value) }
	return axis
}

// MatrixPicture writes "#" for each lit LED.
func MatrixPicture(l *sim.Light) Picture {
	return pictureOf(rectangle(l.Cols, l.Rows), func(x, y int) byte {
		if l.At(x, y) == (sim.RGB{}) {
			return '.'
		}
		return '#'
	})
}
