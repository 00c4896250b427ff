package part

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tetris/internal/led/sim"
)

// LEDGrid is red-and-green LEDs that three HC595 parts multiplex. Only a built-in board can have one.
var LEDGrid = &Kind{Name: "ledgrid", Lights: true, Defaults: func() Options { return new(LEDGridOptions) }}

// LEDGridOptions are the options of an LEDGrid.
type LEDGridOptions struct {
	// Rows, Red and Green name the HC595 parts that drive the rows and the columns.
	// They must come before the grid in the circuit.
	Rows, Red, Green string
	// RowLengths is how many LEDs each row has, from the left.
	RowLengths []int
	// Group, unless zero, is the side of the squares in which the LEDs are mounted.
	Group int
}

// Settings implements Options.
func (*LEDGridOptions) Settings(*Part) []Setting { return nil }

// Build implements Options.
func (o *LEDGridOptions) Build(h *Hardware, _ Part) error {
	if len(o.RowLengths) == 0 || slices.Min(o.RowLengths) < 1 {
		return errors.New("it needs RowLengths, each of at least one LED")
	}
	nRows, nCols := len(o.RowLengths), slices.Max(o.RowLengths)
	rows, rowsErr := h.claimOutputs(o.Rows, nRows)
	red, redErr := h.claimOutputs(o.Red, nCols)
	green, greenErr := h.claimOutputs(o.Green, nCols)
	if err := cmp.Or(rowsErr, redErr, greenErr); err != nil {
		return err
	}
	grid := NewLEDGrid(h.Kernel, rows, red, green, nRows, nCols)
	grid.light.Group = o.Group
	for i := range grid.light.Dots {
		grid.light.Fitted = append(grid.light.Fitted, i%nCols < o.RowLengths[i/nCols])
	}
	h.AddDisplay(Fixed(grid))
	return nil
}

// claimOutputs finds a chain of shift registers for a grid, and removes the chain's own display.
func (h *Hardware) claimOutputs(name string, outputs int) (*HC595Chain, error) {
	for _, c := range h.Chips {
		if chain, ok := c.Model.(*HC595Chain); ok && c.Label() == name && 8*chain.chain >= outputs {
			h.removeDisplayOf(chain)
			return chain, nil
		}
	}
	return nil, fmt.Errorf("it needs an hc595 named %q before it, with %d outputs or more", name, outputs)
}

// GridLEDs is multiplexed red-and-green LEDs. A die is lit while the output for
// its row and the output for its column are both high.
type GridLEDs struct {
	lightHistory
	light *sim.Light
}

// NewLEDGrid connects LEDs to the first nRows and nCols outputs of three chains.
func NewLEDGrid(k *sim.Kernel, rows, red, green *HC595Chain, nRows, nCols int) *GridLEDs {
	g := &GridLEDs{newLightHistory(k, nRows, nCols), sim.NewLight(sim.LEDs, nCols, nRows)}
	g.light.Gamut = sim.RedAndGreen
	record := func() { g.record(rows.Outputs(), red.Outputs(), green.Outputs()) }
	for _, chain := range []*HC595Chain{rows, red, green} {
		chain.OnChange(record)
	}
	record()
	return g
}

// Light returns the light over the last Persistence, and is valid until the next call. A dot's R is
// above 0 exactly when its red die was lit for any time at all, and its G likewise.
func (g *GridLEDs) Light() *sim.Light {
	for i, e := range g.measure() {
		g.light.Dots[i] = sim.RGB{R: scannedBrightness(e.red, g.nRows), G: scannedBrightness(e.green, g.nRows)}
	}
	return g.light
}
