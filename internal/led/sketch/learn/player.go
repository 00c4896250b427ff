package learn

import (
	"cmp"
	"context"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/led/snapshot"
)

// lookEvery is how often the displays are looked at. A large screen is looked at half as often.
const lookEvery = 20 * sim.Millisecond

// action is what one key does: it moves a control to one of its ends.
type action struct {
	control *board.Control
	value   int
}

// player runs a board, works its controls and films its displays.
type player struct {
	wiring  *circuit.Wiring
	board   *board.Instance
	mcu     *avr.MCU
	actions []action
	// displays are those that could show a game.
	displays   []part.View
	viewpoints []*viewpoint
	interval   sim.Time
	// glimpses has the latest look at each display.
	glimpses []glimpse
	scratch  picture
	// reads has, for each pin, when the program last read it and the longest wait between two reads. It is kept only while isWatching.
	reads      map[avr.Pin]*pinReads
	isWatching bool
	// known has the code that has run on the way to the present moment.
	known code
	// filming is the film of the run that is under way, or nil. polledAt is when the program last read any pin.
	filming  film
	polledAt sim.Time
	// leastHold is how long the program needs a control to be held, if that is longer than usual.
	leastHold sim.Time
	// spent is the simulated time so far, and effort is its cost, counting each time that a moment is tried again.
	spent  sim.Time
	effort effort
	// allowed is the effort at which the player gives up.
	allowed effort
	// stopped returns an error once the answer is no longer wanted.
	stopped func() error
}

// glimpse is what a display has shown since some time, and when it last showed a finished picture.
type glimpse struct {
	frame
	finishedAt sim.Time
}

// effort is work in the units of avr.MCU.Work. A look at one dot of a display costs about one.
type effort int64

type pinReads struct{ last, longestGap sim.Time }

func newPlayer(ctx context.Context, w *circuit.Wiring, powerOn PowerOn, allowed effort) *player {
	p := &player{wiring: w, known: code{}, reads: map[avr.Pin]*pinReads{}, interval: lookEvery, allowed: allowed, stopped: ctx.Err}
	p.board = powerOn(w, p)
	p.mcu = p.board.Processor.(*avr.MCU)
	for i := range p.board.Board.Controls {
		c := &p.board.Board.Controls[i]
		for _, value := range c.Ends() {
			p.actions = append(p.actions, action{c, value})
		}
	}
	for _, view := range p.board.Views(part.Steps{}) {
		const largeScreen = 1 << 15
		light := view.Light()
		if view.Part == part.NoPart || light.Emitter == sim.Segments || min(light.Cols, light.Rows) < 2 {
			continue
		}
		p.viewpoints = append(p.viewpoints, viewpointsOf(len(p.displays), w.Parts[view.Part])...)
		p.displays, p.glimpses = append(p.displays, view), append(p.glimpses, glimpse{})
		if len(light.Dots) > largeScreen {
			p.interval = 2 * lookEvery
		}
	}
	return p
}

// Tested implements avr.Observer.
func (p *player) Tested(pin avr.Pin, _ bool) { p.Converted(pin) }

// Converted implements avr.Observer.
func (p *player) Converted(pin avr.Pin) {
	now := p.board.Now()
	// A program that is slow to draw has finished a picture when it next reads its controls.
	if p.filming != nil && now-p.polledAt >= lookEvery {
		p.look(p.filming, true)
	}
	p.polledAt = now
	if !p.isWatching {
		return
	}
	r := p.reads[pin]
	if r == nil {
		r = &pinReads{last: now}
		p.reads[pin] = r
	}
	r.last, r.longestGap = now, max(r.longestGap, now-r.last)
}

func (p *player) kindOf(a action) *part.Kind { return p.wiring.Parts[a.control.Part].Kind }

// longestGap is the longest that the program went without reading a control, during the latest watch.
func (p *player) longestGap(c *board.Control) (gap sim.Time) {
	for _, net := range p.wiring.Parts[c.Part].Nets() {
		if r := p.reads[avr.Pin(slices.Index(p.wiring.Arduino.Nets(), net))]; r != nil {
			gap = max(gap, r.longestGap)
		}
	}
	return gap
}

// The range of the time for which a tap holds a control.
const shortestTap, longestTap = part.MinTap * sim.Millisecond, 2500 * sim.Millisecond

// tapFor is how long to hold a control so that the program reads it at least once.
func (p *player) tapFor(c *board.Control) sim.Time {
	if c.PressTime != 0 {
		return c.PressTime
	}
	return min(max(c.Tap, p.leastHold, (p.longestGap(c)/shortestTap+1)*shortestTap), longestTap)
}

func (p *player) usualHold(a action) sim.Time { return p.tapFor(a.control) }

// moment is a state of the board that the player can go back to.
type moment = *snapshot.Snapshot

func (p *player) save() moment { return snapshot.Take(p.board.Kernel, p.board.Hardware, p.mcu) }

// startFilm begins a film with what the displays show now.
func (p *player) startFilm() film {
	f := make(film, len(p.displays))
	p.look(f, true)
	return f
}

// look adds to a film each picture that is finished. A picture may have been caught half drawn, so it counts
// only if it is seen twice, unless the display has not been still for a long time.
func (p *player) look(f film, isFinished bool) {
	const longTime = 500 * sim.Millisecond
	now := p.board.Now()
	for i, d := range p.displays {
		light, g := d.Light(), &p.glimpses[i]
		p.scratch.paint(light)
		p.effort += effort(len(light.Dots))
		isStill := len(f[i]) > 0 && g.equal(p.scratch)
		if !isStill {
			g.picture, g.at, p.scratch = p.scratch, now, g.picture
		}
		if !isFinished && !isStill && now-g.finishedAt < longTime {
			continue
		}
		g.finishedAt = now
		if len(f[i]) == 0 || !f[i][len(f[i])-1].equal(g.picture) {
			f[i] = append(f[i], frame{g.at, picture{g.cols, g.rows, slices.Clone(g.dots)}})
		}
	}
}

// run runs the board on, and adds what it shows to a film, unless that is nil.
func (p *player) run(f film, duration sim.Time) {
	end, work := p.board.Now()+duration, p.mcu.Work()
	p.filming, p.polledAt = f, min(p.polledAt, p.board.Now())
	for p.board.Now() < end {
		p.board.RunUntil(min(end, p.board.Now()+p.interval))
		if f != nil {
			p.look(f, false)
		}
	}
	p.filming = nil
	p.spent, p.effort = p.spent+duration, p.effort+effort(p.mcu.Work()-work)
}

// press holds a control for a time, and lets it go. A knob is turned a little, and stays there.
func (p *player) press(f film, a action, held sim.Time) {
	c, value, rest := a.control, a.value, a.control.Rest
	if c.IsKnob {
		value = c.Rest + cmp.Compare(a.value, c.Rest)*part.Centre/4
		rest = value
	}
	p.board.Set(c.Name, value)
	p.run(f, held)
	p.board.Set(c.Name, rest)
}

// tap presses a control as a player would, and waits for it to take effect.
func (p *player) tap(f film, a action) {
	p.press(f, a, p.tapFor(a.control))
	p.run(f, max(a.control.Gap, p.tapFor(a.control)-a.control.Tap))
}

// isOver reports whether the player has used up its time.
func (p *player) isOver() bool {
	return p.spent >= longestPlay || p.effort >= p.allowed || p.stopped() != nil
}

// longestPlay bounds the simulated time that one wiring is played for.
const longestPlay = 120 * sim.Second
