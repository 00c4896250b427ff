package sim

import "slices"

// alarm is something that a part does by itself, at a time.
type alarm struct {
	at   Time
	ring func()
}

// After has ring called once some time has passed. It is for a part that makes edges of its own, such
// as a remote control. It must not be called from a wire's listener, since the processor is running then.
func (k *Kernel) After(delay Time, ring func()) {
	i := len(k.alarms)
	for i > 0 && k.alarms[i-1].at > k.now+delay {
		i--
	}
	k.alarms = slices.Insert(k.alarms, i, alarm{k.now + delay, ring})
}

// Run runs a processor until a time, and stops it for each alarm that is due by then.
func (k *Kernel) Run(p Processor, until Time) {
	for len(k.alarms) > 0 && k.alarms[0].at <= until {
		next := k.alarms[0]
		p.RunUntil(next.at)
		if k.now < next.at { // the processor has stopped for a debugger
			return
		}
		k.alarms = slices.Delete(k.alarms, 0, 1)
		next.ring()
	}
	p.RunUntil(until)
}
