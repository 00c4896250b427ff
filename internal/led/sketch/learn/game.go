package learn

import (
	"maps"
	"slices"

	"tetris/internal/led/sim"
)

// lesson is what playing has shown.
type lesson struct {
	*player
	// game is the falling piece. Its viewpoint is nil if none was seen.
	game  scene
	roles map[action]role
	// starter, unless its control is nil, is the last action that was needed to reach the game.
	starter action
	// taps has how long to hold each part's controls, by the part's index.
	taps map[int]sim.Time
	// untouched has what was seen while no control was worked, which is where any text is.
	untouched []film
	// trials are the runs from which the roles in a falling game were judged.
	trials []trial
}

// play gets past any titles, and finds out what the controls do.
func (p *player) play() *lesson {
	const mostScreens, longestIntroduction = 8, 14 * sim.Second
	l := &lesson{player: p, roles: map[action]role{}, taps: map[int]sim.Time{}}
	var screens []screen
	for len(screens) < mostScreens && !p.isOver() {
		s, seen, drifts := p.watch()
		l.untouched = append(l.untouched, seen)
		if drifts && l.playFallingGame(s, seen) {
			// The game may have begun on an earlier screen, where its piece could not be moved.
			for _, earlier := range slices.Backward(screens) {
				if earlier.steps < enoughSteps || earlier.direction != s.direction || earlier.period/watchStep != s.period/watchStep {
					break
				}
				l.starter = earlier.starter
			}
			return l
		}
		screens = append(screens, screen{p.save(), l.starter, s, seen})
		if drifts { // so that the next watch does not begin with the same steps
			p.run(nil, enoughSteps*s.period)
		}
		a, found := p.pressOn()
		if found {
			l.starter = a
		} else if len(p.reads) > 0 && !drifts || p.board.Now() > longestIntroduction {
			break
		}
	}
	l.steer(screens)
	if len(l.roles) == 0 {
		l.findUnsteeredFall(screens)
	}
	return l
}

// screen is a moment on the way through a program, with the action that led to it, and what was seen there.
type screen struct {
	moment
	starter action
	scene
	seen film
}

// findUnsteeredFall looks for a piece that no control moves sideways, as when the game is tilted or plays itself.
// Unlike a ball or an obstacle, a piece comes to rest far down its lane and stays there.
func (l *lesson) findUnsteeredFall(screens []screen) {
	const largestPiece, longestFall = 4, 25 * sim.Second
	for _, s := range screens {
		if s.steps < enoughSteps || max(s.area.Dx(), s.area.Dy()) > (largestPiece+1)*s.distance || l.isOver() {
			continue
		}
		s.Restore()
		f := l.startFilm()
		first := s.frames(f)[0]
		l.run(nil, min(sim.Time(s.lengthOf(first.bounds())/s.distance)*s.period, longestFall))
		f = l.startFilm()
		l.run(f, enoughSteps*s.period)
		later := s.frames(f)
		arrived := changeBetween(first.picture, later[0].picture).within(s.beyond())
		moved := changeBetween(later[0].picture, later[len(later)-1].picture).within(arrived.area)
		if 2*len(arrived.dots) >= s.size && 2*len(moved.dots) < len(arrived.dots) {
			s.Restore()
			l.game, l.starter = s.scene, s.starter
			l.addTrial(s.seen, l.actions, l.usualHold)
			l.crossSeams()
			return
		}
	}
}

// playFallingGame reports whether a drift is a piece that can be moved sideways and then goes on
// falling. If so, it finds what each control does. If not, it goes back to where it began.
func (l *lesson) playFallingGame(s scene, seen film) bool {
	start := l.save()
	l.game = s
	l.addTrial(seen, l.actions, l.usualHold)
	mover, found := l.actionFor(movesLeft, movesRight)
	if !found || !l.fallsOnAfter(mover) {
		start.Restore()
		l.game, l.trials = scene{}, nil
		clear(l.roles)
		return false
	}
	start.Restore()
	l.chooseTaps(mover)
	l.tryTheRest(seen)
	l.crossSeams()
	return true
}

// fallsOnAfter reports whether the shape drifts on the same way, in another lane, once an action has moved
// something. A snake turns instead, and an obstacle keeps its lane when a runner jumps.
func (l *lesson) fallsOnAfter(mover action) bool {
	l.press(nil, mover, l.usualHold(mover))
	f := l.startFilm()
	l.run(f, 2*l.game.period+watchStep)
	shifts := shiftsIn(l.game.frames(f))
	if len(shifts) == 0 {
		return false
	}
	last, sideways := shifts[len(shifts)-1], leftOf(l.game.direction)
	hasMoved := dot(last.area.Min, sideways) != dot(l.game.area.Min, sideways) || dot(last.area.Max, sideways) != dot(l.game.area.Max, sideways)
	return last.direction == l.game.direction && hasMoved
}

// tryTheRest tries again the actions that ran code of their own and had no effect. A wall may have been in
// the way, the piece may have been a square, or the action may only work while it is held.
func (l *lesson) tryTheRest(seen film) {
	const mostPieces = 3
	rest := func() []action {
		return slices.DeleteFunc(slices.Clone(l.trials[0].responsive), func(a action) bool { return l.roles[a] != noRole })
	}
	lacks := func(roles ...role) bool {
		_, found := l.actionFor(roles...)
		return !found && len(rest()) > 0 && !l.isOver()
	}
	if lacks(movesDown) {
		l.addTrial(seen, rest(), func(a action) sim.Time { return max(l.tapFor(a.control), min(l.game.period, sim.Second)) })
	}
	for round := range mostPieces {
		if !lacks(movesLeft) && !lacks(movesRight) && !lacks(turns) {
			return
		}
		if mover, found := l.actionFor(movesLeft, movesRight); found && lacks(movesLeft) != lacks(movesRight) && round == 0 {
			l.tap(nil, mover)
		} else {
			l.landPiece()
		}
		_, seen, drifts := l.watch()
		if !drifts {
			return
		}
		l.addTrial(seen, rest(), l.usualHold)
	}
}

// landPiece gets on to the next piece.
func (l *lesson) landPiece() {
	if a, found := l.actionFor(drops); found {
		l.tap(nil, a)
		return
	}
	f := l.startFilm()
	for range l.game.lengthOf(l.game.frames(f)[0].bounds()) / l.game.distance {
		l.fallOneStep(f)
		// The next piece begins behind where the last one was.
		if s := shiftsIn(l.game.frames(f)); len(s) > 1 && driftIn(s).steps == 1 || l.isOver() {
			break
		}
	}
	judge(l.viewpoints, f)
}

func (l *lesson) fallOneStep(f film) {
	if a, found := l.actionFor(movesDown); found {
		l.tap(f, a)
	} else {
		l.run(f, l.game.period)
	}
}

// crossSeams moves the piece about until one layout of the display explains its moves better than any other.
func (l *lesson) crossSeams() {
	const mostRounds, clearLead, cells = 6, 4, 9
	for round := range mostRounds {
		if _, lead := likeliest(l.viewpoints, l.game.display); lead >= clearLead || l.isOver() {
			break
		}
		f := l.startFilm()
		sideways, found := l.actionFor([]role{movesLeft, movesRight}[round/2%2])
		for range cells + round {
			if round%2 == 0 {
				l.fallOneStep(f)
			} else if found {
				l.tap(f, sideways)
			}
		}
		judge(l.viewpoints, f)
	}
	l.conclude()
}

// actionFor returns the first action that has one of some roles.
func (l *lesson) actionFor(roles ...role) (action, bool) {
	for _, a := range l.actions {
		if slices.Contains(roles, l.roles[a]) {
			return a, true
		}
	}
	return action{}, false
}

func (l *lesson) addTrial(before film, actions []action, hold func(action) sim.Time) {
	t := l.try(actions, hold, soon, l.game.period+soon+watchStep)
	t.before = before
	l.trials = append(l.trials, t)
	l.conclude()
}

// conclude judges every trial afresh, from the viewpoint that is now the likeliest.
func (l *lesson) conclude() {
	v, _ := likeliest(l.viewpoints, l.game.display)
	l.game.viewpoint = v
	clear(l.roles)
	for _, t := range slices.Backward(l.trials) { // so that the earliest trial, with the emptiest field, has the last word
		d := driftIn(shiftsIn(v.frames(t.before)))
		if d.steps < 2 {
			continue
		}
		l.game.drift = d
		for a, with := range t.with {
			if e := d.effectOf(v.frames(with), v.frames(t.without)); e.role != noRole {
				l.roles[a] = e.role
			}
		}
	}
}

// chooseTaps finds how long to hold the controls for a tap to move the piece just one cell.
func (l *lesson) chooseTaps(mover action) {
	for _, a := range l.actions {
		l.taps[a.control.Part] = max(l.taps[a.control.Part], l.tapFor(a.control))
	}
	cellsIn := func(t trial) int {
		return l.game.effectOf(l.game.frames(t.with[mover]), l.game.frames(t.without)).cells
	}
	if cellsIn(l.trials[0]) < 2 || mover.control.PressTime != 0 || mover.control.IsKnob {
		return
	}
	for hold := l.tapFor(mover.control) * 2 / 3; hold >= l.longestGap(mover.control) && hold >= shortestTap; hold = hold * 2 / 3 {
		hold = (hold + sim.Millisecond - 1) / sim.Millisecond * sim.Millisecond
		switch cellsIn(l.try([]action{mover}, func(action) sim.Time { return hold }, soon, l.game.period+soon)) {
		case 0:
			return
		case 1:
			for part := range l.taps {
				l.taps[part] = hold
			}
			return
		}
	}
}

// steer finds the controls that move a shape about, as in a game of snake or with a paddle. It
// takes the screen on which most of them do, since a menu has only a cursor.
func (l *lesson) steer(screens []screen) {
	l.starter = action{}
	const patience = sim.Second // a snake moves in one piece only once it has straightened out
	for _, screen := range slices.Backward(screens) {
		screen.Restore()
		roles, untried := map[action]role{}, l.actions
		// A snake cannot be sent the way that it is going, or back, until it has turned.
		for pass := 0; pass < 2 && len(untried) > 0 && len(l.displays) > 0 && !l.isOver(); pass++ {
			t := l.try(untried, l.usualHold, patience, patience)
			for _, a := range untried {
				if r := heading(t.with[a][0], t.without[0]); r != noRole {
					roles[a] = r
				}
			}
			first := slices.IndexFunc(untried, func(a action) bool { return roles[a] != noRole })
			if first < 0 {
				break
			}
			l.tap(nil, untried[first])
			untried = slices.DeleteFunc(slices.Clone(untried), func(a action) bool { return roles[a] != noRole })
		}
		found := slices.Collect(maps.Values(roles))
		slices.Sort(found)
		hasPair := slices.Contains(found, movesLeft) && slices.Contains(found, movesRight) || slices.Contains(found, movesUp) && slices.Contains(found, movesDown)
		if hasPair && len(slices.Compact(found)) == len(roles) && len(roles) >= len(l.roles) {
			l.roles, l.starter = roles, screen.starter
		}
		if len(roles) > 0 || screen.steps >= enoughSteps { // the game had begun already
			l.starter = screen.starter
		}
	}
}
