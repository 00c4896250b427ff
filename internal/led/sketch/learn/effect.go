package learn

import (
	"image"
	"slices"

	"tetris/internal/led/sim"
)

// role is what an action does in a game.
type role uint8

const (
	noRole role = iota
	movesLeft
	movesRight
	movesUp
	movesDown
	turns
	drops
)

var roleNames = [...]string{
	movesLeft: "moves left", movesRight: "moves right", movesUp: "moves up", movesDown: "moves down", turns: "turns", drops: "drops",
}

// effect is what an action was seen to do to a falling piece. Left and right are those of the display once
// it has been rotated, and before it is mirrored.
type effect struct {
	role role
	// cells is how far the piece moved sideways.
	cells int
}

// effectOf compares what followed one moment with and without an action.
func (d drift) effectOf(with, without []frame) effect {
	var (
		sideways        effect
		turned, dropped bool
	)
	for _, f := range with {
		if f.isAmong(without) {
			continue
		}
		explained := false
		for _, other := range without {
			c := changeBetween(other.picture, f.picture)
			s, isShift := c.asShift()
			switch across := dot(s.direction, leftOf(d.direction)); {
			case !c.area.Overlaps(d.lane(1)):
			case isShift && across != 0 && d.lengthOf(s.area) >= d.lengthOf(d.area)-d.distance: // a turn may shift part of a piece
				// The first move gives the direction, since later the piece may have landed beside another like it.
				e := effect{map[int]role{1: movesLeft, -1: movesRight}[across], (s.distance + d.distance/2) / d.distance}
				if e.cells > sideways.cells && (sideways.cells == 0 || e.role == sideways.role) {
					sideways = e
				}
				explained = true
			case isShift && across == 0:
				explained = true
			}
		}
		if !explained {
			c := changeBetween(shownAt(without, f.at), f.picture)
			turned = turned || slices.ContainsFunc(without, func(other frame) bool { return d.isTurn(changeBetween(other.picture, f.picture)) })
			dropped = dropped || d.isLanding(c)
		}
	}
	switch ahead := d.lead(with, without); {
	case sideways.cells > 0:
		return sideways
	case turned && ahead <= 0:
		return effect{role: turns}
	case dropped, ahead > softDropCells:
		return effect{role: drops}
	case ahead > 0:
		return effect{role: movesDown}
	}
	return effect{}
}

// softDropCells is the farthest that one tap of a soft drop takes a piece.
const softDropCells = 6

func shownAt(frames []frame, at sim.Time) picture {
	later := slices.IndexFunc(frames, func(f frame) bool { return f.at > at })
	if later < 0 {
		later = len(frames)
	}
	return frames[max(later-1, 0)].picture
}

// lead is the most cells by which a piece in some frames got ahead of that in others.
func (d drift) lead(frames, others []frame) (most int) {
	// A press may delay the program a little, and a screen may be drawn in parts.
	const slack = 3 * lookEvery
	fallenBy := func(shifts []timedShift, at sim.Time) (cells int) {
		for _, s := range shifts {
			if s.direction == d.direction && s.at <= at {
				cells += s.distance / d.distance
			}
		}
		return cells
	}
	shifts, otherShifts := shiftsIn(frames), shiftsIn(others)
	for _, s := range shifts {
		most = max(most, fallenBy(shifts, s.at)-fallenBy(otherShifts, s.at+slack))
	}
	return most
}

// isTurn reports whether a change rearranged the piece where it was.
func (d drift) isTurn(c change) bool {
	const widestPiece = 4
	// A ghost far below may turn with the piece.
	return c.area.In(d.lane(widestPiece)) && c.keepsColours() && c.within(d.area.Inset(-widestPiece*d.distance)).keepsColours()
}

// A landing may change the piece, its ghost, the next piece and the score. A pause or a new game changes more.
const mostCellsOfALanding = 48

// isLanding reports whether a change is small, and has something new far down the piece's lane.
func (d drift) isLanding(c change) bool {
	// Another piece in its place has a ghost there too, but that lights no more dots.
	landed, vacated := 0, c.within(d.area.Inset(-2*d.distance)).dots
	for _, p := range c.within(d.beyond()).dots {
		switch {
		case c.after.at(p) == 0:
			landed--
		case c.before.at(p) == 0, slices.ContainsFunc(vacated, func(q image.Point) bool { return c.before.at(q) == c.after.at(p) }):
			landed++
		}
	}
	return 4*landed >= d.size && len(c.dots) <= mostCellsOfALanding*d.distance*d.distance
}
