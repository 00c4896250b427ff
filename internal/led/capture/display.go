package capture

import (
	"fmt"

	"tetris/internal/led/chip"
	"tetris/internal/led/rig"
	"tetris/internal/led/sim"
)

// Display is the chips that a capture drives, and their light.
type Display interface {
	// Light is valid until the next call.
	Light() *sim.Light
	// Picture is the display as a scenario writes it.
	Picture() rig.Picture
	// Text is the display for a person at a terminal.
	Text() []string
	Registers() []string
	Traffic() []string
	// Running is false while the chips are shut down, asleep or off.
	Running() bool
}

type matrix struct {
	*chip.MAX7219
	chain int
}

func (m *matrix) Picture() rig.Picture { return rig.MatrixPicture(m.Light()) }

func (m *matrix) Text() []string {
	lines := []string(m.Picture())
	for i := range m.chain {
		if digits, decoded := m.Digits(i); decoded {
			lines = append(lines, fmt.Sprintf("chip %d shows [%s], digit 8 first", i, digits))
		}
	}
	return lines
}

// outputs is a chain of shift registers with an LED on each output.
type outputs struct{ *chip.HC595 }

func (o outputs) Picture() rig.Picture { return rig.MatrixPicture(o.Light()) }
func (o outputs) Text() []string       { return o.Picture() }
func (o outputs) Running() bool        { return true }

// grid is the uttt board's LEDs, on chains for the rows and the red and green columns.
type grid struct {
	leds   *chip.LEDGrid
	chains [3]*chip.HC595
}

func (g *grid) Light() *sim.Light    { return rig.UTTTLight(g.leds.Light()) }
func (g *grid) Picture() rig.Picture { return rig.UTTTPicture(g.leds.At) }
func (g *grid) Text() []string       { return g.Picture() }
func (g *grid) Running() bool        { return true }
func (g *grid) Registers() []string  { return g.gather((*chip.HC595).Registers) }
func (g *grid) Traffic() []string    { return g.gather((*chip.HC595).Traffic) }

func (g *grid) gather(from func(*chip.HC595) []string) (lines []string) {
	for _, chain := range g.chains {
		lines = append(lines, from(chain)...)
	}
	return lines
}

// BoardOptions gives the options for a capture of one of the simulated boards.
func BoardOptions(m *rig.Model) Options {
	switch m.Name {
	case "matrix":
		return Options{Chip: MAX7219, Chain: len(m.Shape) / 8}
	case "uttt":
		return Options{Chip: HC595}
	}
	return Options{Chip: ST7735, Panel: new(chip.Landscape160x128())}
}
