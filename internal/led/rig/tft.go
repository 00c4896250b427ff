package rig

import (
	"tetris/internal/engine"
	"tetris/internal/led/chip"
	"tetris/internal/led/firmware/tft"
	"tetris/internal/led/hal"
	"tetris/internal/led/sim"
)

func tftModel() *Model {
	// The firmware looks every 100 ms, so it sees a press of that length once.
	m := tftBoard(100*sim.Millisecond, sim.Millisecond, map[string]string{
		"left": "move", "right": "move", "a": "turn", "m1": "end", "m2": "new piece",
	})
	m.Name, m.Summary = "tft", "Pieces to move and turn on a colour screen"
	m.wire = func(r *Rig, o Options) hal.Firmware { return tft.NewDemo(wireTFT(r), o.deal()) }
	return m
}

func tftGameModel() *Model {
	m := tftBoard(25*sim.Millisecond, 25*sim.Millisecond, map[string]string{
		"left": "move", "right": "move", "up": "hard drop", "down": "soft drop",
		"a": "turn", "b": "turn back", "m1": "restart", "m2": "pause",
	})
	m.Name, m.Summary = "tft-game", "The whole game on the same colour screen"
	m.wire = func(r *Rig, o Options) hal.Firmware { return tft.NewGame(wireTFT(r), o.deal()) }
	return m
}

func (o Options) deal() engine.Setup {
	setup := engine.Setup{Pieces: o.Pieces}
	if o.Seed != nil {
		setup.Seed = *o.Seed
	}
	return setup
}

// tftBoard is the hardware that both firmwares run on.
func tftBoard(tap, gap sim.Time, does map[string]string) *Model {
	const pulledUp = "pulled up, low when pressed"
	m := &Model{
		Parts: []string{"ESP32", "ST7735 screen, 160×128", "buzzer", "8 switches"},
		Pins: []Pin{
			{"SCK", "14", "26 MHz"},
			{"MOSI", "12", ""},
			{"DC", "15", ""},
			{"RESET", "13", ""},
			{"CS", "2", ""},
			{"BUZZER", "19", "sounds while high"},
			{"LEFT", "39", pulledUp},
			{"RIGHT", "32", pulledUp},
			{"UP", "34", pulledUp},
			{"DOWN", "35", pulledUp},
			{"A", "26", pulledUp},
			{"B", "27", pulledUp},
			{"M1", "33", pulledUp},
			{"M2", "25", pulledUp},
		},
		Shape:      rectangle(10, 16),
		Letters:    ".IOTSZJL_?",
		Deals:      true,
		Resolution: 10 * sim.Nanosecond,
		costs:      sim.Costs{Pin: 100 * sim.Nanosecond, ADC: 10 * sim.Microsecond, Call: 500 * sim.Nanosecond},
	}
	for _, name := range []string{"left", "right", "up", "down", "a", "b", "m1", "m2"} {
		m.Controls = append(m.Controls, Control{Name: name, Does: does[name], Tap: tap, Gap: gap})
	}
	return m
}

func wireTFT(r *Rig) tft.Pins {
	w := chip.ST7735Pins{Clock: r.Wire("SCK"), Data: r.Wire("MOSI"), DC: r.Wire("DC"), CS: r.Wire("CS"), Reset: r.Wire("RESET")}
	// The screen's module has pull-ups on these.
	w.CS.Preset(sim.High)
	w.Reset.Preset(sim.High)
	screen := chip.NewST7735(&r.Board, w, chip.Landscape160x128())
	r.Chips, r.clocks, r.buzzer = []Chip{screen}, []*sim.Wire{w.Clock}, r.Wire("BUZZER")
	r.light = screen.Light
	r.picture = func() Picture { return TFTPicture(screen.Pixel) }
	return tft.Pins{
		SPI: r.SPI(w.Clock, w.Data, 26_000_000, screen),
		DC:  r.Pin(w.DC), CS: r.Pin(w.CS), Reset: r.Pin(w.Reset), Buzzer: r.Pin(r.buzzer),
		Left: r.button("left"), Right: r.button("right"), Up: r.button("up"), Down: r.button("down"),
		A: r.button("a"), B: r.button("b"), M1: r.button("m1"), M2: r.button("m2"),
		Clock: r.Clock(),
	}
}

// tftColours is kept apart from the firmware's table, so that a mistake there shows.
var tftColours = [...]struct {
	letter byte
	colour sim.RGB
}{
	{'_', sim.RGB{}},
	{'.', sim.RGB{R: 48, G: 48, B: 48}},
	{'I', sim.RGB{R: 232, G: 232, B: 64}},
	{'L', sim.RGB{R: 232, G: 64, B: 64}},
	{'J', sim.RGB{R: 232, G: 64, B: 232}},
	{'T', sim.RGB{R: 64, G: 64, B: 232}},
	{'S', sim.RGB{R: 64, G: 232, B: 64}},
	{'Z', sim.RGB{R: 64, G: 232, B: 232}},
	{'O', sim.RGB{R: 232, G: 232, B: 232}},
}

// TFTPicture names the colour in the middle of each cell of the grid.
func TFTPicture(pixel func(x, y int) sim.RGB) Picture {
	return pictureOf(rectangle(10, 16), func(column, row int) byte {
		seen := pixel(8*column+4, 8*row+4)
		for _, c := range tftColours {
			// Only the bits that 16-bit colour carries can agree.
			if seen.R>>3 == c.colour.R>>3 && seen.G>>2 == c.colour.G>>2 && seen.B>>3 == c.colour.B>>3 {
				return c.letter
			}
		}
		return '?'
	})
}
