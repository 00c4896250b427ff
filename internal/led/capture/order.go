package capture

import (
	"math/bits"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// midFrameJoiner is a chip that must be told if it was selected before the capture began.
type midFrameJoiner interface{ JoinMidFrame() }

// An analyser samples, so it cannot tell the order of changes that share a time
// stamp. They are played in the order in which a working bus makes them.
const (
	// turnEarlyFall is for the fall of SCL or of a strobe, since data is held until then.
	turnEarlyFall = iota
	// turnLevels is for data, and for all else that is not named below.
	turnLevels
	// turnEarlyLatch is for a 74HC595's RCLK. When it rises with SRCLK, the two act as if they were
	// tied, and the latch takes the stages from before the shift.
	turnEarlyLatch
	turnClock
	// turnDeselect is for a rising CS or LOAD, which keeps the last bit in the frame.
	turnDeselect
	turns
)

func (l *line) turn() int {
	switch {
	case (l.role == part.I2CClock || l.role == part.Strobe) && l.level == sim.Low:
		return turnEarlyFall
	case isClock(l.role):
		return turnClock
	case l.role == part.Latch:
		return turnEarlyLatch
	case l.role == part.Select && l.level == sim.High:
		return turnDeselect
	}
	return turnLevels
}

// applyPending plays the changes of one time stamp.
func (c *Capture) applyPending() {
	pending := c.pending
	c.pending = 0
	switch {
	case pending == 0:
	case !c.begun:
		c.applyInitialLevels(pending)
	case pending&(pending-1) == 0:
		c.lines[bits.TrailingZeros16(pending)].drive()
	default:
		var byTurn [turns]uint16
		for rest := pending; rest != 0; rest &= rest - 1 {
			byTurn[c.lines[bits.TrailingZeros16(rest)].turn()] |= rest & -rest
		}
		for _, rest := range byTurn {
			for ; rest != 0; rest &= rest - 1 {
				c.lines[bits.TrailingZeros16(rest)].drive()
			}
		}
	}
}

// applyInitialLevels sets the levels at the start of the file, without making edges.
func (c *Capture) applyInitialLevels(pending uint16) {
	c.begun = true
	for ; pending != 0; pending &= pending - 1 {
		l := &c.lines[bits.TrailingZeros16(pending)]
		l.unknown = true
		l.drive()
		if m, ok := c.hardware.Chips[0].Model.(midFrameJoiner); ok && l.role == part.Select && l.level == sim.Low {
			m.JoinMidFrame()
		}
	}
}

func (l *line) drive() {
	if l.unknown {
		l.wire.Preset(l.level)
		l.unknown = l.level != sim.Low && l.level != sim.High
	} else {
		l.wire.Drive(l.level)
	}
}
