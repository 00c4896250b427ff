package learn

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"tetris/internal/led/sim"
)

// steer finds the controls that move a shape about, as in a game of snake or with a paddle. It
// takes the screen on which most of them do, since a menu has only a cursor.
func (l *lesson) steer(screens []screen) {
	l.starter = action{}
	for _, screen := range slices.Backward(screens) {
		roles := l.headingsOn(screen)
		found := slices.Sorted(maps.Values(roles))
		hasPair := slices.Contains(found, movesLeft) && slices.Contains(found, movesRight) || slices.Contains(found, movesUp) && slices.Contains(found, movesDown)
		if hasPair && len(slices.Compact(found)) == len(roles) && len(roles) >= len(l.roles) {
			l.roles, l.starter = roles, screen.starter
		}
		if len(roles) > 0 || screen.steps >= enoughSteps { // the game had begun already
			l.starter = screen.starter
		}
		if len(l.roles) == len(directions) {
			return
		}
	}
}

// headingsOn returns the way in which each action sends a shape, from one screen.
func (l *lesson) headingsOn(s screen) map[action]role {
	const patience = sim.Second // a snake moves in one piece only once it has straightened out
	s.Restore()
	roles, untried, going := map[action]role{}, l.actions, s.drift
	// A snake cannot be sent the way that it is going, or back, until it has turned.
	for pass := 0; pass < 2 && len(untried) > 0 && len(l.displays) > 0 && !l.isOver(); pass++ {
		t := l.try(untried, l.usualHold, patience, patience)
		for _, a := range untried {
			r := going.bend(t.with[a][0], t.without[0])
			if r == noRole {
				r = heading(t.with[a][0], t.without[0])
			}
			if r != noRole {
				roles[a] = r
			}
		}
		first := slices.IndexFunc(untried, func(a action) bool { return roles[a] != noRole })
		// A control that alone sets something going has only started the game.
		if first < 0 || len(roles) == 1 && s.steps == 0 {
			break
		}
		l.tap(nil, untried[first])
		l.run(nil, s.period)
		going.direction = directions[slices.IndexFunc(directions[:], func(d image.Point) bool { return headings[d] == roles[untried[first]] })]
		untried = slices.DeleteFunc(slices.Clone(untried), func(a action) bool { return roles[a] != noRole })
	}
	return roles
}

// bend returns the side to which an action took the head of a drifting snake, where it would have gone straight on.
func (d drift) bend(with, without []frame) role {
	first := slices.IndexFunc(with, func(f frame) bool { return !f.isAmong(without) })
	if first < 0 || d.steps < enoughSteps {
		return noRole
	}
	for _, straight := range without {
		c := changeBetween(straight.picture, with[first].picture)
		if max(c.area.Dx(), c.area.Dy()) > 3*d.distance || !c.keepsColours() {
			continue
		}
		sideways := 0
		for _, p := range c.dots {
			offset := dot(p.Mul(2).Add(image.Pt(1, 1)).Sub(c.area.Min).Sub(c.area.Max), leftOf(d.direction))
			if c.before.at(p) == 0 {
				sideways += offset
			} else if c.after.at(p) == 0 {
				sideways -= offset
			}
		}
		if sideways != 0 {
			return headings[leftOf(d.direction).Mul(cmp.Compare(sideways, 0))]
		}
	}
	return noRole
}

var headings = map[image.Point]role{left: movesLeft, right: movesRight, up: movesUp, down: movesDown}

// heading returns the one direction in which shapes stepped with an action and not without it, as a role.
func heading(with, without []frame) role {
	usual, found := stepDirections(without), noRole
	for _, direction := range stepDirections(with) {
		switch {
		case slices.Contains(usual, direction):
		case found != noRole && found != headings[direction]:
			return noRole
		default:
			found = headings[direction]
		}
	}
	return found
}

// stepDirections lists the directions of the shortest shifts in some frames. A longer shift may be a shape
// wrapping round an edge.
func stepDirections(frames []frame) (steps []image.Point) {
	shifts := shiftsIn(frames)
	for _, s := range shifts {
		if !slices.ContainsFunc(shifts, func(other timedShift) bool { return other.distance < s.distance }) {
			steps = append(steps, s.direction)
		}
	}
	return steps
}
