package rig

import (
	"strconv"

	"tetris/internal/led/chip"
	"tetris/internal/led/firmware/uttt"
	"tetris/internal/led/hal"
	"tetris/internal/led/sim"
)

// The grid of LEDs: the board, then the panel's three columns and the indicator's one.
const (
	utttRows, utttCols       = 9, 13
	utttPanel, utttIndicator = 9, 12
)

func utttShape() []int { return append(rectangle(9, 9), 3, 3, 3, 1) }

func utttModel() *Model {
	m := &Model{
		Name:    "uttt",
		Summary: "Ultimate Tic-Tac-Toe on red and green LEDs, for two",
		Parts:   []string{"ATmega324", "91 red-and-green LEDs", "6 × 74HC595", "4×4 keypad"},
		Pins: []Pin{
			{"ROW_SER, ROW_SRCLK, ROW_RCLK", "any 3", "rows, active high"},
			{"RED_SER, RED_SRCLK, RED_RCLK", "any 3", "red columns"},
			{"GREEN_SER, GREEN_SRCLK, GREEN_RCLK", "any 3", "green columns"},
			{"KEY_R0 to KEY_R3", "any 4", "inputs, pulled up"},
			{"KEY_C0 to KEY_C3", "any 4", "floating, each in turn driven low"},
		},
		Shape:      utttShape(),
		Letters:    ".RGY",
		Resolution: sim.Microsecond,
		costs:      sim.Costs{Pin: sim.Microsecond, ADC: 112 * sim.Microsecond, Call: 2 * sim.Microsecond},
		wire:       func(r *Rig, _ Options) hal.Firmware { return uttt.New(wireUTTT(r)) },
	}
	for key := range 16 {
		c := Control{Name: keyName(key), Tap: 40 * sim.Millisecond, Gap: 30 * sim.Millisecond}
		switch {
		case key/4 < 3 && key%4 < 3:
			c.Does = "position"
		case key == 12:
			c.Does = "next game"
		case key == 13:
			c.Does = "new set"
		}
		m.Controls = append(m.Controls, c)
	}
	return m
}

func keyName(index int) string { return "key" + strconv.Itoa(index+1) }

func wireUTTT(r *Rig) uttt.Pins {
	pins := uttt.Pins{Clock: r.Clock()}
	pair := func(name, prefix string, chain *uttt.Chain) *chip.HC595 {
		w := chip.HC595Pins{Data: r.Wire(prefix + "_SER"), Clock: r.Wire(prefix + "_SRCLK"), Latch: r.Wire(prefix + "_RCLK")}
		*chain = uttt.Chain{Data: r.Pin(w.Data), Clock: r.Pin(w.Clock), Latch: r.Pin(w.Latch)}
		chips := chip.NewHC595(&r.Board, name, w, 2)
		r.Chips, r.clocks = append(r.Chips, chips), append(r.clocks, w.Clock)
		return chips
	}
	rows, red, green := pair("rows", "ROW", &pins.Rows), pair("red", "RED", &pins.Red), pair("green", "GREEN", &pins.Green)
	grid := chip.NewLEDGrid(&r.Board, rows, red, green, utttRows, utttCols)
	r.light = func() *sim.Light { return UTTTLight(grid.Light()) }
	r.picture = func() Picture { return UTTTPicture(grid.Light().At) }

	var keyRows, keyColumns [4]*sim.Wire
	for i := range 4 {
		keyRows[i] = r.Wire("KEY_R" + strconv.Itoa(i))
		pins.KeyRows[i] = r.Pin(keyRows[i])
	}
	for i := range 4 {
		keyColumns[i] = r.Wire("KEY_C" + strconv.Itoa(i))
		pins.KeyColumns[i] = r.Pin(keyColumns[i])
	}
	for key := range 16 {
		s := &sim.Switch{A: keyRows[key/4], B: keyColumns[key%4]}
		r.inputs[keyName(key)] = func(value int) { s.Set(value == Down) }
	}
	return pins
}

// UTTTLight marks, in the light of the whole grid, where the board has LEDs.
func UTTTLight(l *sim.Light) *sim.Light {
	if l.Fitted == nil {
		l.Group = 3
		for y := range l.Rows {
			for x := range l.Cols {
				l.Fitted = append(l.Fitted, x < utttPanel || y == 0 || y < 3 && x < utttIndicator)
			}
		}
	}
	return l
}

// UTTTPicture writes the board, then the panel and then the indicator.
func UTTTPicture(led func(col, row int) sim.RGB) Picture {
	return pictureOf(utttShape(), func(x, y int) byte {
		switch {
		case y == utttRows+3:
			x, y = utttIndicator, 0
		case y >= utttRows:
			x, y = utttPanel+x, y-utttRows
		}
		switch c := led(x, y); {
		case c.R > 0 && c.G > 0:
			return 'Y'
		case c.R > 0:
			return 'R'
		case c.G > 0:
			return 'G'
		}
		return '.'
	})
}
