package infer

import (
	"iter"
	"math/bits"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// maxLines is how many lines a lineLog can follow.
const maxLines = 128

// lineSet has a bit for each line of a lineLog.
type lineSet [maxLines / 64]uint64

func (s *lineSet) put(line int, member bool) {
	s[line/64] &^= 1 << (line % 64)
	if member {
		s[line/64] |= 1 << (line % 64)
	}
}

func (s lineSet) has(line int) bool { return s[line/64]>>(line%64)&1 != 0 }

func (s lineSet) and(t lineSet) lineSet { return lineSet{s[0] & t[0], s[1] & t[1]} }

func (s lineSet) without(t lineSet) lineSet { return lineSet{s[0] &^ t[0], s[1] &^ t[1]} }

func (s lineSet) count() int { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

func (s lineSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

func setOf(lines []int) (s lineSet) {
	for _, line := range lines {
		s.put(line, true)
	}
	return s
}

// line is an output that may drive LEDs: a pin, or an output of a 74HC595.
type line struct {
	net string
	// pin is avr.NoPin for a 74HC595's output, and chip then counts the 74HC595s before the line's own.
	pin  avr.Pin
	chip int
	// firstDriven is the line's place in the order in which the lines first had a level.
	firstDriven int
}

// levels has the lines that are low, and then those that are high. A line that floats is in neither.
type levels [2]lineSet

func (l *levels) at(high bool) lineSet {
	if high {
		return l[1]
	}
	return l[0]
}

// lineState is the levels that the lines kept for a while.
type lineState struct {
	levels
	lasted sim.Time
}

// lineLog has the changes of some lines during glimpses of a run. The trial's own log will not do,
// since it has no falling edges and no times for which levels last.
type lineLog struct {
	lines    []line
	glimpses [][]lineState

	kernel *sim.Kernel
	now    levels
	// changedAt is when the present levels began. The latest glimpse is open until glimpseEnd.
	changedAt, glimpseEnd sim.Time
	driven                int
}

const (
	// A glimpse holds two sweeps of the slowest scan, unless it is filled sooner.
	glimpseTime   = 130 * sim.Millisecond
	glimpseStates = 2000
)

// logLines explores the program afresh, and follows the free outputs and the outputs of the 74HC595s found so far.
func (g *guess) logLines() *lineLog {
	rerun := g.restart()
	l := &lineLog{kernel: &rerun.kernel}
	for _, id := range g.freePins(func(p *pin) bool { return p.driven > 0 || p.endedAsOutput }) {
		l.follow(rerun.pins[id].wire, line{net: g.wiring.Arduino.Net(id), pin: id})
	}
	wireOn := func(p part.Part, name string) *sim.Wire {
		return rerun.pins[slices.Index(g.wiring.Arduino.Nets(), p.Pins[name])].wire
	}
	outputs := 0
	for _, p := range g.wiring.Parts {
		options, isHC595 := p.Options.(*part.HC595Options)
		if !isHC595 {
			continue
		}
		rerun.kernel.Trace(func(*sim.Wire) {}) // so that the SPI unit makes edges
		chain := part.NewHC595(&rerun.kernel, "", part.HC595Pins{Data: wireOn(p, "din"), Clock: wireOn(p, "clk"), Latch: wireOn(p, "latch")}, options.Chain)
		for i := range 8 * options.Chain {
			if net := part.OutputNet(outputs); !options.Matrix {
				l.follow(chain.OutputWire(net, i), line{net: net, pin: avr.NoPin, chip: outputs / 8})
			}
			outputs++
		}
	}
	rerun.explore(func() bool { return false })
	return l
}

func (l *lineLog) follow(wire *sim.Wire, added line) {
	index := len(l.lines)
	if index == maxLines {
		return
	}
	l.lines = append(l.lines, added)
	update := func() {
		l.noteChange()
		l.now[0].put(index, wire.Level() == sim.Low)
		l.now[1].put(index, wire.Level() == sim.High)
		if line := &l.lines[index]; line.firstDriven == 0 && wire.Level() != sim.Floating {
			l.driven++
			line.firstDriven = l.driven
		}
	}
	wire.OnChange(update)
	update()
}

// bySetUp compares lines by the order in which they were set up.
func (l *lineLog) bySetUp(a, b int) int { return l.lines[a].firstDriven - l.lines[b].firstDriven }

// noteChange adds the levels that are about to end to the open glimpse, or opens a glimpse if one is due.
func (l *lineLog) noteChange() {
	now := l.kernel.Now()
	lasted := now - l.changedAt
	l.changedAt = now
	switch last := len(l.glimpses) - 1; {
	case lasted == 0:
	case now < l.glimpseEnd && len(l.glimpses[last]) < glimpseStates:
		l.glimpses[last] = append(l.glimpses[last], lineState{l.now, lasted})
	case now >= l.glimpseEnd+holdTime-glimpseTime:
		l.glimpses, l.glimpseEnd = append(l.glimpses, nil), now+glimpseTime
	}
}
