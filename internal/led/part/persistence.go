package part

import (
	"math"
	"math/bits"

	"tetris/internal/led/sim"
)

// Persistence is how long the eye holds on to a flash of light.
const Persistence = 20 * sim.Millisecond

// lightHistory remembers which LEDs of a grid were lit of late.
// A die is lit while its row and its column are both on.
type lightHistory struct {
	kernel       *sim.Kernel
	nRows, nCols int
	// spans are in order of time. Those older than memory are dropped now and then.
	spans  []span
	memory sim.Time
	// exposures were measured at the time exposedAt.
	exposures []exposure
	exposedAt sim.Time
}

// span is a state of the rows and columns, which lasts until the next span.
type span struct {
	from             sim.Time
	rows, red, green uint64
}

// exposure is how long each die of an LED was lit.
type exposure struct{ red, green sim.Time }

func newLightHistory(k *sim.Kernel, nRows, nCols int) lightHistory {
	return lightHistory{kernel: k, nRows: nRows, nCols: nCols, memory: Persistence, spans: make([]span, 1, 256), exposures: make([]exposure, nRows*nCols)}
}

// record notes the rows and columns that are on from now.
func (h *lightHistory) record(rows, red, green uint64) {
	next := span{h.kernel.Now(), rows, red, green}
	switch last := &h.spans[len(h.spans)-1]; {
	case last.rows == 0 && next.rows == 0: // dark before and after
	case last.from == next.from:
		*last = next
	default:
		if len(h.spans) == cap(h.spans) {
			h.dropFaded()
		}
		h.spans = append(h.spans, next)
	}
}

// dropFaded drops the spans that have faded, if there are enough of them to be worth moving the
// rest. Otherwise the history is left to grow.
func (h *lightHistory) dropFaded() {
	if first := h.firstWithin(h.memory); first >= len(h.spans)/2 {
		h.spans = h.spans[:copy(h.spans, h.spans[first:])]
	}
}

// firstWithin finds the span in which a period that ends now began.
func (h *lightHistory) firstWithin(period sim.Time) int {
	i, start := len(h.spans)-1, h.kernel.Now()-period
	for i > 0 && h.spans[i].from > start {
		i--
	}
	return i
}

// measure gives each LED's exposure during the last Persistence, row by row. It is valid until the next call.
func (h *lightHistory) measure() []exposure { return h.measureOver(Persistence) }

// measureOver is measure for any period up to the history's memory.
func (h *lightHistory) measureOver(period sim.Time) []exposure {
	// A change at this very moment has given no light yet, so the exposures change only when time does.
	now := h.kernel.Now()
	if now == h.exposedAt {
		return h.exposures
	}
	clear(h.exposures)
	h.exposedAt = now
	rowMask, colMask := uint64(1)<<h.nRows-1, uint64(1)<<h.nCols-1
	until := now
	for i, first := len(h.spans)-1, h.firstWithin(period); i >= first; i-- {
		s := h.spans[i]
		lasted := until - max(s.from, now-period)
		until = s.from
		for rows := s.rows & rowMask; rows != 0; rows &= rows - 1 {
			row := h.exposures[bits.TrailingZeros64(rows)*h.nCols:]
			for cols := s.red & colMask; cols != 0; cols &= cols - 1 {
				row[bits.TrailingZeros64(cols)].red += lasted
			}
			for cols := s.green & colMask; cols != 0; cols &= cols - 1 {
				row[bits.TrailingZeros64(cols)].green += lasted
			}
		}
	}
	return h.exposures
}

// scannedBrightness is how bright a die looks after being lit for some time, in a display of nRows
// rows that take turns.
func scannedBrightness(lit sim.Time, nRows int) uint8 {
	// Persistence seldom holds a whole number of scans. At 100 Hz or more a
	// row still gets this much of its share, and the eye sees no flicker.
	const fullShare = 2.0 / 3
	return brightness(float64(lit) * float64(nRows) / float64(Persistence) / fullShare)
}

// brightness is how bright a share of full light looks. It is 0 only for no light at all.
func brightness(share float64) uint8 {
	const gamma, faintest = 2.2, 24
	switch {
	case share == 0:
		return 0
	case share >= 1:
		return 255
	}
	return max(faintest, uint8(255*math.Pow(share, 1/gamma)))
}
