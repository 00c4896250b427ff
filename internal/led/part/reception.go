package part

import (
	"slices"

	"tetris/internal/led/sim"
)

// reception sums up what a display's chip has made of all that it was sent.
type reception struct {
	// hasRun is set once the chip has been woken.
	hasRun bool
	// drawsSlowly is set for a chip on which one picture can take seconds.
	drawsSlowly bool
	// draws counts the writes to the picture, and errors the frames and commands that meant nothing to the chip.
	draws, errors int64
	// firstUnseen and lastUnseen are when something visible was drawn before the chip was woken, or zero.
	firstUnseen, lastUnseen sim.Time
}

func (r *reception) noteDraw(at sim.Time, isVisible bool) {
	r.draws++
	if r.hasRun || !isVisible {
		return
	}
	if r.firstUnseen == 0 {
		r.firstUnseen = at
	}
	r.lastUnseen = at
}

func (r *reception) noteRunning(isRunning bool) { r.hasRun = r.hasRun || isRunning }

// isDrawnAsleep reports whether the chip has been given a picture, and has never been woken.
func (r *reception) isDrawnAsleep() bool { return !r.hasRun && r.firstUnseen != 0 }

// receiver is a Model that keeps a reception.
type receiver interface {
	received() reception
}

// Understands reports whether the chip has been woken and drawn to, and could make sense of nearly all
// that it was sent. It is true of a chip that has no way to tell.
func (c Chip) Understands() bool {
	const fewestDraws, drawsPerError = 4, 4
	model, canTell := c.Model.(receiver)
	if !canTell {
		return true
	}
	r := model.received()
	return r.hasRun && r.draws >= fewestDraws && r.draws > drawsPerError*r.errors
}

// sleeper is a receiver that starts dark, until the program wakes it.
type sleeper interface {
	// sleepWarning names the chip and says how to wake it. Its reception is that of a chip that has been
	// drawn to while asleep, if there is one.
	sleepWarning() (text string, r reception)
}

// A program may well draw its first picture before it wakes the display. It is warned of only once it has
// gone on drawing for drawingTime, or has left the picture unseen for five times as long.
const (
	drawingTime     = sim.Second
	slowDrawingTime = 4 * sim.Second
	wakeCheckPeriod = 250 * sim.Millisecond
)

// watchSleepers warns, now and then, of each display that is drawn to but never woken.
func (h *Hardware) watchSleepers() {
	h.sleepers = slices.DeleteFunc(h.sleepers, func(s sleeper) bool {
		text, r := s.sleepWarning()
		patience := drawingTime
		if r.drawsSlowly {
			patience = slowDrawingTime
		}
		isOverdue := r.isDrawnAsleep() && (r.lastUnseen-r.firstUnseen >= patience || h.Kernel.Now()-r.firstUnseen >= 5*patience)
		if isOverdue {
			h.Kernel.Report(sim.Warning{At: h.Kernel.Now(), Text: text, IsFault: true})
		}
		return isOverdue || r.hasRun
	})
	if len(h.sleepers) > 0 {
		h.Kernel.After(wakeCheckPeriod, h.watchSleepers)
	}
}

// NotYetWoken describes each display that has been drawn to but not woken, and has not been warned of, since it may yet be.
func (h *Hardware) NotYetWoken() (texts []string) {
	for _, s := range h.sleepers {
		if text, r := s.sleepWarning(); r.isDrawnAsleep() {
			texts = append(texts, text)
		}
	}
	return texts
}

const neverWoken = ": the display is drawn to but has never been woken: "
