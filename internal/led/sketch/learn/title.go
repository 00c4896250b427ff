package learn

import (
	"maps"
	"slices"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

const (
	// watchStep is how often a film is searched for a drift.
	watchStep = 100 * sim.Millisecond
	// A watch ends when neither the picture nor the code that runs has been new for longestStill, or after longestWatch.
	longestStill = 2200 * sim.Millisecond
	longestWatch = 8 * sim.Second
	// enoughSteps shows that a shape drifts.
	enoughSteps = 3
)

// scene is a drift that was seen, and where it was seen from.
type scene struct {
	drift
	*viewpoint
}

type timedMoment struct {
	moment
	at sim.Time
}

// watch runs the board untouched until a shape drifts, and then goes back to just after its first step.
func (p *player) watch() (s scene, f film, found bool) {
	f = p.startFilm()
	clear(p.reads)
	p.isWatching = true
	start, lastNew, visited := p.board.Now(), p.board.Now(), len(p.mcu.Visited())
	frameCounts := make([]int, len(f))
	var moments []timedMoment
	for now := start; now-lastNew < longestStill && now-start < longestWatch && !p.isOver() && !found; now = p.board.Now() {
		p.run(f, watchStep)
		if n := len(p.mcu.Visited()); n > visited {
			visited, lastNew = n, now
		}
		for display, frames := range f {
			if len(frames) == frameCounts[display] || found {
				continue
			}
			frameCounts[display] = len(frames)
			if last := len(frames) - 1; !frames[last].isAmong(frames[:last]) { // as when a piece comes in at the top
				lastNew = now
			}
			s = p.driftOn(f, display)
			found = s.steps >= enoughSteps
			if s.steps > 0 {
				lastNew = now
				moments = slices.DeleteFunc(moments, func(m timedMoment) bool { return m.at < s.at-longestStill })
				moments = append(moments, timedMoment{p.save(), p.board.Now()})
			}
			if s.steps == 1 { // a pause before the game began says nothing of the game
				clear(p.reads)
			}
		}
	}
	p.isWatching = false
	if found {
		moments[slices.IndexFunc(moments, func(m timedMoment) bool { return m.at >= s.at })].Restore()
	}
	p.known.add(p.mcu.Visited())
	judge(p.viewpoints, f)
	return s, f, found
}

// driftOn looks for a drift at the end of a film, from each viewpoint of a display.
func (p *player) driftOn(f film, display int) (best scene) {
	const recent = 4 * enoughSteps
	latest := make(film, len(f))
	latest[display] = f[display][max(len(f[display])-recent, 0):]
	likely, _ := likeliest(p.viewpoints, display)
	for _, v := range append([]*viewpoint{likely}, p.viewpoints...) {
		if v.display != display || best.steps >= enoughSteps {
			continue
		}
		if d := driftIn(shiftsIn(v.frames(latest))); d.steps > best.steps {
			best = scene{d, v}
		}
	}
	return best
}

// pressOn tries each action on a title or a menu, and carries out the one that runs most new code. It
// reports false if none runs any. The action that led here, if any, is the likeliest to lead on.
func (p *player) pressOn(previous action) (chosen action, found bool) {
	const settle = 200 * sim.Millisecond
	// So much new code is a game beginning, and the other actions need not be tried.
	const plenty, plentyAgain = 400, 100
	actions := p.actions
	if previous.control != nil {
		actions = slices.Concat([]action{previous}, slices.DeleteFunc(slices.Clone(actions), func(a action) bool { return a == previous }))
	}
	start, hold := p.save(), sim.Time(0)
	for _, a := range p.actions {
		hold = max(hold, p.usualHold(a))
	}
	maps.Copy(p.known, p.codeRunBy(func() { p.run(nil, 2*hold+settle) }))
	most, firstGamepad := 0, slices.IndexFunc(p.wiring.Parts, func(pad part.Part) bool { return pad.Kind == part.Gamepad })
	for _, a := range actions {
		// Menus belong to the first gamepad, while it is being read.
		if p.kindOf(a) == part.Gamepad && (a.control.Part != firstGamepad || p.longestGap(a.control) == 0) {
			continue
		}
		start.Restore()
		ran := p.codeRunBy(func() {
			p.press(nil, a, p.usualHold(a))
			p.run(nil, 2*hold+settle-p.usualHold(a))
		})
		if count := ran.countBeyond(p.known); count > most {
			chosen, most = a, count
		}
		if most >= plenty || a == previous && most >= plentyAgain || p.isOver() {
			break
		}
	}
	start.Restore()
	p.mcu.ForgetVisits()
	if most > 0 {
		p.press(nil, chosen, p.usualHold(chosen))
	}
	return chosen, most > 0
}
