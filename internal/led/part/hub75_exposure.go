package part

import (
	"math"
	"math/bits"

	"tetris/internal/led/sim"
)

// scanExposure adds up how long each die of a HUB75 panel is lit, and makes a picture of that after
// each exposure. An exposure is a whole number of scans that last at least Persistence, since any
// other stretch of time would favour some rows and some bits of their colours, and so flicker.
type scanExposure struct {
	// The exposure began at from, and has been followed up to until.
	from, until sim.Time
	// rows has how long each pair of rows has been lit, and dies has the same for the six dies in each of its columns.
	rows []sim.Time
	dies [][6]int32
	// A scan begins when firstRow is lit after another row. lastRow is the latest to be lit.
	firstRow, lastRow int
	// scanFrom is when the present scan began, and finalScan is the length of the scan that ended the last exposure.
	scanFrom, finalScan sim.Time

	// levels has each die's share of its row's time, and rowLevels each row's share of its turn, in steps.
	levels    [][6]uint8
	rowLevels []uint8
	light     *sim.Light
}

const (
	// longestExposure ends an exposure of a panel that is not being scanned.
	longestExposure = 3 * Persistence
	// levelSteps is the number of steps from dark to full, which suits four bits of each colour.
	levelSteps = 15
)

func newScanExposure(width, rowPairs int) scanExposure {
	return scanExposure{
		rows: make([]sim.Time, rowPairs), rowLevels: make([]uint8, rowPairs),
		dies: make([][6]int32, width*rowPairs), levels: make([][6]uint8, width*rowPairs),
		light: newColourLEDs(width, 2*rowPairs),
	}
}

// advance adds the time up to now, during which a pair of rows showed some columns if it was lit.
func (e *scanExposure) advance(now sim.Time, isLit bool, row int, columns []byte) {
	if isLit && row != e.lastRow && now > e.until {
		e.lastRow = row
		if row == e.firstRow {
			e.endScan()
		}
	}
	for e.until < now {
		lasted := min(now, e.from+longestExposure) - e.until
		e.until += lasted
		if isLit {
			e.add(row, columns, lasted)
		}
		if e.until == e.from+longestExposure {
			e.firstRow, e.finalScan = e.lastRow, 0
			e.develop()
		}
	}
}

func (e *scanExposure) add(row int, columns []byte, lasted sim.Time) {
	e.rows[row] += lasted
	dies := e.dies[row*len(columns):][:len(columns)]
	for x, lit := range columns {
		for ; lit != 0; lit &= lit - 1 {
			dies[x][bits.TrailingZeros8(lit)] += int32(lasted)
		}
	}
}

// endScan ends the exposure if it is long enough. Some programs give each bit of the colours a
// scan of its own length, so it ends only after a scan like the one that ended the last.
func (e *scanExposure) endScan() {
	scan := e.until - e.scanFrom
	e.scanFrom = e.until
	isAlike := e.finalScan == 0 || 4*max(scan-e.finalScan, e.finalScan-scan) <= e.finalScan
	if exposed := e.until - e.from; exposed >= Persistence && isAlike || exposed >= 2*Persistence {
		e.finalScan = scan
		e.develop()
	}
}

// develop makes the picture, and begins the next exposure.
func (e *scanExposure) develop() {
	// A row that is lit for this much of its turn counts as fully lit, since it must be dark while it is changed.
	const fullShare = 2.0 / 3
	width, turn := e.light.Cols, float64(e.until-e.from)/float64(len(e.rows))
	for row, lit := range e.rows {
		e.rowLevels[row] = settledLevel(e.rowLevels[row], min(float64(lit)/turn/fullShare, 1))
		for x := range width {
			i := row*width + x
			var duty [6]uint8
			for die, lasted := range e.dies[i] {
				e.levels[i][die] = settledLevel(e.levels[i][die], float64(lasted)/float64(max(lit, 1)))
				duty[die] = uint8(int(e.levels[i][die]) * int(e.rowLevels[row]) * 255 / (levelSteps * levelSteps))
			}
			e.light.Dots[i] = glow(sim.RGB{R: duty[0], G: duty[1], B: duty[2]})
			e.light.Dots[i+len(e.dies)] = glow(sim.RGB{R: duty[3], G: duty[4], B: duty[5]})
		}
	}
	clear(e.rows)
	clear(e.dies)
	e.from = e.until
}

// settledLevel returns the step for a share of full light. It keeps the last step while that is
// near, because interrupts make the times of a steady picture vary a little. Light too faint for the
// first step, such as the ghost of a row while its address changes, is dark.
func settledLevel(last uint8, share float64) uint8 {
	const near, faintest = 0.8, 0.2
	switch steps := share * levelSteps; {
	case steps < faintest:
		return 0
	case last != 0 && math.Abs(steps-float64(last)) < near:
		return last
	default:
		return max(uint8(steps+0.5), 1)
	}
}
