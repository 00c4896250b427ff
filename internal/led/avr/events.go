package avr

import "math"

// never is the cycle of an event that is not scheduled.
const never = math.MaxInt64

// event is something that a peripheral does by itself. Events that fall on one cycle
// happen in the order in which they were added to the schedule.
type event uint8

// schedule has the next cycle of each event. They are too few to be worth a heap.
type schedule struct {
	head
	// displaced is the head from before the first event was set. It is valid if nothing has been set since, and
	// saves a search when an event comes and goes between the others, as the end of each SPI byte does.
	displaced      head
	isDisplacedSet bool
	at             []int64
	handlers       []func()
}

// head is the earliest event of a schedule.
type head struct {
	// next is the earliest cycle in at, and first is its event.
	next  int64
	first event
	// rest is a lower bound on the cycles of the other events, which saves a search while one event repeats.
	rest int64
}

func (s *schedule) add(handler func()) event {
	s.at, s.handlers = append(s.at, never), append(s.handlers, handler)
	return event(len(s.at) - 1)
}

func (s *schedule) clear() {
	for e := range s.at {
		s.at[e] = never
	}
	s.isDisplacedSet = false
	s.search()
}

func (s *schedule) set(e event, cycle int64) {
	wasSet, canRestore := s.isSet(e), s.isDisplacedSet
	s.at[e], s.isDisplacedSet = cycle, false
	switch {
	case e == s.first && cycle == never && canRestore:
		s.head = s.displaced
	case e == s.first && cycle < s.rest:
		s.next = cycle
	case e != s.first && cycle > s.next:
		s.rest = min(s.rest, cycle)
	case e != s.first && cycle < s.next:
		s.displaced, s.isDisplacedSet = s.head, !wasSet
		s.first, s.next, s.rest = e, cycle, s.next
	default:
		s.search()
	}
}

func (s *schedule) isSet(e event) bool { return s.at[e] != never }

func (s *schedule) search() {
	first, next, rest := 0, int64(never), int64(never)
	for e, at := range s.at {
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
