// Package sim is what a circuit runs on: a Kernel that keeps virtual time, wires and switches, and
// the Processor that drives them. MCU is the Processor that runs firmware written in Go.
package sim

import "fmt"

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
	// IsFault is set if the program or a display cannot work after this, so that later warnings are mostly its effects.
	IsFault bool
}

func (w Warning) String() string { return "at " + w.At.String() + ": " + w.Text }

// Processor drives a simulation's wires, and advances its time as it does so.
type Processor interface {
	// RunUntil does everything that falls before t and leaves the kernel's time at t. An input that is
	// set next is therefore in place for whatever the processor does at t.
	RunUntil(t Time)
	// ShortestPulse is the least time between two edges that the processor can make.
	ShortestPulse() Time
	// PowerOff stops the processor for good, wherever its program has got to.
	PowerOff()
}

// Kernel keeps the time of one simulation, and the wires that share it. The zero value is ready for use.
type Kernel struct {
	// OnWarning, if set, is told of each fault.
	OnWarning func(Warning)

	now   Time
	wires []*Wire
	trace func(*Wire)
	// alarms are in order of time.
	alarms []alarm
}

// Now is the time that the simulation has reached.
func (k *Kernel) Now() Time { return k.now }

// AdvanceTo moves time on to t, unless t has passed. Only the driver of the wires may call it.
func (k *Kernel) AdvanceTo(t Time) { k.now = max(k.now, t) }

// Warn reports a fault at the current time.
func (k *Kernel) Warn(text string) { k.WarnAt(k.now, text) }

// WarnAt reports a fault at an earlier time.
func (k *Kernel) WarnAt(at Time, text string) { k.Report(Warning{At: at, Text: text}) }

// Report gives a warning to OnWarning.
func (k *Kernel) Report(w Warning) {
	if k.OnWarning != nil {
		k.OnWarning(w)
	}
}
