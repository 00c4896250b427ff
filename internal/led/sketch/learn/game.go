package learn

import (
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

// When two players' pieces fall a step, they change up to mostCellsOfAStep cells. Text that scrolls changes more.
const mostCellsOfAStep = 16

// play gets past any titles, and finds out what the controls do.
func (p *player) play() *lesson {
	const mostScreens, longestIntroduction = 8, 14 * sim.Second
	l := &lesson{player: p, roles: map[action]role{}, taps: map[int]sim.Time{}}
	var screens []screen
	kind := noGame
	for len(screens) < mostScreens && !p.isOver() {
		s, seen, drifts := p.watch()
		l.untouched = append(l.untouched, seen)
		if drifts && s.size <= mostCellsOfAStep*s.distance*s.distance {
			kind = l.playFallingGame(s, seen)
		}
		if kind == fallingGame {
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
		if kind == steeringGame {
			break
		}
		if drifts { // so that the next watch does not begin with the same steps
			p.run(nil, enoughSteps*s.period)
		}
		a, found := p.pressOn(l.starter)
		if found {
			l.starter = a
		} else if len(p.reads) > 0 && !drifts || p.board.Now() > longestIntroduction {
			break
		}
	}
	l.steer(screens)
	if len(l.roles) == 0 && kind != steeringGame {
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
		if s.steps < enoughSteps || max(s.area.Dx(), s.area.Dy()) > (largestPiece+1)*s.distance || l.displays[s.display].Rotate == "" || l.isOver() {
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
		elsewhere := len(changeBetween(first.picture, later[0].picture).dots) - len(arrived.dots) // a lost game changes much more
		if 2*len(arrived.dots) >= s.size && 2*len(moved.dots) < len(arrived.dots) && elsewhere <= mostCellsOfALanding*s.distance*s.distance {
			s.Restore()
			l.game, l.starter = s.scene, s.starter
			l.addTrial(s.seen, l.actions, l.usualHold)
			l.crossSeams()
			return
		}
	}
}

// gameKind is what a drifting shape has turned out to be.
type gameKind uint8

const (
	noGame gameKind = iota
	// In a fallingGame it is a piece that can be moved sideways and then goes on falling.
	fallingGame
	// In a steeringGame several controls bend it, and none moves it sideways.
	steeringGame
)

// playFallingGame finds what each control does, if a drift is a falling piece. If not, it goes back to where it began.
func (l *lesson) playFallingGame(s scene, seen film) gameKind {
	start := l.save()
	l.game = s
	l.addTrial(seen, l.actions, l.usualHold)
	mover, found := l.actionFor(movesLeft, movesRight)
	kind := noGame
	if !found && len(l.roles) >= 2 && !slices.ContainsFunc(l.actions, func(a action) bool { return l.roles[a] != noRole && l.roles[a] != turns }) {
		kind = steeringGame
	}
	if responsive := l.trials[0].responsive; !found && kind == noGame && len(responsive) >= 2 && !l.isOver() {
		// Some programs act on a button only once they have read it many times.
		const longHold = 500 * sim.Millisecond
		l.leastHold, l.trials = longHold, nil
		l.addTrial(seen, responsive, l.usualHold)
		mover, _ = l.actionFor(movesLeft)
		found = l.movesBothWays() // two turns can also shift a piece
	}
	if !found || !l.fallsOnAfter(mover) {
		start.Restore()
		l.game, l.trials, l.leastHold = scene{}, nil, 0
		clear(l.roles)
		return kind
	}
	start.Restore()
	l.chooseTaps(mover)
	l.tryTheRest(seen)
	l.crossSeams()
	return fallingGame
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
