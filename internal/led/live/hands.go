package live

import (
	"math"
	"slices"

	"tetris/internal/led/rig"
	"tetris/internal/led/sim"
)

const (
	maxWaiting = 8
	never      = sim.Time(math.MaxInt64)
)

// stroke is one use of a key.
type stroke struct {
	*binding
	// held is set until the key is known to be up.
	held bool
	// until is when, once begun, it has lasted long enough to be seen.
	until sim.Time
}

// hands work the board's controls for the keyboard. Strokes begin in the order
// typed, each after the one before has been seen, and only at whole milliseconds.
type hands struct {
	set             func(c *rig.Control, value int)
	waiting, active []*stroke
	// rested says when each control that was let go may be moved again.
	rested map[*rig.Control]sim.Time
}

func newHands(set func(*rig.Control, int)) *hands {
	return &hands{set: set, rested: map[*rig.Control]sim.Time{}}
}

func wholeMilliseconds(t sim.Time) sim.Time {
	return (t + sim.Millisecond - 1) / sim.Millisecond * sim.Millisecond
}

// seat is the control whose rest a stroke must wait for. The keys of a keypad
// share one, nil, because a scan finds only one key at a time.
func (b *binding) seat() *rig.Control {
	if b.control.KeypadKey != 0 {
		return nil
	}
	return b.control
}

// strike queues a stroke. A held one lasts until release.
func (h *hands) strike(b *binding, held bool) {
	if len(h.waiting) < maxWaiting || held && len(h.waiting) < 2*maxWaiting {
		h.waiting = append(h.waiting, &stroke{binding: b, held: held})
	}
}

// hold replaces the waiting taps of a key with one stroke that lasts until release.
func (h *hands) hold(b *binding) {
	isKey := func(s *stroke) bool { return s.binding == b }
	h.waiting = slices.DeleteFunc(h.waiting, isKey)
	if i := slices.IndexFunc(h.active, isKey); i >= 0 {
		h.active[i].held = true
	} else {
		h.strike(b, true)
	}
}

func (h *hands) release(b *binding) {
	for _, s := range slices.Concat(h.waiting, h.active) {
		s.held = s.held && s.binding != b
	}
}

// letGo puts every control to rest and forgets what was waiting.
func (h *hands) letGo(now sim.Time) {
	h.waiting = nil
	for _, s := range h.active {
		s.held, s.until = false, now
	}
	h.work(now)
}

func (h *hands) isDown(b *binding) bool {
	return slices.ContainsFunc(h.active, func(s *stroke) bool { return s.binding == b })
}

// work ends and begins the strokes that are due, and returns when it is next needed.
func (h *hands) work(now sim.Time) sim.Time {
	for {
		next := h.endStrokes(now)
		if next != never || len(h.waiting) == 0 {
			return next
		}
		s := h.waiting[0]
		if rested := h.rested[s.seat()]; rested > now {
			return rested
		}
		s.until = now + wholeMilliseconds(s.control.Tap)
		h.waiting, h.active = h.waiting[1:], append(h.active, s)
		h.set(s.control, s.value)
	}
}

// endStrokes returns when the stroke that has yet to be seen will have been.
func (h *hands) endStrokes(now sim.Time) sim.Time {
	next := never
	h.active = slices.DeleteFunc(h.active, func(s *stroke) bool {
		if s.until > now {
			next = s.until
			return false
		}
		if displaced := len(h.waiting) > 0 && h.waiting[0].seat() == s.seat(); s.held && !displaced {
			return false
		}
		h.set(s.control, s.control.Rest)
		h.rested[s.seat()] = now + wholeMilliseconds(s.control.Gap)
		return true
	})
	return next
}
