package learn

import (
	"slices"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

var roleKeys = map[role]part.Key{
	movesLeft: part.LeftArrow, movesRight: part.RightArrow, movesUp: part.UpArrow, movesDown: part.DownArrow, turns: part.UpArrow, drops: part.Space,
}

// spareKeys go to a second action with the same role, and to buttons whose role is not known.
var spareKeys = []part.Key{'z', 'x', 'c', 'v', 'b', 'n', 'm'}

// dealKeys gives each action with a role its key. The keys that are left go where they are most likely to be wanted.
func (l *lesson) dealKeys() map[action]part.KeySet {
	keys, dealt := map[action]part.KeySet{}, map[part.Key]bool{}
	deal := func(a action, choices ...part.Key) {
		if i := slices.IndexFunc(choices, func(k part.Key) bool { return !dealt[k] }); i >= 0 {
			keys[a], dealt[choices[i]] = keys[a]+part.KeysOf(choices[i]), true
		}
	}
	actions := slices.Clone(l.actions)
	slices.SortStableFunc(actions, func(a, b action) int { return l.rank(a) - l.rank(b) })
	for _, a := range actions {
		if r := l.roles[a]; r != noRole {
			deal(a, roleKeys[r])
		}
	}
	for _, a := range actions {
		if l.roles[a] == drops && keys[a] == "" { // it may be a soft drop that is very fast
			deal(a, part.DownArrow)
		}
		if l.roles[a] != noRole && keys[a] == "" {
			deal(a, spareKeys...)
		}
	}
	if l.starter.control != nil {
		deal(l.starter, part.Enter)
	}
	// A button with no known role may turn or drop the piece in a way that was not seen.
	hasFewInputs := func(a action) bool { return slices.Contains(preferredKinds, l.kindOf(a)) }
	for _, a := range actions {
		switch {
		case keys[a] != "" || !hasFewInputs(a), a.control.Analog && !l.isKnown(a.control.Part):
		case a.control.Analog:
			deal(a, l.arrowFor(a, keys))
		default:
			deal(a, append([]part.Key{part.UpArrow, part.DownArrow, part.Space, part.Enter}, spareKeys...)...)
		}
	}
	if l.starter.control != nil && l.roles[l.starter] == noRole && hasFewInputs(l.starter) {
		deal(l.starter, part.Space)
	}
	if a, found := l.actionFor(drops); found {
		deal(a, part.DownArrow)
	}
	return keys
}

// preferredKinds are the controls that get the usual keys where several do the same.
var preferredKinds = []*part.Kind{part.Stick, part.Button, part.Ladder, part.Encoder}

func (l *lesson) rank(a action) int {
	if i := slices.Index(preferredKinds, l.kindOf(a)); i >= 0 {
		return i
	}
	return len(preferredKinds)
}

// isKnown reports whether any of a part's actions has a role.
func (l *lesson) isKnown(index int) bool {
	return slices.ContainsFunc(l.actions, func(a action) bool { return a.control.Part == index && l.roles[a] != noRole })
}

var oppositeArrows = map[part.Key]part.Key{
	part.LeftArrow: part.RightArrow, part.RightArrow: part.LeftArrow, part.UpArrow: part.DownArrow, part.DownArrow: part.UpArrow, part.Space: part.UpArrow,
}

// arrowFor chooses the key for an end of an axis that has no known role, to suit the other end.
func (l *lesson) arrowFor(a action, keys map[action]part.KeySet) part.Key {
	ends := a.control.Ends()
	if other := keys[action{a.control, ends[0] + ends[1] - a.value}]; other != "" && oppositeArrows[other.Keys()[0]] != 0 {
		return oppositeArrows[other.Keys()[0]]
	}
	arrows := []part.Key{part.UpArrow, part.DownArrow}
	if _, steers := l.actionFor(movesLeft, movesRight); !steers {
		arrows = []part.Key{part.LeftArrow, part.RightArrow}
	}
	return arrows[slices.Index(ends, a.value)]
}

// applyKeys writes the keys and the taps into the parts.
func (l *lesson) applyKeys(parts []part.Part, keys map[action]part.KeySet) {
	for i := range parts {
		p := &parts[i]
		actions := slices.DeleteFunc(slices.Clone(l.actions), func(a action) bool { return a.control.Part != i })
		if len(actions) == 0 {
			continue
		}
		if tap := l.taps[i]; tap != 0 && tap != actions[0].control.Tap {
			p.Tap = int(tap / sim.Millisecond)
		}
		p.Keys = nil
		for _, a := range actions {
			p.Keys = append(p.Keys, keys[a])
		}
		switch {
		case p.Kind == part.Stick && l.isKnown(i):
			part.StraightenStick(p)
		case slices.ContainsFunc(p.Keys, func(k part.KeySet) bool { return k != "" }):
		case p.Kind != part.IR: // whose own keys would take the arrows
			p.Keys = nil
		default:
			p.Keys = p.Keys[:1]
		}
	}
}
