package learn

import (
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/sim"
)

// trial is one moment, run without any action and with each of some.
type trial struct {
	// before is how the game came to the moment.
	before, without film
	with            map[action]film
	// responsive has the actions that ran some code of their own.
	responsive []action
}

// soon is how long most programs take to show what an action has done.
const soon = 200 * sim.Millisecond

// try makes a trial of the present moment, and then goes back to it. After its action, a run goes on for
// the least time, and then up to the most time while it has shown nothing new.
func (p *player) try(actions []action, hold func(action) sim.Time, least, most sim.Time) trial {
	start, t := p.save(), trial{without: p.startFilm(), with: map[action]film{}}
	var longestHold sim.Time
	for _, a := range actions {
		longestHold = max(longestHold, hold(a))
	}
	usual := p.codeRunBy(func() { p.run(t.without, longestHold+most+soon) })
	for _, a := range actions {
		start.Restore()
		f := p.startFilm()
		code := p.codeRunBy(func() {
			p.press(f, a, hold(a))
			p.run(f, least)
			for waited := least; waited < most && f.isWithin(t.without); waited += soon {
				p.run(f, soon)
			}
		})
		t.with[a] = f
		judge(p.viewpoints, f)
		if code.countBeyond(usual) > 0 {
			t.responsive = append(t.responsive, a)
		}
	}
	start.Restore()
	p.mcu.ForgetVisits()
	return t
}

// isWithin reports whether a film shows nothing that another does not.
func (f film) isWithin(other film) bool {
	for display, frames := range f {
		if slices.ContainsFunc(frames, func(one frame) bool { return !one.isAmong(other[display]) }) {
			return false
		}
	}
	return true
}

func (f frame) isAmong(frames []frame) bool {
	return slices.ContainsFunc(frames, func(other frame) bool { return other.equal(f.picture) })
}

// code is a set of instructions.
type code map[avr.Address]bool

func (p *player) codeRunBy(run func()) code {
	p.mcu.ForgetVisits()
	run()
	ran := code{}
	ran.add(p.mcu.Visited())
	return ran
}

func (c code) add(addresses []avr.Address) {
	for _, pc := range addresses {
		c[pc] = true
	}
}

func (c code) countBeyond(other code) (count int) {
	for pc := range c {
		if !other[pc] {
			count++
		}
	}
	return count
}
