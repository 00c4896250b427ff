package chip

import (
	"math"
	"math/bits"

	"tetris/internal/led/sim"
)

// Persistence is how long the eye holds on to a flash of light.
const Persistence = 20 * sim.Millisecond

// LEDGrid is multiplexed red-and-green LEDs. A die is lit while the output for
// its row and the output for its column are both high.
type LEDGrid struct {
	board            *sim.Board
	rows, red, green *HC595
	// spans is the history, in order, of which only the last Persistence matters.
	spans []span
	// exposures, and light, are as of exposedAt.
	exposures []exposure
	exposedAt sim.Time
	light     *sim.Light
}

// span is a state of the outputs, which lasts until the next span.
type span struct {
	from             sim.Time
	rows, red, green uint64
}

// exposure is how long each die of an LED was lit.
type exposure struct{ red, green sim.Time }

// NewLEDGrid hangs LEDs on the first nRows and nCols outputs of three chains.
func NewLEDGrid(b *sim.Board, rows, red, green *HC595, nRows, nCols int) *LEDGrid {
	g := &LEDGrid{
		board: b, rows: rows, red: red, green: green,
		spans:     make([]span, 1, 256),
		exposures: make([]exposure, nRows*nCols),
		light:     sim.NewLight(sim.LEDs, nCols, nRows),
	}
	for _, chain := range []*HC595{rows, red, green} {
		chain.OnChange(g.record)
	}
	g.record()
	return g
}

// Mount says how many LEDs each row really has, and the side of the squares that they are grouped in.
func (g *LEDGrid) Mount(rowLengths []int, group int) {
	g.light.Group, g.light.Fitted = group, nil
	for _, length := range rowLengths {
		for col := range g.light.Cols {
			g.light.Fitted = append(g.light.Fitted, col < length)
		}
	}
}

func (g *LEDGrid) record() {
	next := span{g.board.Now(), g.rows.Outputs(), g.red.Outputs(), g.green.Outputs()}
	switch last := &g.spans[len(g.spans)-1]; {
	case last.rows == 0 && next.rows == 0: // dark before and after
	case last.from == next.from:
		*last = next
	default:
		if len(g.spans) == cap(g.spans) {
			g.forget()
		}
		g.spans = append(g.spans, next)
	}
}

// forget drops the spans that have faded, if they are many enough to pay for
// moving the rest. Otherwise the history is left to grow.
func (g *LEDGrid) forget() {
	if first := g.firstVisible(); first >= len(g.spans)/2 {
		g.spans = g.spans[:copy(g.spans, g.spans[first:])]
	}
}

// firstVisible finds the span in which the last Persistence began.
func (g *LEDGrid) firstVisible() int {
	i, start := len(g.spans)-1, g.board.Now()-Persistence
	for i > 0 && g.spans[i].from > start {
		i--
	}
	return i
}

// At gives the light of one LED over the last Persistence. R is above 0 exactly
// when the red die was lit for any time at all, and G likewise.
func (g *LEDGrid) At(col, row int) sim.RGB { return g.Light().At(col, row) }

// Light gives the light of all the LEDs, as At does. It is valid until the next call.
func (g *LEDGrid) Light() *sim.Light {
	// A change at this very moment has given no light yet, so time alone decides.
	if now := g.board.Now(); now != g.exposedAt {
		g.expose(now)
		for i, e := range g.exposures {
			g.light.Dots[i] = sim.RGB{R: g.brightness(e.red), G: g.brightness(e.green)}
		}
	}
	return g.light
}

func (g *LEDGrid) expose(now sim.Time) {
	clear(g.exposures)
	g.exposedAt = now
	nCols := g.light.Cols
	rowMask, colMask := uint64(1)<<g.light.Rows-1, uint64(1)<<nCols-1
	until := now
	for i, first := len(g.spans)-1, g.firstVisible(); i >= first; i-- {
		s := g.spans[i]
		lasted := until - max(s.from, now-Persistence)
		until = s.from
		for rows := s.rows & rowMask; rows != 0; rows &= rows - 1 {
			row := g.exposures[bits.TrailingZeros64(rows)*nCols:]
			for cols := s.red & colMask; cols != 0; cols &= cols - 1 {
				row[bits.TrailingZeros64(cols)].red += lasted
			}
			for cols := s.green & colMask; cols != 0; cols &= cols - 1 {
				row[bits.TrailingZeros64(cols)].green += lasted
			}
		}
	}
}

// brightness is how a die looks that was lit for so long in the last Persistence.
func (g *LEDGrid) brightness(lit sim.Time) uint8 {
	const (
		gamma    = 2.2
		faintest = 24
		// Persistence seldom holds a whole number of scans. At 100 Hz or more a
		// row still gets this much of its share, and the eye sees no flicker.
		fullShare = 2.0 / 3
	)
	if lit == 0 {
		return 0
	}
	share := float64(lit) * float64(g.light.Rows) / float64(Persistence)
	if share >= fullShare {
		return 255
	}
	return max(faintest, uint8(255*math.Pow(share/fullShare, 1/gamma)))
}
