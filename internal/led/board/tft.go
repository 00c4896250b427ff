package board

import (
	"math/bits"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/led/circuit"
	"tetris/internal/led/firmware/hal"
	"tetris/internal/led/firmware/tft"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

var esp32Costs = sim.Costs{Pin: 100 * sim.Nanosecond, ADC: 10 * sim.Microsecond, Call: 500 * sim.Nanosecond}

func tftDesign() Design {
	d := tftHardware()
	d.Name, d.Summary = "tft", "Pieces to move and turn on a colour screen"
	d.Program = Firmware(esp32Costs, func(p *Pinout, o Options) hal.Firmware { return tft.NewDemo(tftPins(p), o.deal()) })
	// The firmware looks every 100 ms, so it sees a press of that length once.
	d.Tap, d.Gap = 100*sim.Millisecond, sim.Millisecond
	d.Uses = map[string]Use{
		"left": {Action: "move"}, "right": {Action: "move"},
		"a": {Action: "turn"}, "m1": {Action: "end"}, "m2": {Action: "new piece"},
	}
	return d
}

func tftGameDesign() Design {
	d := tftHardware()
	d.Name, d.Summary = "tft-game", "The whole game on the same colour screen"
	d.Program = Firmware(esp32Costs, func(p *Pinout, o Options) hal.Firmware { return tft.NewGame(tftPins(p), o.deal()) })
	d.Tap, d.Gap = 25*sim.Millisecond, 25*sim.Millisecond
	d.Uses = map[string]Use{
		"left": {Action: "move"}, "right": {Action: "move"}, "up": {Action: "hard drop"}, "down": {Action: "soft drop"},
		"a": {Action: "turn"}, "b": {Action: "turn back"}, "m1": {Action: "restart"}, "m2": {Action: "pause"},
	}
	// The next piece, then a label and a figure for each of score, lines and best.
	d.Bands = Bands{Left: 80, Tops: []int{0, 20, 36, 56, 72, 92, 108}}
	return d
}

func (o Options) deal() engine.Setup {
	setup := engine.Setup{Pieces: o.Pieces}
	if o.Seed != nil {
		setup.Seed = *o.Seed
	}
	return setup
}

// tftHardware returns the part of the design that the two boards have in common.
func tftHardware() Design {
	bus := part.Pins{"clk": "SCK", "din": "MOSI", "dc": "DC", "cs": "CS", "reset": "RESET"}
	d := Design{
		Circuit: circuit.Circuit{
			Nets:      []string{"SCK", "MOSI", "DC", "CS", "RESET", "BUZZER"},
			StartHigh: []string{"CS", "RESET"},
			Parts: []part.Part{
				{Kind: part.ST7735, Pins: bus, Options: &part.TFTOptions{Panel: part.Landscape160x128()}},
				part.Buzzer.On(part.Pins{"pin": "BUZZER"}),
			},
		},
		DealsPieces: true,
		Notation:    TileNotation(),
		Font:        tftFont(),
		Parts:       []string{"ESP32", "ST7735 screen, 160×128", "buzzer", "8 switches"},
		Pins: []Pin{
			{"SCK", "14", "26 MHz"},
			{"MOSI", "12", ""},
			{"DC", "15", ""},
			{"RESET", "13", ""},
			{"CS", "2", ""},
			{"BUZZER", "19", "sounds while high"},
		},
	}
	for _, s := range []struct{ net, gpio string }{
		{"LEFT", "39"}, {"RIGHT", "32"}, {"UP", "34"}, {"DOWN", "35"}, {"A", "26"}, {"B", "27"}, {"M1", "33"}, {"M2", "25"},
	} {
		button := part.Button.On(part.Pins{"pin": s.net})
		button.Name = strings.ToLower(s.net)
		d.Circuit.Nets, d.Circuit.Parts = append(d.Circuit.Nets, s.net), append(d.Circuit.Parts, button)
		d.Pins = append(d.Pins, Pin{s.net, s.gpio, "pulled up, low when pressed"})
	}
	return d
}

// tftFont is the firmware's font of digits and capitals.
func tftFont() *sim.Font {
	f := &sim.Font{Cols: tft.GlyphWidth, Rows: tft.GlyphHeight, Characters: map[uint64]rune{}}
	for char := byte('0'); char <= 'Z'; char++ {
		if glyph := uint64(tft.Glyph(char)); glyph != 0 {
			f.Characters[bits.Reverse64(glyph)>>(64-f.Cols*f.Rows)] = rune(char)
		}
	}
	return f
}

func tftPins(p *Pinout) tft.Pins {
	return tft.Pins{
		SPI: p.SPI("SCK", "MOSI", 26_000_000),
		DC:  p.Pin("DC"), CS: p.Pin("CS"), Reset: p.Pin("RESET"), Buzzer: p.Pin("BUZZER"),
		Left: p.Pin("LEFT"), Right: p.Pin("RIGHT"), Up: p.Pin("UP"), Down: p.Pin("DOWN"),
		A: p.Pin("A"), B: p.Pin("B"), M1: p.Pin("M1"), M2: p.Pin("M2"),
		Clock: p.Clock(),
	}
}

// tileColours is kept apart from the firmware's table, so that a mistake there shows.
var tileColours = [...]struct {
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

// pixelsOf reads a screen's pixels singly if it can, which is far cheaper than calling Light.
func pixelsOf(d part.Display) func(x, y int) sim.RGB {
	if screen, ok := d.(interface{ Pixel(x, y int) sim.RGB }); ok {
		return screen.Pixel
	}
	return d.Light().Pixel
}

// TileNotation names the colour in the middle of each cell of the games' grid, on a screen.
func TileNotation() Notation {
	const pitch = 8
	shape := rectangle(10, 16)
	return Notation{Shape: shape, Letters: ".IOTSZJL_?", Write: func(d []part.Display) Picture {
		pixel := pixelsOf(d[0])
		return pictureOf(shape, func(column, row int) byte {
			return tileLetter(pixel(pitch*column+pitch/2, pitch*row+pitch/2))
		})
	}}
}

func tileLetter(seen sim.RGB) byte {
	for _, c := range tileColours {
		// Only the bits that 16-bit colour carries can agree.
		if seen.R>>3 == c.colour.R>>3 && seen.G>>2 == c.colour.G>>2 && seen.B>>3 == c.colour.B>>3 {
			return c.letter
		}
	}
	return '?'
}
