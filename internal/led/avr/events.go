package avr

import "math"

// never is the cycle of an event that is not scheduled.
const never = math.MaxInt64

// event is something that a peripheral does by itself. Those on one cycle happen in this order.
type event uint8

const (
	eventSPI event = iota
	eventTimer0
	eventTimer1
	eventTimer2
	eventTransmit
	eventReceive
	eventADC
	eventEEPROM
	eventTWI
	eventWatchdog
	eventHum
	eventCount
)

// schedule has the next cycle of each event. They are too few to be worth a heap.
type schedule struct {
	// next is the earliest of at, and belongs to first.
	next  int64
	first event
	// rest is no later than any other event, which saves a search while one event repeats.
	rest     int64
	at       [eventCount]int64
	handlers [eventCount]func()
}

func (s *schedule) clear() {
	for e := range s.at {
		s.at[e] = never
	}
	s.search()
}

func (s *schedule) set(e event, cycle int64) {
	s.at[e] = cycle
	switch {
	case e == s.first && cycle < s.rest:
		s.next = cycle
	case e != s.first && cycle > s.next:
		s.rest = min(s.rest, cycle)
	case e != s.first && cycle < s.next:
		s.first, s.next, s.rest = e, cycle, s.next
	default:
		s.search()
	}
}

func (s *schedule) isSet(e event) bool { return s.at[e] != never }

func (s *schedule) search() {
	first, next, rest := 0, int64(never), int64(never)
	for e, at := range &s.at {
		if at < next {
			first, next, rest = e, at, next
		} else {
			rest = min(rest, at)
		}
	}
	s.first, s.next, s.rest = event(first), next, rest
}

// fire runs the earliest event.
func (s *schedule) fire() {
	e := s.first
	s.set(e, never)
	s.handlers[e]()
}
