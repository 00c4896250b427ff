package capture

import (
	"math/bits"

	"tetris/internal/led/chip"
	"tetris/internal/led/sim"
	"tetris/internal/led/vcd"
)

// latched is what a chain of shift registers put out from some time on.
type latched struct {
	at      sim.Time
	outputs uint64
}

// firstFrames shifts the changes through a chain of the longest length.
func firstFrames(changes []vcd.Change, data, clock, latch uint8) (frames []latched) {
	var high [maxLines]bool
	var stages uint64
	for _, change := range changes {
		isHigh := change.Level == sim.High
		rises := isHigh && !high[change.Probe]
		high[change.Probe] = isHigh
		if rises && change.Probe == latch {
			frames = append(frames, latched{change.At, stages})
		}
		if rises && change.Probe == clock {
			stages <<= 1
			if high[data] {
				stages |= 1
			}
		}
	}
	return frames
}

// likelyScan finds the chip at one end of a chain that selects one row at a time, and all
// eight too fast for the eye. The columns are taken to be driven the other way, as with no transistors.
func likelyScan(frames []latched, chain int) (chip.Scan, bool) {
	for _, scan := range []chip.Scan{{}, {Far: true}, {RowsHigh: true, ColumnsLow: true}, {Far: true, RowsHigh: true, ColumnsLow: true}} {
		if chain > 1 && scans(frames, chain, scan) {
			return scan, true
		}
	}
	return chip.Scan{}, false
}

func scans(frames []latched, chain int, scan chip.Scan) bool {
	const allRows = 1<<chip.MatrixRows - 1
	var (
		// The sweep in progress began at since, with firstColumns, and has seen some rows.
		since              sim.Time
		firstColumns, seen uint64
		// strays are frames with several rows on.
		sweeps, strays int
		varies         bool
	)
	for _, f := range frames {
		rows, columns := scan.Split(f.outputs, chain)
		switch bits.OnesCount64(rows) {
		case 0:
			continue
		case 1:
		default:
			strays++
			continue
		}
		if seen == 0 || f.at-since > 2*chip.Persistence {
			since, seen, firstColumns = f.at, 0, columns
		}
		// Columns that never change within a sweep are more likely no columns at all.
		varies = varies || columns != firstColumns
		seen |= rows
		if seen == allRows {
			sweeps, seen = sweeps+1, 0
		}
	}
	return varies && sweeps > max(1, strays)
}
