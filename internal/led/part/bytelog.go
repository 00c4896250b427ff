package part

import (
	"fmt"

	"tetris/internal/led/sim"
)

// The kinds of byte that most displays are sent.
const (
	commandBytes = "command"
	dataBytes    = "data"
)

// byteRun is some bytes of one kind that a chip was sent in a row.
type byteRun struct {
	at    sim.Time
	kind  string
	first [8]byte
	count int64
}

func (r byteRun) String() string {
	line := fmt.Sprintf("%v  %s % X", r.at, r.kind, r.first[:min(r.count, int64(len(r.first)))])
	if r.count > int64(len(r.first)) {
		line += fmt.Sprintf(" ... (%d bytes)", r.count)
	}
	return line
}

// byteLog gives a model its Traffic, as runs of bytes.
type byteLog struct {
	kernel *sim.Kernel
	runs   trafficLog[byteRun]
	// open is the run that the next byte may extend, or nil.
	open *byteRun
}

// logByte extends the latest run if that is of the same kind, and otherwise starts another.
func (l *byteLog) logByte(kind string, value byte) {
	if l.open == nil || l.open.kind != kind {
		l.open = l.runs.add(byteRun{at: l.kernel.Now(), kind: kind})
	}
	if l.open.count < int64(len(l.open.first)) {
		l.open.first[l.open.count] = value
	}
	l.open.count++
}

// endRun has the next byte start a run, whatever its kind.
func (l *byteLog) endRun() { l.open = nil }

// Traffic gives the latest runs of bytes, oldest first.
func (l *byteLog) Traffic() []string { return l.runs.lines() }
