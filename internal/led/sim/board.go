// Package sim is the bench on which firmware runs: virtual time, wires and
// switches, and the microcontroller's side of them as package hal describes it.
//
// Firmware is ordinary blocking code in a coroutine. Every hal call costs
// virtual time, and the coroutine yields when that reaches the limit, so even a
// firmware that spins on a pin for ever gives way.
package sim

import (
	"fmt"
	"iter"

	"tetris/internal/led/hal"
)

// Time is virtual time in nanoseconds since power-on.
type Time int64

// Units of Time.
const (
	Nanosecond  Time = 1
	Microsecond      = 1000 * Nanosecond
	Millisecond      = 1000 * Microsecond
	Second           = 1000 * Millisecond
)

// String gives milliseconds, to the microsecond.
func (t Time) String() string {
	return fmt.Sprintf("%d.%03d ms", t/Millisecond, t%Millisecond/Microsecond)
}

// Warning is a protocol or wiring fault, which real hardware would not report.
type Warning struct {
	At   Time
	Text string
}

func (w Warning) String() string { return "at " + w.At.String() + ": " + w.Text }

// Board is a clock and the wires that share it. The zero value is ready for
// playing a capture; firmware also needs Costs.
type Board struct {
	Costs Costs
	// ClockStart is what hal.Clock reads at power-on, for tests of its wrap.
	ClockStart uint32
	// OnWarning, if set, is told of each fault.
	OnWarning func(Warning)

	now, limit Time
	wires      []*Wire
	trace      func(*Wire)
	noise      uint32

	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool
}

// Now is the time that the board has reached.
func (b *Board) Now() Time { return b.now }

// Warn reports a fault at the current time.
func (b *Board) Warn(text string) { b.WarnAt(b.now, text) }

// WarnAt reports a fault at a time just past.
func (b *Board) WarnAt(at Time, text string) {
	if b.OnWarning != nil {
		b.OnWarning(Warning{at, text})
	}
}

// powerOff unwinds the firmware, which has no other way to return.
type powerOff struct{}

// Boot loads firmware, which starts with the first RunUntil. Call PowerOff when done.
func (b *Board) Boot(firmware hal.Firmware) {
	b.resume, b.stop = iter.Pull(func(yield func(struct{}) bool) {
		defer func() {
			if r := recover(); r != nil && r != (powerOff{}) {
				panic(r)
			}
		}()
		b.yield = yield
		firmware.Setup()
		for {
			b.spend(b.Costs.Call)
			firmware.Loop()
		}
	})
}

// PowerOff ends the firmware, wherever it is.
func (b *Board) PowerOff() {
	if b.stop != nil {
		b.stop()
		b.resume = nil
	}
}

// RunUntil moves time on to t. The firmware does all that falls before t, so an
// input that is set next is in place for whatever it does at t.
func (b *Board) RunUntil(t Time) {
	if t <= b.now {
		return
	}
	if b.resume != nil {
		b.limit = t
		b.resume()
	}
	b.now = t
}

// spend is the firmware taking time over something.
func (b *Board) spend(d Time) {
	if b.now += d; b.now >= b.limit {
		b.awaitLimit()
	}
}

func (b *Board) awaitLimit() {
	due := b.now
	for due >= b.limit {
		if !b.yield(struct{}{}) {
			panic(powerOff{})
		}
	}
	b.now = due
}
